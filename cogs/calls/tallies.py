"""How a called Check has gone, in a line that names nobody."""

from collections import Counter

from campaign.calls.call_views import CalledCard
from campaign.calls.dice_rows import DiceRow
from campaign.calls.lots_rows import LotsRow
from rules.contests import Winner
from rules.lots import Lot, Outcome
from rules.phrasing import counted, series

_OUTCOMES = {
    Outcome.SUCCESS: ("success", "successes"),
    Outcome.FAILURE: ("failure", "failures"),
    Outcome.STALLED: ("stalled", "stalled"),
}
_CONTESTS = {
    Winner.FIRST: ("contest won", "contests won"),
    Winner.SECOND: ("contest lost", "contests lost"),
    None: ("contest undecided", "contests undecided"),
}


def tally(card: CalledCard) -> str:
    """Such as "2 successes and 1 failure, with 1 WEAL." It is empty if the card shows nothing."""
    results = _contests(card) or _outcomes(card)
    lots = _lots(card)
    if results and lots:
        return f"{series(results)}, with {series(lots)}."
    return f"{series(results or lots)}." if results or lots else ""


def _contests(card: CalledCard) -> list[str]:
    counts = Counter(contest.winner for contest in card.contests)
    return [counted(counts[winner], *noun) for winner, noun in _CONTESTS.items() if counts[winner]]


def _outcomes(card: CalledCard) -> list[str]:
    counts = Counter(_outcome(row.result) for row in card.rows)
    return [counted(counts[kind], *noun) for kind, noun in _OUTCOMES.items() if counts[kind]]


def _outcome(result: LotsRow | DiceRow | None) -> Outcome | None:
    if isinstance(result, LotsRow):
        return result.outcome
    if result is None or result.succeeded is None:
        return None
    return Outcome.SUCCESS if result.succeeded else Outcome.FAILURE


def _lots(card: CalledCard) -> list[str]:
    counts = Counter(row.result.lot for row in card.rows if isinstance(row.result, LotsRow))
    return [f"{counts[lot]} {lot}" for lot in Lot if counts[lot] and lot is not Lot.NONE]
