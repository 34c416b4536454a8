"""What a campaign would be after an import of sheets. Nothing here touches the database."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from campaign import limits
from campaign.files.faults import Fault, Faults
from campaign.files.sheets.cells import key_of
from campaign.files.sheets.rows import AlteranceRow, BadCell, CastRow, Place, Sheets, StrandRow
from campaign.files.sheets.snapshot import Grant, Person, Snapshot, StrandKey, facing
from campaign.sorte.truth import CUT, Described, Facts
from campaign.thae import catalogue
from rules.alterances import Design, type_of
from rules.errors import Refusal
from rules.strands import MOST_TOP_STRANDS, Importance
from rules.words import suggest


def plan(sheets: Sheets, before: Snapshot) -> Snapshot:
    """Raises `BadFile` if the rows contradict each other, or would break one of the rules."""
    planner = _Planner(before.copy())
    # Entries come before grants, which may name them.
    alterances = sorted(sheets.alterances, key=lambda row: row.target is not None)
    steps: list[tuple[Any, list[Any]]] = [
        (planner.cast, sheets.cast),
        (planner.strand, sheets.strands),
        (planner.alterance, alterances),
    ]
    for step, rows in steps:
        for row in rows:
            try:
                step(row)
            except BadCell as bad:
                planner.faults.add(row.place.fault(bad.column, bad))
    planner.check_totals()
    planner.faults.check()
    return planner.after


@dataclass
class _Planner:
    after: Snapshot
    faults: Faults = field(default_factory=Faults)
    _said: dict[object, tuple[Place, Mapping[str, object]]] = field(default_factory=dict)
    _tops: list[tuple[str, Place, str]] = field(default_factory=list)
    _starter: dict[str, Design] = field(
        default_factory=lambda: {key_of(design.name): design for design in catalogue.starter()}
    )

    def cast(self, row: CastRow) -> None:
        key = self._person(row.name)
        self._agree(key, row.place, {"mastery": row.mastery, "unlisted": row.unlisted})
        self._agree((key,), row.place, {key_of(stat): value for stat, value in row.stats.items()})
        person = self.after.cast[key]
        if row.unlisted and person.played:
            raise BadCell("unlisted", f"Only an NPC can be unlisted, and {person.name} is played.")
        spellings = {key_of(stat): stat for stat in person.stats}
        stats = {**person.stats, **{spellings.get(key_of(s), s): n for s, n in row.stats.items()}}
        if len(stats) > limits.STATS:
            raise BadCell("", f"A sheet holds at most {limits.STATS} stats.")
        unlisted = person.unlisted if row.unlisted is None else row.unlisted
        mastery = row.mastery or person.mastery
        self.after.cast[key] = replace(person, stats=stats, mastery=mastery, unlisted=unlisted)

    def strand(self, row: StrandRow) -> None:
        first, second, today = self._person(row.first), self._person(row.second), self.after.today
        key, new = facing(first, second, row.suit, CUT if row.cut else row.described.facts(today))
        self._agree(key, row.place, vars(new))
        old = self.after.strands.get(key, Facts())
        if row.described.age == Described.of(old, today).age:
            new = replace(new, born_day=None)  # Repeating the age must not move the anniversary.
        self.after.strands[key] = CUT if row.cut else old.overlaid(new)
        for person, column in ((first, "importance_first"), (second, "importance_second")):
            if getattr(row.described, column) is Importance.TOP and not row.cut:
                self._tops.append((person, row.place, column))

    def alterance(self, row: AlteranceRow) -> None:
        key, bearer = key_of(row.name), row.target and self._person(row.target)
        self._agree((bearer, key), row.place, vars(row.wording) | {"name": None})
        listed = self.after.catalogue.get(key) or self._starter.get(key)
        held = self.after.grants.get((bearer, key)) if bearer else None
        design = self._design(row, held.design if held else listed)
        if (listed is None and not held) or (not bearer and design != listed):
            self.after.catalogue[key] = design
        if bearer:
            held = held or Grant(design, None, row.arrival)
            exposure = row.wording.exposure or held.exposure
            self.after.grants[bearer, key] = replace(held, design=design, exposure=exposure)

    def check_totals(self) -> None:
        """Only the end counts, so one file may lower a top strand and raise another."""
        after = self.after
        tops = Counter(end for key, facts in after.strands.items() for end in _tops(key, facts))
        for person, place, column in reversed(self._tops):
            if (count := tops.pop(person, 0)) > MOST_TOP_STRANDS:
                problem = f"{after.cast[person].name} would have {count} top strands"
                self.faults.add(place.fault(column, f"{problem}. The most is {MOST_TOP_STRANDS}."))
        borne = Counter(bearer for bearer, _ in after.grants)
        for holder, count, most, things in (
            ("A campaign", len(after.cast), limits.CHARACTERS, "characters"),
            ("A campaign", len(after.strands), limits.STRANDS, "strands"),
            ("The catalogue", len(after.catalogue), limits.CATALOGUE, "entries"),
            *((after.cast[k].name, n, limits.ALTERANCES, "Alterances") for k, n in borne.items()),
        ):
            if count > most:
                problem = f"{holder} holds at most {most:,} {things}, and this makes {count:,}."
                self.faults.add(Fault(problem))

    def _person(self, name: str) -> str:
        if (key := key_of(name)) not in self.after.cast:
            self.after.cast[key] = Person(name)
        return key

    def _agree(self, subject: object, place: Place, said: Mapping[str, object]) -> None:
        """Two rows may speak of one thing, but then neither may overrule the other."""
        if subject in self._said:
            earlier_place, earlier = self._said[subject]
            given = {name: value for name, value in earlier.items() if value not in (None, ())}
            for name, value in said.items():
                if value not in (None, ()) and given.get(name, value) != value:
                    column = {"present": "cut", "born_day": "age", "effects": ""}.get(name, name)
                    problem = f"Row {earlier_place.row} is about the same thing, and disagrees."
                    raise BadCell(column, problem)
            place, said = earlier_place, {**said, **given}
        self._said[subject] = place, said

    def _design(self, row: AlteranceRow, old: Design | None) -> Design:
        """A row with any effect gives them all. One with none keeps those that there are."""
        wording = row.wording
        effects = wording.effects
        if old and (not effects or set(effects) == set(old.effects)):
            effects = old.effects
        try:
            type_ = type_of(effects, wording.type or (old.type if old and not effects else None))
        except Refusal as refusal:
            names = (design.name for design in self._starter.values())
            advice = "" if effects else suggest(row.name, names)
            raise BadCell("type", f"{refusal}{advice}") from None
        appearance = wording.appearance or (old.appearance if old else "")
        return Design(old.name if old else row.name, type_, effects, appearance)


def _tops(key: StrandKey, facts: Facts) -> list[str]:
    ends = (key[0], facts.importance_first), (key[1], facts.importance_second)
    return [person for person, importance in ends if importance is Importance.TOP]
