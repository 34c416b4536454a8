"""The lines of a text file whose cells are separated by commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from transfer.faults import BadFile, Fault
from transfer.spreadsheet.formats import markdown
from transfer.spreadsheet.formats.lines import LAST_ROW, MOST_COLUMNS, Comment, Line
from transfer.spreadsheet.headings import Likeness, likeness

_DELIMITERS = ",;\t|"
_LONGEST_ROW = 30_000
_LINES_SAMPLED = 100
_CHARACTERS_SAMPLED = 100_000
_CODE_FENCE = "```"  # Copied from a chat.
_LINE = re.compile(r"(?!\Z)[^\r\n]*(?:\r\n?|\n)?")
# A # by itself is a heading, #1 is a row's number, and #N/A or #REF! is a spreadsheet's error.
_COMMENT_MARK = re.compile(r"\s*#(?![ ]*[,;\t|]|\d|N/A|[A-Z/0]+[!?])#*")


def lines_of(text: str) -> Iterator[Line]:
    sample = _LINE.findall(text[:_CHARACTERS_SAMPLED])[:_LINES_SAMPLED]
    # csv.Sniffer is misled by titles and short files. The right delimiter reveals a header.
    delimiter = max(_DELIMITERS, key=lambda candidate: _fit(sample, candidate))
    is_markdown = delimiter == "|" and markdown.is_table(sample)
    source = _Source(text, is_markdown)
    try:
        for cells in csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True):
            if len(cells) > MOST_COLUMNS:  # One cell is enough to report what is past the limit.
                cells[MOST_COLUMNS:] = ["".join(cells[MOST_COLUMNS:])]
            if is_markdown:
                cells = [markdown.plain_text(cell) for cell in cells]
            if source.is_comment and cells:
                cells[0] = Comment(cells[0])
            yield source.row, cells
            source.start_next_row()
    except csv.Error:
        problem = 'A quotation mark is left open or out of place. Inside a cell, write it as "".'
        raise BadFile([Fault(problem, row=source.row)]) from None


class _Source:
    """Feeds lines to `csv`, and keeps track of the row that they make, which may span several."""

    def __init__(self, text: str, is_markdown: bool) -> None:
        self.row = 1
        self.is_comment = False
        self._text = text
        self._is_markdown = is_markdown
        self._row_length = 0

    def start_next_row(self) -> None:
        self.row += 1
        self.is_comment = False
        self._row_length = 0

    def __iter__(self) -> Iterator[str]:
        for match in _LINE.finditer(self._text):
            starts_a_row = self._row_length == 0
            self._row_length += len(match[0])
            self._check_limits()
            line = _tidied(match[0])
            if starts_a_row and line.startswith(_CODE_FENCE):
                line = ""
            if starts_a_row and (mark := _COMMENT_MARK.match(line)):
                self.is_comment = True
                line = line[mark.end() :].replace('"', "")  # Its quotes need not be paired.
            if self._is_markdown:
                line = markdown.hide_escaped_bars(line)
            yield f"{line}\n"

    def _check_limits(self) -> None:
        if self._row_length > _LONGEST_ROW:
            problem = f"A row is at most {_LONGEST_ROW:,} characters. Is a quote left open?"
            raise BadFile([Fault(problem, row=self.row)])
        if self.row > LAST_ROW:
            raise BadFile.because(f"A table is at most {LAST_ROW:,} rows, counting empty ones.")


def _tidied(line: str) -> str:
    # Joined files have byte-order marks inside, and DOS ends a file with Ctrl-Z.
    return line.rstrip("\r\n").lstrip("\ufeff").rstrip(" \x1a")


def _fit(sample: list[str], delimiter: str) -> tuple[Likeness, int]:
    """With no header that we know, the right delimiter splits the most rows alike."""
    # A reader for each line, so that an open quote swallows no others.
    rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in sample]
    best_header = max(map(likeness, rows), default=Likeness())
    if best_header.own_headings:
        return best_header, 0
    rows_by_width = Counter(len(row) for row in rows if len(row) > 1)
    return best_header, max(rows_by_width.values(), default=0)
