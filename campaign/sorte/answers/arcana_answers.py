"""Asking a GM for a person's Arcana, and their answer or correction.

As with a strand, a correction reaches every reading that was told the same, and changes the record
too unless the story has changed that since.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import select

from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.sorte import change_kinds
from campaign.sorte.answers import retelling, strand_questions, tellings
from campaign.sorte.models import OF_AN_ARCANA, Reading
from campaign.sorte.readings import knowledge, settling
from campaign.sorte.truth import arcana
from campaign.sorte.truth.arcana import ArcanaView
from rules.errors import Refusal


@dataclass(frozen=True, kw_only=True)
class ArcanaQuestion:
    reading_id: int
    truth: ArcanaView
    is_played: bool  # Then what is recorded shows on that player's own sheet.
    streghe: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ArcanaCorrection:
    """What a GM is shown before correcting."""

    question: ArcanaQuestion
    told: ArcanaView
    readings: int  # How many were told the same.
    since: str  # The date of the first of those.

    @property
    def record_differs(self) -> bool:
        return self.question.truth.name not in (None, self.told.name)


@dataclass(frozen=True, kw_only=True)
class ArcanaAnswer:
    reading_id: int
    told: ArcanaView
    truth: ArcanaView
    streghe: tuple[str, ...]  # Whose journals have changed.


def ask(ctx: Context, reading_id: int) -> ArcanaQuestion:
    reading = ctx.fetch(Reading, reading_id)
    return _question(reading, strand_questions.still_waiting(ctx, reading))


@undoable
def answer(ctx: Context, reading_id: int, typed: str | None) -> ArcanaAnswer:
    """With None, the answer is whatever is recorded."""
    reading = ctx.fetch(Reading, reading_id)
    waiting = strand_questions.still_waiting(ctx, reading)
    person = reading.target
    person.arcana = _given(person, typed)
    settling.settle_arcana(ctx, person)
    describe(ctx, change_kinds.ANSWER_ARCANA.of(first=person.name))
    return _answer(waiting[0], changed=waiting)


def reopen(ctx: Context, reading_id: int) -> ArcanaCorrection:
    reading = tellings.told_reading(ctx, reading_id)
    mistaken = _told_the_same(ctx, reading)
    return ArcanaCorrection(
        question=_question(reading, mistaken),
        told=knowledge.arcana_shown(reading),
        readings=len(mistaken),
        since=ctx.date(mistaken[0].day),
    )


@undoable
def correct(ctx: Context, reading_id: int, typed: str | None) -> ArcanaAnswer:
    """With None, the strega should have been told whatever is recorded now."""
    reading = tellings.told_reading(ctx, reading_id)
    person = reading.target
    name = _given(person, typed)
    mistaken = _told_the_same(ctx, reading)
    is_latest_answer = mistaken[-1] is _told_readings(ctx, person)[-1]
    if is_latest_answer and person.arcana in (None, reading.arcana):
        person.arcana = name
    with retelling.telling_players(ctx, mistaken) as changed:
        for told_reading in mistaken:
            settling.show_arcana(told_reading, name)
    settling.settle_arcana(ctx, person)
    describe(ctx, change_kinds.CORRECT_ARCANA.of(first=person.name))
    return _answer(reading, changed)


def _given(person: Character, typed: str | None) -> str:
    if typed is not None:
        return arcana.tidy(typed)
    if person.arcana is None:
        raise Refusal(f"The Arcana of {person.name} is no longer recorded, so name it.")
    return person.arcana


def _told_readings(ctx: Context, person: Character) -> list[Reading]:
    """Every strega's, oldest first."""
    theirs = Reading.target_id == person.id, Reading.other_id == person.id, OF_AN_ARCANA
    readings = select(Reading).where(*theirs, *knowledge.JOURNALLED).order_by(Reading.id)
    return [reading for reading in ctx.db.scalars(readings) if reading.was_told]


def _told_the_same(ctx: Context, reading: Reading) -> list[Reading]:
    """The reading, and all that repeat it with no other answer in between. Oldest first."""
    by_answer = groupby(_told_readings(ctx, reading.target), key=lambda told: told.arcana)
    runs = (list(run) for _name, run in by_answer)
    return next(run for run in runs if reading in run)


def _question(reading: Reading, concerned: Sequence[Reading]) -> ArcanaQuestion:
    return ArcanaQuestion(
        reading_id=reading.id,
        truth=arcana.view(reading.target),
        is_played=reading.target.player_id is not None,
        streghe=strand_questions.strega_names(concerned),
    )


def _answer(reading: Reading, changed: Sequence[Reading]) -> ArcanaAnswer:
    return ArcanaAnswer(
        reading_id=reading.id,
        told=knowledge.arcana_shown(reading),
        truth=arcana.view(reading.target),
        streghe=strand_questions.strega_names(changed),
    )
