"""The open questions: listing them for a GM, and choosing which of them are asked together."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sqlalchemy import bindparam, select

from campaign.core import unread
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.page import Page
from campaign.sorte.answers import arcana_answers, detail_questions, strand_questions
from campaign.sorte.answers.arcana_answers import ArcanaQuestion
from campaign.sorte.answers.detail_questions import FEWEST_STRANDS, DetailsQuestion
from campaign.sorte.answers.strand_questions import OpenQuestion
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading, StrandKey
from campaign.sorte.readings import questions
from rules.errors import Refusal
from rules.strands import Suit

PAGE = 5

_MOST_ASKED_AT_ONCE = len(Suit)
_WAITING = (
    select(
        Reading.id,
        Reading.sweep_id,
        Reading.target_id,
        Reading.other_id,
        Reading.suit,
        Reading.finding,
    )
    .where(questions.WAITING_BY_INDEX, Reading.campaign_id + 0 == bindparam("campaign"))
    .order_by(Reading.id)
)


class _WaitingRow(NamedTuple):
    id: int
    sweep_id: int | None
    target_id: int
    other_id: int
    strand: StrandKey
    is_unfound: bool  # The GM has yet to say whether it is there.


@dataclass(frozen=True)
class OpenSweep:
    sweep_id: int
    strega: str
    target: str
    strands: int


@dataclass(frozen=True, kw_only=True)
class OpenDetails:
    """A `DetailsQuestion`, as a list shows it."""

    reading_id: int
    person: str
    streghe: tuple[str, ...]
    strands: int


Listed = OpenQuestion | ArcanaQuestion | OpenSweep | OpenDetails
Asked = tuple[OpenQuestion, ...] | ArcanaQuestion | DetailsQuestion
"""What one message asks of a GM. It is an empty tuple when nothing waits."""


def pending(ctx: Context, page: int = 0) -> Page[Listed]:
    require_gm(ctx)
    unread.mark_looked(ctx)
    shown = Page.of(open_questions(ctx), page, PAGE)
    return shown.holding([build() for build in shown.items])


def open_questions(ctx: Context) -> list[Callable[[], Listed]]:
    """One for each sweep, person's details, and other strand or Arcana that waits.

    Build only those that are shown.
    """
    rows = _waiting_rows(ctx)
    unticked_sweeps = {row.sweep_id for row in rows if row.is_unfound and row.sweep_id}
    gathering = _people_gathering([row for row in rows if row.sweep_id not in unticked_sweeps])
    items: dict[object, Callable[[], Listed]] = {}
    for row in rows:
        if row.sweep_id in unticked_sweeps:
            items.setdefault(("sweep", row.sweep_id), partial(_open_sweep, ctx, row.sweep_id))
        elif person_id := gathering.get(row.strand):
            items.setdefault(("person", person_id), partial(_open_details, ctx, person_id, row.id))
        else:
            items.setdefault(row.strand, partial(_single_question, ctx, row))
    return list(items.values())


def about_reading(ctx: Context, reading_id: int) -> Asked:
    """All that waits between the reading's two people, and whatever is asked together with it."""
    reading = ctx.fetch(Reading, reading_id)
    require_gm(ctx)
    unread.mark_looked(ctx)
    asked = between(ctx, reading.target_id, reading.other_id) or _details_of_target(ctx, reading)
    if not asked:
        raise Refusal("That has been answered already. /strand pending shows what is still open.")
    return asked


def about_sweep(ctx: Context, sweep_id: int) -> Asked:
    return _about(ctx, questions.waiting_readings(ctx, Reading.sweep_id == sweep_id))


def about_details(ctx: Context, person_id: int) -> Asked:
    return _about(ctx, questions.waiting_for_details(ctx, person_id))


def between(ctx: Context, first_id: int, second_id: int) -> Asked:
    return _about(ctx, questions.waiting_readings(ctx, questions.between(first_id, second_id)))


def after(ctx: Context, answered: Reading) -> Asked:
    """What comes next: the rest of what the same nudge was about."""
    waiting = questions.waiting_readings(ctx, questions.in_one_nudge_with(answered))
    return _about(ctx, waiting) or _details_of_target(ctx, answered)


def _details_of_target(ctx: Context, reading: Reading) -> Asked:
    return () if reading.is_of_arcana else about_details(ctx, reading.target_id)


def _about(ctx: Context, waiting: Sequence[Reading]) -> Asked:
    if not waiting:
        return ()
    first = waiting[0]
    if first.is_of_arcana:
        return arcana_answers.ask(ctx, first.id)
    if all(reading.finding is Finding.FOUND for reading in waiting):
        together = detail_questions.including(ctx, first)
        if together:
            return together
    by_strand: dict[StrandKey, Reading] = {}
    for reading in waiting:
        by_strand.setdefault(reading.strand, reading)
    first_few = list(by_strand.values())[:_MOST_ASKED_AT_ONCE]
    return tuple(strand_questions.about(ctx, reading.id) for reading in first_few)


def _people_gathering(rows: Sequence[_WaitingRow]) -> dict[StrandKey, int]:
    """For each strand that is part of a `DetailsQuestion`, the id of that question's person."""
    unfound = {row.strand for row in rows if row.is_unfound}
    finds = {row.strand: row for row in reversed(rows) if row.strand not in unfound}
    counts = Counter(person_id for people, _suit in finds for person_id in people)
    gathering = {}
    for strand, row in finds.items():
        person_id = max(row.target_id, row.other_id, key=counts.__getitem__)
        if counts[person_id] >= FEWEST_STRANDS:
            gathering[strand] = person_id
    return gathering


def _waiting_rows(ctx: Context) -> list[_WaitingRow]:
    rows = []
    stored = ctx.db.execute(_WAITING, {"campaign": ctx.campaign.id}).all()
    for reading_id, sweep_id, target_id, other_id, suit, finding in stored:
        strand = frozenset((target_id, other_id)), suit
        is_unfound = finding is Finding.WAITING
        rows.append(_WaitingRow(reading_id, sweep_id, target_id, other_id, strand, is_unfound))
    return rows


def _open_sweep(ctx: Context, sweep_id: int) -> OpenSweep:
    waiting = questions.waiting_readings(ctx, Reading.sweep_id == sweep_id)
    first = waiting[0]
    return OpenSweep(sweep_id, first.strega.name, first.target.name, len(waiting))


def _open_details(ctx: Context, person_id: int, reading_id: int) -> OpenDetails:
    waiting = questions.waiting_for_details(ctx, person_id)
    return OpenDetails(
        reading_id=reading_id,
        person=ctx.db.get_one(Character, person_id).name,
        streghe=strand_questions.strega_names(waiting),
        strands=len({reading.strand for reading in waiting}),
    )


def _single_question(ctx: Context, row: _WaitingRow) -> OpenQuestion | ArcanaQuestion:
    _people, suit = row.strand
    pair = questions.between(row.target_id, row.other_id)
    waiting = questions.waiting_readings(ctx, pair, Reading.suit == suit)
    first = waiting[0]
    if first.is_of_arcana:
        return arcana_answers.ask(ctx, first.id)
    return strand_questions.of(ctx, first, waiting)
