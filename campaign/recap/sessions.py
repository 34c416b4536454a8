"""Where each session begins and ends, the one that is under way included."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from campaign.core import happenings, recaps
from campaign.core.context import Context
from campaign.core.models import Campaign, Happened, Roll
from campaign.core.recaps import Period
from campaign.core.visibility import Visibility
from campaign.recap.models import GameSession
from campaign.scenes import sightings
from rules.errors import Refusal

LONGEST_FIRST_SESSION = timedelta(days=30)
"""Before the latest public roll. A campaign may have run for years before a GM first ends one."""


@dataclass(frozen=True, kw_only=True)
class Span:
    """One session."""

    number: int
    since: datetime
    until: datetime | None  # None while it is under way.
    first_day: int
    last_day: int
    summary: str = ""
    ends_story: bool = False

    @property
    def period(self) -> Period:
        return Period(self.since, self.until)


def use_campaign(ctx: Context, campaign_id: int | None) -> None:
    """The one that a button names. It names none if the server had none yet."""
    if campaign_id and ctx.db.get(Campaign, campaign_id) is None:
        raise Refusal("That campaign is gone: it has since been deleted.")
    ctx.choose_campaign(campaign_id)


def current_number(ctx: Context) -> int:
    latest = _latest(ctx)
    return latest.number + 1 if latest else 1


def numbered(ctx: Context, number: int | None) -> Span:
    """By default, the one that is under way."""
    under_way = current_number(ctx)
    if number in (None, under_way):
        return current(ctx)
    ended = ctx.db.scalar(select(GameSession).filter_by(campaign_id=ctx.campaign.id, number=number))
    if ended is None:
        raise Refusal(f"There is no session {number}. Session {under_way} is under way.")
    return span_of(ended)


def span_of(session: GameSession) -> Span:
    return Span(
        number=session.number,
        since=session.since,
        until=session.until,
        first_day=session.first_day,
        last_day=session.last_day,
        summary=session.summary,
        ends_story=session.ends_story,
    )


def current(ctx: Context) -> Span:
    if latest := _latest(ctx):
        number = latest.number + 1
        since = latest.until
        first_day = latest.last_day
    else:
        number = 1
        since = min(_public_roll_time(ctx, newest=True), ctx.now) - LONGEST_FIRST_SESSION
        first_day = _first_day_played(ctx, Period(since))
    return Span(number=number, since=since, until=None, first_day=first_day, last_day=ctx.today)


def leaves_out_earlier_play(ctx: Context, span: Span) -> bool:
    return span.number == 1 and _public_roll_time(ctx, newest=False) <= span.since


def _latest(ctx: Context) -> GameSession | None:
    ended = select(GameSession).where(GameSession.campaign_id == ctx.campaign.id)
    return ctx.db.scalar(ended.order_by(GameSession.number.desc()).limit(1))


def _public_roll_time(ctx: Context, *, newest: bool) -> datetime:
    """Of the newest or the oldest. With none, it is now."""
    public = select(Roll.at).filter_by(campaign_id=ctx.campaign.id, visibility=Visibility.PUBLIC)
    in_order = public.order_by(Roll.id.desc() if newest else Roll.id)
    return ctx.db.scalar(in_order.limit(1)) or ctx.now


def _first_day_played(ctx: Context, period: Period) -> int:
    """A date that was only set, before any scene, is where play began."""
    onlooker = recaps.as_onlooker(ctx, ctx.caller.channel_id)
    scenes = sightings.scenes_in(onlooker, period, for_table=True)
    moves = happenings.during(ctx, period, Happened.TIME_PASSED)
    first_days = [scene.day for scene in scenes[:1]] + [move.number for move in moves[:1]]
    return min(first_days, default=ctx.today)
