"""The details that wait on several strands of one person, as one question.

A hunt leaves these, and so do a sweep's ticks for a strega who sees details at once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.sorte.answers import strand_questions
from campaign.sorte.answers.strand_questions import ANSWERED_ALREADY
from campaign.sorte.facts import Fact
from campaign.sorte.models import Reading, StrandKey
from campaign.sorte.readings import questions
from campaign.sorte.truth import records
from campaign.sorte.truth.records import StrandView
from rules.errors import Refusal
from rules.strands import Detail

FEWEST_STRANDS = 2  # One strand has a question of its own.


@dataclass(frozen=True)
class AskedDetail:
    reading_id: int
    detail: Detail
    truth: StrandView  # From the reading's target to its other.

    @property
    def recorded(self) -> object:
        return self.truth.described.known.get(Fact.shown_by(self.detail))


@dataclass(frozen=True, kw_only=True)
class DetailsQuestion:
    person_id: int
    person: str
    streghe: tuple[str, ...]
    rows: tuple[AskedDetail, ...]
    gone: tuple[StrandView, ...]  # Strands that were cut, which wait under `ask_gm: always`.
    top_places: Mapping[str, int]  # How many are left, for everyone whose importance is asked.

    @property
    def record_answers_some(self) -> bool:
        return bool(self.gone) or any(row.recorded is not None for row in self.rows)


def about(ctx: Context, person_id: int) -> DetailsQuestion:
    person = ctx.fetch(Character, person_id)
    return _question(ctx, person, still_waiting(ctx, person))


def still_waiting(ctx: Context, person: Character) -> list[Reading]:
    require_gm(ctx)
    waiting = questions.waiting_for_details(ctx, person.id)
    if not waiting:
        raise Refusal(ANSWERED_ALREADY)
    return waiting


def including(ctx: Context, reading: Reading) -> DetailsQuestion | None:
    """About whichever of the reading's two people has more strands waiting, if that is several."""
    waiting = {
        person: questions.waiting_for_details(ctx, person.id)
        for person in (reading.target, reading.other)
    }
    strands = {person: len({find.strand for find in finds}) for person, finds in waiting.items()}
    person = max(strands, key=strands.__getitem__)
    return _question(ctx, person, waiting[person]) if strands[person] >= FEWEST_STRANDS else None


def _question(ctx: Context, person: Character, waiting: Sequence[Reading]) -> DetailsQuestion:
    rows: dict[tuple[StrandKey, Fact], AskedDetail] = {}
    gone = {}
    ranked_for = []
    for reading in waiting:
        truth = records.view_for(ctx, reading)
        if truth.present is False:
            gone[reading.strand] = truth
            continue
        for detail in questions.waiting_details(reading):
            # Two readings may ask the same thing, from either end.
            [fact] = strand_questions.facts_of([detail], reading, person.id)
            rows.setdefault((reading.strand, fact), AskedDetail(reading.id, detail, truth))
            if detail is Detail.IMPORTANCE:
                ranked_for.append(reading.target)
    return DetailsQuestion(
        person_id=person.id,
        person=person.name,
        streghe=strand_questions.strega_names(waiting),
        rows=tuple(rows.values()),
        gone=tuple(gone.values()),
        top_places=strand_questions.top_places(ctx, ranked_for),
    )
