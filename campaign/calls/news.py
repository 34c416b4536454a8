"""Keeping a called Check moving: telling the GMs that its rows are in, and pinging the rest."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from campaign.calls import call_views
from campaign.calls.call_views import CalledCard, CalledViews
from campaign.calls.models import CalledCheck
from campaign.core import notices, nudges
from campaign.core.access import require_gm
from campaign.core.context import Context, GMTask
from campaign.core.models import Notice
from campaign.core.news import News
from campaign.core.visibility import Visibility
from rules.errors import Refusal

_BETWEEN_PINGS = timedelta(hours=1)


@dataclass(frozen=True)
class AllIn(GMTask):
    """Every player has answered. The card is the table's, so a DM may give its tally."""

    card: CalledCard

    def waits(self, ctx: Context) -> bool:
        check = ctx.db.get(CalledCheck, self.card.id)
        return check is not None and check.difficulty is None


def tell_gms_if_all_in(ctx: Context, check: CalledCheck) -> None:
    card = call_views.for_table(check)
    if ctx.is_gm or card.waiting_player_ids:
        return
    is_public = check.visibility is Visibility.PUBLIC
    nudges.ask_gms(ctx, AllIn(card), check.channel_id, is_on_card=is_public)
    if card.has_everyone_thrown and not card.needs_difficulty:  # Otherwise it is a task there.
        notices.add_for_gms(ctx, News.ALL_IN, check.id)


def drop_earlier_tallies(ctx: Context) -> None:
    """A new Check in a channel shows that play there has moved on."""
    unseen = select(Notice.id).where(
        Notice.campaign_id == ctx.campaign.id,
        Notice.news == News.ALL_IN,
        Notice.subject_id == CalledCheck.id,
        CalledCheck.channel_id == ctx.here,
    )
    ctx.db.execute(delete(Notice).where(Notice.id.in_(ctx.db.scalars(unseen).all())))


def ping_the_waiting(ctx: Context, check_id: int) -> CalledViews:
    check = ctx.fetch(CalledCheck, check_id)
    require_gm(ctx)
    views = call_views.for_caller_and_table(ctx, check)
    if not views.table.waiting_player_ids:
        raise Refusal("Every player has answered that Check, so there is nobody to nudge.")
    if _is_too_soon(ctx, check.nudged_at):
        raise Refusal("They were nudged less than an hour ago. Give them time, or roll the rest.")
    check.nudged_at = ctx.now
    return views


def _is_too_soon(ctx: Context, nudged_at: datetime | None) -> bool:
    return nudged_at is not None and ctx.now < nudged_at + _BETWEEN_PINGS
