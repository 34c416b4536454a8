"""The GM's picker, for a grant with no name."""

from discord import ButtonStyle

from campaign.alterances.pickers import Picker
from cogs.alterances import wording
from cogs.dispatch.messages import Button, Field, Form, Menu, Reply, Row, custom_id, page_buttons
from cogs.dispatch.rendering import clip
from cogs.dispatch.text import bold, bullet, dotted, lines, plain, tally
from rules.alterances import AlteranceType, Design, Onset
from rules.calendar import format_span
from rules.phrasing import series

_LONGEST_SUMMARY = 200


def picker(picker: Picker) -> Reply:
    return _drawn(picker, picker.drawn) if picker.drawn else _choices(picker)


def onset_form(draft_id: int, *, drawn: bool) -> Form:
    hint = "Such as 2 weeks. Leave it empty for no reminder"
    due = Field("due", "When is it due?", hint=hint, required=False, most=30)
    return Form("A gradual onset", custom_id("picker_onset", draft_id, int(drawn)), [due])


def _drawn(picker: Picker, design: Design) -> Reply:
    buttons = [
        Button("Grant", custom_id("pick_drawn", picker.draft_id), ButtonStyle.primary),
        _onset_button(picker),
        Button("Draw again", custom_id("picker_draw", picker.draft_id, picker.type)),
        Button("Back", custom_id("picker_type", picker.draft_id, picker.type)),
    ]
    return Reply(f"{_heading(picker)}, drawn at random", wording.design(design), [buttons])


def _choices(picker: Picker) -> Reply:
    page = picker.designs
    menu = Menu(
        "Choose one to grant",
        custom_id("pick", picker.draft_id),
        options={design.name: dotted(design.name, design.type.title()) for design in page.items},
        hints={design.name: wording.summary(design) for design in page.items},
    )
    buttons = [
        Button("Random", custom_id("picker_draw", picker.draft_id, picker.type)),
        _onset_button(picker),
        Button("Design", custom_id("design", picker.draft_id)),
        *page_buttons(page, "picker_page", picker.draft_id, picker.type),
    ]
    types = [_type_button(picker, type_) for type_ in (None, *AlteranceType)]
    rows: list[Row] = [types, menu, buttons]
    content = dotted(_heading(picker), tally(page, "choice"))
    return Reply(content, lines(*map(_line, page.items)), rows)


def _heading(picker: Picker) -> str:
    heading = f"An Alterance for {series(map(bold, picker.bearers))}"
    if picker.arrival.onset is Onset.SUDDEN:
        return heading
    if picker.arrival.due_in:
        return f"{heading}, gradual and due in {format_span(picker.arrival.due_in)}"
    return f"{heading}, gradual"


def _line(design: Design) -> str:
    summary = clip(wording.summary(design), _LONGEST_SUMMARY)
    return bullet(dotted(bold(design.name), plain(summary)))


def _type_button(picker: Picker, type_: AlteranceType | None) -> Button:
    label = wording.PLURALS[type_] if type_ else "All"
    style = ButtonStyle.primary if type_ is picker.type else ButtonStyle.secondary
    return Button(label, custom_id("picker_type", picker.draft_id, type_), style)


def _onset_button(picker: Picker) -> Button:
    drawn = int(picker.drawn is not None)
    if picker.arrival.onset is Onset.GRADUAL:
        return Button("Onset: make it sudden", custom_id("picker_sudden", picker.draft_id, drawn))
    return Button("Onset: make it gradual", custom_id("picker_onset_form", picker.draft_id, drawn))
