"""What unlisting an NPC makes of scenes."""

from sqlalchemy import delete

from campaign.core.context import Context
from campaign.core.lifecycle import on_unlist
from campaign.core.models import Character, Presence
from campaign.scenes import log


@on_unlist
def leave_scenes(ctx: Context, npc: Character) -> None:
    """Past ones too, as far as players see."""
    ctx.db.execute(delete(Presence).filter_by(character_id=npc.id))
    log.hide(ctx, npc)
