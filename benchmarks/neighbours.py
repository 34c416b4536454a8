"""One server's rolls, while another floods the bot with its slowest work."""

import asyncio
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic

from benchmarks.arrivals import Stretch, arrivals, failures, waits
from benchmarks.campaign_rows import GM_ID, PLAYER_ID
from benchmarks.figures import Figure, expect, percentile
from benchmarks.play import Player
from benchmarks.seeding import SMALL, USUAL, seed
from benchmarks.wire.exchange import Exchange
from benchmarks.wire.payloads import server_id
from benchmarks.wire.standin import StandIn
from benchmarks.wire.users import User

# Each command's options, and what its answer holds.
_FLOOD = {
    "odds": ({"dice": "20d100"}, "averages"),
    "luck": ({}, "**Luck**"),
    "web": ({}, "The strands"),
    "campaign export": ({}, "every secret"),
}
_EACH_A_SECOND = 5
_ROLLS_A_SECOND = 20


async def measure(folder: Path, seconds: int = 30) -> list[Figure]:
    """The host's rates are lifted, so none of the flood is refused."""
    loud = server_id(0)
    quiet = server_id(1)
    seeded = await seed(folder, {loud: USUAL, quiet: SMALL})
    rng = Random(0)
    sent: dict[str, list[Exchange]] = {command: [] for command in _FLOOD}
    async with StandIn([loud, quiet], folder) as discord:
        await discord.start()
        player = Player(User(discord, quiet, PLAYER_ID), seeded[quiet], rng)
        await player.roll()
        flooding = asyncio.create_task(_flood(User(discord, loud, GM_ID), sent))
        rolls = await arrivals(player.roll, rng, Stretch(_ROLLS_A_SECOND, seconds))
        flooding.cancel()
        expect(not failures(rolls), "every roll to be answered", failures(rolls)[:1])
        flood = [exchange for exchanges in sent.values() for exchange in exchanges]
        answered = sum(bool(exchange.messages) for exchange in flood)
        for command, exchanges in sent.items():
            await _expect_right_answers(command, exchanges)
    detail = (
        f"median {median(waits(rolls)) * 1e3:.1f} ms of {len(rolls)} rolls, "
        f"while {answered} of {len(flood)} slow commands were answered"
    )
    return [Figure("neighbour_p99_seconds", percentile(waits(rolls), 99), detail, most=0.5)]


async def _expect_right_answers(command: str, exchanges: list[Exchange]) -> None:
    """The first must be answered. The rest may still be waiting for their turn."""
    await exchanges[0].shows()
    _, expected_text = _FLOOD[command]
    for exchange in exchanges:
        for message in exchange.messages:
            expect(expected_text in message.text, f"an answer to /{command}", message)


async def _flood(gm: User, sent: dict[str, list[Exchange]]) -> None:
    due = monotonic()
    while True:
        for command, (options, _) in _FLOOD.items():
            sent[command].append(await gm.run(command, **options))
        due += 1 / _EACH_A_SECOND
        await asyncio.sleep(due - monotonic())
