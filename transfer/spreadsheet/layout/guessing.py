"""A sheet's layout: a new guess, or the GM's choices with what follows from them."""

from itertools import islice

from rules.words import fold
from transfer.faults import Fault, shortened
from transfer.spreadsheet.columns import TableKind
from transfer.spreadsheet.formats.lines import column_letter
from transfer.spreadsheet.layout import own_words
from transfer.spreadsheet.layout.guessing_cast import CastGuesser
from transfer.spreadsheet.layout.guessing_columns import Guesser, is_usable
from transfer.spreadsheet.layout.guessing_kind import doubt_cast, guess_kind
from transfer.spreadsheet.layout.layouts import Column, Layout
from transfer.spreadsheet.sheets import Sheet

_SAMPLES = 3


def new_layout(sheet: Sheet, *, is_wanted: bool) -> Layout:
    """Loads the sheet. One that is not wanted is left out, unless the GM says otherwise."""
    layout = Layout(sheet.title, kind=None, has_header=sheet.seems_to_have_header)
    sheet.load(has_header=layout.has_header, whole=is_wanted)
    if is_wanted:
        layout.kind, doubt = guess_kind(sheet)
        if doubt:
            problem = doubt if layout.has_header else "I found no header row."
            layout.doubts.append(Fault(problem, sheet.title, sheet.top_row))
    _guess_columns(layout, sheet)
    if doubt := doubt_cast(layout, sheet):
        layout.doubts.append(Fault(doubt, sheet.title, sheet.top_row))
    own_words.fill_in(layout, sheet)
    layout.settled = not (layout.doubts or layout.words)
    return layout


def complete(layout: Layout, sheet: Sheet) -> Layout:
    """Loads the sheet, and fills in what follows from the GM's choices."""
    sheet.load(has_header=layout.has_header, whole=layout.kind is not None)
    if not layout.columns:
        _guess_columns(layout, sheet)
    own_words.fill_in(layout, sheet)
    if layout.missing_roles:
        layout.settled = False
    return layout


def _guess_columns(layout: Layout, sheet: Sheet) -> None:
    """Fills the layout's columns, and adds to its doubts."""
    layout.columns = [
        _new_column(sheet, index)
        for index, heading in enumerate(sheet.headings)
        if fold(heading) or sheet.cell_counts[index]
    ]
    if layout.kind:
        guesser = CastGuesser if layout.kind is TableKind.CAST else Guesser
        guesser(layout, sheet, layout.kind).assign_roles()


def _new_column(sheet: Sheet, index: int) -> Column:
    heading = sheet.headings[index]
    label = shortened(heading.strip()) if is_usable(heading) else column_letter(index)
    samples = [shortened(cell.strip()) for _, cell in islice(sheet.column(index), _SAMPLES)]
    return Column(index, label, samples)
