"""Filling in a reading from the record, and telling the strega's player when a GM has done so."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import exists, func, select

from campaign.core import notices, nudges
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.news import News
from campaign.core.settings import AskGM
from campaign.sorte.facts import Fact
from campaign.sorte.findings import Finding
from campaign.sorte.models import OF_AN_ARCANA, Glimpse, Reading
from campaign.sorte.readings import open_finds, questions
from campaign.sorte.truth import records
from campaign.sorte.truth.arcana import NO_ARCANA
from campaign.sorte.truth.records import ASSUMED_CUT, Record
from rules.strands import Detail, Suit


@dataclass(frozen=True)
class ReadingChanged:
    """For the nudge of a strega's player."""

    news: News
    reading_id: int
    sweep_id: int | None


def earn(ctx: Context, reading: Reading, details: Iterable[Detail], record: Record | None) -> None:
    """A roll has succeeded: show the strega what is recorded, and leave the rest waiting."""
    if reading.finding is Finding.FAILED:
        reading.finding = Finding.WAITING
    add_glimpses(reading, details)
    if record is None and ctx.campaign.ask_gm is AskGM.NEVER:
        record = ASSUMED_CUT
    if record and ctx.campaign.ask_gm is not AskGM.ALWAYS:
        settle(ctx, reading, record)


def earn_arcana(ctx: Context, reading: Reading) -> None:
    """The same for an Arcana."""
    reading.finding = Finding.WAITING
    recorded = reading.target.arcana
    if recorded is None and ctx.campaign.ask_gm is AskGM.NEVER:
        recorded = NO_ARCANA
    if recorded is not None and ctx.campaign.ask_gm is not AskGM.ALWAYS:
        show_arcana(reading, recorded)


def show_arcana(reading: Reading, name: str) -> None:
    reading.arcana = name
    reading.finding = Finding.FOUND if name else Finding.NOTHING


def add_glimpses(reading: Reading, details: Iterable[Detail]) -> None:
    had = {glimpse.detail for glimpse in reading.glimpses}
    for detail in details:
        if detail not in had:
            reading.glimpses.append(Glimpse(detail=detail, gone=False))
            had.add(detail)


def settle(ctx: Context, reading: Reading, record: Record) -> None:
    """Fill in whatever the reading waits for and the record holds."""
    if reading.finding is Finding.WAITING:
        reading.finding = Finding.FOUND if record.state.present else Finding.NOTHING
        reading.version = record.version_of(Fact.PRESENT)
        open_finds.open_now(ctx, reading)
    if reading.finding is Finding.NOTHING:
        reading.glimpses.clear()
    for glimpse in reading.glimpses:
        if glimpse.is_waiting:
            fill_in(glimpse, record, ctx.today)


def fill_in(glimpse: Glimpse, record: Record, day: int) -> None:
    """With what the record shows on that day. If it lacks the detail, the glimpse waits."""
    glimpse.gone = not record.state.present
    fact = Fact.shown_by(glimpse.detail)
    value = getattr(record.state.details(day), fact)
    glimpse.value = None if value is None else str(value)
    glimpse.version = record.version_of(Fact.PRESENT if glimpse.gone else fact)


def settle_strand(ctx: Context, first_id: int, second_id: int, suit: Suit) -> None:
    """Answer every reading that waits on this strand."""
    pair = questions.between(first_id, second_id)
    _settle_and_tell(ctx, questions.waiting_readings(ctx, pair, Reading.suit == suit))


def settle_arcana(ctx: Context, person: Character) -> None:
    """Answer every reading that waits on this person's Arcana, if it is recorded.

    What a player records answers nothing, or they would learn that somebody had read it.
    """
    if ctx.is_gm:
        waiting = questions.waiting_readings(ctx, Reading.target_id == person.id, OF_AN_ARCANA)
        _settle_and_tell(ctx, waiting)


def settle_about(ctx: Context, person_id: int) -> None:
    """After a merge, a question may be about something that was recorded under the other name."""
    if ctx.campaign.ask_gm is not AskGM.ALWAYS:
        _settle_and_tell(ctx, questions.waiting_readings(ctx, questions.about(person_id)))


def tell_if_settled(ctx: Context, sweep_ids: Iterable[int]) -> None:
    """A sweep's last questions may go with a person who is deleted, and never be answered."""
    first_readings = (
        select(func.min(Reading.id))
        .where(Reading.sweep_id.in_(sweep_ids), ~Reading.voided)
        .group_by(Reading.sweep_id)
    )
    for reading_id in ctx.db.scalars(first_readings).all():
        tell_player(ctx, ctx.db.get_one(Reading, reading_id), News.ANSWERED)


def tell_player(ctx: Context, reading: Reading, news: News, *, new_finding: bool = False) -> None:
    """The answers to a sweep are one piece of news, which comes with the last of them."""
    player_id = reading.strega.player_id
    if not player_id:
        return
    if new_finding:
        reading.unseen = True
    if news is News.ANSWERED and reading.sweep_id and _sweep_waits(ctx, reading.sweep_id):
        return
    notices.add(ctx, player_id, news, reading.id)
    changed = ReadingChanged(news, reading.id, reading.sweep_id)
    nudges.tell(ctx, player_id, changed, reading.channel_id)


def _sweep_waits(ctx: Context, sweep_id: int) -> bool:
    has_question = exists().where(questions.WAITING, Reading.sweep_id == sweep_id)
    return bool(ctx.db.scalar(select(has_question)))


def _settle_and_tell(ctx: Context, waiting: Iterable[Reading]) -> None:
    for reading in waiting:
        had_no_finding = reading.finding is Finding.WAITING
        waited_for = questions.waiting_details(reading)
        _settle_if_recorded(ctx, reading)
        is_new_finding = had_no_finding and reading.was_told
        if is_new_finding or questions.waiting_details(reading) != waited_for:
            tell_player(ctx, reading, News.ANSWERED, new_finding=is_new_finding)


def _settle_if_recorded(ctx: Context, reading: Reading) -> None:
    if reading.is_of_arcana:
        if reading.target.arcana is not None:
            show_arcana(reading, reading.target.arcana)
            open_finds.open_now(ctx, reading)
    elif record := records.read_by(ctx, reading):
        settle(ctx, reading, record)
