"""From the gateway event to the first response, beside a bare handler in the same run."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from math import inf
from pathlib import Path
from random import Random
from time import monotonic
from typing import NamedTuple

from benchmarks import bare, growth, stored, undoing
from benchmarks.campaign_rows import PLAYER_ID
from benchmarks.figures import Figure, expect, ratio
from benchmarks.play import Player
from benchmarks.seeding import USUAL, seed
from benchmarks.wire.exchange import Exchange
from benchmarks.wire.payloads import server_id
from benchmarks.wire.standin import StandIn
from benchmarks.wire.users import User

Move = Callable[[], Awaitable[Exchange]]

SIZES = {
    server_id(0): USUAL,
    server_id(1): USUAL.times(10),
    server_id(2): replace(USUAL, characters=5_000),
    server_id(3): USUAL,
    server_id(4): replace(USUAL, full_sheets=True),
}
_FEWEST_ROUNDS = 20
_AUTOCOMPLETE = 3  # Its limit, in bare answers.


class Effort(NamedTuple):
    rounds: int  # Of each move, unless the time is up first.
    seconds: float  # For the rounds, and as much again for the commands that list.
    pictures: int
    undos: int  # Of each large change.


QUICK = Effort(rounds=200, seconds=9, pictures=1, undos=1)
FULL = Effort(rounds=1_000, seconds=90, pictures=5, undos=3)


async def measure(folder: Path, effort: Effort) -> list[Figure]:
    seeded = await seed(folder, SIZES)
    async with StandIn(list(SIZES), folder) as moirai, StandIn(list(SIZES), folder) as yardstick:
        await asyncio.gather(moirai.start(), yardstick.start(module=bare.__name__))
        players = [
            Player(User(moirai, server, PLAYER_ID), seeded[server], Random(server))
            for server in SIZES
        ]
        usual, tenfold, crowded, sweeping, skilled = players
        moves = {
            "castlots": usual.cast_lots,
            "readstrand": usual.find_strand,
            "tenfold": tenfold.find_strand,
            "autocomplete": crowded.type_name,
            "pools": skilled.type_knack,
            "sweep": sweeping.sweep,
        }
        bare_user = User(yardstick, server_id(0), PLAYER_ID)
        await _sample(bare_user, moves, _FEWEST_ROUNDS // 4, inf)  # To warm up.
        samples = await _sample(bare_user, moves, effort.rounds, monotonic() + effort.seconds)
        for player in players:
            new_rolls = stored.count(player.file, "rolls") - SIZES[player.user.server_id].rolls
            expect(new_rolls == player.rolls, f"{player.rolls} new rolls in the file", new_rolls)
        worst = await growth.measure(usual, tenfold, crowded, effort.seconds, effort.pictures)
        late_undo = await undoing.after_other_changes(sweeping, effort.undos)
        deletion = await undoing.a_deletion(usual, tenfold, effort.undos)
    return [
        ratio("castlots_vs_bare", samples["castlots"], samples["bare"], most=3.2),
        ratio("readstrand_vs_bare", samples["readstrand"], samples["bare"], most=4.5),
        ratio("autocomplete_vs_bare", samples["autocomplete"], samples["bare"], most=_AUTOCOMPLETE),
        ratio("pools_vs_bare", samples["pools"], samples["bare"], most=_AUTOCOMPLETE),
        ratio("readstrand_10x_data", samples["tenfold"], samples["readstrand"], most=1.5),
        ratio("sweep_vs_reading", samples["sweep"], samples["readstrand"], most=4),
        worst,
        late_undo,
        deletion,
    ]


async def _sample(
    bare_user: User, moves: Mapping[str, Move], rounds: int, end: float
) -> dict[str, list[float]]:
    """The two bots take turns, so that noise hits both alike and each is idle when asked."""
    samples = defaultdict(list)
    rng = Random(0)
    for done in range(1, rounds + 1):
        for name in rng.sample(list(moves), len(moves)):
            bare_exchange = await bare_user.run("bare")
            await bare_exchange.shows(bare.TEXT)
            samples["bare"].append(await bare_exchange.acknowledged())
            exchange = await moves[name]()
            samples[name].append(await exchange.acknowledged())
        if done >= _FEWEST_ROUNDS and monotonic() > end:
            break
    return samples
