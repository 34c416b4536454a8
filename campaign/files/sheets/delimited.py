"""The rows of a CSV or TSV file."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO

from campaign.files.faults import BadFile, Fault
from campaign.files.sheets import headers
from campaign.files.sheets.headers import Line

_DELIMITERS = ",;\t|"
_LONGEST_LINE = 100_000
_MOST_LINES = 2**20  # As many as a spreadsheet has.
_LINES_SAMPLED = 100


def rows_of(text: IO[str]) -> Iterator[Line]:
    lines = _lines(text)
    start = list(islice(lines, _LINES_SAMPLED))
    # csv.Sniffer is misled by titles and short files. The header shows which one is right.
    delimiter = max(_DELIMITERS, key=lambda candidate: _fit(start, candidate))
    number = 0
    try:
        for number, cells in enumerate(_split(chain(start, lines), delimiter), 1):
            yield number, cells
    except csv.Error:
        problem = 'A quotation mark is left open or out of place. Inside a cell, write it as "".'
        raise BadFile([Fault(problem, row=number + 1)]) from None


def _split(lines: Iterable[str], delimiter: str, *, strict: bool = True) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _fit(lines: list[str], delimiter: str) -> int:
    with suppress(csv.Error):
        return max(map(headers.likeness, _split(lines, delimiter, strict=False)), default=0)
    return 0


def _lines(text: IO[str]) -> Iterator[str]:
    for number in range(1, _MOST_LINES + 1):
        if not (line := text.readline(_LONGEST_LINE)):
            return
        if len(line) == _LONGEST_LINE:
            problem = f"A row is at most {_LONGEST_LINE:,} characters."
            raise BadFile([Fault(problem, row=number)])
        # Joining files leaves their marks inside, and DOS ends a file with Ctrl-Z.
        content = line.rstrip("\r\n").lstrip("\ufeff").rstrip(" \x1a")
        yield f"{content}\n"
    raise BadFile.because(f"A table is at most {_MOST_LINES:,} rows, counting empty ones.")
