"""A cast's columns of text."""

from dataclasses import dataclass

from rules.stat_names import Stat
from transfer.spreadsheet import cell_values, headings
from transfer.spreadsheet.columns import STAT, PageField
from transfer.spreadsheet.formats.lines import Unreadable
from transfer.spreadsheet.layout.layouts import Column
from transfer.spreadsheet.parsing.tables import ParsedRow, Passage
from transfer.spreadsheet.sheets import Sheet


@dataclass(frozen=True)
class TextColumn:
    """A column that goes on a character's page."""

    index: int
    label: str
    field: PageField
    heading: str  # Empty if it has none.
    is_own: bool  # Whether its heading is the name of its field.
    may_hold_the_knack: bool

    @classmethod
    def of(cls, column: Column, sheet: Sheet) -> "TextColumn":
        field = PageField(str(column.role))
        cell = sheet.headings[column.index]
        heading = "" if isinstance(cell, Unreadable) else cell.strip().rstrip(":")
        return cls(
            index=column.index,
            label=column.label,
            field=field,
            heading=" ".join(heading.split()),
            is_own=headings.only_names(field, heading),
            may_hold_the_knack=field is PageField.ARCANA and headings.is_the_arcana_knack(heading),
        )

    def read_into(self, row: ParsedRow, cell: str) -> None:
        rank = cell_values.try_read(STAT, cell) if self.may_hold_the_knack else None
        if rank is not None:
            row.stats[Stat.ARCANA.value] = rank
        elif text := cell_values.read(self.field, cell):
            passage = Passage(self.label, "" if self.is_own else self.heading, text)
            row.values.setdefault(self.field, []).append(passage)
