"""What a strega knows of one strand or Arcana, put together from all her readings of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, bindparam, select

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.sorte.facts import Fact
from campaign.sorte.findings import Finding
from campaign.sorte.models import Glimpse, Reading, StrandKey
from campaign.sorte.readings import questions
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import StrandDetails, flipped
from rules.strands import ARCANA, Detail, Direction, Importance, Knack
from storage.prepared import Prepared, PreparedModels, load_related

# Ruling: a failed roll tells the strega nothing, so it is in no journal.
JOURNALLED = ~Reading.voided, Reading.finding != Finding.FAILED

_IS_BEFORE = (
    *JOURNALLED,
    questions.between(bindparam("first"), bindparam("second")),
    Reading.suit == bindparam("suit"),
    Reading.strega_id + 0 == bindparam("strega"),  # The +0 makes SQLite use the pair's index.
    Reading.id + 0 < bindparam("id"),
)
_BEFORE = PreparedModels(select(Reading).where(*_IS_BEFORE).order_by(Reading.id))
_DETAILS_BEFORE = Prepared(select(Glimpse.detail).join(Reading).where(*_IS_BEFORE))
_TYPES: Mapping[Detail, Callable[[str], Any]] = {
    Detail.DIRECTION: Direction,
    Detail.FLAVOR: str,
    Detail.AGE: int,
    Detail.IMPORTANCE: Importance,
}


@dataclass(frozen=True)
class Sighting:
    value: Any
    reading: Reading


@dataclass
class Knowledge:
    """One strega's readings of one strand, oldest first, in the first one's order of people."""

    readings: list[Reading] = field(default_factory=list)

    @property
    def strega(self) -> Character:
        return self.readings[0].strega

    @property
    def first(self) -> Character:
        return self.readings[0].target

    @property
    def second(self) -> Character:
        return self.readings[0].other

    @property
    def suit(self) -> Knack:
        return self.readings[0].suit

    @property
    def latest(self) -> Reading:
        """The latest reading that told the strega something, or else the one that is waiting."""
        told = [reading for reading in self.readings if reading.was_told]
        return (told or self.readings)[-1]

    @property
    def finding(self) -> Finding:
        return self.latest.last_finding

    @property
    def sightings(self) -> dict[Fact, Sighting]:
        """The latest sighting of each detail that the strega has seen."""
        sightings: dict[Fact, Sighting] = {}
        was_lost = False
        for reading in self.readings:
            if reading.finding is Finding.FOUND:
                if was_lost:  # This strand is a new one, so older details don't apply.
                    sightings.clear()
                    was_lost = False
                seen = learned_from(self.readings[0].target_id, reading)
                for fact, value in seen.known.items():
                    sightings[fact] = Sighting(value, reading)
            if reading.last_finding is Finding.NOTHING:
                was_lost = True
        return sightings

    @property
    def described(self) -> StrandDetails:
        return StrandDetails.of({fact: seen.value for fact, seen in self.sightings.items()})

    @property
    def view(self) -> StrandView | ArcanaView:
        return arcana_shown(self.latest) if self.suit is ARCANA else self.strand_view

    @property
    def strand_view(self) -> StrandView:
        suit = self.latest.strand_suit
        is_there = self.finding is Finding.FOUND
        return StrandView(self.first.name, self.second.name, suit, is_there, self.described)


def arcana_shown(reading: Reading) -> ArcanaView:
    """As the strega saw it, whatever it is now."""
    return ArcanaView(reading.target.name, reading.arcana)


def learned(reading: Reading) -> StrandDetails:
    """The details that one reading showed, from its target to its other."""
    return StrandDetails.of(
        {Fact.shown_by(glimpse.detail): _value_of(glimpse) for glimpse in reading.glimpses}
    )


def learned_from(first_id: int, reading: Reading) -> StrandDetails:
    """The same, with this one of its two people first."""
    seen = learned(reading)
    return seen if reading.target_id == first_id else flipped(seen)


def known_before(ctx: Context, reading: Reading) -> StrandDetails:
    """What the strega's earlier readings of this strand showed, and this one has not."""
    parameters = {
        "strega": reading.strega_id,
        "first": reading.target_id,
        "second": reading.other_id,
        "suit": reading.suit,
        "id": reading.id,
    }
    seen_before = {detail for (detail,) in _DETAILS_BEFORE.rows(ctx.db, parameters)}
    seen_again = {glimpse.detail for glimpse in reading.glimpses if glimpse.value is not None}
    # An earlier Importance may have been the other person's.
    if seen_before <= seen_again - {Detail.IMPORTANCE}:
        return StrandDetails()
    before = _BEFORE.all(ctx.db, parameters)
    load_related(ctx.db, before, Reading.glimpses)
    known = Knowledge([*before, reading])
    earlier = StrandDetails.of(
        {fact: seen.value for fact, seen in known.sightings.items() if seen.reading is not reading}
    )
    return earlier if known.readings[0].target_id == reading.target_id else flipped(earlier)


def of_strand(ctx: Context, first_id: int, second_id: int, suit: Knack) -> list[Knowledge]:
    """What each strega who has read it knows."""
    return matching(ctx, questions.between(first_id, second_id), Reading.suit == suit)


def matching(ctx: Context, *where: ColumnElement[bool]) -> list[Knowledge]:
    readings = select(Reading).where(*JOURNALLED, *where).order_by(Reading.id)
    return grouped(ctx, ctx.db.scalars(readings).all())


def grouped(ctx: Context, readings: Sequence[Reading]) -> list[Knowledge]:
    """By strega and strand."""
    for related in (Reading.glimpses, Reading.target, Reading.other):
        load_related(ctx.db, readings, related)
    known: dict[tuple[int, StrandKey], Knowledge] = {}
    for reading in readings:
        known.setdefault((reading.strega_id, reading.strand), Knowledge()).readings.append(reading)
    return list(known.values())


def _value_of(glimpse: Glimpse) -> Any:
    return None if glimpse.value is None else parse_glimpse(glimpse.detail, glimpse.value)


def parse_glimpse(detail: Detail, stored: str) -> Any:
    return _TYPES[detail](stored)
