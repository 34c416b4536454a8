"""The answers to /roll, Again and Drama."""

from collections.abc import Iterable
from functools import partial

from campaign.dice import cards
from campaign.dice.drama import DramaOffer
from campaign.dice.log import RollCard
from campaign.dice.summaries import DiceSummary, Total
from campaign.dice.views import DiceResult, DiceViews
from cogs.dice import audiences, wording
from cogs.dice.audiences import Drawn
from cogs.dispatch.messages import GREEN, RED, VIOLET, Button, Reply, custom_id
from cogs.dispatch.text import bold, bullet, dotted, label, lines
from rules.rolls import Rolled


def rolled(views: DiceViews) -> Reply:
    return audiences.announced(drawn(views))


def drawn(views: DiceViews) -> Drawn:
    return Drawn(
        card=views.own,
        word_own=partial(audiences.for_caller, views.own, _in_full),
        table=table_version(views.table) if views.table else None,
        adopt=cards.adopt,
    )


def table_version(card: RollCard[DiceResult | DiceSummary]) -> Reply:
    return audiences.for_table(card, _in_full_or_in_summary)


def totals(part: Iterable[Total]) -> str:
    """Such as "total = 23 · Success, total = 12 · Failure"."""
    return ", ".join(f"total {_total(total.amount, total.succeeded)}" for total in part)


def drama_label(offer: DramaOffer) -> str:
    return f"Drama die ({offer.left} left)"


def _in_full_or_in_summary(
    card: RollCard[object], result: DiceResult | DiceSummary
) -> tuple[Reply, list[Button]]:
    if isinstance(result, DiceResult):
        return _in_full(card, result)
    results = [totals(part) for part in result.parts]
    if len(results) > 1:
        return Reply(_several_rolls(card, results)), []
    return Reply(dotted(f"{bold(card.roller)} rolls: {results[0]}", label(card.label))), []


def _in_full(card: RollCard[object], result: DiceResult) -> tuple[Reply, list[Button]]:
    rolled = result.rolled
    parts = list(rolled.parts)
    if len(parts) > 1:
        content = _several_rolls(card, [_result(part, part.plan.label) for part in parts])
    else:
        content = f"{bold(card.roller)} rolls {_result(rolled, card.label or rolled.plan.label)}"
    body = lines(*(wording.shown(part.plan, part.throws) for part in parts))
    return Reply(content, body, colour=_colour(rolled)), _buttons(card, result)


def _several_rolls(card: RollCard[object], results: list[str]) -> str:
    heading = dotted(f"{bold(card.roller)} rolls", label(card.label))
    return lines(heading, *map(bullet, results))


def _result(rolled: Rolled, purpose: str) -> str:
    plan = rolled.plan
    target = plan.target
    if target:
        results = [_total(throw.total, target.met_by(throw)) for throw in rolled.throws]
        about = dotted(f"TN {target.tn}", label(purpose))
    else:
        results = [_total(throw.total, succeeded=None) for throw in rolled.throws]
        about = label(purpose)
    if len(results) == 1:
        return dotted(f"{plan} {results[0]}", about)
    listed = lines(*results) if target else dotted(*results)
    return lines(dotted(f"{plan}, {len(results)} times", about), listed)


def _total(amount: int, succeeded: bool | None) -> str:
    if succeeded is None:
        return f"**= {amount}**"
    return dotted(f"**= {amount}**", f"**{wording.verdict(succeeded)}**")


def _colour(rolled: Rolled) -> int:
    if rolled.plan.target is None or len(rolled.throws) > 1:
        return VIOLET
    return GREEN if rolled.succeeded else RED


def _buttons(card: RollCard[object], result: DiceResult) -> list[Button]:
    buttons = []
    if not result.repeated:
        buttons.append(Button("Again", custom_id("again", card.id)))
    if offer := result.drama:
        buttons.append(Button(drama_label(offer), custom_id("drama", offer.roll_id, offer.spent)))
    return buttons
