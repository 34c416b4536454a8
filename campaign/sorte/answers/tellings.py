"""Each time that a fact of a strand was told, and which of those times share one answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.sorte.facts import Fact
from campaign.sorte.findings import Finding
from campaign.sorte.models import Glimpse, Reading
from campaign.sorte.readings import knowledge, questions
from campaign.sorte.truth import records
from campaign.sorte.truth.records import ASSUMED_CUT, Record, StrandView
from campaign.sorte.truth.state import StrandDetails
from rules.calendar import YEAR
from rules.errors import Refusal


@dataclass(frozen=True, eq=False, kw_only=True)
class Telling:
    """One fact, as one reading was told it."""

    reading: Reading
    fact: Fact
    value: Any
    version: int
    glimpse: Glimpse | None = None  # None if it is the reading's finding.

    def agrees_with(self, other: "Telling") -> bool:
        if self.fact is not Fact.AGE:
            return bool(self.value == other.value)
        # An age grows with the calendar, and is rounded down.
        return self.version == other.version or abs(self.began - other.began) < YEAR

    @property
    def began(self) -> int:
        """Of an age: about which day the strand began."""
        return self.reading.day - int(self.value) * YEAR

    def is_recorded_in(self, record: Record) -> bool:
        """Whether the record is still as this was told, with no change of story in between."""
        if self.version < record.version_of(self.fact):
            return False
        recorded = record.state.value_of(self.fact)
        return recorded is not None if self.fact is Fact.AGE else bool(recorded == self.value)


class Told:
    """All that was told of one reading's strand, with the reading's target first."""

    def __init__(self, ctx: Context, reading: Reading) -> None:
        self.reading = reading
        self.record = records.read_by(ctx, reading) or ASSUMED_CUT
        self.tellings = _of_strand(ctx, reading)
        presences = [
            telling
            for telling in self.tellings
            if telling.reading is reading and telling.fact is Fact.PRESENT
        ]
        self.finding = next(telling for telling in presences if not telling.glimpse)
        self.gone = next((telling for telling in presences if telling.glimpse), None)
        # Those that had the same answer to whether the strand is there.
        self.readings = readings_of(self.same_answer(self.finding))

    def same_answer(self, telling: Telling) -> list[Telling]:
        """The telling, and all that repeat it with no change of story in between."""
        of_fact = [other for other in self.tellings if other.fact is telling.fact]
        place = of_fact.index(telling)
        before = list(_repeats(telling, reversed(of_fact[:place])))
        return [*reversed(before), telling, *_repeats(telling, of_fact[place + 1 :])]

    def is_still_recorded(self, telling: Telling) -> bool:
        return any(repeat.is_recorded_in(self.record) for repeat in self.same_answer(telling))

    @property
    def absence(self) -> Telling | None:
        """The telling by which the reading has it that there is no strand, if it does."""
        return self.gone if self.finding.value else self.finding

    @property
    def readings_of_its_time(self) -> list[Reading]:
        """Of `readings`, those before the first that shows a later change to a detail."""
        versions: dict[Fact, int] = {}
        first_changed_id = inf
        for telling in sorted(self.tellings, key=lambda telling: telling.reading.id):
            if telling.fact is Fact.PRESENT:
                continue
            if telling.reading.id <= self.reading.id:
                versions[telling.fact] = telling.version
            elif telling.version > versions.setdefault(telling.fact, telling.version):
                first_changed_id = min(first_changed_id, telling.reading.id)
        return [reading for reading in self.readings if reading.id < first_changed_id]

    @property
    def details(self) -> dict[Fact, Telling]:
        """For each detail that this find has shown anyone, the telling nearest to the reading."""

        def nearness(telling: Telling) -> tuple[bool, bool, int]:
            is_same_strega = telling.reading.strega_id == self.reading.strega_id
            is_no_later = telling.reading.id <= self.reading.id
            return is_no_later, is_same_strega, -abs(telling.reading.id - self.reading.id)

        readings = self.readings_of_its_time
        return {
            telling.fact: telling
            for telling in sorted(self.tellings, key=nearness)
            if telling.fact is not Fact.PRESENT and telling.reading in readings
        }

    @property
    def view(self) -> StrandView:
        reading = self.reading
        return StrandView(
            reading.target.name,
            reading.other.name,
            reading.strand_suit,
            present=self.absence is None,
            described=StrandDetails.of({fact: told.value for fact, told in self.details.items()}),
        )

    @property
    def story_has_moved_on(self) -> bool:
        latest = [self.absence] if self.absence else [self.finding, *self.details.values()]
        return not all(map(self.is_still_recorded, latest))


def told_reading(ctx: Context, reading_id: int) -> Reading:
    """A reading that the caller may correct."""
    reading = ctx.fetch(Reading, reading_id)
    require_gm(ctx)
    if reading.voided or not reading.was_told:
        raise Refusal("That reading is void or unanswered, so there is nothing to correct.")
    return reading


def readings_of(tellings: Iterable[Telling]) -> list[Reading]:
    readings = {telling.reading for telling in tellings}
    return sorted(readings, key=lambda reading: reading.id)


def _of_strand(ctx: Context, reading: Reading) -> list[Telling]:
    """All that any strega was told of the reading's strand, with its target first. Oldest first."""
    told = (
        select(Reading)
        .where(questions.of_same_strand(reading), *knowledge.JOURNALLED)
        .options(selectinload(Reading.glimpses))
    )
    tellings = [
        telling
        for told_reading in ctx.db.scalars(told)
        for telling in _told_in(told_reading, reading.target_id)
    ]
    return sorted(tellings, key=lambda telling: (telling.version, telling.reading.id))


def _repeats(chosen: Telling, further_and_further: Iterable[Telling]) -> Iterator[Telling]:
    last = chosen
    for telling in further_and_further:
        if telling.agrees_with(chosen):
            # Two versions in a row agree only when a correction has shown that nothing changed.
            if abs(telling.version - last.version) > 1:
                return
            last = telling
            yield telling
        elif telling.reading.strega_id == chosen.reading.strega_id:
            # The strega saw it change. Readings older than versions have only this to show it.
            return


def _told_in(reading: Reading, first_id: int) -> Iterator[Telling]:
    if not reading.was_told:
        return
    is_there = reading.finding is Finding.FOUND
    yield Telling(reading=reading, fact=Fact.PRESENT, value=is_there, version=reading.version)
    seen = knowledge.learned_from(first_id, reading)
    for glimpse in reading.glimpses:
        if glimpse.is_waiting:
            continue
        if glimpse.gone:
            fact = Fact.PRESENT
            value = False
        else:
            fact = Fact.shown_by(glimpse.detail)
            if reading.target_id != first_id:
                fact = fact.flipped()
            value = getattr(seen, fact)
        yield Telling(
            reading=reading, fact=fact, value=value, version=glimpse.version, glimpse=glimpse
        )
