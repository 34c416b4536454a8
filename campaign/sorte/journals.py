"""What a strega has seen, put together from her readings. Nothing here looks at the truth."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import selectinload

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
    def described(self) -> Described:
        known, lost = Described(), False
        for reading in self.readings:
            if reading.finding is Finding.FOUND:
                seen = sights.learned(reading)
                seen = seen if reading.target is self.first else _from_the_other_end(seen)
                # A strand found after she saw none is a new one, of which she knows only this.
                fresh = {name: value for name, value in vars(seen).items() if value is not None}
                known, lost = replace(Described() if lost else known, **fresh), False
            lost = lost or _finding(reading) is Finding.NOTHING
        return known


@dataclass(frozen=True)
class Entry:
    reading_id: int
    first: str
    second: str
    suit: Suit
    finding: Finding
    date: str
    described: Described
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
    everything = knowledge(table, Reading.strega_id == strega.id)
    listed = [k for k in everything if person in (None, k.first, k.second)]
    listed.sort(key=lambda known: -known.readings[-1].id)
    shown = Page.of(listed, page, PAGE)
    entries = [_entry(table, known) for known in shown.items]
    names = {name for entry in entries for name in (entry.first, entry.second)}
    return Journal(
        strega.id,
        strega.name,
        person_id,
        person.name if person else None,
        Page(entries, shown.number, shown.pages, shown.total),
        {name: count for name, count in _top_strands(everything).items() if name in names},
    )


def knowledge(table: Table, *where: ColumnElement[bool]) -> list[Knowledge]:
    """Ruling: a failed roll tells her nothing, so it is in no journal."""
    readings = (
        select(Reading)
        .where(~Reading.voided, Reading.finding != Finding.FAILED, *where)
        .options(*map(selectinload, (Reading.glimpses, Reading.target, Reading.other)))
        .order_by(Reading.id)
    )
    known: dict[object, Knowledge] = {}
    for reading in table.db.scalars(readings):
        key = reading.strega_id, frozenset((reading.target_id, reading.other_id)), reading.suit
        known.setdefault(key, Knowledge()).readings.append(reading)
    return list(known.values())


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
