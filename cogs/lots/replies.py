"""The answers to /castlots."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from campaign.dice.log import RollCard
from campaign.dice.summaries import LotsSummary
from campaign.lots import cards
from campaign.lots.check_views import CheckView, LotsResult, LotsViews
from cogs.dice.audiences import Drawn, announced, for_caller, for_table, tracked
from cogs.dispatch.messages import (
    GREEN,
    GREY,
    RED,
    VIOLET,
    Button,
    Post,
    Reply,
    custom_id,
)
from cogs.dispatch.text import aside, dotted, label, lines, plain
from rules.lots import Lot, Outcome, Verdict
from rules.phrasing import signed

_COLOURS = {Outcome.SUCCESS: GREEN, Outcome.FAILURE: RED, Outcome.STALLED: GREY}
_MEANS = {
    Lot.CRIT: "the WEAL benefits are heightened",
    Lot.FUMBLE: "the WOE consequences are heightened",
    Lot.WASTE: "time and effort are lost",
    Lot.WEAL: "something good happens as well",
    Lot.WOE: "something bad happens as well",
    Lot.NONE: "fate stays out of it",
}
_NORMALLY = {
    Lot.CRIT: "It normally succeeds spectacularly.",
    Lot.FUMBLE: "It normally fails horrendously.",
}
BY_RULE_OF_FOURS = {
    Lot.CRIT: "Rule of Fours: the task is too hard for a CRIT to carry it.",
    Lot.FUMBLE: "Rule of Fours: the task is too easy for a FUMBLE to spoil it.",
}


def cast(views: LotsViews) -> Reply:
    roll = drawn(views)
    card = roll.card
    own = _check_on(views.own)
    table = _check_on(views.table)
    if not (own and table) or own.could_bear == table.could_bear:
        return announced(roll)
    reply = announced(replace(roll, table=tracked(roll)))
    if table.has_shifts or card.names_a_secret:  # A private answer has its own Shifts button.
        return reply
    button = Button("Shifts", custom_id("shifts", card.id))
    offer = Reply("Does a Tier Shift that the table hasn't heard of apply?", rows=[[button]])
    return reply.then(Post(offer, private=True))


def drawn(views: LotsViews) -> Drawn:
    table = table_version(views.table) if views.table else None
    return Drawn(views.own, partial(_own_version, views.own), table, cards.adopt)


def _own_version(card: RollCard[LotsResult]) -> Reply:
    return _without_buttons_if_called(card, for_caller(card, _lots))


def table_version(card: RollCard[LotsResult | LotsSummary]) -> Reply:
    return _without_buttons_if_called(card, for_table(card, _lots_or_summary))


def _without_buttons_if_called(card: RollCard[LotsResult | LotsSummary], reply: Reply) -> Reply:
    """A called Check's buttons are on the party's card."""
    check = _check_on(card)
    return replace(reply, rows=[]) if check and check.called else reply


def outcome(outcome: Outcome | None, lot: Lot) -> str:
    """Such as "Failure · No lot: fate stays out of it"."""
    if outcome is None:
        return f"**{lot}**: {_MEANS[lot]}"
    return dotted(f"**{outcome}**", f"{lot}: {_MEANS[lot]}")


def _check_on(card: RollCard[object] | None) -> CheckView | None:
    return card.result.check if card and isinstance(card.result, LotsResult) else None


def _headline(card: RollCard[object], settled: Outcome | None, lot: Lot) -> Reply:
    content = lines(outcome(settled, lot), dotted(plain(card.roller), label(card.label)))
    return Reply(content, colour=_COLOURS[settled] if settled else VIOLET)


def _resolve_button(card: RollCard[object]) -> Button:
    return Button("Resolve", custom_id("resolve_form", card.id), ButtonStyle.primary)


def _lots_or_summary(
    card: RollCard[object], result: LotsResult | LotsSummary
) -> tuple[Reply, list[Button]]:
    if isinstance(result, LotsResult):
        return _lots(card, result)
    buttons = [_resolve_button(card)] if result.needs_difficulty else []
    return _headline(card, result.outcome, result.lot), buttons


def _lots(card: RollCard[object], result: LotsResult) -> tuple[Reply, list[Button]]:
    lot = result.cast.lot
    check = result.check
    verdict = check.verdict if check else None
    headline = _headline(card, verdict.outcome if verdict else None, lot)
    dice = f"WEAL die **{result.cast.weal}** · WOE die **{result.cast.woe}**"
    explanation = _explanation(lot, verdict)
    if check is None:
        return replace(headline, body=lines(dice, explanation)), []
    body = lines(dice, working(check), explanation, _footnote(check, card.roller))
    return replace(headline, body=body), _buttons(card, check)


def _explanation(lot: Lot, verdict: Verdict | None) -> str:
    """What a CRIT or a FUMBLE normally does, or why this one did not."""
    if verdict is None:
        return _NORMALLY.get(lot, "")
    return BY_RULE_OF_FOURS[lot] if verdict.by_rule_of_fours else ""


def _buttons(card: RollCard[object], check: CheckView) -> list[Button]:
    buttons = []
    if check.has_shifts:
        buttons.append(Button("Shifts", custom_id("shifts", card.id)))
    if check.verdict is None:
        buttons.append(_resolve_button(card))
    elif check.resolved:
        buttons.append(Button("Resolve again", custom_id("resolve_form", card.id)))
    return buttons


def working(check: CheckView) -> str:
    """Such as "Effective Training 4 (Survival 3, Hound's Nose +1) against Difficulty 4"."""
    text = f"**Effective Training {check.effective}**"
    if check.attribute or check.shifts:
        attribute = (check.attribute or "training").title()
        terms = [f"{plain(attribute)} {check.training}"]
        terms += [f"{plain(shift.alterance)} {signed(shift.amount)}" for shift in check.shifts]
        text += f" ({', '.join(terms)})"
    if check.difficulty is not None:
        text += f" against Difficulty {check.difficulty}"
    if check.attack:
        text += ", an attack"
    return text


def _footnote(check: CheckView, roller: str) -> str:
    notes = []
    if check.could_bear > len(check.shifts):
        notes.append(_question_about_shifts(plain(roller), check.could_bear))
    if check.changed_by:
        notes.append(f"Shifts changed by {plain(check.changed_by)}")
    if check.resolved:
        notes.append(
            "Resolved by the GM, then corrected" if check.corrected else "Resolved by the GM"
        )
    return aside(dotted(*notes)) if notes else ""


def _question_about_shifts(roller: str, count: int) -> str:
    if count == 1:
        return f"Does {roller}'s Tier Shift apply? Press Shifts"
    return f"Do any of {roller}'s {count} Tier Shifts apply? Press Shifts"
