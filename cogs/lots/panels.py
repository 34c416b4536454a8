"""Where a Check is changed: the menu of Tier Shifts, and the GM's Resolve form."""

from collections.abc import Mapping, Sequence

from campaign.core.lots import Shift
from campaign.core.page import Page
from campaign.lots import ticks
from campaign.lots.resolving import RulingSoFar
from campaign.lots.shifts import ShiftPicker
from campaign.lots.ticks import ShiftOption
from cogs.dispatch.messages import Field, Form, Menu, Reply, Row, custom_id, page_buttons
from cogs.dispatch.text import dotted, lines, page_number, small
from cogs.lots import replies
from rules.phrasing import series, signed

# In the Resolve form, one of these comes before a shift's key.
_APPLY = "+"
_REMOVE = "-"


def shift_picker(picker: ShiftPicker, card_message_id: int) -> Reply:
    """The Check's own card is redrawn after a tick."""
    roll = replies.drawn(picker.views)
    page = picker.shifts
    prompt = dotted("Tick the shifts that apply. The dice stay as they fell.", page_number(page))
    rows: list[Row] = [
        shift_menu(page, "tick", roll.card.id, card_message_id),
        page_buttons(page, "shifts_page", roll.card.id, card_message_id),
    ]
    # The table's card is just above this panel, so the working is repeated only if it says more.
    is_on_card = roll.table is not None and roll.table.body == roll.own.body
    body = "" if is_on_card else roll.own.body
    return Reply(lines(roll.own.content, small(prompt)), body, rows, colour=roll.own.colour)


def shift_menu(page: Page[ShiftOption], control: str, *arguments: int | None) -> Menu:
    return Menu(
        "No shifts apply until you tick them",
        custom_id(control, *arguments, page.number, ticks.ticked_bits(page), ticks.listing(page)),
        options={option.key: shift_in_words(option.shift) for option in page.items},
        chosen=[option.key for option in page.items if option.is_ticked],
        many=True,
        hints={option.key: _hint(option) for option in page.items},
    )


def shift_in_words(shift: Shift) -> str:
    return f"{signed(shift.effect.shift)} {shift.effect.text}"


def difficulty_field(so_far: int | None, *, is_shown: bool = False) -> Field:
    who_sees = "The card shows it to everyone." if is_shown else "Only GMs see it."
    return Field(
        "difficulty",
        "Difficulty",
        hint=f"In Tiers, normally 0 to 10. {who_sees}",
        value="" if so_far is None else str(so_far),
        most=6,
    )


def resolve_form(roll_id: int, so_far: RulingSoFar) -> Form:
    fields = [difficulty_field(so_far.difficulty)]
    if so_far.shifts:
        fields.append(_shifts_field(so_far.shifts))
    return Form("Resolve the Check", custom_id("resolve", roll_id), fields)


def wanted_shifts(fields: Mapping[str, str]) -> dict[str, bool]:
    """From a Resolve form: by key, which shifts now apply and which no longer do."""
    chosen = fields.get("shifts", "").split(",")
    return {value[1:]: value.startswith(_APPLY) for value in chosen if value}


def _shifts_field(offered: Sequence[ShiftOption]) -> Field:
    """A menu of changes, so that one left empty changes nothing."""
    labels = {}
    hints = {}
    for option in offered:
        sign, verb = (_REMOVE, "Remove") if option.is_ticked else (_APPLY, "Apply")
        value = sign + option.key
        labels[value] = dotted(f"{verb} {shift_in_words(option.shift)}", option.shift.alterance)
        if caution := _caution(option):
            hints[value] = caution
    applied = [shift_in_words(option.shift) for option in offered if option.is_ticked]
    return Field(
        "shifts",
        "Change the Tier Shifts",
        hint=f"Applied so far: {series(applied or ['none'])}",
        required=False,
        options=labels,
        hints=hints,
        many=True,
    )


def _hint(option: ShiftOption) -> str:
    ticker = "ticked by a GM" if option.by_gm else None
    return dotted(option.shift.alterance, _caution(option), ticker)


def _caution(option: ShiftOption) -> str | None:
    if option.is_gone:
        return "no longer on the sheet"
    if option.replaces:
        return f"instead of {series(map(shift_in_words, option.replaces))}"
    return None
