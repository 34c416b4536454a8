"""What a GM is asked about one strand."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.settings import AskGM
from campaign.sorte.facts import Fact
from campaign.sorte.models import Reading
from campaign.sorte.readings import questions
from campaign.sorte.truth import records
from campaign.sorte.truth.records import StrandView
from rules.errors import Refusal
from rules.strands import MOST_TOP_STRANDS, Detail

ANSWERED_ALREADY = "That has been answered already. To change it, press Look, then Correct."


@dataclass(frozen=True, kw_only=True)
class OpenQuestion:
    """Everything that is waiting on one strand."""

    reading_id: int
    truth: StrandView
    streghe: tuple[str, ...]
    earned: tuple[Fact, ...]
    top_places: Mapping[str, int]  # How many are left, for each end whose importance is asked.
    asks_always: bool  # The campaign asks the GM even about what is recorded.

    @property
    def record_answers_it(self) -> bool:
        if self.truth.present is None:
            return False
        recorded = self.truth.described.known
        return not self.truth.present or all(fact in recorded for fact in self.earned)


def about(ctx: Context, reading_id: int) -> OpenQuestion:
    """The question, worded from this reading's target to its other."""
    reading = ctx.fetch(Reading, reading_id)
    return of(ctx, reading, still_waiting(ctx, reading))


def of(ctx: Context, reading: Reading, waiting: Sequence[Reading]) -> OpenQuestion:
    """`waiting` is all that waits on the reading's strand."""
    earned: set[Fact] = set()
    for alike in waiting:
        earned |= facts_of(questions.waiting_details(alike), alike, reading.target_id)
    ends = {Fact.IMPORTANCE_FIRST: reading.target, Fact.IMPORTANCE_SECOND: reading.other}
    return OpenQuestion(
        reading_id=reading.id,
        truth=records.view_for(ctx, reading),
        streghe=strega_names(waiting),
        earned=in_order(earned),
        top_places=top_places(ctx, [person for fact, person in ends.items() if fact in earned]),
        asks_always=ctx.campaign.ask_gm is AskGM.ALWAYS,
    )


def still_waiting(ctx: Context, reading: Reading) -> list[Reading]:
    """All that wait on the same strand or Arcana. It refuses a second press of an answer."""
    require_gm(ctx)
    waiting = questions.waiting_readings(ctx, questions.of_same_strand(reading))
    if not waiting:
        raise Refusal(ANSWERED_ALREADY)
    return waiting


def top_places(ctx: Context, people: Iterable[Character]) -> dict[str, int]:
    """By name, how many more strands can be among each one's most important."""
    return {
        person.name: MOST_TOP_STRANDS - records.top_strands(ctx, person.id, besides=None)
        for person in dict.fromkeys(people)
    }


def facts_of(details: Iterable[Detail], reading: Reading, first_id: int) -> set[Fact]:
    """The facts that these details of a reading show, with this one of its two people first."""
    facts = {Fact.shown_by(detail) for detail in details}
    return facts if reading.target_id == first_id else {fact.flipped() for fact in facts}


def in_order(facts: Collection[Fact]) -> tuple[Fact, ...]:
    return tuple(fact for fact in Fact if fact in facts)


def strega_names(readings: Iterable[Reading]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(reading.strega.name for reading in readings))
