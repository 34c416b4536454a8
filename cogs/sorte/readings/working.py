"""A reading's dice, and how its TN came about."""

from campaign.sorte.readings.views import ReadingView
from cogs.dice import wording as dice
from cogs.dispatch.text import dotted, lines, plain
from cogs.sorte import wording
from rules.phrasing import series, signed
from rules.roll_and_keep import Reason, Step
from rules.rolls import Rolled
from rules.strands import ARCANA, Absent


def line(rolled: Rolled) -> str:
    """Such as "3k2 (9, 8, 2) = 17 against TN 25 · 1 Raise"."""
    plan = rolled.plan
    assert plan.target
    sum_and_tn = f"{plan} {dice.faces(rolled.throws[0])} against TN {plan.target.tn}"
    raises = [dice.reason(step) for step in plan.target.steps if step.reason == Reason.RAISES]
    return dotted(sum_and_tn, *raises, *dice.remarks(plan))


def behind_search(view: ReadingView) -> str:
    """Where the pool and the TN of the search came from."""
    plan = view.rolls[0].dice.plan
    assert plan.target
    base, *later_steps = plan.target.steps
    # A discount that would go below the lowest TN moves nothing.
    moves = [step for step in later_steps if step.amount]
    start = _distance(view)
    if moves:
        start = f"{start} ({base.amount})"
    why = [f"{_why_moved(view, step)} ({signed(step.amount)})" for step in moves]
    stats = plain(", ".join(map(dice.source, plan.sources)))
    return lines(f"**Dice**: {stats}" if stats else None, f"**TN**: {series([start, *why])}")


def absentee(view: ReadingView, absent: Absent) -> str:
    """A name, or else "nobody" or "both"."""
    return {Absent.TARGET: view.target, Absent.OTHER: view.other}.get(absent, absent)


def _distance(view: ReadingView) -> str:
    if view.suit is ARCANA:
        return f"{plain(view.target)} is in sight"
    if view.familiarity:
        return f"she {wording.knows(view.familiarity, absentee(view, view.absent))}"
    return "both are in the room"


def _why_moved(view: ReadingView, step: Step) -> str:
    if step.reason == Reason.UNSKILLED:
        return f"she has no rank in {view.suit.title()}"
    if step.reason == Reason.FOUND_BEFORE:
        return f"found this strand {dice.days_ago(step.count)}"
    return dice.reason(step)
