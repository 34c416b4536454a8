"""Exact chances, as bar charts in text."""

from cogs.dice import wording
from cogs.dispatch.messages import Reply
from cogs.dispatch.text import aside, chart, lines, percent
from rules.lots import Check, Outcome
from rules.odds import NEGLIGIBLE, Odds
from rules.phrasing import counted

_ROWS = 12


def of_dice(odds: Odds) -> Reply:
    plan = odds.plan
    target = plan.target
    if target:
        success = percent(odds.chance(target.tn), 1)
        content = f"{plan} reaches TN {target.tn} **{success}** of the time."
        footnote = f"Exact, for one throw. It averages {odds.mean:.1f}."
    else:
        content = f"{plan} averages **{odds.mean:.1f}**."
        footnote = "Exact, for one throw."
    body = lines(
        wording.called(plan),
        wording.working(target) if target and not target.is_as_given else None,
        chart((label, chance, percent(chance, 1)) for label, chance in _chances(odds).items()),
        aside(footnote),
    )
    return Reply(content, body, private=False)


def of_check(check: Check) -> Reply:
    odds = {outcome: float(chance) for outcome, chance in check.odds().items()}
    content = (
        f"Training {check.training} against Difficulty {check.difficulty} "
        f"succeeds **{percent(odds[Outcome.SUCCESS], 2)}** of the time."
    )
    body = chart((outcome, chance, percent(chance, 2)) for outcome, chance in odds.items())
    return Reply(content, lines(body, aside("Exact, over all 16 Lots.")), private=False)


def _chances(odds: Odds) -> dict[str, float]:
    """The rows of the chart, by their labels. A pool's go up by one Raise at a time."""
    target = odds.plan.target
    totals = odds.landmarks(_ROWS, target.tn if target else None)
    if odds.plan.pool is None:
        return {f"{total} or more": odds.chance(total) for total in totals}
    chances = {}
    for raises, tn in enumerate(totals):
        label = counted(raises, "Raise") if target and raises else f"TN {tn}"
        chances[label] = odds.chance(tn)
        if chances[label] < NEGLIGIBLE:
            break
    return chances
