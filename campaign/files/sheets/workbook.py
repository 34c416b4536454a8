"""The sheets of an xlsx workbook, as rows of text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape

from campaign.files.faults import BadFile, Fault
from campaign.files.sheets.cells import Unreadable
from campaign.files.sheets.headers import WIDEST, Line
from campaign.files.sheets.survey import SurveyedArchive

_COST_OF_A_ROW = 50
_DATE = Unreadable("The spreadsheet has made this a date. Format it as text and type it again.")


class _Reader(ExcelReader):
    def read_chartsheet(self, sheet: object, rel: object) -> None:
        """A chart holds no table."""


def sheets_of(data: bytes) -> Iterator[tuple[str, Iterator[Line] | None]]:
    """Each sheet's name and rows. A hidden sheet has None."""
    with _explained():
        reader = _Reader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.archive = archive = SurveyedArchive(io.BytesIO(data))
        reader.read()
        parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    for sheet in reader.wb.worksheets:
        shown = sheet.sheet_state == "visible"
        yield sheet.title, _rows(sheet, archive, parts[sheet.title]) if shown else None


def _rows(sheet: Any, archive: SurveyedArchive, part: str) -> Iterator[Line]:
    survey = archive.surveys[part]
    if survey.width > WIDEST:
        raise BadFile([Fault(f"A table is at most {WIDEST} columns wide.", sheet.title)])
    sheet.reset_dimensions()  # What a sheet claims is often wrong, and sometimes vast.
    with _explained():
        for number, values in enumerate(sheet.iter_rows(max_col=survey.width, values_only=True), 1):
            flaws = survey.flaws.get(number, {})
            cells = []
            if flaws or values.count(None) < len(values):
                cells = [flaws.get(n) or _text(value) for n, value in enumerate(values, 1)]
            archive.spend(_COST_OF_A_ROW + survey.width + sum(map(len, cells)))
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return _DATE
    if isinstance(value, float):
        return f"{value:.15g}"  # The digits that a spreadsheet shows.
    return "" if value is None else unescape(str(value))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception as error:  # On a damaged file openpyxl raises whatever it trips over.
        raise BadFile.because("The workbook is damaged. Open it and save it again.") from error
