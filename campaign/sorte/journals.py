"""What a strega has seen, put together from her readings. Nothing here looks at the truth."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, select
from sqlalchemy.orm import joinedload

from campaign.models import Character, Reading
from campaign.people import naming
from campaign.sorte import questions, sights
from campaign.sorte.sights import Offer
from campaign.sorte.truth import Described
from campaign.table import Table
from campaign.values import Finding, Page
from rules.calendar import YEAR
from rules.strands import MOST_TOP_STRANDS, Detail, Importance, Suit, days_since_find

PAGE = 4  # Each entry may need a row of buttons, and the last row turns the page.

_Strand = tuple[frozenset[int], Suit]

# Ruling: a failed roll tells her nothing, so it is in no journal.
_JOURNALLED = ~Reading.voided, Reading.finding != Finding.FAILED
_READINGS = (
    select(Reading)
    .where(*_JOURNALLED)
    .options(*map(joinedload, (Reading.glimpses, Reading.target, Reading.other)))
    .order_by(Reading.id)
)
_SAW_TOP = Reading.glimpses.any(detail=Detail.IMPORTANCE, value=Importance.TOP.value)
_INDEX = (
    select(Reading.id, Reading.target_id, Reading.other_id, Reading.suit, _SAW_TOP.label("top"))
    .where(Reading.strega_id == bindparam("strega"), *_JOURNALLED)
    .order_by(Reading.id.desc())
)


@dataclass
class Knowledge:
    """One strega's readings of one strand, oldest first, worded as the first of them was."""

    readings: list[Reading] = field(default_factory=list)

    @property
    def first(self) -> Character:
        return self.readings[0].target

    @property
    def second(self) -> Character:
        return self.readings[0].other

    @property
    def suit(self) -> Suit:
        return self.readings[0].suit

    @property
    def latest(self) -> Reading:
        """The latest reading that told her something, or else the one that is waiting."""
        told = [r for r in self.readings if r.finding is not Finding.WAITING]
        return (told or self.readings)[-1]

    @property
    def finding(self) -> Finding:
        return _finding(self.latest)

    @property
    def sightings(self) -> dict[str, tuple[Any, int]]:
        """For each field of `Described` that she has seen: its latest value, and on what day."""
        known: dict[str, tuple[Any, int]] = {}
        lost = False
        for reading in self.readings:
            if reading.finding is Finding.FOUND:
                seen = sights.learned(reading)
                seen = seen if reading.target is self.first else _from_the_other_end(seen)
                fresh = {f: (v, reading.day) for f, v in vars(seen).items() if v is not None}
                # A strand found after she saw none is a new one, of which she knows only this.
                known, lost = fresh if lost else known | fresh, False
            lost = lost or _finding(reading) is Finding.NOTHING
        return known

    @property
    def described(self) -> Described:
        return Described(**{name: value for name, (value, _) in self.sightings.items()})


@dataclass(frozen=True)
class Entry:
    reading_id: int
    first: str
    second: str
    suit: Suit
    finding: Finding
    date: str
    described: Described
    seen_earlier: Mapping[str, str]
    """The dates of those fields of `described` that she saw before `date`."""
    waiting: bool
    discount_days_left: int | None
    offers: Mapping[Detail, Offer]


@dataclass(frozen=True)
class Journal:
    strega_id: int
    strega: str
    person_id: int | None
    person: str | None
    entries: Page[Entry]
    top_strands: Mapping[str, int]
    """How many of their top three she knows, for the people on this page."""


def show(table: Table, character: str | None, person: str | None) -> Journal:
    strega = naming.acting(table, character)
    return reopen(table, strega.id, naming.find(table, person).id if person else None, 0)


def reopen(table: Table, strega_id: int, person_id: int | None, page: int) -> Journal:
    strega = table.fetch(Character, strega_id)
    table.require_control(strega)
    person = table.fetch(Character, person_id) if person_id else None
    # A long journal is costly to put together, so only the strands that this page needs are.
    index = _index(table, strega)
    shown = Page.of([s for s in index if person is None or person.id in s[0]], page, PAGE)
    people = {one for pair, _ in shown.items for one in pair}
    tops = [s for s, rows in index.items() if s[0] & people and any(row.top for row in rows)]
    ids = [row.id for strand in {*shown.items, *tops} for row in index[strand]]
    needed = {_strand_of(k.latest): k for k in knowledge(table, Reading.id.in_(ids))}
    entries = [_entry(table, needed[strand]) for strand in shown.items]
    names = {name for entry in entries for name in (entry.first, entry.second)}
    return Journal(
        strega.id,
        strega.name,
        person_id,
        person.name if person else None,
        shown.holding(entries),
        {name: count for name, count in _top_strands(needed.values()).items() if name in names},
    )


def knowledge(table: Table, *where: ColumnElement[bool]) -> list[Knowledge]:
    known: dict[object, Knowledge] = {}
    for reading in table.db.scalars(_READINGS.where(*where)).unique():
        key = reading.strega_id, _strand_of(reading)
        known.setdefault(key, Knowledge()).readings.append(reading)
    return list(known.values())


def _index(table: Table, strega: Character) -> dict[_Strand, list[Row[*tuple[Any, ...]]]]:
    """Her readings by strand, the most lately read first."""
    index = defaultdict(list)
    for row in table.db.connection().execute(_INDEX, {"strega": strega.id}):
        index[_strand_of(row)].append(row)
    return index


def _strand_of(reading: Reading | Row[*tuple[Any, ...]]) -> _Strand:
    return frozenset((reading.target_id, reading.other_id)), reading.suit


def _finding(reading: Reading) -> Finding:
    return Finding.NOTHING if any(g.gone for g in reading.glimpses) else reading.finding


def _from_the_other_end(seen: Described) -> Described:
    direction = seen.direction and seen.direction.flipped()
    return Described(direction, seen.flavor, seen.age, None, seen.importance_first)


def _entry(table: Table, known: Knowledge) -> Entry:
    finds = (reading.day for reading in known.readings if reading.finding is Finding.FOUND)
    days_ago = days_since_find(finds, table.today)
    return Entry(
        known.latest.id,
        known.first.name,
        known.second.name,
        known.suit,
        known.finding,
        table.date(known.latest.day),
        known.described,
        {f: table.date(day) for f, (_, day) in known.sightings.items() if day != known.latest.day},
        any(map(questions.is_waiting, known.readings)),
        None if days_ago is None else YEAR - days_ago,
        sights.offers(table, known.latest),
    )


def _top_strands(everything: Iterable[Knowledge]) -> dict[str, int]:
    tops: Counter[str] = Counter()
    for known in everything:
        if known.finding is Finding.FOUND:
            seen = known.described
            ends = (known.first, seen.importance_first), (known.second, seen.importance_second)
            tops.update(person.name for person, rank in ends if rank is Importance.TOP)
    # What she saw then may since have given way to another.
    return {name: min(count, MOST_TOP_STRANDS) for name, count in tops.items()}
