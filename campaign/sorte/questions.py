"""Turning what a roll earned into what she sees, and asking the GM where nothing is recorded.

A question is not stored. It is a reading, or one of its glimpses, that is still waiting.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, and_, or_, select

from campaign.models import Character, Glimpse, Reading
from campaign.sorte import truth
from campaign.sorte.truth import Described, Facts
from campaign.table import Table
from campaign.values import AskGM, Finding, Pace
from rules.strands import Detail, Suit

_REALTIME_OPEN = timedelta(hours=24)

WAITING = and_(
    ~Reading.voided,
    or_(
        Reading.finding == Finding.WAITING,
        Reading.glimpses.any(and_(Glimpse.value.is_(None), ~Glimpse.gone)),
    ),
)


@dataclass(frozen=True)
class Told:
    """A player whose reading has something new in it."""

    reading_id: int
    player_id: int
    channel_id: int | None


def between(first_id: object, second_id: object) -> ColumnElement[bool]:
    return or_(
        and_(Reading.target_id == first_id, Reading.other_id == second_id),
        and_(Reading.target_id == second_id, Reading.other_id == first_id),
    )


def waiting_readings(table: Table, *where: ColumnElement[bool]) -> list[Reading]:
    return list(table.db.scalars(select(Reading).where(WAITING, *where).order_by(Reading.id)))


def waiting_details(reading: Reading) -> list[Detail]:
    waiting = {g.detail for g in reading.glimpses if g.value is None and not g.gone}
    return [detail for detail in Detail if detail in waiting]


def is_waiting(reading: Reading) -> bool:
    return reading.finding is Finding.WAITING or bool(waiting_details(reading))


def open_now(table: Table, reading: Reading) -> None:
    reading.opened_at, reading.opened_day = table.now, table.today
    reading.opened_move = table.campaign.moves


def is_open(table: Table, reading: Reading) -> bool:
    """Ruling: a find is open until the date changes or, at real-time pace, for 24 hours."""
    if reading.voided or reading.opened_move != table.campaign.moves:
        return False
    if table.campaign.pace is Pace.REALTIME:
        return table.now - reading.opened_at < _REALTIME_OPEN
    return reading.opened_day == table.today


def earn(table: Table, reading: Reading, details: Iterable[Detail]) -> bool:
    """A roll has succeeded: show her what is recorded. True if the GM must now be pinged."""
    facts = truth.facts_between(table, reading.target_id, reading.other_id, reading.suit)
    ask_gm = table.campaign.ask_gm
    was_waiting = is_waiting(reading)
    if reading.finding is Finding.FAILED:
        reading.finding = Finding.WAITING
    add_glimpses(reading, details)
    if ask_gm is not AskGM.ALWAYS:
        settle(table, reading, facts or (truth.CUT if ask_gm is AskGM.NEVER else None))
    if ask_gm is AskGM.NEVER or was_waiting or not is_waiting(reading):
        return False
    # One ping covers everything about a pair of people, until it is answered. A GM reading for
    # an NPC needs none, and the table must not hear of it.
    waiting = waiting_readings(table, between(reading.target_id, reading.other_id))
    return [one for one in waiting if one.strega.player_id] == [reading]


def add_glimpses(reading: Reading, details: Iterable[Detail]) -> None:
    had = {glimpse.detail for glimpse in reading.glimpses}
    reading.glimpses += [Glimpse(detail=d, gone=False) for d in details if d not in had]


def settle(table: Table, reading: Reading, facts: Facts | None) -> bool:
    """Give a reading all that it has earned and `facts` can tell. True if that was anything."""
    if facts is None:
        return False
    before = reading.finding, waiting_details(reading)
    if reading.finding is Finding.WAITING:
        reading.finding = Finding.FOUND if facts.present else Finding.NOTHING
        open_now(table, reading)
    if reading.finding is Finding.NOTHING:
        reading.glimpses.clear()
    seen = Described.of(facts, table.today)
    values = {
        Detail.DIRECTION: seen.direction,
        Detail.FLAVOR: seen.flavor,
        Detail.AGE: seen.age,
        Detail.IMPORTANCE: seen.importance_first,
    }
    for glimpse in reading.glimpses:
        if glimpse.value is None and not glimpse.gone:
            value = values[glimpse.detail]
            glimpse.value, glimpse.gone = None if value is None else str(value), not facts.present
    return before != (reading.finding, waiting_details(reading))


def settle_strand(table: Table, first_id: int, second_id: int, suit: Suit) -> tuple[Told, ...]:
    """The GM has spoken on this strand, so everyone who was waiting gets her answer."""
    readings = waiting_readings(table, between(first_id, second_id), Reading.suit == suit)
    return _settle_all(table, readings)


def settle_about(table: Table, person: Character) -> tuple[Told, ...]:
    """After a merge, a question may be about a strand that was recorded under the other name."""
    if table.campaign.ask_gm is AskGM.ALWAYS:
        return ()
    about = or_(Reading.target_id == person.id, Reading.other_id == person.id)
    return _settle_all(table, waiting_readings(table, about))


def _settle_all(table: Table, readings: list[Reading]) -> tuple[Told, ...]:
    told: dict[int, Told] = {}  # One ping for each strega, on her latest reading.
    for reading in readings:
        facts = truth.facts_between(table, reading.target_id, reading.other_id, reading.suit)
        if settle(table, reading, facts) and reading.strega.player_id:
            told[reading.strega_id] = Told(reading.id, reading.strega.player_id, reading.channel_id)
    return tuple(told.values())
