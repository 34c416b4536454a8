"""Which column is which, going by our own headings, then by others, then by the cells."""

from dataclasses import dataclass

from rules.alterances import EffectKind
from rules.errors import Refusal
from rules.matching import near_miss
from rules.words import fold
from transfer.faults import Fault
from transfer.spreadsheet import cell_values, headings
from transfer.spreadsheet.columns import (
    COLUMNS,
    EFFECT,
    ENDS,
    ID,
    STAMP,
    SURNAME,
    PageField,
    TableKind,
    column_of,
)
from transfer.spreadsheet.formats.lines import Unreadable
from transfer.spreadsheet.headings import ALIASES
from transfer.spreadsheet.layout import own_words
from transfer.spreadsheet.layout.guessing_kind import columns_sharing_a_name
from transfer.spreadsheet.layout.layouts import WORD_ROLES, Column, Layout
from transfer.spreadsheet.layout.vocabulary import column_suggests
from transfer.spreadsheet.sheets import Sheet

_SHORTEST_ABBREVIATION = 4
_HOLD_ANY_TEXT = (ID, STAMP, "name", *PageField, *ENDS, *WORD_ROLES.values())
_LIKELY_AFTER_THE_NAMES = {TableKind.STRANDS: "suit", TableKind.ALTERANCES: EFFECT}
TWICE = "That column is there twice."


def is_usable(heading: str) -> bool:
    return bool(fold(heading)) and not isinstance(heading, Unreadable)


@dataclass
class Guesser:
    """For strands and Alterances. A cast has more to it."""

    layout: Layout
    sheet: Sheet
    kind: TableKind

    def assign_roles(self) -> None:
        self._by_own_headings()
        self._by_anything_else()
        self._doubt_misspelt_headings()
        self._drop_the_misnamed()

    def _by_anything_else(self) -> None:
        layout = self.layout
        # Beside a full set of our own headings, one such as Label is only a remark.
        if layout.doubts or layout.missing_roles or own_words.find(layout, self.sheet):
            self._by_other_headings()
            self._by_cells()
        elif self.kind is TableKind.ALTERANCES:
            self._offer_effect()

    def _drop_the_misnamed(self) -> None:
        for column in self.layout.columns:
            self._drop_if_misnamed(column)

    def _by_own_headings(self) -> None:
        for column in self._unassigned():
            heading = self._heading(column)
            role = column_of(heading)
            if isinstance(heading, Unreadable):
                self._doubt(f"A heading can't be read. {heading}", column.label)
            elif role in COLUMNS[self.kind] and self.layout.column(role):
                self._doubt(TWICE, role)
            elif role in COLUMNS[self.kind] or role == STAMP:
                column.role = role

        # The type follows from the effects, so words such as Physical can be passed over.
        types = self.layout.column("type")
        if types and self.layout.has_any(list(EffectKind)) and self.sheet.holds_text(types.index):
            types.role = "type" if column_suggests("type", self.sheet, types.index) else None

    def _by_other_headings(self) -> None:
        if self.kind is TableKind.STRANDS:
            self._find_ends()
            self._find_gephis_direction()
        npc_column = self.layout.column("npc")
        if npc_column and self.layout.missing_roles:
            npc_column.role = None  # With no other column of names, it may be the one.
        for role, aliases in ALIASES[self.kind].items():
            # Where the effects say which is a benefit, they say the type too.
            if role in ("type", EFFECT) and self._has_benefits_or_drawbacks():
                continue
            self._assign_first(role, self._unassigned_among(self.sheet.columns_headed(aliases)))

    def _assign_first(self, role: str, candidates: list[Column]) -> None:
        suitable = [column for column in candidates if self._could_be(role, column)]
        if suitable and not self.layout.column(role):
            suitable[0].role = role

    def _could_be(self, role: str, column: Column) -> bool:
        if role == "name" and self.sheet.rows:  # Gephi has a Label even if it is never used.
            return bool(self.sheet.cell_counts[column.index])
        if role in ("suit", SURNAME):
            return self.sheet.holds_text(column.index)
        return True

    def _find_ends(self) -> None:
        if pair := headings.pair_of_people(self.sheet.headings):
            for role, index in zip(ENDS, pair, strict=True):
                self._assign_first(role, self._unassigned_among([index]))

    def _find_gephis_direction(self) -> None:
        """Gephi's Type holds Directed or Undirected."""
        for column in self._unassigned_among(self.sheet.columns_headed(["type"])):
            cells = self.sheet.cell_counts[column.index]
            if cells and all(cell_values.try_read("direction", cell) for cell in cells):
                self._assign_first("direction", [column])

    def _has_benefits_or_drawbacks(self) -> bool:
        aliases = ALIASES[TableKind.ALTERANCES]
        by_alias = self.sheet.columns_headed([*aliases["grants"], *aliases["worsens"]])
        return bool(by_alias) or self.layout.has_any(list(EffectKind))

    def _offer_effect(self) -> None:
        """A catalogue with none of our effect columns may say what each does under another name."""
        if self.layout.has_any((*EffectKind, "target")):
            return
        self._by_other_headings()
        for column in self.layout.columns:
            if column.role in (EFFECT, *EffectKind):
                self._doubt("I take this to be what each Alterance does.", column.label)

    def _by_cells(self) -> None:
        """Give the roles that are still missing to the likeliest columns."""
        missing = self.layout.missing_roles
        if not missing:
            return
        if not self.layout.doubts:
            self._doubt(f"A table of {self.kind} needs this column, and it is missing.", missing[0])
        texts = [column.index for column in self._unassigned_among(self.sheet.text_columns())]
        people = columns_sharing_a_name(self.sheet, texts) if len(missing) > 1 else ()
        likeliest = [*people, *texts, *range(len(self.sheet.headings))]
        for role in missing:
            for column in self._unassigned_among(likeliest)[:1]:
                column.role = role
        if role_after := _LIKELY_AFTER_THE_NAMES.get(self.kind):
            self._assign_first(role_after, self._unassigned_among(texts))

    def _doubt_misspelt_headings(self) -> None:
        unused_roles = [role for role in COLUMNS[self.kind] if not self.layout.column(role)]
        for column in self._unassigned():
            name = column_of(self._heading(column))
            if name in COLUMNS[self.kind]:
                continue
            meant = near_miss(name, unused_roles)
            if not meant and len(name) >= _SHORTEST_ABBREVIATION:
                meant = " or ".join(role for role in unused_roles if role.startswith(name))
            if meant:
                self._doubt(f"There is no such column. Did you mean {meant}?", column.label)

    def _drop_if_misnamed(self, column: Column) -> None:
        """A column such as Reputation or Direction may be about something else altogether."""
        role = column.role
        cells = self.sheet.cell_counts[column.index]
        if role is None or role in _HOLD_ANY_TEXT or cells.total() < 2:
            return
        if any(cell_values.try_read(role, cell) is not None for cell in cells):
            return
        if self.sheet.holds_text(column.index) and (fault := self._first_fault(role, column)):
            self.layout.doubts.append(fault)
            column.role = None

    def _first_fault(self, role: str, column: Column) -> Fault | None:
        """The first cell that keeps a column from having this role."""
        for cell in self.sheet.cell_counts[column.index]:
            try:
                cell_values.read(role, cell)
            except Refusal as refusal:
                rows = self.sheet.column(column.index)
                row = next(number for number, other in rows if other == cell)
                return Fault(str(refusal), self.sheet.title, row, column.label)
        return None

    def _doubt(self, problem: str, column_label: str) -> None:
        self.layout.doubts.append(
            Fault(problem, self.sheet.title, self.sheet.top_row, column_label)
        )

    def _heading(self, column: Column) -> str:
        return self.sheet.headings[column.index]

    def _unassigned(self) -> list[Column]:
        return [column for column in self.layout.columns if column.role is None]

    def _unassigned_among(self, indexes: list[int]) -> list[Column]:
        """The columns at these indexes that have no role yet, in the order given."""
        by_index = {column.index: column for column in self._unassigned()}
        return [by_index[index] for index in indexes if index in by_index]
