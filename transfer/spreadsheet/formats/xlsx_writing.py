"""Rows as an xlsx workbook, in which text stays text."""

import io
import re
from dataclasses import replace
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font

from transfer.spreadsheet.formats.lines import SheetToWrite, column_letter

# XML forbids these two characters. xlsx writes them as _xFFFE_, so such text is escaped too.
_NEEDS_ESCAPE = re.compile(r"[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_FORMULA_STARTS = ("=", "+", "-", "@", "#")
_WIDE = 26
_NARROWEST = 10


def write_within(sheets: list[SheetToWrite], largest: int) -> list[bytes]:
    """One workbook or, if that is over `largest` bytes, several with some of the rows each."""
    data = write(sheets)
    if len(data) <= largest or all(len(sheet.rows) <= 1 for sheet in sheets):
        return [data]
    tops = [replace(sheet, rows=sheet.rows[: len(sheet.rows) // 2]) for sheet in sheets]
    bottoms = [replace(sheet, rows=sheet.rows[len(sheet.rows) // 2 :]) for sheet in sheets]
    return write_within(tops, largest) + write_within(bottoms, largest)


def write(sheets: list[SheetToWrite]) -> bytes:
    book = Workbook(write_only=True)
    for sheet in sheets:
        page = book.create_sheet(sheet.title)
        page.freeze_panes = "A2"
        for index, column in enumerate(sheet.columns):
            width = _WIDE if column in sheet.wide_columns else max(len(column) + 3, _NARROWEST)
            dimensions = page.column_dimensions[column_letter(index)]
            dimensions.width = width
            dimensions.hidden = column == sheet.hidden_column
        page.append([_text_cell(page, column, bold=True) for column in sheet.columns])
        for row in sheet.rows:
            page.append([_cell(page, row.get(column)) for column in sheet.columns])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _cell(page: Any, value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str):
        return value
    text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))
    if text.startswith(_FORMULA_STARTS) or "\n" in text:
        return _text_cell(page, text)
    return text or None


def _text_cell(page: Any, text: str, *, bold: bool = False) -> object:
    cell = WriteOnlyCell(page, text)
    cell.data_type = "s"
    if text.startswith(_FORMULA_STARTS):
        cell.quotePrefix = True  # So that it stays text even after someone edits the cell.
    if "\n" in text:
        cell.alignment = Alignment(wrap_text=True)  # Or its lines would show as one.
    if bold:
        cell.font = Font(bold=True)
    return cell
