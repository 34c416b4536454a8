"""A sheet's rows as values, read as its layout says, with any faults by row and column."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from campaign.core import limits
from rules.alterances import AlteranceType, EffectKind
from rules.errors import Refusal
from rules.phrasing import counted, series
from rules.words import fold
from transfer.faults import Faults, shortened
from transfer.spreadsheet import cell_values
from transfer.spreadsheet.columns import (
    EFFECT,
    ENDS,
    ID,
    PAGE_FIELDS,
    REQUIRED,
    STAMP,
    STAT,
    SURNAME,
    PageField,
    TableKind,
    column_of,
)
from transfer.spreadsheet.formats.lines import Unreadable, column_letter
from transfer.spreadsheet.layout import own_words, vocabulary
from transfer.spreadsheet.layout.layouts import WORD_ROLES, Layout
from transfer.spreadsheet.parsing.tables import Origin, ParsedRow
from transfer.spreadsheet.parsing.text_columns import TextColumn
from transfer.spreadsheet.sheets import Sheet

WORD_KEY = "word"
"""Among a strand's values, the key of the table's own word that gave it its suit."""

_TOTALS = ("total", "totals", "sum")
_DATABASE_LABEL = re.compile(r"[A-Z_]{4,}")  # Shorter ones may be initials.


class RowReader:
    def __init__(
        self,
        sheet: Sheet,
        layout: Layout,
        stat_names: Mapping[int, str],
        names_by_cell: Mapping[str, str],
    ) -> None:
        """`stat_names` are by column index. `names_by_cell` has the names that ids stand for."""
        assert layout.kind
        self._sheet = sheet
        self._layout = layout
        self._kind = layout.kind
        self._stat_names = stat_names
        self._names_by_cell = names_by_cell
        self._word_column = own_words.column_of_words(layout)
        self._roles = dict.fromkeys(stat_names, STAT)
        self._labels = {}
        for column in layout.columns:
            if column.role is None or column.role in (STAT, ID, *PageField):
                continue
            self._roles[column.index] = column.role
            # A fault names a column as the file does, unless that is our own name for it anyway.
            if column_of(column.label) != column.role:
                self._labels[column.role] = column.label
        stat_keys = frozenset(map(fold, stat_names.values()))
        self._text_columns = [
            TextColumn.of(column, sheet) for column in layout.columns if column.role in PAGE_FIELDS
        ]
        own_fields = frozenset(column.field for column in self._text_columns if column.is_own)
        self._origin = Origin(sheet.title, frozenset(self._roles.values()), stat_keys, own_fields)
        self._rows_without_meaning: Counter[str] = Counter()  # By their word.

    def read(self, faults: Faults, note: Callable[[str], None]) -> list[ParsedRow]:
        rows = []
        empty_rows = []
        for number, cells in self._sheet.rows:
            row = ParsedRow(self._origin, number, values={}, stats={})
            given = {
                index: cell
                for index, cell in enumerate(cells)
                if index in self._roles and cell.strip()
            }
            if self._layout.words and not self._translate_word(row, given):
                continue
            problems = self._fill(row, given) | self._fill_words(row, cells)
            problems |= _stray_cell(cells, len(self._sheet.headings))
            lacking = [role for role in REQUIRED[self._kind] if role not in row.values]
            if not (problems or lacking):
                _place_effect(row)
                rows.append(row)
            elif not problems and self._says_nothing(given):
                empty_rows.append(number)
            elif self._is_last(number) and is_total(cells[0]):
                note(f"Row {number} holds totals, so it is left out.")
            else:
                problems = dict.fromkeys(lacking, "This can't be blank.") | problems
                for name, problem in problems.items():
                    label = self._labels.get(name, name)
                    faults.add_cell(problem, self._sheet.title, number, label)

        if empty_rows:
            count = counted(len(empty_rows), "row")
            note(f"Left out, with no name: {count}, from row {empty_rows[0]}.")
        if self._rows_without_meaning:
            note(f"Left out, with no {WORD_ROLES[self._kind]}: {self._words_without_meaning()}.")
        return rows

    def _is_last(self, number: int) -> bool:
        last_number, _ = self._sheet.rows[-1]
        return number == last_number

    def _says_nothing(self, given: Mapping[int, str]) -> bool:
        shown = (cell for index, cell in given.items() if self._roles[index] != STAMP)
        return all(map(cell_values.is_blank, shown))

    def _fill_words(self, row: ParsedRow, cells: Sequence[str]) -> dict[str, str]:
        """Read the text for a character's page. Returns what is wrong, by the column's label."""
        problems = {}
        for column in self._text_columns:
            if column.index >= len(cells):
                continue
            try:
                column.read_into(row, cells[column.index])
            except Refusal as refusal:
                problems[column.label] = str(refusal)
        return problems

    def _fill(self, row: ParsedRow, given: Mapping[int, str]) -> dict[str, str]:
        """Read the cells into the row. Returns what is wrong, by role or by stat."""
        problems = {}
        for index, cell in given.items():
            role = self._roles[index]
            text = self._names_by_cell.get(cell, cell) if role in ENDS else cell
            try:
                value = cell_values.read(role, text)
            except Refusal as refusal:
                problems[self._stat_names.get(index, role)] = str(refusal)
                continue
            if value is not None and role == STAT:
                row.stats[self._stat_names[index]] = value
            elif value is not None:
                row.values[role] = value
        if surname := row.values.pop(SURNAME, None):
            try:
                row.values["name"] = _full_name(row.values.get("name"), surname)
            except Refusal as refusal:
                problems[SURNAME] = str(refusal)
        return problems

    def _translate_word(self, row: ParsedRow, given: dict[int, str]) -> bool:
        """Give the row the suit or type that its word means. False leaves the row out."""
        role = WORD_ROLES[self._kind]
        column = self._word_column
        word = ""
        if column:
            cell = given.get(column.index, "")
            if column.role == role:
                if self._needs_no_translation(role, cell):
                    return True
                given.pop(column.index, None)
            word = own_words.word_in(cell, column, self._sheet)

        key = own_words.word_key(word)
        is_strand = self._kind is TableKind.STRANDS
        if meaning := self._layout.meaning(key):
            row.values[role] = cell_values.read(role, meaning)
            if is_strand and word:
                row.values[WORD_KEY] = key
                if word not in vocabulary.SIGNS and not vocabulary.misspelt_meaning(role, word):
                    row.values["flavor"] = _flavor_of(word)
            return True
        can_do_without = not (word or is_strand or self._layout.column(EFFECT))
        if not can_do_without:
            self._rows_without_meaning[shortened(word)] += 1
        return can_do_without

    def _needs_no_translation(self, role: str, cell: str) -> bool:
        """Whether it is one of our own words, or a fault that reading it will report."""
        if isinstance(cell, Unreadable):
            return True
        return cell_values.try_read(role, cell) in self._layout.choices

    def _words_without_meaning(self) -> str:
        listed = []
        for word, count in self._rows_without_meaning.most_common():
            name = f"“{word}”" if word else "blank"
            listed.append(f"{name} ({counted(count, 'row')})")
        return series(listed)


def is_total(cell: str) -> bool:
    return fold(cell).rstrip(":") in _TOTALS


def _flavor_of(word: str) -> str:
    """Players read a flavor, so a graph database's CHILD_OF becomes "child of"."""
    if _DATABASE_LABEL.fullmatch(word):
        word = word.lower().replace("_", " ")
    return cell_values.as_flavor(word)


def _full_name(name: str | None, surname: str) -> str:
    if not name:
        return surname
    if f" {surname} ".casefold() in f" {name} ".casefold():
        return name
    return limits.tidy_name(f"{name} {surname}")


def _stray_cell(cells: Sequence[str], width: int) -> dict[str, str]:
    """What is wrong with the first cell past the last heading, by its column's letter."""
    for index, cell in enumerate(cells[width:], width):
        if cell.strip():
            problem = f"“{shortened(cell)}” has no heading. Is there a stray separator?"
            return {column_letter(index): problem}
    return {}


def _place_effect(row: ParsedRow) -> None:
    """An Aberration's one effect is a drawback, and any other's a benefit."""
    effect = row.values.pop(EFFECT, None)
    if effect is None:
        return
    is_harmful = row.values.get("type") is AlteranceType.ABERRATION
    kind = EffectKind.WORSENS if is_harmful else EffectKind.GRANTS
    if kind in row.values:
        effect = f"{row.values[kind]}; {effect}"
    row.values[kind] = effect
