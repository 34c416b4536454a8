"""/inbox: one page of what the features say is waiting."""

from dataclasses import dataclass

from sqlalchemy import select

from campaign.core import inbox, unread
from campaign.core.context import Context
from campaign.core.models import Notice
from campaign.core.page import Page

PAGE = 5


@dataclass(frozen=True)
class Inbox:
    items: Page[object]
    campaign_id: int | None
    elsewhere: tuple[str, ...]  # Other campaigns in which the caller has news.


def show(ctx: Context, campaign_id: int | None = None, page: int = 0) -> Inbox:
    ctx.choose_campaign(campaign_id)
    unread.mark_all_seen(ctx)
    builders = Page.of(list(inbox.waiting(ctx)), page, PAGE)
    items = builders.holding([build() for build in builders.items])
    return Inbox(items, ctx.campaign.id, _other_campaigns_with_news(ctx))


def _other_campaigns_with_news(ctx: Context) -> tuple[str, ...]:
    with_notices = select(Notice.campaign_id).filter_by(member_id=ctx.user_id)
    ids = {*ctx.db.scalars(with_notices), *unread.campaign_ids(ctx)} - {ctx.campaign.id}
    return tuple(campaign.name or "" for campaign in ctx.campaigns if campaign.id in ids)
