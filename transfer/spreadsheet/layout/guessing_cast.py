"""Which of a cast's columns are words, ids and stats."""

import re

from rules.stats import KNOWN_STAT_KEYS, stat_key
from transfer.spreadsheet import cell_values, headings
from transfer.spreadsheet.columns import (
    CAST_COLUMNS,
    ID,
    STAMP,
    STAT,
    SURNAME,
    PageField,
    column_of,
)
from transfer.spreadsheet.layout.guessing_columns import TWICE, Guesser, is_usable
from transfer.spreadsheet.layout.layouts import Column

_SHORTEST_COUNT = 3  # Fewer numbers in a row may well be chance.
_DIGIT = re.compile(r"\d")


class CastGuesser(Guesser):
    def assign_roles(self) -> None:
        self._by_own_headings()
        self._find_page_fields()
        self._by_anything_else()
        self._find_surname()
        self._find_ids()
        self._find_stats()
        self._drop_the_misnamed()
        self._keep_the_rest_secret()

    def _find_page_fields(self) -> None:
        for column in self._unassigned():
            heading = self._heading(column)
            field = headings.page_field(heading)
            if field and not self._is_a_stat_of_that_name(heading, column):
                column.role = field

    def _is_a_stat_of_that_name(self, heading: str, column: Column) -> bool:
        cells = self.sheet.cell_counts[column.index]
        if headings.is_the_arcana_knack(heading):  # 2.5 is a slip, and no name of a Virtue.
            return all(cell_values.is_placeholder(cell) or _DIGIT.search(cell) for cell in cells)
        if self.layout.column(STAMP) or self._first_fault(STAT, column):
            return False
        return any(cell_values.try_read(STAT, cell) is not None for cell in cells)

    def _find_surname(self) -> None:
        surnames = self.sheet.columns_headed(headings.SURNAMES)
        self._assign_first(SURNAME, self._unassigned_among(surnames))

    def _find_ids(self) -> None:
        """Such as Id or No., or any column before the names that only counts the rows."""
        names = self.layout.column("name")
        by_heading = []
        by_cells = []
        for column in self._unassigned():
            heading = self._heading(column)
            is_before_names = names is not None and column.index < names.index
            is_known_stat = stat_key(heading) in KNOWN_STAT_KEYS
            if headings.is_of_ids(heading) and self._tells_most_rows_apart(column):
                by_heading.append(column)
            elif is_before_names and not is_known_stat and self._counts_rows(column):
                by_cells.append(column)
        # Strands refer to an Id, sooner than to a row's number.
        by_heading.sort(key=lambda column: headings.bare(column.label) != ID)
        self._assign_first(ID, [*by_heading, *by_cells])

    def _tells_most_rows_apart(self, column: Column) -> bool:
        different_cells = len(self.sheet.cell_counts[column.index])
        return different_cells * 2 > len(self.sheet.rows)

    def _counts_rows(self, column: Column) -> bool:
        numbers = [cell_values.try_read(STAT, cell) for _, cell in self.sheet.column(column.index)]
        if len(numbers) < _SHORTEST_COUNT or numbers[0] not in (0, 1):
            return False
        return numbers == list(range(numbers[0], numbers[0] + len(numbers)))

    def _find_stats(self) -> None:
        taken_keys = set()
        for column in self._unassigned():
            heading = self._heading(column)
            if not is_usable(heading) or column_of(heading) in (*headings.REMARKS, *CAST_COLUMNS):
                continue
            if headings.is_of_ids(heading) and self.layout.column(ID):
                continue
            key = stat_key(heading)
            fault = None if key in KNOWN_STAT_KEYS else self._first_fault(STAT, column)
            if fault is None and key in taken_keys:
                self._doubt(TWICE, key)
            elif fault is None:
                column.role = STAT
                taken_keys.add(key)
            elif self._is_mostly_numbers(column):
                self.layout.doubts.append(fault)

    def _is_mostly_numbers(self, column: Column) -> bool:
        says_nothing = all(map(cell_values.is_blank, self.sheet.cell_counts[column.index]))
        return not (says_nothing or self.sheet.holds_text(column.index))

    def _keep_the_rest_secret(self) -> None:
        """No word is lost, and none reaches a player unless the GM chooses so."""
        for column in self._unassigned():
            only_counts_rows = headings.is_of_ids(self._heading(column)) and self.layout.column(ID)
            if self.sheet.cell_counts[column.index] and not only_counts_rows:
                column.role = PageField.SECRET
