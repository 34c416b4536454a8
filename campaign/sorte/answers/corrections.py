"""Mending a GM's slip.

A correction is of what was told of a strand, so it reaches every reading that was told the same.
It changes the record too, unless the story has changed that since.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.settings import AskGM
from campaign.sorte import change_kinds
from campaign.sorte.answers import (
    answering,
    arcana_answers,
    forgetting,
    outdated,
    retelling,
    strand_questions,
    tellings,
)
from campaign.sorte.answers.answering import AnswerResult, QuickAnswer
from campaign.sorte.answers.arcana_answers import ArcanaCorrection
from campaign.sorte.answers.strand_questions import OpenQuestion
from campaign.sorte.answers.tellings import Telling, Told
from campaign.sorte.facts import FIRST_VERSION, NO_VERSION, Fact
from campaign.sorte.models import Reading
from campaign.sorte.readings import knowledge
from campaign.sorte.truth import records
from campaign.sorte.truth.records import Record, StrandView
from campaign.sorte.truth.state import CUT, StrandDetails, StrandState
from rules.calendar import YEAR
from rules.errors import Refusal


@dataclass(frozen=True, kw_only=True)
class Correction:
    """What a GM is shown before correcting."""

    question: OpenQuestion  # Its `truth` is what the form starts from.
    told: StrandView
    readings: int  # How many were told whether the strand is there, by the same answer.
    since: str  # The date of the first of those.
    record: StrandView | None  # Only if the story has changed it since.
    journal_is_outdated: bool


@dataclass(frozen=True)
class Corrected:
    streghe: tuple[str, ...]  # Whose journals have changed.
    told: StrandView  # What the reading has been told now.
    record_differs: bool
    result: AnswerResult


def reopen(ctx: Context, reading_id: int) -> Correction | ArcanaCorrection:
    if ctx.fetch(Reading, reading_id).is_of_arcana:
        return arcana_answers.reopen(ctx, reading_id)
    return reopen_strand(ctx, reading_id)


def reopen_strand(ctx: Context, reading_id: int) -> Correction:
    reading = tellings.told_reading(ctx, reading_id)
    told = Told(ctx, reading)
    earned: set[Fact] = set()
    for alike in told.readings_of_its_time:
        earned |= strand_questions.facts_of(
            retelling.details_earned(ctx, alike), alike, reading.target_id
        )
    recorded = forgetting.cleared_by_answer(ctx, reading) or told.record.state
    form_values = recorded.details(reading.day).known | told.view.described.known
    question = OpenQuestion(
        reading_id=reading.id,
        truth=replace(told.view, described=StrandDetails.of(form_values)),
        streghe=strand_questions.strega_names(told.readings),
        earned=strand_questions.in_order(earned),
        top_places={},
        asks_always=ctx.campaign.ask_gm is AskGM.ALWAYS,
    )
    return Correction(
        question=question,
        told=told.view,
        readings=len(told.readings),
        since=ctx.date(told.readings[0].day),
        record=records.view_for(ctx, reading) if told.story_has_moved_on else None,
        journal_is_outdated=bool(_outdated_tellings(ctx, told)),
    )


@undoable
def correct(ctx: Context, reading_id: int, given: StrandDetails | QuickAnswer) -> Corrected:
    reading = tellings.told_reading(ctx, reading_id)
    was = records.view_for(ctx, reading)
    changed = rewrite(ctx, reading, given)
    describe(ctx, change_kinds.CORRECT.of(suit=was.suit, first=was.first, second=was.second))
    result = answering.pass_on(ctx, reading.target, reading.other, was, reading)
    told = Told(ctx, reading)
    record_differs = told.story_has_moved_on and told.view != result.truth
    return Corrected(strand_questions.strega_names(changed), told.view, record_differs, result)


def rewrite(
    ctx: Context,
    reading: Reading,
    given: StrandDetails | QuickAnswer,
    only: Character | None = None,
) -> list[Reading]:
    """Returns the readings that changed. With `only`, other streghe keep what they were told."""
    told = Told(ctx, reading)
    with retelling.telling_players(ctx, tellings.readings_of(told.tellings)) as changed:
        if given is QuickAnswer.AS_RECORDED:
            _bring_up_to_record(ctx, told)
        elif given is QuickAnswer.NONE:
            _it_was_not_there(ctx, told, only)
        else:
            details = given if isinstance(given, StrandDetails) else StrandDetails()
            if told.absence:
                _it_was_there(ctx, told, told.absence, details, only)
            if told.finding.value:
                _correct_details(ctx, Told(ctx, reading), details)
            records.check_everyones_top_strands(ctx)
    return changed


def _bring_up_to_record(ctx: Context, told: Told) -> None:
    """The GM has mended the record with /strand set or cut, and says that it was always so."""
    stale = _outdated_tellings(ctx, told)
    if not stale:
        raise Refusal("Her journal agrees with the record already.")
    for telling in stale:
        mistaken = _told_to(told.reading.strega, told.same_answer(telling))
        retelling.retell(ctx, mistaken, told.record, told.reading.target_id)


def _outdated_tellings(ctx: Context, told: Told) -> list[Telling]:
    reading = told.reading
    journals = knowledge.of_strand(ctx, reading.target_id, reading.other_id, reading.strand_suit)
    known = next(known for known in journals if known.strega is reading.strega)
    latest = {(telling.reading, telling.fact): telling for telling in told.tellings}
    is_flipped = known.first is not reading.target
    return [
        latest[source, fact.flipped() if is_flipped else fact]
        for fact, source in outdated.facts(ctx, known).items()
    ]


def _it_was_not_there(ctx: Context, told: Told, only: Character | None) -> None:
    if not told.finding.value:
        return
    right = Record(CUT, {Fact.PRESENT: told.finding.version})
    if told.is_still_recorded(told.finding):
        right = _mend_record(ctx, told, CUT)
    mistaken = _told_to(only, told.same_answer(told.finding))
    retelling.retell(ctx, mistaken, right, told.reading.target_id)


def _it_was_there(
    ctx: Context, told: Told, absence: Telling, details: StrandDetails, only: Character | None
) -> None:
    reading = told.reading
    if told.is_still_recorded(absence):
        cleared = forgetting.cleared_by_answer(ctx, reading) or StrandState()
        right = _mend_record(ctx, told, cleared.updated(details, reading.day))
    else:
        right = _as_it_was(ctx, told, absence, StrandState().updated(details, reading.day))
    mistaken = _told_to(only, told.same_answer(absence))
    retelling.retell(ctx, mistaken, right, reading.target_id)


def _as_it_was(ctx: Context, told: Told, absence: Telling, state: StrandState) -> Record:
    """A strand that was there all along, though the story has changed the record since."""
    record = told.record
    versions = dict.fromkeys(Fact, NO_VERSION) | {Fact.PRESENT: absence.version}
    if record.state.present and record.version_of(Fact.PRESENT) <= absence.version + 1:
        # The one change since was to record this same strand, so it gains what it lacks.
        record = _mend_record(ctx, told, state.overlaid(record.state))
        for fact in Fact:
            if record.state.value_of(fact) == state.value_of(fact):
                versions[fact] = record.version_of(fact)
    return Record(state, versions)


def _correct_details(ctx: Context, told: Told, details: StrandDetails) -> None:
    reading = told.reading
    shown = told.details
    for fact, value in details.known.items():
        telling = shown.get(fact)
        if telling is None:
            if told.is_still_recorded(told.finding):
                given = StrandDetails.of({fact: value})
                _mend_record(ctx, told, told.record.state.updated(given, reading.day))
        elif value != telling.value:
            _correct_detail(ctx, told, telling, StrandDetails.of({fact: value}))


def _correct_detail(ctx: Context, told: Told, telling: Telling, given: StrandDetails) -> None:
    state = StrandState().updated(given, telling.reading.day)
    right = Record(state, {telling.fact: telling.version})
    if told.is_still_recorded(telling):
        born_day = told.record.state.born_day
        if given.age is not None and born_day is not None:  # The anniversary stays.
            state = replace(state, born_day=born_day - (given.age - telling.value) * YEAR)
        right = _mend_record(ctx, told, told.record.state.overlaid(state))
    retelling.retell(ctx, told.same_answer(telling), right, told.reading.target_id)


def _mend_record(ctx: Context, told: Told, state: StrandState) -> Record:
    """The story has not changed, so each fact keeps its version."""
    reading = told.reading
    versions = {
        fact: version for fact, version in told.record.versions.items() if version > FIRST_VERSION
    }
    told.record = Record(state, versions)
    records.store(ctx, reading.target_id, reading.other_id, reading.strand_suit, told.record)
    return told.record


def _told_to(strega: Character | None, mistaken: Sequence[Telling]) -> list[Telling]:
    return [telling for telling in mistaken if strega in (None, telling.reading.strega)]
