"""The rows of a CSV or TSV file."""

import csv
from collections.abc import Iterator
from itertools import chain
from typing import IO

from campaign.files.faults import BadFile, Fault
from campaign.files.sheets.headers import LAST_ROW, WIDEST, Line, likeness

_DELIMITERS = ",;\t|"
_LONGEST_ROW = 30_000
_LINES_SAMPLED = 100
_CHARACTERS_SAMPLED = 2_000


class _Lines:
    """Feeds the csv module, and stops a row that goes on and on, on one line or over many."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.row = 1
        self._length = 0

    def next_row(self) -> None:
        self.row, self._length = self.row + 1, 0

    def __iter__(self) -> Iterator[str]:
        while line := self._text.readline(_LONGEST_ROW + 1):
            self._length += len(line)
            if self._length > _LONGEST_ROW:
                problem = f"A row is at most {_LONGEST_ROW:,} characters. Is a quote left open?"
                raise BadFile([Fault(problem, row=self.row)])
            if self.row > LAST_ROW:
                raise BadFile.because(f"A table is at most {LAST_ROW:,} rows, counting empty ones.")
            # Joining files leaves their marks inside, and DOS ends a file with Ctrl-Z.
            content = line.rstrip("\r\n").lstrip("\ufeff").rstrip(" \x1a")
            yield "\n" if content.startswith("```") else f"{content}\n"  # Copied from a chat.


def rows_of(text: IO[str]) -> Iterator[Line]:
    start = [text.readline(_CHARACTERS_SAMPLED) for _ in range(_LINES_SAMPLED)]
    text.seek(0)
    # csv.Sniffer is misled by titles and short files. The header shows which one is right.
    delimiter = max(_DELIMITERS, key=lambda candidate: _fit(start, candidate))
    lines = _Lines(text)
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            if len(cells) > WIDEST:
                cells[WIDEST:] = ["".join(cells[WIDEST:])]
            yield lines.row, cells
            lines.next_row()
    except csv.Error:
        problem = 'A quotation mark is left open or out of place. Inside a cell, write it as "".'
        raise BadFile([Fault(problem, row=lines.row)]) from None


def _fit(lines: list[str], delimiter: str) -> int:
    rows = (csv.reader([line], delimiter=delimiter, skipinitialspace=True) for line in lines)
    return max(map(likeness, chain.from_iterable(rows)), default=0)
