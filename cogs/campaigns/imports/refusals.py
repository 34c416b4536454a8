"""The answers to an import with no file, or with a faulty one."""

from collections.abc import Sequence

from campaign.core.settings import Games
from cogs.campaigns.imports.lists import LONG_LINE, Listing, attached_if_cut
from cogs.campaigns.imports.panel.pages import KIND_NAMES
from cogs.dispatch.messages import RED, File, Reply
from cogs.dispatch.text import lines, paragraphs, plain
from rules.phrasing import counted, series
from transfer.faults import MOST_FAULTS, Fault
from transfer.spreadsheet import workbooks
from transfer.spreadsheet.columns import STAMP, TableKind
from transfer.spreadsheet.layout.layouts import Layout

_CHANGE = "Correct the file, or press **Change** to leave a column out or read it another way."
_ANY_TABLE = (
    "Send a table that you already have, and I ask about whatever is unclear. "
    "Or fill in the template."
)
_SHEETS = {
    TableKind.CAST: "**Cast**: a name in each row. A column of numbers is a stat. "
    "Players may see `about` and their own `player_notes`. Other text is for GMs.",
    TableKind.STRANDS: "**Strands**: first, second, suit, and the other options of `/strand set`.",
    TableKind.ALTERANCES: "**Alterances**: the options of `/alter`. "
    "With no target, a row joins the catalogue.",
}


def no_file(games: Games) -> Reply:
    kinds = series((name for kind, name in KIND_NAMES.items() if kind.is_of(games)), "or")
    text = f"Attach a file to import: an export, or a table of {kinds}."
    return Reply(text, _about_the_template(games), files=[_template(games)])


def faulty(faults: Sequence[Fault], games: Games) -> Reply:
    """For a file that could not be read as tables."""
    if any(fault.row or fault.section for fault in faults):
        return _refusal(faults, advice=[])
    # With no faulty row to correct, what helps is to see how a table should look.
    return _refusal(faults, [_about_the_template(games)], _template(games))


def of_tables(faults: Sequence[Fault], layouts: Sequence[Layout]) -> Reply:
    how_read = Listing(_how_they_were_read(layouts), longest_line=LONG_LINE)
    return _refusal(faults, [how_read.shown(), _CHANGE])


def _refusal(faults: Sequence[Fault], advice: Sequence[str], *files: File) -> Reply:
    problems = Listing([str(fault) for fault in faults], longest_line=LONG_LINE)
    if len(faults) >= MOST_FAULTS:
        content = f"Nothing was imported: the file has at least {MOST_FAULTS} faults."
    else:
        content = f"Nothing was imported: the file has {counted(len(faults), 'fault')}."
    body = list(advice)
    if len(faults) == 1:
        content = lines(content, plain(str(faults[0])))
    else:
        body.insert(0, problems.shown())
    attached = [*attached_if_cut("faults.txt", problems), *files]
    return Reply(content, paragraphs(body), colour=RED, files=attached)


def _how_they_were_read(layouts: Sequence[Layout]) -> list[str]:
    sentences = []
    for layout in layouts:
        if layout.kind is None:
            continue
        table = layout.sheet_title or "The table"
        kind = KIND_NAMES[layout.kind]
        if layout.has_header:
            headings = ", ".join(column.label for column in layout.columns if column.role != STAMP)
            sentences.append(f"{table} was read as {kind}. Its headings: {headings}.")
        else:
            sentences.append(f"{table} has no headings, and was read as {kind}.")
    return sentences


def _about_the_template(games: Games) -> str:
    return lines(_ANY_TABLE, *(text for kind, text in _SHEETS.items() if kind.is_of(games)))


def _template(games: Games) -> File:
    return File("moirai-template.xlsx", workbooks.template(games))
