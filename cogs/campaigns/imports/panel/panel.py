"""Which page to show, and what surrounds it."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from campaign.core.settings import Games
from cogs.campaigns.imports.panel import columns_page, direction_page, words_page
from cogs.campaigns.imports.panel.pages import PageContent, PanelPage, Step
from cogs.dispatch.messages import ROW, Button, Reply, custom_id
from cogs.dispatch.text import bold, lines, plain, small
from transfer.spreadsheet.layout.layouts import WORD_ROLES, Layout


def first_page(draft_id: int, layouts: Sequence[Layout]) -> PanelPage:
    """Where there is most likely something to choose."""
    sheet = max(range(len(layouts)), key=lambda index: _need_of_attention(layouts[index]))
    layout = layouts[sheet]
    if layout.words and not layout.doubts:
        return PanelPage(draft_id, sheet, Step.WORDS)
    if layout.is_list_of_ties and layout.settled:
        return PanelPage(draft_id, sheet, Step.DIRECTION)
    return PanelPage(draft_id, sheet, Step.COLUMNS, columns_page.first_with_a_doubt(layout))


def _need_of_attention(layout: Layout) -> tuple[bool, ...]:
    return (not layout.settled, bool(layout.words), layout.is_list_of_ties, bool(layout.kind))


def show(page: PanelPage, layouts: Sequence[Layout], games: Games, warning: str = "") -> Reply:
    layout = layouts[page.sheet]
    if not _has_step(layout, page.step):
        page = page.at(Step.COLUMNS)
    content = _content(page, layout, games)
    text = lines(
        f"Sheet {bold(layout.sheet_title)}" if layout.sheet_title else None,
        content.question,
        plain(warning),
        small("Nothing changes until you confirm."),
    )
    buttons = _buttons(page, layouts, content.buttons)
    return Reply(text, content.body, rows=[*content.menus, buttons])


def _has_step(layout: Layout, step: Step) -> bool:
    if step is Step.WORDS:
        return bool(layout.words)
    if step is Step.DIRECTION:
        return layout.is_list_of_ties
    return True


def _content(page: PanelPage, layout: Layout, games: Games) -> PageContent:
    match page.step:
        case Step.COLUMNS:
            return columns_page.content(page, layout, games)
        case Step.WORDS:
            return words_page.content(page, layout)
        case Step.DIRECTION:
            return direction_page.content(page, layout)


def _buttons(page: PanelPage, layouts: Sequence[Layout], own_buttons: list[Button]) -> list[Button]:
    layout = layouts[page.sheet]
    others = [other for other in layouts if other is not layout]
    others_are_settled = all(other.settled for other in others)
    buttons = []
    if not layout.missing_roles:
        onward = _onward(page, layout, is_last_question=others_are_settled)
        buttons.append(replace(onward, style=ButtonStyle.primary))
    buttons += own_buttons
    # Where the row is full, the page of columns has this button.
    if others and others_are_settled and len(buttons) < ROW - 1:
        next_sheet = replace(page.at(Step.COLUMNS), sheet=(page.sheet + 1) % len(layouts))
        buttons.append(next_sheet.button("Other sheet"))
    buttons.append(Button("Cancel", custom_id("cancel", page.draft_id)))
    return buttons


def _onward(page: PanelPage, layout: Layout, *, is_last_question: bool) -> Button:
    if page.step is Step.COLUMNS and layout.words and layout.kind:
        return page.at(Step.WORDS).button(f"Next: {WORD_ROLES[layout.kind]}s")
    label = "Preview" if is_last_question else "Next sheet"
    return Button(label, page.control_id("import_accept"))
