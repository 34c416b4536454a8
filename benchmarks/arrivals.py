"""Commands that arrive on schedule, however far behind the bot falls."""

import asyncio
from collections.abc import Awaitable, Callable
from random import Random
from time import monotonic
from typing import NamedTuple

from benchmarks.figures import WrongAnswer, expect


class Stretch(NamedTuple):
    rate: int  # Commands a second.
    seconds: int


class Arrival(NamedTuple):
    due: float  # In seconds from the start.
    wait: float  # From then until its last message.
    failure: Exception | None


async def arrivals(
    play: Callable[[], Awaitable[object]], rng: Random, *stretches: Stretch
) -> list[Arrival]:
    """Arrival times are random, so commands bunch up as real ones do."""
    times: list[float] = []
    end = 0
    for rate, seconds in stretches:
        times += (end + rng.uniform(0, seconds) for _ in range(rate * seconds))
        end += seconds
    start = monotonic()

    async def arrive(due: float) -> Arrival:
        failure = None
        try:
            await play()
        except (TimeoutError, WrongAnswer) as error:
            failure = error
        return Arrival(due, monotonic() - start - due, failure)

    under_way = []
    async with asyncio.TaskGroup() as moves:
        for due in sorted(times):
            await asyncio.sleep(start + due - monotonic())
            under_way.append(moves.create_task(arrive(due)))
        took = monotonic() - start
    expect(took < end + 1, f"the stand-in to send everything in {end} s", took)
    return [move.result() for move in under_way]


def failures(arrived: list[Arrival]) -> list[Exception]:
    return [arrival.failure for arrival in arrived if arrival.failure]


def waits(arrived: list[Arrival]) -> list[float]:
    return [arrival.wait for arrival in arrived]
