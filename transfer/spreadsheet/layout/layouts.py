"""What a table holds, which column is which, and what its own words mean."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum

from rules.strands import Direction
from transfer.faults import Fault
from transfer.spreadsheet import headings
from transfer.spreadsheet.columns import ENDS, REQUIRED, ROLES, SHARED_ROLES, TableKind, column_of

WORD_ROLES = {TableKind.STRANDS: "suit", TableKind.ALTERANCES: "type"}
"""The role of the column that may hold a table's own words, such as "married" for Cups."""
REST = ""
"""The word that stands for every row whose own word is blank or has been given no meaning."""
LEFT_OUT = "-"
"""What is chosen for a table, a column or a word that is not wanted."""


class Way(StrEnum):
    """Which way the strands of a list of ties run."""

    AS_WRITTEN = "forward"
    REVERSED = "backward"
    MUTUAL = "mutual"
    DROPPED = "none"


@dataclass
class Column:
    index: int
    label: str  # Its heading or, with none, its letter.
    samples: list[str]
    role: str | None = None  # None leaves it out.


@dataclass(frozen=True)
class Word:
    key: str
    text: str
    row_count: int = 0
    first_row: int = 0
    first_people: tuple[str, ...] = ()  # In a list of ties, those of its first row.


@dataclass
class Layout:
    sheet_title: str | None
    kind: TableKind | None  # None leaves the sheet out.
    has_header: bool = True
    columns: list[Column] = field(default_factory=list)  # Empty until they have been guessed.
    doubts: list[Fault] = field(default_factory=list)  # Why the guess may be wrong.
    words: list[Word] = field(default_factory=list)  # Those to ask about, with `REST` last.
    choices: list[str] = field(default_factory=list)  # What they may mean.
    meanings: dict[str, str | None] = field(default_factory=dict)  # By a word's key.
    chosen_way: Way | None = None
    word_ways: dict[str, Way] = field(default_factory=dict)
    """By a word's key, how its strands run beside the others': "commands" is reversed."""
    settled: bool = False  # Whether it was clear, or the GM has accepted it.

    def column(self, role: str) -> Column | None:
        return next((column for column in self.columns if column.role == role), None)

    def has_any(self, roles: Collection[str]) -> bool:
        return any(column.role in roles for column in self.columns)

    @property
    def missing_roles(self) -> list[str]:
        """The roles that it can't be read without. A suit can be chosen instead."""
        required = REQUIRED[self.kind] if self.kind else ()
        return [role for role in required if role != "suit" and not self.column(role)]

    @property
    def own_words(self) -> list[Word]:
        return [word for word in self.words if word.key != REST]

    def meaning(self, key: str) -> str | None:
        meaning = self.meanings.get(key) or self.meanings.get(REST)
        return meaning if meaning in self.choices else None

    @property
    def ends(self) -> list[Column]:
        """The columns of a strand's first and second person, as far as they are known."""
        return [column for role in ENDS if (column := self.column(role))]

    @property
    def has_our_ends(self) -> bool:
        return all(column_of(column.label) in ENDS for column in self.ends)

    @property
    def is_list_of_ties(self) -> bool:
        """Whether it holds strands, in a format other than our own."""
        if self.kind is not TableKind.STRANDS or self.missing_roles:
            return False
        return bool(self.words) or not self.has_our_ends

    @property
    def way(self) -> Way | None:
        """None if neither the GM nor the table says."""
        if self.chosen_way:
            return self.chosen_way
        first, second = self.ends
        if self.column("direction") or headings.imply_a_direction(first.label, second.label):
            return Way.AS_WRITTEN
        return None

    def turned(self, direction: Direction, word_key: str | None) -> Direction:
        """A row's direction, after what is chosen for the whole table and for the row's word."""
        word_way = None if word_key is None else self.word_ways.get(word_key)
        for way in (self.chosen_way, word_way):
            if way is Way.MUTUAL:
                direction = Direction.MUTUAL
            elif way is Way.REVERSED:
                direction = direction.flipped()
        return direction

    def accept(self) -> None:
        self.settled = True
        self.doubts = []

    def set_kind(self, chosen: str) -> None:
        self.kind = next((kind for kind in TableKind if kind == chosen), None)
        self._forget_columns()

    def set_header(self, has_header: bool) -> None:
        self.has_header = has_header
        self._forget_columns()

    def _forget_columns(self) -> None:
        """Have them guessed afresh. What the words mean is kept, in case this was a slip."""
        self.columns = []
        self.doubts = []
        self.settled = False

    def set_role(self, index: int, chosen: str) -> None:
        """A column that had the role takes this one's, so one more choice swaps them back."""
        column = next((column for column in self.columns if column.index == index), None)
        if column is None:
            return
        role = chosen if self.kind and chosen in ROLES[self.kind] else None
        if role and role not in SHARED_ROLES and (holder := self.column(role)):
            holder.role = column.role
        column.role = role

    def set_meanings(self, meaning: str, picked: Collection[int]) -> None:
        """`picked` holds indexes in `words`. For the index `n`, `~n` leaves that word out."""
        for index, word in enumerate(self.words):
            if index in picked:
                self.meanings[word.key] = meaning
            elif ~index in picked:
                self.meanings[word.key] = LEFT_OUT

    def set_way(self, way: Way) -> None:
        self.chosen_way = way

    def set_word_ways(self, way: Way, picked: Collection[int]) -> None:
        """`picked` holds indexes in `words`. For the index `n`, `~n` puts that word back."""
        for index, word in enumerate(self.words):
            if index in picked:
                self.word_ways[word.key] = way
            elif ~index in picked:
                self.word_ways[word.key] = Way.AS_WRITTEN
