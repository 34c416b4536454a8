"""What every format of table is read into, numbered lines of text cells, and written from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

Line = tuple[int, Sequence[str]]
"""A row's number and its cells."""

MOST_COLUMNS = 256
LAST_ROW = 2**20  # As in a spreadsheet.
TOO_WIDE = f"A table is at most {MOST_COLUMNS} columns wide."


class Unreadable(str):
    """A workbook's cell that holds no usable value. Its text says why."""


class DateCell(Unreadable):
    """Only among words can a date be used. Anywhere else, the spreadsheet has misread something."""

    as_text: str


class Comment(str):
    """The first cell of a line that starts with #, without that mark."""


@dataclass(frozen=True)
class SheetToWrite:
    title: str
    columns: Sequence[str]
    wide_columns: Collection[str]
    rows: Sequence[Mapping[str, object]] = ()
    hidden_column: str | None = None


def column_letter(index: int) -> str:
    """A for 0, and AA for 26."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (column_letter(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def count_filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())
