"""A look through each part of a workbook before openpyxl, which trusts it, builds anything."""

import string
import zipfile
from dataclasses import dataclass, field
from typing import IO, Any
from xml.parsers import expat

from openpyxl.utils import column_index_from_string, coordinate_to_tuple

from campaign.files.faults import BadFile
from campaign.files.sheets.cells import Unreadable
from campaign.files.sheets.headers import LAST_ROW, WIDEST
from campaign.files.unpacking import LARGEST_UNPACKED, MIB

_DEEPEST = 32
_MOST_ELEMENTS = 4_000_000
_MOST_OPENINGS = 100
# openpyxl streams sheets and strings, but keeps the shell of each row. Other parts it loads whole.
_MOST_SHELLS = 200_000
_MOST_TEXT_KEPT = 20 * MIB
_LARGEST_ROW = MIB
_LARGEST_LOADED = MIB

_TOO_MUCH = (
    "The workbook is too large or too deeply nested. Copy just the tables into a new one, "
    "or save each as CSV."
)
_ERROR = Unreadable("The cell shows an error instead of a value.")
_UNCALCULATED = Unreadable("The formula has no saved result. Type the value in instead.")


@dataclass
class Survey:
    """Counts one part's elements, and notes the cells that openpyxl would pass off as sound."""

    elements: int = 0
    width: int = 1
    flaws: dict[int, dict[int, Unreadable]] = field(default_factory=dict)
    """By row, then column."""
    _open: list[str] = field(default_factory=list)
    _shells: int = 0
    _text_kept: int = 0
    _bytes_in_row: int = 0
    _cell: dict[str, str] = field(default_factory=dict)
    _awaits_result: bool = False

    def read(self, stream: IO[bytes], most_elements: int) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._text, _refuse
        while chunk := stream.read(2**16):
            self._bytes_in_row += len(chunk)
            parser.Parse(chunk)
            if self._bytes_in_row > _LARGEST_ROW or self.elements > most_elements:
                _refuse()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self.elements += 1
        if "row" not in self._open and "si" not in self._open:
            self._shells += 1
            self._bytes_in_row = 0
        self._open.append(tag)
        if len(self._open) > _DEEPEST or self._shells > _MOST_SHELLS:
            _refuse()
        if tag == "row" and float(attributes.get("r", 0)) > LAST_ROW:
            _refuse()
        elif tag == "c":
            self._cell, self._awaits_result = attributes, False
        elif tag == "f":
            self._awaits_result = self._cell.get("t") != "str"  # Text may rightly be empty.

    def _text(self, text: str) -> None:
        if "row" not in self._open:
            self._text_kept += len(text)
            if self._text_kept > _MOST_TEXT_KEPT:
                _refuse()
        elif self._open[-1] in ("v", "t"):
            self._awaits_result = False
            letters = self._cell.get("r", "").rstrip(string.digits)
            self.width = max(self.width, column_index_from_string(letters) if letters else WIDEST)

    def _end(self, _name: str) -> None:
        if self._open.pop() == "c" and (self._awaits_result or self._cell.get("t") == "e"):
            row, column = coordinate_to_tuple(self._cell["r"])
            self.width = max(self.width, column)
            self.flaws.setdefault(row, {})[column] = (
                _UNCALCULATED if self._awaits_result else _ERROR
            )
            self._shells += 1


class SurveyedArchive(zipfile.ZipFile):
    """Gives out no part that has not passed its survey."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.surveys: dict[Any, Survey] = {}
        self._openings = 0
        self._elements = 0
        self._characters = 0

    def spend(self, characters: int) -> None:
        """Cells can share one long string, so what a workbook reads as has its limit too."""
        self._characters += characters
        if self._characters > LARGEST_UNPACKED:
            _refuse()

    def read(self, name: str | zipfile.ZipInfo, pwd: bytes | None = None) -> bytes:
        entry = self.getinfo(name) if isinstance(name, str) else name
        if entry.file_size > _LARGEST_LOADED:
            _refuse()
        return super().read(name, pwd)

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        if name not in self.surveys:
            self.surveys[name] = Survey()
            with super().open(name) as stream:
                self.surveys[name].read(stream, _MOST_ELEMENTS - self._elements // 2)
        # A sheet is opened twice, but many sheets can point at one part, so each time counts.
        self._openings += 1
        self._elements += self.surveys[name].elements
        if self._openings > _MOST_OPENINGS or self._elements > 2 * _MOST_ELEMENTS:
            _refuse()
        return super().open(name, *args, **kwargs)


def _refuse(*_details: object) -> None:
    raise BadFile.because(_TOO_MUCH)
