"""Two rows may be about one thing, as long as they don't contradict each other."""

from collections.abc import Hashable, Mapping

from transfer.faults import BadCell
from transfer.spreadsheet.parsing.tables import ParsedRow


class Statements:
    def __init__(self) -> None:
        self._by_subject: dict[Hashable, tuple[int, dict[str, object]]] = {}

    def __contains__(self, subject: Hashable) -> bool:
        return subject in self._by_subject

    def add(self, subject: Hashable, row: ParsedRow, values: Mapping[str, object]) -> None:
        stated = {name: value for name, value in values.items() if value not in (None, ())}
        first_row, earlier = self._by_subject.setdefault(subject, (row.number, stated))
        for name, value in stated.items():
            if earlier.setdefault(name, value) != value:
                column = None if name == "effects" else name  # Effects have several columns.
                raise BadCell(f"Row {first_row} is about the same thing, and disagrees.", column)
