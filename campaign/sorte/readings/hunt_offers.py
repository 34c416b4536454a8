"""Which details a strega can roll for on several finds at once. That is a hunt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sqlalchemy import and_, exists, or_, select
from sqlalchemy.orm import aliased

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.sorte.findings import Finding
from campaign.sorte.models import OF_A_STRAND, Reading
from campaign.sorte.readings import open_finds, questions, streghe
from rules.strands import Detail, detail_target
from storage.prepared import load_related


@dataclass(frozen=True)
class Hunt:
    """Whose finds, and which: those of one sweep, or else all that she has of one person."""

    strega_id: int
    person_id: int
    sweep_id: int | None = None


@dataclass(frozen=True)
class HuntOption:
    finds: int
    tn: int | None  # None if it differs between them.


@dataclass(frozen=True)
class HuntOffer:
    hunt: Hunt
    options: Mapping[Detail, HuntOption]  # Only the details that some open find lacks.


def of(ctx: Context, hunt: Hunt, readings: Iterable[Reading]) -> HuntOffer:
    finds = open_among(ctx, readings)
    suits = {find.suit for find in finds}
    pools = {suit: streghe.pool_of(finds[0].strega, suit) for suit in suits}
    options = {}
    for detail in Detail:
        lacking = lacking_detail(finds, detail)
        tns = {detail_target(pools[suit], detail).tn for suit in {find.suit for find in lacking}}
        if lacking:
            options[detail] = HuntOption(len(lacking), tn=min(tns) if len(tns) == 1 else None)
    return HuntOffer(hunt, options)


def of_person(ctx: Context, strega: Character, person: Character) -> HuntOffer:
    return of(ctx, Hunt(strega.id, person.id), recent_finds(ctx, strega, person))


def recent_finds(ctx: Context, strega: Character, person: Character) -> list[Reading]:
    """Her finds of the person's strands that may still be open, each strand's latest only."""
    later = aliased(Reading)
    is_superseded = exists().where(
        or_(
            and_(later.target_id == Reading.target_id, later.other_id == Reading.other_id),
            and_(later.target_id == Reading.other_id, later.other_id == Reading.target_id),
        ),
        later.suit == Reading.suit,
        later.strega_id + 0 == Reading.strega_id,  # Each +0 keeps SQLite on the people's indexes.
        later.id + 0 > Reading.id,
        later.finding.in_([Finding.FOUND, Finding.NOTHING]),
        ~later.voided,
    )
    finds = select(Reading).where(
        questions.about(person.id),
        Reading.strega_id + 0 == strega.id,
        Reading.finding == Finding.FOUND,
        OF_A_STRAND,
        open_finds.may_be_open(ctx),
        ~is_superseded,
    )
    readings = list(ctx.db.scalars(finds.order_by(Reading.id + 0)))
    load_related(ctx.db, readings, Reading.glimpses)
    return readings


def open_among(ctx: Context, readings: Iterable[Reading]) -> list[Reading]:
    finds = [reading for reading in readings if open_finds.may_study(ctx, reading)]
    load_related(ctx.db, finds, Reading.rolls)
    return finds


def lacking_detail(finds: Iterable[Reading], detail: Detail) -> list[Reading]:
    return [find for find in finds if detail in open_finds.untried_details(find)]
