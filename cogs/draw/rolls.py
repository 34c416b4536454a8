"""The answers to /roll and /castlots."""

from dataclasses import replace

from discord import ButtonStyle

from campaign.dice.cards import Card, CheckCard, DiceCard, LotsCard
from campaign.dice.checks import Ticking
from campaign.values import Visibility
from cogs.draw import dice
from cogs.kit.ids import Id
from cogs.kit.replies import (
    GREEN,
    GREY,
    RED,
    VIOLET,
    Button,
    Field,
    Form,
    Menu,
    Post,
    Reply,
    Row,
    page_buttons,
)
from cogs.kit.text import aside, bold, dotted, lines, page_number, plain, small
from rules.lots import MEANING, Lot, Outcome
from rules.words import counted, signed

_COLOURS = {Outcome.SUCCESS: GREEN, Outcome.FAILURE: RED, Outcome.STALLED: GREY}
_IN_A_CHECK = {
    Lot.CRIT: "The WEAL benefits are heightened.",
    Lot.FUMBLE: "The WOE consequences are heightened.",
}
_BY_RULE_OF_FOURS = {
    Lot.CRIT: "Rule of Fours: the task is too hard for a CRIT to carry it.",
    Lot.FUMBLE: "Rule of Fours: the task is too easy for a FUMBLE to spoil it.",
}


def rolled(card: Card) -> Reply:
    """A roll that has just been made. A hidden one leaves a notice."""
    if card.visibility is Visibility.PUBLIC:
        # Anyone can open a public answer to see the options that were typed.
        return Reply("Rolled.").then(Post(shown(card))) if card.discreet else shown(card)
    look = Button("Look", Id.ROLL_LOOK.with_(card.id))
    notice = Reply(f"{bold(card.roller)} makes a {card.visibility} roll.", rows=[[look]])
    return shown(card).then(Post(notice))


def shown(card: Card) -> Reply:
    if card.result is None:
        return Reply("You rolled blind. Only a GM can look.")
    if isinstance(card.result, DiceCard):
        reply, buttons = _dice(card, card.result)
    else:
        reply, buttons = _lots(card, card.result)
    hidden = card.visibility is not Visibility.PUBLIC
    if hidden:
        buttons.append(Button("Reveal", Id.REVEAL.with_(card.id)))
    return replace(reply, rows=[buttons] if card.id else [], private=hidden)


def ticking(ticking: Ticking, message_id: int) -> Reply:
    """`message_id` is the Check's own message, which is redrawn after a tick."""
    card, page = ticking.card, ticking.shifts
    menu = Menu(
        "No shifts apply",
        Id.TICK.with_(card.id, message_id, page.number, ticking.ticks),
        {
            one.key: f"{signed(one.shift.effect.shift)} {one.shift.effect.text}"
            for one in page.items
        },
        [one.key for one in page.items if one.ticked],
        many=True,
        hints={
            one.key: dotted(one.shift.alterance, "ticked by a GM" * one.shift.by_gm)
            for one in page.items
        },
    )
    now = shown(card)
    prompt = dotted("Tick the shifts that apply. The dice stay as they fell.", page_number(page))
    rows: list[Row] = [menu, page_buttons(page, Id.SHIFTS_PAGE, card.id, message_id)]
    # A public Check is redrawn just above this panel. A hidden one can't be, so it is shown here.
    body = now.body if now.private else ""
    return Reply(lines(now.content, small(prompt)), body, rows, now.colour)


def resolve_form(roll_id: int) -> Form:
    field = Field("difficulty", "Difficulty", "In Tiers, normally 0 to 10. Nobody sees it.", most=6)
    return Form("Resolve the Check", Id.RESOLVE.with_(roll_id), [field])


def _dice(card: Card, result: DiceCard) -> tuple[Reply, list[Button]]:
    plan, throws = result.rolled.plan, result.rolled.throws
    totals = [
        dotted(f"**= {throw.total}**", dice.verdict(plan.target, throw) if plan.target else "")
        for throw in throws
    ]
    head = f"{bold(card.roller)} rolls {plan}"
    tail = dotted(f"TN {plan.target.tn}" if plan.target else "", plain(card.label))
    if len(throws) == 1:
        content = dotted(f"{head} {totals[0]}", tail)
    else:
        results = lines(*totals) if plan.target else dotted(*totals)
        content = lines(dotted(f"{head}, {len(throws)} times", tail), results)
    colour = VIOLET
    if plan.target and len(throws) == 1:
        colour = GREEN if result.rolled.succeeded else RED
    buttons = [] if result.repeated else [Button("Again", Id.AGAIN.with_(card.id))]
    if offer := result.drama:
        buttons.append(Button("Drama", Id.DRAMA.with_(offer.roll_id, offer.spent)))
    return Reply(content, dice.shown(plan, throws), colour=colour), buttons


def _lots(card: Card, result: LotsCard) -> tuple[Reply, list[Button]]:
    cast, check = result.cast, result.check
    verdict = check.verdict if check else None
    # The Lot comes first, so that no name or label can be taken for it.
    content = dotted(
        f"**{cast.lot}**",
        f"**{verdict.outcome}**" if verdict else "",
        plain(card.roller),
        plain(card.label),
    )
    meaning = _IN_A_CHECK.get(cast.lot) if verdict else None
    body = lines(
        f"WEAL die **{cast.weal}** · WOE die **{cast.woe}**",
        _check(check) if check else "",
        meaning or MEANING[cast.lot],
        _BY_RULE_OF_FOURS[cast.lot] if verdict and verdict.by_rule_of_fours else "",
        _footnote(check) if check else "",
    )
    buttons = []
    if check and check.has_shifts:
        buttons.append(Button("Shifts", Id.SHIFTS.with_(card.id)))
    if check and not verdict:
        buttons.append(Button("Resolve", Id.RESOLVE_FORM.with_(card.id), ButtonStyle.primary))
    return Reply(content, body, colour=_COLOURS[verdict.outcome] if verdict else VIOLET), buttons


def _check(check: CheckCard) -> str:
    parts = [f"{plain((check.attribute or 'training').title())} {check.training}"]
    parts += [f"{plain(name or 'Tier Shift')} {signed(amount)}" for amount, name in check.shifts]
    text = f"**Effective Training {check.effective}**"
    if check.attribute or check.shifts:
        text += f" ({', '.join(parts)})"
    if check.difficulty is not None:
        text += f" against Difficulty {check.difficulty}"
    return text + (", an attack" if check.attack else "")


def _footnote(check: CheckCard) -> str:
    bearing = f"{counted(check.could_bear, 'Tier Shift')} could bear on this"
    if check.shifts:
        bearing += f" ({len(check.shifts)} applied)"
    text = dotted(
        bearing if check.could_bear else "",
        f"Shifts changed by {plain(check.changed_by)}" if check.changed_by else "",
        "Resolved by the GM" if check.resolved else "",
    )
    return aside(text) if text else ""
