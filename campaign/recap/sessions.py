"""Where each session begins and ends, the one that is under way included."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select

from campaign.core import happenings, recaps
from campaign.core.context import Context
from campaign.core.models import Campaign, Happened, Roll
from campaign.core.recaps import Period
from campaign.core.visibility import Visibility
from campaign.recap.models import GameSession
from campaign.scenes import sightings
from rules.errors import Refusal
from storage.prepared import Prepared, PreparedModels

LONGEST_FIRST_SESSION = timedelta(days=30)
"""Before the latest public roll. A campaign may have run for years before a GM first ends one."""

_LATEST = PreparedModels(
    select(GameSession)
    .where(GameSession.campaign_id == bindparam("campaign"))
    .order_by(GameSession.number.desc())
    .limit(1)
)
_public_rolls = select(Roll.at).where(
    Roll.campaign_id == bindparam("campaign"), Roll.visibility == Visibility.PUBLIC
)
_FIRST_PUBLIC_ROLL = Prepared(_public_rolls.order_by(Roll.id).limit(1))
_LAST_PUBLIC_ROLL = Prepared(_public_rolls.order_by(Roll.id.desc()).limit(1))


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
        since = min(_time_of(ctx, _LAST_PUBLIC_ROLL), ctx.now) - LONGEST_FIRST_SESSION
        first_day = _first_day_played(ctx, Period(since))
    return Span(number=number, since=since, until=None, first_day=first_day, last_day=ctx.today)


def leaves_out_earlier_play(ctx: Context, span: Span) -> bool:
    return span.number == 1 and _time_of(ctx, _FIRST_PUBLIC_ROLL) <= span.since


def _latest(ctx: Context) -> GameSession | None:
    return _LATEST.first(ctx.db, {"campaign": ctx.campaign.id})


def _time_of(ctx: Context, roll: Prepared) -> datetime:
    """With no such roll, it is now."""
    found = roll.rows(ctx.db, {"campaign": ctx.campaign.id})
    return found[0].at if found else ctx.now


def _first_day_played(ctx: Context, period: Period) -> int:
    """A date that was only set, before any scene, is where play began."""
    onlooker = recaps.as_onlooker(ctx, ctx.caller.channel_id)
    scenes = sightings.scenes_in(onlooker, period, for_table=True)
    moves = happenings.during(ctx, period, Happened.TIME_PASSED)
    first_days = [scene.day for scene in scenes[:1]] + [move.number for move in moves[:1]]
    return min(first_days, default=ctx.today)
