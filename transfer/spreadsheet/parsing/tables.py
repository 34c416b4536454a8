"""A file's tables, as rows of values."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from transfer.faults import Fault
from transfer.spreadsheet.columns import PageField, TableKind
from transfer.spreadsheet.layout.layouts import Layout
from transfer.spreadsheet.stamps import Stamp


class Origin(NamedTuple):
    """The sheet that some rows came from."""

    title: str | None
    roles: frozenset[str]  # Those of its columns.
    stat_keys: frozenset[str]  # Of the stats that have a column.
    own_word_fields: frozenset[PageField]  # Those that have a column under their own heading.


class Passage(NamedTuple):
    """A cell of text for a character's page. A row has a list of them for each `PageField`."""

    column: str  # Its label.
    heading: str  # To put before the text. Empty if it only names the field.
    text: str


class ParsedRow(NamedTuple):
    origin: Origin
    number: int
    values: dict[str, Any]  # By role, without the blank cells.
    stats: dict[str, int]  # From a cast list's other columns.
    was: Stamp | None = None  # Once it is recognised as a row that this campaign has exported.


@dataclass
class ParsedTables:
    cast: list[ParsedRow] = field(default_factory=list)
    strands: list[ParsedRow] = field(default_factory=list)
    alterances: list[ParsedRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was left out or guessed."""
    warning: str = ""
    """About the file's encoding."""
    layouts: list[Layout] = field(default_factory=list)
    """How each sheet was read. The rows of one that is not settled are not here."""
    faults: list[Fault] = field(default_factory=list)
    names_by_id: dict[str, str] = field(default_factory=dict)
    """The ids in the file's cast."""

    def rows_of(self, kind: TableKind) -> list[ParsedRow]:
        if kind is TableKind.CAST:
            return self.cast
        if kind is TableKind.STRANDS:
            return self.strands
        return self.alterances

    @property
    def is_settled(self) -> bool:
        return all(layout.settled for layout in self.layouts)

    def close(self) -> None:
        """Let go of the rows, which a traceback might otherwise keep."""
        self.cast = []
        self.strands = []
        self.alterances = []
