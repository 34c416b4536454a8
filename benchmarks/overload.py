"""Twice what the bot can carry, and then the usual load again."""

from collections.abc import Awaitable, Callable
from random import Random
from statistics import median

from benchmarks.arrivals import Arrival, Stretch, arrivals, failures, waits
from benchmarks.figures import Figure, percentile
from benchmarks.play import TurnedAway
from benchmarks.wire.exchange import DEADLINE

_SECONDS = 20
_SECONDS_AFTER = 10


async def measure(
    play: Callable[[], Awaitable[object]], capacity: int, usual_rate: int, usual: list[Arrival]
) -> list[Figure]:
    """`capacity` is how many commands a second would have taken a whole core in the usual run."""
    overload = Stretch(2 * capacity, _SECONDS)
    arrived = await arrivals(play, Random(1), overload, Stretch(usual_rate, _SECONDS_AFTER))
    during = [arrival for arrival in arrived if arrival.due < _SECONDS]
    in_time = [arrival for arrival in during if arrival.wait <= DEADLINE]
    served = [arrival for arrival in in_time if arrival.failure is None]
    turned_away = sum(isinstance(failure, TurnedAway) for failure in failures(in_time))
    served_within = sum(arrival.due + arrival.wait <= _SECONDS for arrival in served)

    silent = len(during) - len(served) - turned_away
    sent = f"of {len(during):,} at {overload.rate} a second; slowest {max(waits(during)):.2f} s"
    others = [error for error in failures(during) if not isinstance(error, TurnedAway)]
    if others:
        sent += f". The first: {others[0]}"
    outcome = f"{served_within:,} served and {turned_away:,} turned away"
    return [
        Figure("overload_silent", silent, sent, most=0),
        Figure("overload_goodput", served_within / (capacity * _SECONDS), outcome, least=0.5),
        Figure("overload_recovery_seconds", _recovery_seconds(arrived, usual), most=5),
    ]


def _recovery_seconds(arrived: list[Arrival], usual: list[Arrival]) -> int:
    """To the first second that is as quick as usual, and from which no command fails.

    A later slow second does not count, since the usual run has those too.
    """
    unusually_slow = percentile(waits(usual), 90)
    for seconds in range(_SECONDS_AFTER):
        start = _SECONDS + seconds
        from_then = [arrival for arrival in arrived if arrival.due >= start]
        in_second = [arrival for arrival in from_then if arrival.due < start + 1]
        if not failures(from_then) and median(waits(in_second)) <= unusually_slow:
            return seconds
    return _SECONDS_AFTER
