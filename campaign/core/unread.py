"""Keeping track of news that someone has not looked at, so that they get one DM and miss none."""

from collections.abc import Sequence

from sqlalchemy import select

from campaign.core import inbox
from campaign.core.access import remember_role_holder
from campaign.core.context import Context
from campaign.core.models import Campaign, Unread
from storage.prepared import Prepared, each_of

_FOR_CALLER = Unread.recipient_id.in_(each_of("ids"))
_CAMPAIGN_IDS = Prepared(select(Unread.campaign_id).where(_FOR_CALLER))


def campaign_ids(ctx: Context) -> list[int]:
    """The campaigns in which the caller has such news. Every request asks."""
    return [campaign_id for (campaign_id,) in _CAMPAIGN_IDS.run(ctx.db, _callers_ids(ctx))]


def claim_dm(ctx: Context, campaign_id: int, user_id: int, shown_in: int | None) -> bool:
    """Whether a DM may be sent. There is no second one until they have looked.

    `shown_in` is the channel, if there is one, in which a public message shows the same news.
    """
    unread = ctx.db.get(Unread, (user_id, campaign_id))
    if unread and unread.dm_sent:
        mark_missed(ctx, campaign_id, user_id)
        return False
    unread = _to_change(ctx, campaign_id, user_id)
    unread.dm_sent = True
    unread.channel_id = shown_in
    return True


def mark_dm_failed(ctx: Context, campaign_id: int, user_id: int) -> None:
    unread = _to_change(ctx, campaign_id, user_id)
    unread.dm_sent = False
    unread.missed = True


def mark_missed(ctx: Context, campaign_id: int, recipient_id: int) -> None:
    """They will hear of it the next time that they use the bot."""
    unread = ctx.db.get(Unread, (recipient_id, campaign_id))
    if not (unread and unread.missed):
        _to_change(ctx, campaign_id, recipient_id).missed = True


def mark_looked(ctx: Context) -> None:
    """The caller is opening a piece of news, so the next may come by DM again.

    Any that never reached them may be another piece, so they are still to hear of that.
    """
    for unread in _in_campaign(ctx):
        if unread.dm_sent and ctx.can_store():
            unread.dm_sent = False
            _delete_if_spent(ctx, unread)


def mark_all_seen(ctx: Context) -> None:
    """The caller is opening their inbox."""
    for unread in _in_campaign(ctx):
        if ctx.can_store():
            ctx.db.delete(unread)


def take_missed(ctx: Context) -> dict[int, str | None]:
    """The names of the campaigns whose news has not reached the caller, by id. Each comes once."""
    missed = {}
    for unread in ctx.db.scalars(select(Unread).where(_FOR_CALLER), _callers_ids(ctx)).all():
        ctx.choose_campaign(unread.campaign_id)
        if inbox.is_empty(ctx):  # Another GM, or an undo, has dealt with it.
            ctx.switch_to_write()
            ctx.db.delete(unread)
            continue
        if unread.missed:
            ctx.switch_to_write()
            missed[ctx.campaign.id] = ctx.campaign.name
            unread.missed = False
        if unread.channel_id == ctx.here:
            ctx.switch_to_write()
            unread.dm_sent = False
        _delete_if_spent(ctx, unread)
    return missed


def _in_campaign(ctx: Context) -> Sequence[Unread]:
    remember_role_holder(ctx)
    if ctx.campaign.id not in campaign_ids(ctx):
        return ()
    callers = select(Unread).where(_FOR_CALLER, Unread.campaign_id == ctx.campaign.id)
    return ctx.db.scalars(callers, _callers_ids(ctx)).all()


def _delete_if_spent(ctx: Context, unread: Unread) -> None:
    if not (unread.dm_sent or unread.missed):
        ctx.db.delete(unread)


def _callers_ids(ctx: Context) -> dict[str, list[int]]:
    return {"ids": [ctx.user_id, *ctx.caller.role_ids]}


def _to_change(ctx: Context, campaign_id: int, recipient_id: int) -> Unread:
    ctx.switch_to_write()
    unread = ctx.db.get(Unread, (recipient_id, campaign_id))
    if unread is None:
        unread = Unread(
            recipient_id=recipient_id, campaign_id=campaign_id, dm_sent=False, missed=False
        )
        if ctx.db.get(Campaign, campaign_id):  # It may have been deleted meanwhile.
            ctx.db.add(unread)
    return unread
