"""Reading a file of any kind. It needs no campaign, so it runs in no transaction."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import worker
from transfer import unpacking
from transfer.archive import packing
from transfer.archive.records import Part
from transfer.archive.staging import StagedArchive
from transfer.archive.validation import validate
from transfer.decoding import decode
from transfer.faults import BadFile
from transfer.spreadsheet.formats import delimited
from transfer.spreadsheet.layout.layouts import Layout
from transfer.spreadsheet.parsing import file_parser
from transfer.spreadsheet.parsing.rosters import Roster
from transfer.spreadsheet.parsing.tables import ParsedTables

Result = TypeVar("Result")

MOST_SECONDS = 600

# An export with something pasted above it is still best explained as broken JSON.
_JSON = re.compile(r'\{|\[\s*[\[{]|.*"format"\s*:', re.DOTALL)
_CHARACTERS_SEARCHED = 4_096


def in_worker(function: Callable[..., Result], *arguments: object) -> Result:
    """Read users' files through this, which bounds the time and memory that they can take."""
    try:
        return worker.run(MOST_SECONDS, function, *arguments)
    except worker.OverLimit:
        raise BadFile.because("The file is too large to read. Split it.") from None


def read(
    data: bytes,
    staging_path: Path | None = None,
    chosen_layouts: Sequence[Layout] = (),
    roster: Roster | None = None,
    *,
    check_a_part: bool = False,
) -> ParsedTables | StagedArchive | Part:
    """Tables or a whole export, which the caller closes; or which part of an export this is.

    An import need not check a part when it arrives, since `read_parts` checks them all.
    """
    unpacking.check_size(len(data))
    if unpacking.is_workbook(data):
        # Here, since openpyxl is large for the bot and the fork server, which stay.
        from transfer.spreadsheet.formats import xlsx_reading

        return file_parser.parse(xlsx_reading.sheets_of(data), chosen_layouts, roster)
    text, warning = decode(unpacking.unpack(data))
    if not _is_json(text):
        tables = file_parser.parse([(None, delimited.lines_of(text))], chosen_layouts, roster)
        tables.warning = warning
        return tables

    if not check_a_part and (part := packing.part_of(text)):
        return part
    staged = StagedArchive(staging_path, warning)
    if part := staged.read(text):
        staged.close()
        return part
    validate(staged.sql)
    return staged


def read_parts(parts: Sequence[bytes], staging_path: Path | None = None) -> StagedArchive:
    """All the parts of one export, in order."""
    staged = StagedArchive(staging_path)
    for data in parts:
        staged.read(decode(unpacking.unpack(data)).text)
    validate(staged.sql)
    return staged


def warm_up() -> None:
    """For the fork server: loads the decoder, and compiles the patterns that a table needs."""
    read(b"Name,Role,Wits\nAda,spy,3")


def _is_json(text: str) -> bool:
    start = text.lstrip(" \t\r\n\ufeff")[:_CHARACTERS_SEARCHED]
    return bool(_JSON.match(start))
