"""One reading as its strega sees it. Nothing here looks at the truth."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import select

from campaign.core.context import Context
from campaign.core.models import Roll
from campaign.core.settings import AskGM
from campaign.dice import drama
from campaign.dice.drama import DramaOffer
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading
from campaign.sorte.readings import earlier_tries, knowledge, open_finds, questions, streghe
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import StrandDetails
from rules.odds import pool_chance
from rules.roll_and_keep import Pool
from rules.rolls import Rolled
from rules.strands import ARCANA, Absent, Detail, Familiarity, Knack, detail_target, details_earned


@dataclass(frozen=True)
class RollOption:
    """A roll that the strega could make."""

    pool: Pool
    tn: int
    available: bool = True

    @property
    def chance(self) -> float:
        return pool_chance(self.pool, self.tn)


@dataclass(frozen=True)
class ReadingRoll:
    detail: Detail | None  # None for the search itself.
    dice: Rolled
    earns: tuple[Detail, ...]  # What a success at that detail shows.


@dataclass(frozen=True, kw_only=True)
class ReadingView:
    reading_id: int
    strega: str
    target: str
    other: str
    suit: Knack
    absent: Absent
    familiarity: Familiarity | None
    sweep_id: int | None
    date: str
    finding: Finding
    revealed: bool
    voided: bool
    corrected: bool
    rolls: tuple[ReadingRoll, ...]
    """The search (unless the GM revealed the strand), then each detail roll."""
    learned: StrandDetails
    arcana: str | None  # As in an `ArcanaView`.
    waiting: tuple[Detail, ...]
    gm_asked: bool
    gone: bool  # The strand vanished while the strega studied it.
    offers: Mapping[Detail, RollOption]  # Empty once the find has closed.
    drama: DramaOffer | None
    may_retry: bool
    known: StrandDetails = field(default_factory=StrandDetails)  # From her earlier readings.

    @property
    def was_told(self) -> bool:
        return self.finding in (Finding.FOUND, Finding.NOTHING)

    @property
    def seen(self) -> StrandView | ArcanaView:
        if self.suit is ARCANA:
            return ArcanaView(self.target, self.arcana)
        is_there = self.finding is Finding.FOUND and not self.gone
        return StrandView(self.target, self.other, self.suit, is_there, self.learned)


def of(ctx: Context, reading: Reading) -> ReadingView:
    return ReadingView(
        reading_id=reading.id,
        strega=reading.strega.name,
        target=reading.target.name,
        other=reading.other.name,
        suit=reading.suit,
        absent=reading.absent,
        familiarity=reading.familiarity,
        sweep_id=reading.sweep_id,
        date=ctx.date(reading.day),
        finding=reading.finding,
        revealed=reading.revealed,
        voided=reading.voided,
        corrected=reading.corrected,
        rolls=tuple(_roll(ctx, roll) for roll in reading.rolls),
        learned=StrandDetails() if reading.voided else knowledge.learned(reading),
        arcana=None if reading.voided else reading.arcana,
        waiting=tuple(questions.waiting_details(reading)),
        gm_asked=ctx.campaign.ask_gm is not AskGM.NEVER,
        gone=reading.strand_has_gone,
        offers=offers(ctx, reading),
        drama=_drama_offer(ctx, reading),
        may_retry=reading.finding is Finding.FAILED and earlier_tries.allows_retry(ctx, reading),
    )


def offers(ctx: Context, reading: Reading) -> dict[Detail, RollOption]:
    if not open_finds.may_study(ctx, reading):
        return {}
    pool = streghe.pool_of(reading.strega, reading.suit)
    untried = open_finds.untried_details(reading)
    return {
        detail: RollOption(pool, detail_target(pool, detail).tn, available=detail in untried)
        for detail in Detail
    }


def is_latest_try(ctx: Context, roll: Roll) -> bool:
    """Ruling: for a Drama die a whole sweep is one roll, and so is a hunt.

    Each strand in it has only its own latest.
    """
    reading = ctx.db.get_one(Reading, roll.reading_id)
    if not (reading.sweep_id or roll.detail):
        return drama.is_latest_roll(ctx, roll)
    people, suit = reading.strand
    later_rolls = (
        select(Roll.detail, Reading.sweep_id, Reading.target_id, Reading.other_id, Reading.suit)
        .outerjoin_from(Roll, Reading)
        .where(Roll.character_id == roll.character_id, Roll.id > roll.id)
    )
    ctx.db.flush()
    with ctx.db.connection().execute(later_rolls) as rows:  # The session would load them all.
        for later in rows:
            later_people = {later.target_id, later.other_id}
            if later_people == people and later.suit is suit:
                return False
            in_same_sweep = reading.sweep_id and later.sweep_id == reading.sweep_id
            in_same_hunt = roll.detail and later.detail is roll.detail and later_people & people
            if not (in_same_sweep or in_same_hunt):
                return False
    return True


def _roll(ctx: Context, roll: Roll) -> ReadingRoll:
    assert roll.dice
    earns = details_earned(roll.detail, ctx.campaign.details) if roll.detail else ()
    return ReadingRoll(roll.detail, roll.dice, earns)


def _drama_offer(ctx: Context, reading: Reading) -> DramaOffer | None:
    if not reading.rolls:
        return None
    last = reading.rolls[-1]
    if last.dice and not last.dice.succeeded and open_finds.is_open(ctx, reading):
        return drama.offer(ctx, last, is_latest_try)
    return None
