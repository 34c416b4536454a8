"""The campaign's date."""

import re
from dataclasses import dataclass

from campaign.alterances import bearers
from campaign.alterances.bearers import AlteranceView
from campaign.campaigns import change_kinds
from campaign.core import happenings
from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Happened
from campaign.core.settings import Games, Pace
from campaign.scenes import scenes
from rules.calendar import FIRST_DAY_OF_PLAY, check_date, parse_date, parse_span
from rules.errors import Refusal

_DAY_OF_PLAY = re.compile(r"day\s*(-?\d{1,7})")


@dataclass(frozen=True, kw_only=True)
class Today:
    date: str
    pace: Pace
    moved: int  # Days that have just passed; negative after a correction.
    scene_id: int | None  # One that the move may have ended.
    due: tuple[AlteranceView, ...]  # The onsets that the move has reached. For the GM alone.


def show(ctx: Context, moved: int = 0) -> Today:
    due = bearers.due(ctx, ctx.today - moved) if moved > 0 else []
    return Today(
        date=ctx.date(ctx.today),
        pace=ctx.campaign.pace,
        moved=moved,
        scene_id=scenes.current_id(ctx) if moved else None,
        due=tuple(bearers.view(alterance, for_gm=True) for alterance in due),
    )


@undoable
def advance(ctx: Context, amount: str) -> Today:
    require_gm(ctx)
    days = parse_span(amount)
    if days:
        happenings.record(ctx, Happened.TIME_PASSED, public=True, number=ctx.today)
    return _move(ctx, days)


@undoable
def set_date(ctx: Context, typed: str, *, rename: bool = False) -> Today:
    """With `rename`, today is only called by that date, and no time passes."""
    require_gm(ctx)
    today = ctx.campaign.first_date + ctx.today
    days = _read_date(ctx, typed, today) - today
    if rename:
        ctx.campaign.first_date += days
        _describe_new_date(ctx)
        return show(ctx)
    return _move(ctx, days)


@undoable
def set_pace(ctx: Context, pace: Pace) -> Today:
    require_gm(ctx)
    if pace is not ctx.campaign.pace:
        _set_day(ctx, ctx.today)  # Keep the days that have passed at the old pace.
        ctx.campaign.pace = pace
    describe(ctx, change_kinds.PACE.of(pace=pace), public=True)
    return show(ctx)


def _read_date(ctx: Context, typed: str, today: int) -> int:
    """A date of the calendar, or a day of play such as "Day 1,200"."""
    tidied = typed.strip().lower().replace(",", "")
    if day_of_play := _DAY_OF_PLAY.fullmatch(tidied):
        return check_date(FIRST_DAY_OF_PLAY + int(day_of_play[1]) - 1)
    try:
        return parse_date(typed, today)
    except Refusal:
        if ctx.campaign.games is Games.LOTS:
            raise Refusal(f"I can't read “{typed}” as a date. Try day 12.") from None
        raise


def _move(ctx: Context, days: int) -> Today:
    if days:
        check_date(ctx.campaign.first_date + ctx.today + days)
        _set_day(ctx, ctx.today + days)
        ctx.campaign.moves += 1
    _describe_new_date(ctx)
    return show(ctx, days)


def _describe_new_date(ctx: Context) -> None:
    date = ctx.campaign.games, ctx.campaign.first_date + ctx.today
    describe(ctx, change_kinds.DATE.of(date=date), public=True)


def _set_day(ctx: Context, day: int) -> None:
    ctx.campaign.day = day
    ctx.campaign.day_set_at = ctx.now
