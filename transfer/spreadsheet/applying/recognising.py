"""Which rows of an exported workbook are about what the campaign has, whatever they now call it.

The rows that come out give people by the names that they have in the campaign today. One that is
recognised has its stamp as `was`, and a changed name is its value for `NEW_NAME`.
"""

from collections import defaultdict
from dataclasses import replace

from campaign.names import registry
from rules.errors import Refusal
from transfer.faults import Faults
from transfer.spreadsheet.cell_values import key_of
from transfer.spreadsheet.columns import ENDS, STAMP
from transfer.spreadsheet.parsing.tables import ParsedRow, ParsedTables
from transfer.spreadsheet.snapshot import Person, Snapshot
from transfer.spreadsheet.stamps import Stamp

NEW_NAME = "new name"


def has_stamps(tables: ParsedTables) -> bool:
    rows = (*tables.cast, *tables.strands, *tables.alterances)
    return any(STAMP in row.values for row in rows)


def recognised(tables: ParsedTables, campaign: Snapshot) -> ParsedTables:
    """Raises `BadFile` for a rename that can't be made."""
    if tables.faults or not has_stamps(tables):
        return tables
    recogniser = _Recogniser(campaign)
    cast = recogniser.cast(tables.cast)
    strands = [recogniser.strand(row) for row in tables.strands]
    alterances = [recogniser.alterance(row) for row in tables.alterances]
    recogniser.faults.raise_if_any()
    notes = [*recogniser.notes, *tables.notes]
    return replace(tables, cast=cast, strands=strands, alterances=alterances, notes=notes)


class _Recogniser:
    def __init__(self, campaign: Snapshot) -> None:
        self.faults = Faults()
        self.notes: list[str] = []
        self._campaign = campaign
        self._people_by_id = {person.id: person for person in campaign.cast.values()}
        self._todays_names: dict[str, str] = {}  # By the key of a name that the file uses.

    def cast(self, rows: list[ParsedRow]) -> list[ParsedRow]:
        file_keys = {_key(row) for row in rows}
        positions_by_id = defaultdict(list)
        for position, row in enumerate(rows):
            if people := self._stamped_people(row, count=1):
                positions_by_id[people[0].id].append(position)
            else:
                self._note_if_renamed(row)

        found = {}
        for id_, positions in positions_by_id.items():
            person = self._people_by_id[id_]
            original = self._original(person, rows, positions, file_keys)
            if original is not None:
                found[original] = self._as_person(rows[original], person, file_keys)
        return [
            found.get(position) or self._with_todays_names(row, "name")
            for position, row in enumerate(rows)
        ]

    def strand(self, row: ParsedRow) -> ParsedRow:
        people = self._stamped_people(row, count=len(ENDS))
        renamed = self._with_todays_names(row, *ENDS)
        if not people:
            return renamed
        stamp: Stamp = row.values[STAMP]
        values = dict(renamed.values)
        for end, person, exported_name in zip(ENDS, people, stamp.names, strict=True):
            if row.values[end] == exported_name:
                values[end] = person.name
        if {key_of(values[end]) for end in ENDS} != {key_of(person.name) for person in people}:
            return row._replace(values=values)  # A strand between other people is another strand.
        return row._replace(values=values, was=stamp)

    def alterance(self, row: ParsedRow) -> ParsedRow:
        stamp = self._own_stamp(row)
        if "target" in row.values:
            return self._with_todays_names(row, "target")
        if stamp and [key_of(name) for name in stamp.names] == [_key(row)]:
            return row._replace(was=stamp)
        return row

    def _own_stamp(self, row: ParsedRow) -> Stamp | None:
        stamp: Stamp | None = row.values.get(STAMP)
        return stamp if stamp and stamp.campaign == self._campaign.mark else None

    def _stamped_people(self, row: ParsedRow, count: int) -> list[Person]:
        """An id alone is not enough: after a backup is restored, it may be someone else's."""
        stamp = self._own_stamp(row)
        if stamp is None or not len(stamp.ids) == len(stamp.names) == count:
            return []
        people = []
        for id_, name in zip(stamp.ids, stamp.names, strict=True):
            person = self._people_by_id.get(id_)
            if person is None or not self._campaign.has_been_called(person, name):
                return []
            people.append(person)
        return people

    def _original(
        self, person: Person, rows: list[ParsedRow], positions: list[int], file_keys: set[str]
    ) -> int | None:
        """Which of the rows with a person's stamp is about that person. The others are copies."""
        [exported_name] = rows[positions[0]].values[STAMP].names
        own_keys = (key_of(exported_name), key_of(person.name))
        for position in positions:
            if _key(rows[position]) in own_keys:
                return position
        if not file_keys.isdisjoint(own_keys):
            return None
        if len(positions) > 1:
            self.notes.append(f"Several rows are copies of {person.name}'s, so none is a rename.")
            return None
        return positions[0]

    def _as_person(self, row: ParsedRow, person: Person, file_keys: set[str]) -> ParsedRow:
        stamp: Stamp = row.values[STAMP]
        [exported_name] = stamp.names
        name = row.values["name"]
        values = row.values | {"name": person.name}
        if name not in (exported_name, person.name):
            with self.faults.catching(row.origin.title, row.number, "name"):
                self._check_free(name, person)
            values[NEW_NAME] = name
        if name != person.name:
            self._todays_names[key_of(name)] = person.name
        exported_key = key_of(exported_name)
        if exported_key not in file_keys and exported_key not in self._campaign.cast:
            self._todays_names[exported_key] = person.name
        return row._replace(values=values, was=stamp)

    def _check_free(self, name: str, person: Person) -> None:
        registry.check_not_a_mention(name)
        key = key_of(name)
        if key == key_of(person.name):
            return
        if key in self._campaign.cast or key in self._todays_names:
            raise Refusal(
                f"This row is {person.name}'s, and the name “{name}” is taken. "
                "To make two characters one, use /character merge."
            )
        registry.check_not_the_party(name)

    def _with_todays_names(self, row: ParsedRow, *roles: str) -> ParsedRow:
        names = {role: row.values[role] for role in roles}
        todays = {role: self._todays_names.get(key_of(name), name) for role, name in names.items()}
        return row if todays == names else row._replace(values=row.values | todays)

    def _note_if_renamed(self, row: ParsedRow) -> None:
        stamp: Stamp | None = row.values.get(STAMP)
        if stamp is None or len(stamp.names) != 1:
            return
        namesake = self._campaign.cast.get(key_of(stamp.names[0]))
        if namesake and key_of(namesake.name) != _key(row):
            self.notes.append(
                f"Row {row.number} was exported from another campaign, or before this one was "
                f"replaced, so it does not rename {namesake.name}."
            )


def _key(row: ParsedRow) -> str:
    return key_of(row.values["name"])
