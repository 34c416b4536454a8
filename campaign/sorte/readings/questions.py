"""Finding the readings that wait for a GM, and nudging the GMs about them.

A question is not stored. It is a reading, or one of its glimpses, that is still waiting.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, or_, select, union_all

from campaign.core import nudges
from campaign.core.context import Context, GMTask
from campaign.core.settings import AskGM
from campaign.sorte.findings import Finding
from campaign.sorte.models import UNANSWERED, Glimpse, Reading
from rules.strands import Detail

_GLIMPSE_WAITS = and_(Glimpse.value.is_(None), ~Glimpse.gone)
WAITING = and_(~Reading.voided, or_(UNANSWERED, Reading.glimpses.any(_GLIMPSE_WAITS)))

_WAITING_IDS = union_all(
    select(Reading.id).where(UNANSWERED), select(Glimpse.reading_id).where(_GLIMPSE_WAITS)
)
WAITING_BY_INDEX = and_(~Reading.voided, Reading.id.in_(_WAITING_IDS))
"""The same as `WAITING`, and quicker when nothing else narrows the search."""


@dataclass(frozen=True)
class Question(GMTask):
    """For a GM's nudge."""

    reading_id: int
    sweep_id: int | None

    def waits(self, ctx: Context) -> bool:
        reading = ctx.db.get(Reading, self.reading_id)
        return bool(reading and waiting_readings(ctx, in_one_nudge_with(reading)))


def between(first_id: object, second_id: object) -> ColumnElement[bool]:
    return or_(
        and_(Reading.target_id == first_id, Reading.other_id == second_id),
        and_(Reading.target_id == second_id, Reading.other_id == first_id),
    )


def of_same_strand(reading: Reading) -> ColumnElement[bool]:
    return and_(between(reading.target_id, reading.other_id), Reading.suit == reading.suit)


def about(person_id: object) -> ColumnElement[bool]:
    return or_(Reading.target_id == person_id, Reading.other_id == person_id)


def waiting_readings(ctx: Context, *where: ColumnElement[bool]) -> list[Reading]:
    return list(ctx.db.scalars(select(Reading).where(WAITING, *where).order_by(Reading.id)))


def waiting_for_details(ctx: Context, person_id: int) -> list[Reading]:
    """The finds of this person's strands that have a detail waiting, oldest first."""
    # The +0 makes SQLite start from the few that wait, and not from all that are about the person.
    is_theirs = or_(Reading.target_id + 0 == person_id, Reading.other_id + 0 == person_id)
    finds = select(Reading).where(WAITING_BY_INDEX, is_theirs, Reading.finding == Finding.FOUND)
    return list(ctx.db.scalars(finds.order_by(Reading.id)))


def waiting_sweeps(ctx: Context, person_id: int) -> set[int]:
    """The ids of the sweeps that have a question about this person."""
    waiting = waiting_readings(ctx, about(person_id))
    return {reading.sweep_id for reading in waiting if reading.sweep_id}


def waiting_details(reading: Reading) -> list[Detail]:
    waiting = {glimpse.detail for glimpse in reading.glimpses if glimpse.is_waiting}
    return [detail for detail in Detail if detail in waiting]


def is_waiting(reading: Reading) -> bool:
    return reading.finding is Finding.WAITING or bool(waiting_details(reading))


def ask_gms(ctx: Context, readings: Sequence[Reading]) -> None:
    """Nudge the GMs about these stored readings, none of which was waiting before.

    One nudge covers a whole sweep, or everything about a pair of people, until it is answered.
    A GM who reads for an NPC needs none.
    """
    first = readings[0]
    if ctx.campaign.ask_gm is AskGM.NEVER or not first.strega.player_id:
        return
    if not any(map(is_waiting, readings)):
        return
    is_earlier = Reading.id.not_in([reading.id for reading in readings])
    asked_already = waiting_readings(ctx, in_one_nudge_with(first), is_earlier)
    if not any(reading.strega.player_id for reading in asked_already):
        nudges.ask_gms(ctx, Question(first.id, first.sweep_id))


@contextmanager
def asking_gms(ctx: Context, readings: Sequence[Reading]) -> Iterator[None]:
    """For more rolls on stored readings, which are all one question.

    If any of them is waiting already, the GMs have had its nudge.
    """
    were_asked = any(map(is_waiting, readings))
    yield
    waiting = [reading for reading in readings if is_waiting(reading)]
    if waiting and not were_asked:
        ask_gms(ctx, waiting)


def in_one_nudge_with(reading: Reading) -> ColumnElement[bool]:
    if reading.sweep_id:
        return Reading.sweep_id == reading.sweep_id
    return and_(between(reading.target_id, reading.other_id), Reading.sweep_id.is_(None))
