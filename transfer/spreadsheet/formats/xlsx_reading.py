"""The sheets of an xlsx workbook, as lines of text."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, time, timedelta
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape

from transfer.faults import BadFile, Fault
from transfer.spreadsheet.formats.lines import (
    MOST_COLUMNS,
    TOO_WIDE,
    Comment,
    DateCell,
    Line,
    Unreadable,
    count_filled,
)
from transfer.spreadsheet.formats.xlsx_scanning import (
    ScannedArchive,
    SheetScan,
    refuse_as_too_large,
)
from transfer.unpacking import LARGEST_UNPACKED

_DATE = "The spreadsheet has made this a date. Format it as text and type it again."


class _Reader(ExcelReader):
    def read_chartsheet(self, sheet: object, rel: object) -> None:
        """A chart holds no table."""


def sheets_of(data: bytes) -> Iterator[tuple[str, Iterator[Line] | None]]:
    """Each sheet's name and lines. A hidden sheet has None."""
    with _explaining_damage():
        archive = ScannedArchive(io.BytesIO(data))
        reader = _Reader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.archive = archive
        reader.read()
        paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, _lines(sheet, archive.scans[paths[sheet.title]])
        else:
            yield sheet.title, None


def _lines(sheet: Any, scan: SheetScan) -> Iterator[Line]:
    if scan.width > MOST_COLUMNS:
        raise BadFile([Fault(TOO_WIDE, sheet.title)])
    sheet.reset_dimensions()  # The stated size is often wrong.
    characters_read = 0
    with _explaining_damage():
        for number, values in enumerate(sheet.iter_rows(max_col=scan.width, values_only=True), 1):
            cells = _cells(values, scan.unreadable.get(number, {}))
            # Cells can share one long string, so the file's size does not bound this.
            characters_read += scan.width + sum(map(len, cells))
            if characters_read > LARGEST_UNPACKED:
                refuse_as_too_large()
            yield number, cells


def _cells(values: Sequence[object], unreadable: Mapping[int, Unreadable]) -> list[str]:
    if not unreadable and values.count(None) == len(values):
        return []
    cells = [unreadable.get(column) or _text(value) for column, value in enumerate(values, 1)]
    # Beside other cells it is a name: an exported workbook must come back whole.
    if cells[0].startswith("# ") and count_filled(cells) == 1:
        cells[0] = Comment(cells[0].removeprefix("# "))
    return cells


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, date | time | timedelta):
        cell = DateCell(_DATE)
        cell.as_text = str(value).removesuffix(" 00:00:00")
        return cell
    if isinstance(value, float):
        return f"{value:.15g}"  # The digits that a spreadsheet shows.
    return unescape(str(value))


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except (BadFile, MemoryError):
        raise
    except Exception as error:  # On a damaged file openpyxl can raise any type.
        raise BadFile.because("The workbook is damaged. Open it and save it again.") from error
