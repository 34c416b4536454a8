"""The GM's side of a question."""

from dataclasses import dataclass
from enum import StrEnum

from campaign.models import Character, Reading
from campaign.sorte import questions, truth
from campaign.sorte.questions import Told
from campaign.sorte.truth import Described, Truth
from campaign.table import Table
from campaign.values import AskGM, Page
from rules.errors import Refusal
from rules.strands import Detail

PAGE = 5


class Ruling(StrEnum):
    """The answers that take one press."""

    THERE = "there"
    NONE = "none"
    AS_RECORDED = "recorded"


@dataclass(frozen=True)
class Asked:
    """Everything that is waiting on one strand."""

    reading_id: int
    truth: Truth
    streghe: tuple[str, ...]
    earned: tuple[str, ...]
    """The fields of `Described` that she has earned."""
    always: bool

    @property
    def unrecorded(self) -> tuple[str, ...]:
        return tuple(f for f in self.earned if getattr(self.truth.described, f) is None)


@dataclass(frozen=True)
class Answered:
    was: Truth
    truth: Truth
    told: tuple[Told, ...]
    still_asked: tuple[Asked, ...]
    """What else is waiting on the same two people."""


def pending(table: Table, page: int = 0) -> Page[Asked]:
    table.require_gm()
    waiting = questions.waiting_readings(table, Reading.campaign_id == table.campaign.id)
    return Page.of(_by_strand(table, waiting), page, PAGE)


def about_pair(table: Table, reading_id: int) -> tuple[Asked, ...]:
    reading = table.fetch(Reading, reading_id)
    table.require_gm()
    if asked := _about_pair(table, reading.target_id, reading.other_id):
        return asked
    raise Refusal("That has been answered already. /strand pending shows what is still open.")


def about_strand(table: Table, reading_id: int) -> Asked:
    """The question, worded from this reading's target to its other."""
    reading = table.fetch(Reading, reading_id)
    table.require_gm()
    pair = questions.between(reading.target_id, reading.other_id)
    waiting = questions.waiting_readings(table, pair, Reading.suit == reading.suit)
    if not waiting:
        raise Refusal("That has been answered already. Change the strand with /strand set.")
    return _asked(table, reading, waiting)


def answer(table: Table, reading_id: int, given: Described | Ruling) -> Answered:
    was = about_strand(table, reading_id).truth  # Refuses a second press.
    reading = table.fetch(Reading, reading_id)
    target, other, suit = reading.target, reading.other, reading.suit
    if given is Ruling.NONE:
        truth.store(table, target.id, other.id, suit, truth.CUT)
    elif given is not Ruling.AS_RECORDED:
        truth.record(table, target, other, suit, Described() if given is Ruling.THERE else given)
    return settled(table, target, other, was)


def settled(table: Table, first: Character, second: Character, was: Truth) -> Answered:
    """The GM has spoken on a strand: pass it on to whoever was waiting."""
    told = questions.settle_strand(table, first.id, second.id, was.suit)
    now = truth.view(table, first, second, was.suit)
    return Answered(was, now, told, _about_pair(table, first.id, second.id))


def _about_pair(table: Table, first_id: int, second_id: int) -> tuple[Asked, ...]:
    pair = questions.between(first_id, second_id)
    return tuple(_by_strand(table, questions.waiting_readings(table, pair)))


def _by_strand(table: Table, waiting: list[Reading]) -> list[Asked]:
    groups: dict[object, list[Reading]] = {}
    for reading in waiting:
        strand = frozenset((reading.target_id, reading.other_id)), reading.suit
        groups.setdefault(strand, []).append(reading)
    return [_asked(table, group[0], group) for group in groups.values()]


def _asked(table: Table, anchor: Reading, waiting: list[Reading]) -> Asked:
    earned = set()
    for reading in waiting:
        end = "first" if reading.target_id == anchor.target_id else "second"
        for detail in questions.waiting_details(reading):
            earned.add(f"importance_{end}" if detail is Detail.IMPORTANCE else detail.value)
    return Asked(
        anchor.id,
        truth.view(table, anchor.target, anchor.other, anchor.suit),
        tuple(dict.fromkeys(reading.strega.name for reading in waiting)),
        tuple(field for field in vars(Described()) if field in earned),
        always=table.campaign.ask_gm is AskGM.ALWAYS,
    )
