"""The Cast Lots parts of a called Check, in words."""

from dataclasses import replace

from discord import ButtonStyle

from campaign.calls.call_views import CalledCard, CalledRow
from campaign.calls.lots_rows import LotsRow
from campaign.calls.lots_ticking import CallPicker
from cogs.dispatch.messages import Button, Reply, Row, custom_id, page_buttons
from cogs.dispatch.text import bold, dotted, lines, plain, small
from cogs.lots.panels import shift_in_words, shift_menu
from cogs.lots.replies import BY_RULE_OF_FOURS, outcome
from rules.lots import Lot
from rules.phrasing import signed


def heading(card: CalledCard) -> str:
    """Such as "Prowess Check, opposed by Marco · an attack"."""
    if card.is_bare_number:
        check = f"**A Check** at training {card.attribute}"
    else:
        check = f"**{plain(card.attribute.title())} Check**"
    if card.opposed:
        check += f", opposed by {plain(card.opponent)}" if card.opponent else ", opposed"
    return dotted(
        check,
        "an attack" if card.attack else None,
        None if card.difficulty is None else f"Difficulty {card.difficulty}",
    )


def table_rows(card: CalledCard) -> str:
    return lines(*map(_row, card.rows))


def private_rows(card: CalledCard) -> str:
    """A lone row's outcome leads the message, so only its working is here."""
    if lone_outcome(card):
        return _working(card.rows[0])
    return lines(*(lines(_row(row), _working(row)) for row in card.rows))


def _row(row: CalledRow) -> str:
    name = plain(row.name or "Someone")
    result = row.result
    if isinstance(result, LotsRow) and result.lot:
        return f"{name}: {_result(result, result.lot)}"
    return f"{name}: has cast" if row.has_thrown else f"{name}: yet to cast"


def _result(result: LotsRow, lot: Lot) -> str:
    facts = [outcome(result.outcome, lot)]
    if lot is Lot.NONE and result.outcome:  # Its gloss would be on most of the rows.
        facts = [f"**{result.outcome}**", lot]
    if result.corrected:
        facts.append("corrected")
    by_rule_of_fours = result.verdict is not None and result.verdict.by_rule_of_fours
    return lines(dotted(*facts), f"↳ {BY_RULE_OF_FOURS[lot]}" if by_rule_of_fours else None)


def _working(called: CalledRow) -> str:
    result = called.result
    assert isinstance(result, LotsRow)
    terms = [f"{plain(shift.alterance)} {signed(shift.effect.shift)}" for shift in result.shifts]
    if result.cast is None:
        return f"↳ Ticked: {', '.join(terms)}" if terms else ""
    dice = f"WEAL die {result.cast.weal}, WOE die {result.cast.woe}"
    return "↳ " + ", ".join([dice, f"Effective Training {result.effective}", *terms])


def lone_outcome(card: CalledCard) -> str:
    """A view of just one row leads with how it went."""
    match card.rows:
        case [CalledRow(result=LotsRow() as result) as row] if result.lot:
            return _row(row)
    return ""


def has_shifts(card: CalledCard) -> bool:
    return any(isinstance(row.result, LotsRow) and row.result.has_shifts for row in card.rows)


def cast_button(check_id: int) -> Button:
    return Button("Cast", custom_id("call_cast", check_id), ButtonStyle.primary)


def shifts_button(check_id: int) -> Button:
    return Button("Shifts", custom_id("call_shifts", check_id))


def picker(picker: CallPicker) -> Reply:
    row_ids = picker.check_id, picker.character_id
    buttons = page_buttons(picker.shifts, "call_shifts", *row_ids)
    if not picker.for_gm:
        has_seen_shifts = custom_id("call_cast", picker.check_id, 1)
        buttons.insert(0, replace(cast_button(picker.check_id), id=has_seen_shifts))
    rows: list[Row] = [shift_menu(picker.shifts, "call_tick", *row_ids), buttons]
    lapses = [
        small(f"The sheet has changed, so “{plain(shift_in_words(tick))}” no longer counts.")
        for tick in picker.lapsed
    ]
    return Reply(lines(f"Which of {bold(picker.name)}'s Tier Shifts apply?", *lapses), rows=rows)
