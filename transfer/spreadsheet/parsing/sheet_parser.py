"""Adding one sheet to a file's tables, with a note on whatever is left out or guessed."""

from dataclasses import dataclass

from campaign.core import limits
from campaign.sorte.limits import STRAND_LIMIT
from rules.errors import Refusal
from rules.matching import near_miss
from rules.phrasing import series
from rules.stat_names import meaning
from rules.stats import KNOWN_STATS, canonical
from rules.words import fold
from transfer.faults import Fault, Faults, rows_in_words, shortened
from transfer.spreadsheet.columns import ID, STAT, TableKind
from transfer.spreadsheet.formats.lines import count_filled
from transfer.spreadsheet.layout.layouts import Column, Layout
from transfer.spreadsheet.parsing import cast, ids, ties
from transfer.spreadsheet.parsing.rosters import Roster
from transfer.spreadsheet.parsing.row_reader import RowReader
from transfer.spreadsheet.parsing.tables import ParsedRow, ParsedTables
from transfer.spreadsheet.sheets import MOST_ROWS, Sheet

# Above the campaign's own limits, since several rows may be about one thing.
_MOST_ROWS = {
    TableKind.CAST: limits.CHARACTERS.most * 2,
    TableKind.STRANDS: MOST_ROWS,
    TableKind.ALTERANCES: 20_000,
}
_TOO_MANY = (
    f"There are too many rows. A campaign holds at most {limits.CHARACTERS.most:,} characters and "
    f"{STRAND_LIMIT.most:,} strands, and a file {_MOST_ROWS[TableKind.ALTERANCES]:,} Alterances."
)
_CAST_FIRST = "Import the cast list that has it under Id, then this file again."
_SHORTEST_TYPO = 3


@dataclass
class SheetParser:
    sheet: Sheet
    layout: Layout
    tables: ParsedTables
    faults: Faults
    roster: Roster | None

    def parse(self) -> None:
        kind = self.layout.kind
        if kind is None:
            self._note_sheet_left_out()
            return
        if len(self.tables.rows_of(kind)) + len(self.sheet.rows) > _MOST_ROWS[kind]:
            self.faults.add(Fault(_TOO_MANY))
            return
        # Unknown ids are worth telling of before the GM spends time on the words.
        names_by_cell = self._look_up_ids() if self._can_look_up_ids() else {}
        if not self.layout.settled:
            return

        reader = RowReader(self.sheet, self.layout, self._stat_names(), names_by_cell)
        rows = reader.read(self.faults, self._note)
        if kind is TableKind.CAST:
            self._finish_cast(rows)
        elif self.layout.is_list_of_ties:
            rows = ties.as_strands(rows, self.layout, self._note)
        self.tables.rows_of(kind).extend(rows)
        self._note_columns_left_out()
        self._note_rows_left_out()

    def _finish_cast(self, rows: list[ParsedRow]) -> None:
        cast.drop_totals(rows, self._note)
        if id_column := self.layout.column(ID):
            cells = self.sheet.column(id_column.index)
            ids_by_row = {number: ids.id_key(cell) for number, cell in cells if cell.strip()}
            cast.letter_namesakes(rows, ids_by_row, self._note)
            self.tables.names_by_id |= cast.names_by_id(rows, ids_by_row)
            self._note(f"The column “{id_column.label}” is read as ids, and goes on no sheet.")
        cast.note_repeated_names(rows, self._note)
        cast.note_if_sideways(rows, self._note)

    def _can_look_up_ids(self) -> bool:
        if self.layout.kind is not TableKind.STRANDS or self.layout.doubts:
            return False
        casts = [layout for layout in self.tables.layouts if layout.kind is TableKind.CAST]
        return all(layout.settled for layout in casts)

    def _look_up_ids(self) -> dict[str, str]:
        """The name for each cell that gives an id."""
        counts = self.sheet.cell_counts
        cells = dict.fromkeys(cell for end in self.layout.ends for cell in counts[end.index])
        lookup = ids.look_up(cells, self.tables, self.roster)
        if lookup.roster_filename:
            filename = shortened(lookup.roster_filename)
            self._note(f"Ids are read as in {filename}, which you sent earlier.")
        if lookup.unknown_numbers and not self.layout.has_our_ends:
            self._refuse_unknown_ids(set(lookup.unknown_numbers))
        elif lookup.unknown_codes:
            code = shortened(lookup.unknown_codes[0])
            self._note(f"“{code}” is read as a name. Is it an id? {_CAST_FIRST}")
        return lookup.names_by_cell

    def _refuse_unknown_ids(self, unknown: set[str]) -> None:
        """Only in the first column that has any, since the other would say the same."""
        counts = self.sheet.cell_counts
        end = next(end for end in self.layout.ends if not unknown.isdisjoint(counts[end.index]))
        for number, cell in self.sheet.column(end.index):
            if cell in unknown:
                problem = f"“{shortened(cell)}” is an id, and I don't know whose. {_CAST_FIRST}"
                self.faults.add_cell(problem, self.sheet.title, number, end.label)

    def _stat_names(self) -> dict[int, str]:
        """The name of each column's stat, by the column's index."""
        names: dict[int, str] = {}
        for column in self.layout.columns:
            if column.role != STAT:
                continue
            with self.faults.catching(self.sheet.title, self.sheet.top_row, column.label):
                heading = self.sheet.headings[column.index]
                stat = canonical(limits.tidy_name(heading, "A stat's name"))
                if fold(stat) in map(fold, names.values()):
                    raise Refusal("That column is there twice. Leave one out.")
                names[column.index] = stat
                self._note_if_misspelt(column, stat)
        return names

    def _note_if_misspelt(self, column: Column, stat: str) -> None:
        if len(stat) < _SHORTEST_TYPO or meaning(stat):
            return
        if meant := near_miss(stat, KNOWN_STATS):
            self._note(f"The column “{column.label}” is a stat of its own. Did you mean {meant}?")

    def _note_sheet_left_out(self) -> None:
        title = self.sheet.title
        if self.sheet.has_known_header:
            self.tables.notes.append(f"The sheet “{title}” is left out.")
        else:
            self.tables.notes.append(f"The sheet “{title}” has no header I know: left out.")

    def _note_columns_left_out(self) -> None:
        labels = [f"“{column.label}”" for column in self.layout.columns if column.role is None]
        if len(labels) == 1:
            self._note(f"The column {labels[0]} is left out.")
        elif labels:
            self._note(f"The columns {series(labels)} are left out.")

    def _note_rows_left_out(self) -> None:
        for number, cells in self.sheet.lines_above_top:
            is_a_title = self.layout.has_header and count_filled(cells) == 1
            if not is_a_title:
                self._note(f"Row {number} is above the header, so it is left out.")
        if self.sheet.comment_rows:
            self._note(f"Left out, for starting with #: {rows_in_words(self.sheet.comment_rows)}.")

    def _note(self, text: str) -> None:
        title = self.sheet.title
        self.tables.notes.append(f"{title}: {text}" if title else text)
