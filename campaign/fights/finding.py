"""Which fight a command or a button is about."""

from sqlalchemy import bindparam, select

from campaign.core.context import Context
from campaign.fights.models import Fight
from rules.errors import Refusal
from storage.prepared import PreparedModels

_IN_CAMPAIGN = PreparedModels(select(Fight).where(Fight.campaign_id == bindparam("campaign")))


def in_campaign(ctx: Context) -> list[Fight]:
    return _IN_CAMPAIGN.all(ctx.db, {"campaign": ctx.campaign.id})


def by_id(ctx: Context, fight_id: int) -> Fight:
    if not ctx.db.get(Fight, fight_id):
        raise Refusal("That fight is over.")
    return ctx.fetch(Fight, fight_id)


def here(ctx: Context) -> Fight:
    if fight := here_if_any(ctx):
        return fight
    raise Refusal("There is no fight here. A GM can start one with /fight start.")


def here_if_any(ctx: Context) -> Fight | None:
    """This thread's, or else its channel's. A GM reaches the campaign's only one from anywhere."""
    fights = in_campaign(ctx)
    by_channel = {fight.channel_id: fight for fight in fights}
    if nearest := by_channel.get(ctx.here) or by_channel.get(ctx.caller.channel_id):
        return nearest
    return fights[0] if len(fights) == 1 and ctx.is_gm else None
