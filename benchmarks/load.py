"""Many servers at once, whose commands nearly all have to open a file."""

import asyncio
import os
import shutil
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import psutil

from benchmarks import bare, overload, stored, workers
from benchmarks.arrivals import Arrival, Stretch, arrivals, failures, waits
from benchmarks.campaign_rows import PLAYER_ID
from benchmarks.figures import Figure, percentile
from benchmarks.play import Player
from benchmarks.seeding import SMALL, seed
from benchmarks.wire.exchange import DEADLINE, Exchange
from benchmarks.wire.payloads import server_id
from benchmarks.wire.standin import StandIn
from benchmarks.wire.users import User
from storage.folder import DataFolder
from storage.pool import MOST_OPEN

# How often each move is made, in a hundred.
MIX = {
    Player.cast_lots: 30,
    Player.roll: 16,
    Player.fight: 4,
    Player.read_strand: 15,
    Player.type_name: 25,
    Player.open_journal: 3,
    Player.open_history: 3,
    Player.open_page: 3,
    Player.open_recap: 1,
}

# These must not grow with the number of servers. The spare ones are for pools and sockets.
_MOST_THREADS = MOST_OPEN + 32
_MOST_DESCRIPTORS = 3 * MOST_OPEN + 150
_BARE_SECONDS = 10


@dataclass
class Peaks:
    megabytes: float = 0
    threads: int = 0
    descriptors: int = 0

    async def watch(self, bot: psutil.Process) -> None:
        family = [bot, *bot.children(recursive=True)]
        while True:
            self.megabytes = max(self.megabytes, sum(map(_megabytes, family)))
            self.threads = max(self.threads, bot.num_threads())
            self.descriptors = max(self.descriptors, bot.num_fds())
            await asyncio.sleep(0.05)


async def measure(folder: Path, rate: int, servers: int = 2_500, seconds: int = 60) -> list[Figure]:
    server_ids = [server_id(number) for number in range(servers)]
    original, *others = server_ids
    seeded = await seed(folder, {original: SMALL})
    knows = seeded[original]
    _copy(DataFolder(folder), original, others)
    rng = Random(0)
    peaks = Peaks()
    bare_before = await _bare_cpu_seconds(folder, server_ids, rate)
    async with StandIn(server_ids, folder) as discord:
        bot = psutil.Process((await discord.start()).pid)
        first = Player(User(discord, original, PLAYER_ID), knows, rng)
        players = [replace(first, user=User(discord, server, PLAYER_ID)) for server in server_ids]
        # A shard answers only once it has taken in all of its servers.
        for player in players[: discord.shard_count]:
            await player.cast_lots()
        # So that the process that waits for the next picture or file is counted, at its largest.
        await first.draw_web()
        await workers.preview_cast(first.gm)
        watching = asyncio.create_task(peaks.watch(bot))
        discord.rest.exchanges.clear()
        play = partial(_any_move, players, rng)
        cpu_before = _cpu_seconds(bot)
        arrived = await arrivals(play, rng, Stretch(rate, seconds))
        cpu_each = (_cpu_seconds(bot) - cpu_before) / len(arrived)
        exchanges = list(discord.rest.exchanges.values())
        overloaded = await overload.measure(play, round(1 / cpu_each), rate, arrived)
        watching.cancel()
    bare_each = (bare_before + await _bare_cpu_seconds(folder, server_ids, rate)) / 2

    rolls_shown = sum(player.rolls for player in players)
    rolls_lost = sum(_rolls_lost(player) for player in players)
    cpu = (
        f"{cpu_each * 1e3:.2f} ms against {bare_each * 1e3:.2f} ms, "
        f"which is {cpu_each * rate:.0%} of a core"
    )
    return [
        *_answers(arrived, exchanges, f"in {seconds} s, on {servers:,} servers"),
        Figure("load_lost_rolls", rolls_lost, f"of {rolls_shown:,} shown", most=0),
        Figure("load_cpu_vs_bare", cpu_each / bare_each, cpu, most=4),
        *overloaded,
        Figure("load_peak_rss_mb", peaks.megabytes, most=300),
        Figure("load_peak_threads", peaks.threads, most=_MOST_THREADS),
        Figure("load_peak_descriptors", peaks.descriptors, most=_MOST_DESCRIPTORS),
    ]


def _answers(arrived: list[Arrival], exchanges: list[Exchange], setting: str) -> list[Figure]:
    latencies = [exchange.latency for exchange in exchanges if exchange.latency]
    first_responses = (
        f"median {median(latencies) * 1e3:.1f} ms, "
        f"99th percentile {percentile(latencies, 99) * 1e3:.0f} ms"
    )
    waited = waits(arrived)
    last_messages = f"median {median(waited) * 1e3:.1f} ms, slowest {max(waited):.2f} s"
    failed = failures(arrived)
    traffic = f"of {len(arrived):,} commands {setting}"
    if failed:
        traffic += f". The first: {failed[0]!r}"
    return [
        Figure("load_unanswered", len(failed), traffic, most=0),
        Figure("load_slowest_seconds", max(latencies), first_responses, most=DEADLINE),
        Figure("load_p99_seconds", percentile(waited, 99), last_messages, most=1),
    ]


async def _bare_cpu_seconds(folder: Path, server_ids: list[int], rate: int) -> float:
    """For each command. It is taken before and after, since the machine's speed wanders."""
    rng = Random(0)
    async with StandIn(server_ids, folder) as discord:
        process = psutil.Process((await discord.start(module=bare.__name__)).pid)

        async def play(server: int) -> None:
            exchange = await User(discord, server, PLAYER_ID).run("bare")
            await exchange.shows(bare.TEXT)

        for server in server_ids[: discord.shard_count]:
            await play(server)
        before = _cpu_seconds(process)
        stretch = Stretch(rate, _BARE_SECONDS)
        arrived = await arrivals(lambda: play(rng.choice(server_ids)), rng, stretch)
        return (_cpu_seconds(process) - before) / len(arrived)


def _cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _megabytes(process: psutil.Process) -> float:
    try:
        return process.memory_info().rss / 1e6
    except psutil.NoSuchProcess:  # A worker that has finished.
        return 0


def _rolls_lost(player: Player) -> int:
    expected = SMALL.rolls + player.rolls
    return max(expected - stored.count(player.file, "rolls"), 0)


def _copy(folder: DataFolder, original: int, others: list[int]) -> None:
    for other in others:
        with folder.file(original).open("rb") as source, folder.file(other).open("wb") as copy:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy)  # Or else the bot's first commit to each file would pay for this.


async def _any_move(players: list[Player], rng: Random) -> None:
    [chosen] = rng.choices(list(MIX), list(MIX.values()))
    await chosen(rng.choice(players))
