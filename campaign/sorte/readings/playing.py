"""What a strega's player does: a search, Try again, a detail, a Drama die, Look and Share."""

from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import exists, select

from campaign.core import unread
from campaign.core.access import controls, require_control
from campaign.core.context import Context
from campaign.core.models import Roll
from campaign.core.prompts import confirm
from campaign.core.settings import Pace
from campaign.dice import drama
from campaign.names import presence
from campaign.sorte import shares
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading
from campaign.sorte.readings import (
    earlier_tries,
    knowledge,
    open_finds,
    questions,
    rolling,
    searches,
    streghe,
    table_notices,
    views,
)
from campaign.sorte.readings.searches import Search
from campaign.sorte.readings.table_notices import TableNotice
from campaign.sorte.readings.views import ReadingView
from campaign.sorte.truth import arcana, records
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from rules import strands
from rules.errors import Refusal
from rules.strands import Absent, Detail, Familiarity, Knack

SETTLED = "That roll is settled, and a Drama die can no longer help it."

_STALE_DATE = timedelta(weeks=1)


@dataclass(frozen=True)
class SharedReading:
    strega: str
    seen: StrandView | ArcanaView


@dataclass(frozen=True, kw_only=True)
class GMView:
    """What a GM sees of a reading, besides what the strega does."""

    truth: StrandView | ArcanaView
    absent_by_scene: Absent | None  # Only if the strega claimed otherwise.
    is_repeat: bool  # The strega had already looked for it that day.
    today: str
    date_is_stale: bool
    plays_strega: bool  # Whether to offer the strega's buttons too.


@dataclass(frozen=True)
class ReadingResult:
    view: ReadingView
    gm_view: GMView | None
    notice: TableNotice | None = None
    studied: Detail | None = None  # The detail for which the strega has just rolled, if any.


def read(
    ctx: Context, search: Search, suit: Knack, familiarity: Familiarity | None
) -> ReadingResult:
    [reading] = rolling.search_all(ctx, {search: [suit]}, familiarity)
    rolling.store(ctx, [reading])
    return _result(ctx, reading, table_notices.of(ctx, reading))


def try_again(ctx: Context, reading_id: int) -> ReadingResult:
    reading = own_reading(ctx, reading_id)
    strega = streghe.still_a_strega(reading.strega)
    has_later_try = exists().where(
        Reading.strega_id == strega.id,
        questions.of_same_strand(reading),
        Reading.id > reading.id,
        ~Reading.voided,
    )
    if reading.finding is not Finding.FAILED or ctx.db.scalar(select(has_later_try)):
        raise Refusal("She has tried again already. Use the buttons on her newer reading.")
    search = searches.again(reading, presence.around(ctx, strega))
    return read(ctx, search, reading.suit, familiarity=None)


def study(ctx: Context, reading_id: int, detail: Detail) -> ReadingResult:
    reading = own_reading(ctx, reading_id)
    if not open_finds.may_study(ctx, reading):
        raise Refusal("That find has closed. She must find the strand again with /readstrand.")
    if detail not in open_finds.untried_details(reading):
        raise Refusal(f"She has had her try at its {detail}. Finding it again gives her another.")
    with questions.asking_gms(ctx, [reading]):
        roll_for_detail(ctx, reading, detail)
    return replace(_result(ctx, reading), studied=detail)


def roll_for_detail(ctx: Context, find: Reading, detail: Detail) -> None:
    """The find is open, and the strega has not tried for this detail of it."""
    if find.unseen:
        open_finds.open_now(ctx, find)
    pool = streghe.pool_of(find.strega, find.suit)
    roll = rolling.throw(ctx, find, detail, pool, strands.detail_target(pool, detail))
    _reward(ctx, find, roll)


def spend_drama(ctx: Context, roll_id: int, spent: int) -> ReadingResult:
    roll = ctx.fetch(Roll, roll_id)
    reading = own_reading(ctx, roll.reading_id or 0)
    with questions.asking_gms(ctx, [reading]):
        add_drama_die(ctx, reading, roll, spent)
    return replace(_result(ctx, reading), studied=roll.detail)


def add_drama_die(ctx: Context, reading: Reading, roll: Roll, spent: int) -> None:
    if not open_finds.is_open(ctx, reading) or (roll.dice and roll.dice.succeeded):
        raise Refusal(SETTLED)
    drama.spend(ctx, roll, spent, views.is_latest_try)
    _reward(ctx, reading, roll)


def look(ctx: Context, reading_id: int) -> ReadingResult:
    reading = ctx.fetch(Reading, reading_id)
    if not controls(ctx, reading.strega):
        raise Refusal(table_notices.NOT_YOURS)
    unread.mark_looked(ctx)
    seen = [reading]
    for known in knowledge.of_strand(ctx, reading.target_id, reading.other_id, reading.suit):
        if known.strega is reading.strega:
            seen += known.readings
    open_finds.mark_seen(ctx, seen)
    return ReadingResult(_view(ctx, reading), _gm_view(ctx, reading) if ctx.is_gm else None)


def share(ctx: Context, reading_id: int) -> SharedReading:
    reading = own_reading(ctx, reading_id)
    if not reading.was_told:
        raise Refusal("She has seen nothing to share.")
    view = views.of(ctx, reading)
    shared = SharedReading(view.strega, view.seen)
    confirm(ctx, shared)
    shares.tell_table(ctx, [shares.whole(reading)])
    return shared


def own_reading(ctx: Context, reading_id: int) -> Reading:
    reading = ctx.fetch(Reading, reading_id)
    require_control(ctx, reading.strega)
    if reading.voided:
        raise Refusal("A GM has voided that reading.")
    return reading


def truth_of(ctx: Context, reading: Reading) -> StrandView | ArcanaView:
    if reading.is_of_arcana:
        return arcana.view(reading.target)
    return records.view_for(ctx, reading)


def _reward(ctx: Context, reading: Reading, roll: Roll) -> None:
    record = None if reading.is_of_arcana else records.read_by(ctx, reading)
    rolling.reward(ctx, reading, roll, record)
    ctx.db.flush()


def _result(ctx: Context, reading: Reading, notice: TableNotice | None = None) -> ReadingResult:
    # An NPC's reading leaves no notice to look at, so the GM gets the GM's view at once.
    gm_view = None if reading.strega.player_id else _gm_view(ctx, reading)
    return ReadingResult(_view(ctx, reading), gm_view, notice)


def _view(ctx: Context, reading: Reading) -> ReadingView:
    view = views.of(ctx, reading)
    if reading.is_of_arcana or reading.voided or reading.last_finding is not Finding.FOUND:
        return view
    return replace(view, known=knowledge.known_before(ctx, reading))


def _gm_view(ctx: Context, reading: Reading) -> GMView:
    campaign = ctx.campaign
    return GMView(
        truth=truth_of(ctx, reading),
        absent_by_scene=reading.against_scene,
        is_repeat=bool(earlier_tries.repeats(ctx, [reading])),
        today=ctx.date(ctx.today),
        date_is_stale=campaign.pace is Pace.MANUAL and ctx.now - campaign.day_set_at >= _STALE_DATE,
        plays_strega=reading.strega.player_id in (None, ctx.user_id),
    )
