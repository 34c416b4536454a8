"""/recap, and its Share: what the table knows of a session, and what the caller knows besides."""

from dataclasses import dataclass
from datetime import datetime

from campaign.core import events, recaps
from campaign.core.access import is_gm_or_would_be
from campaign.core.context import Context
from campaign.core.prompts import check_previewed, fingerprint
from campaign.core.recaps import Item
from campaign.recap import sessions
from campaign.recap.sessions import Span


@dataclass(frozen=True, kw_only=True)
class TableRecap:
    """It is the same whoever asks, and holds no secret."""

    campaign_id: int | None
    number: int
    has_ended: bool
    first_date: str | None  # None unless the date has moved on.
    last_date: str
    summary: str
    ends_story: bool
    items: tuple[Item, ...]

    @property
    def fingerprint(self) -> str:
        return fingerprint(self)


@dataclass(frozen=True, kw_only=True)
class Recap:
    table: TableRecap
    besides: tuple[Item, ...]  # What the caller knows and the table does not.
    goes_back_to: datetime | None  # Set if there was play before that, which no session holds.
    can_end: bool


def show(ctx: Context, number: int | None = None, campaign_id: int | None = None) -> Recap:
    sessions.use_campaign(ctx, campaign_id)
    span = sessions.numbered(ctx, number)
    table = for_table(ctx, span, ctx.caller.channel_id, ctx.caller.thread_id)
    known = recaps.items(ctx, span.period)
    return Recap(
        table=table,
        besides=tuple(item for item in known if item not in table.items),
        goes_back_to=span.since if sessions.leaves_out_earlier_play(ctx, span) else None,
        can_end=not table.has_ended and is_gm_or_would_be(ctx),
    )


def share(
    ctx: Context, number: int, campaign_id: int | None, previewed: str, message_id: int
) -> TableRecap:
    """`previewed` is the fingerprint of the table's part of the recap whose Share was pressed."""
    current = show(ctx, number, campaign_id)
    check_previewed(previewed, current.table.fingerprint, current)
    events.press_once(ctx, message_id, "recap", previewed)
    return current.table


def for_table(
    ctx: Context, span: Span, channel_id: int, thread_id: int | None = None
) -> TableRecap:
    """For those who can read that channel."""
    onlooker = recaps.as_onlooker(ctx, channel_id, thread_id)
    return TableRecap(
        campaign_id=ctx.campaign.id,
        number=span.number,
        has_ended=span.until is not None,
        first_date=ctx.date(span.first_day) if span.first_day < span.last_day else None,
        last_date=ctx.date(span.last_day),
        summary=span.summary,
        ends_story=span.ends_story,
        items=tuple(recaps.items(onlooker, span.period)),
    )
