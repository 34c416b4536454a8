"""The page that asks what a table holds, and which column is which."""

from dataclasses import replace

from campaign.core.settings import Games
from cogs.campaigns.imports.panel.pages import (
    KIND_NAMES,
    LONGEST_SAMPLE,
    PageContent,
    PanelPage,
    in_pages,
    samples_in_a_line,
)
from cogs.dispatch.messages import Button, Menu
from cogs.dispatch.rendering import clip
from cogs.dispatch.text import aside, bold, lines, plain, small
from rules.phrasing import counted, series
from transfer.faults import Fault
from transfer.spreadsheet.columns import (
    BEGAN,
    EFFECT,
    ID,
    ROLES,
    SORTE_ROLES,
    STAMP,
    STAT,
    PageField,
    TableKind,
)
from transfer.spreadsheet.layout.layouts import LEFT_OUT, Column, Layout

_MENUS = 3  # A message has five rows. The other two hold the kind and the buttons.
_COLUMNS_LISTED = 6
_DOUBTS_LISTED = 3
_ROLE_NAMES = {
    LEFT_OUT: "left out",
    STAT: "a stat",
    ID: "an id",
    STAMP: "the bot's own id",
    PageField.ABOUT: "about, for players too",
    PageField.SECRET: "secret, for GMs only",
    PageField.NOTES: "notes, for their player too",
    PageField.ARCANA: "their Arcana",
    EFFECT: "effect",
    BEGAN: "the date it began",
    "stats": "a list of stats",
    "npc": "NPC or not",
    "first": "first person",
    "second": "second person",
    "importance_first": "importance to the first",
    "importance_second": "importance to the second",
    "target": "who bears it",
}


def first_with_a_doubt(layout: Layout) -> int:
    """The number of the page that has the first doubtful column."""
    doubted = {doubt.column for doubt in layout.doubts}
    for position, column in enumerate(layout.columns):
        if column.label in doubted:
            return position // _MENUS
    return 0


def content(page: PanelPage, layout: Layout, games: Games) -> PageContent:
    pages = in_pages(layout.columns, _MENUS)
    page = page.within(len(pages))
    doubts = [small(plain(_in_words(doubt))) for doubt in layout.doubts[:_DOUBTS_LISTED]]
    shown = PageContent(
        question=lines(_question(layout), *doubts),
        body=_listing(layout, first_position=page.number * _MENUS),
        menus=[_kind_menu(page, layout, games)],
    )
    if layout.kind is None:
        return shown
    roles = _roles_on_offer(layout, layout.kind, games)
    shown.menus += [_role_menu(page, roles, column) for column in pages[page.number]]
    if len(pages) > 1:
        shown.buttons.append(page.following().button("More columns"))
    shown.buttons.append(_header_button(page, layout))
    return shown


def _question(layout: Layout) -> str:
    if layout.kind is None:
        return "This table is left out."
    if layout.missing_roles:
        return f"**Choose the column for the {series(map(_role_name, layout.missing_roles))}.**"
    return f"**Is this a table of {KIND_NAMES[layout.kind]}, and is each column right?**"


def _in_words(doubt: Fault) -> str:
    if doubt.column:
        return str(replace(doubt, section=None))  # The panel names the sheet already.
    return doubt.problem


def _kind_menu(page: PanelPage, layout: Layout, games: Games) -> Menu:
    kinds = [kind for kind in TableKind if kind.is_of(games) or kind is layout.kind]
    options = {str(kind): f"It holds {KIND_NAMES[kind]}" for kind in kinds}
    options[LEFT_OUT] = "Leave this table out"
    prompt = options.pop(layout.kind or LEFT_OUT)
    return Menu(prompt, page.control_id("import_kind"), options)


def _roles_on_offer(layout: Layout, kind: TableKind, games: Games) -> list[str]:
    roles = [LEFT_OUT, *ROLES[kind]]
    if STAT in roles and not layout.has_header:
        roles.remove(STAT)  # A stat takes its name from its heading.
    return [role for role in roles if games.includes(Games.SORTE) or role not in SORTE_ROLES]


def _role_menu(page: PanelPage, roles: list[str], column: Column) -> Menu:
    heading = clip(column.label, LONGEST_SAMPLE)
    current = column.role or LEFT_OUT
    options = {str(role): f"{heading} → {_role_name(role)}" for role in roles if role != current}
    prompt = f"{heading} → {_role_name(current)}"
    return Menu(prompt, page.control_id("import_column", page.number, column.index), options)


def _header_button(page: PanelPage, layout: Layout) -> Button:
    if layout.has_header:
        return Button("Top row is data", page.control_id("import_header", 0))
    return Button("Top row is headings", page.control_id("import_header", 1))


def _listing(layout: Layout, first_position: int) -> str:
    """Each column above its first cells, which fits a phone as a wide grid would not."""
    columns = in_pages(layout.columns, _COLUMNS_LISTED)[first_position // _COLUMNS_LISTED]
    listing = []
    for column in columns:
        heading = bold(column.label)
        listing.append(f"{heading} → {_role_name(column.role)}" if layout.kind else heading)
        listing.append(plain(samples_in_a_line(column.samples)))
    if hidden := len(layout.columns) - len(columns):
        listing.append(aside(f"and {counted(hidden, 'other column')}"))
    return lines(*listing)


def _role_name(role: str | None) -> str:
    role = role or LEFT_OUT
    return _ROLE_NAMES.get(role) or role.replace("_", " ")
