"""How long a find stays open for detail rolls and Drama dice.

Ruling: from when the strega first sees it until the date changes or, at real-time pace, for 24
hours.
"""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement, and_, or_

from campaign.core import notices
from campaign.core.context import Context
from campaign.core.settings import Pace
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading
from campaign.sorte.readings import streghe
from rules.strands import Detail

_OPEN_IN_REAL_TIME = timedelta(hours=24)


def opening_now(ctx: Context) -> dict[str, object]:
    """The columns of a reading that opens now."""
    return {
        "opened_at": ctx.log_time,
        "opened_day": ctx.today,
        "opened_move": ctx.campaign.moves,
        "unseen": False,
    }


def open_now(ctx: Context, reading: Reading) -> None:
    for column, value in opening_now(ctx).items():
        setattr(reading, column, value)


def is_open(ctx: Context, reading: Reading) -> bool:
    if reading.voided:
        return False
    if reading.unseen:
        return True
    if reading.opened_move != ctx.campaign.moves:
        return False
    if ctx.campaign.pace is Pace.REALTIME:
        return ctx.now - reading.opened_at < _OPEN_IN_REAL_TIME
    return reading.opened_day == ctx.today


def may_be_open(ctx: Context) -> ColumnElement[bool]:
    """It holds for every open reading, and for few others."""
    is_recent = and_(Reading.opened_move == ctx.campaign.moves, Reading.opened_day >= ctx.today - 1)
    return and_(~Reading.voided, or_(Reading.unseen, is_recent))


def may_study(ctx: Context, reading: Reading) -> bool:
    """Whether it is an open find of a strand. Ruling: an Arcana has no details."""
    if reading.is_of_arcana or reading.last_finding is not Finding.FOUND:
        return False
    strega = reading.strega
    return is_open(ctx, reading) and bool(strega.mastery) and streghe.has_wits(strega)


def untried_details(reading: Reading) -> list[Detail]:
    """Ruling: an open find allows one try at each detail."""
    earned = {glimpse.detail for glimpse in reading.glimpses}
    done = earned | {roll.detail for roll in reading.rolls}
    return [detail for detail in Detail if detail not in done]


def mark_seen(ctx: Context, readings: Sequence[Reading]) -> None:
    """The caller is looking at these. That counts only for the strega's own player."""
    own = [reading for reading in readings if reading.strega.player_id == ctx.user_id]
    notices.mark_seen(ctx, notices.OF_READINGS, [reading.id for reading in own])
    for reading in own:
        if reading.unseen and ctx.can_store():
            open_now(ctx, reading)
