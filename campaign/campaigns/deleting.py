"""Deleting a campaign."""

from sqlalchemy import delete, func, select

from campaign.core import cards, changes, drafts
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.models import Campaign, Change, Character
from campaign.core.prompts import confirm
from campaign.core.settings import Games
from campaign.privacy import forgetting
from campaign.sorte.models import Reading, Strand
from rules.phrasing import counted


def delete_campaign(ctx: Context) -> str:
    """Returns what it was called."""
    require_gm(ctx)
    campaign = ctx.campaign
    name = campaign.name or "this server's campaign"
    latest_change_id = ctx.db.scalar(changes.recent(ctx).with_only_columns(Change.id).limit(1))
    confirm(
        ctx,
        f"Delete {name}, with its {_contents(ctx)} and every roll? /undo can't bring it back. "
        "I take a backup first, which whoever hosts the bot can restore.",
        campaign.id,
        latest_change_id,
    )
    ctx.back_up("before-delete")
    drafts.delete_quoting_campaign(ctx)
    cards.start_over(ctx)
    ctx.db.execute(delete(Campaign).where(Campaign.id == campaign.id))
    forgetting.forget_unused(ctx)
    return name


def _contents(ctx: Context) -> str:
    """Such as "4 characters, 1 strand, 0 readings"."""
    counts = []
    for noun, model in (("character", Character), ("strand", Strand), ("reading", Reading)):
        count = ctx.db.scalar(select(func.count()).where(model.campaign_id == ctx.campaign.id))
        if count or model is Character or ctx.campaign.games.includes(Games.SORTE):
            counts.append(counted(count or 0, noun))
    return ", ".join(counts)
