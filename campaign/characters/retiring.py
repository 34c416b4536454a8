"""A player can remove their character, but not what the GM and other players have on them.

Such a character stays as an unlisted NPC. The player must not be able to tell that from a deletion.
"""

from sqlalchemy import delete, exists, or_, select

from campaign.characters import change_kinds
from campaign.core import lifecycle, limits
from campaign.core.context import Context
from campaign.core.edits import log_edit
from campaign.core.models import Character
from campaign.core.models.policies import OnRetire, character_keys
from campaign.names import lettering
from rules.words import fold

_ROOM_FOR_RETIRED = 16  # For " (retired)" and a letter.


def has_secrets(ctx: Context, character: Character) -> bool:
    if character.secret:
        return True
    secrets = lifecycle.secrets_about(character.id)
    return bool(ctx.db.scalar(select(or_(*(exists().where(rows.condition) for rows in secrets)))))


def retire(ctx: Context, character: Character) -> None:
    """Free the name, and take the character from wherever a deleted one would be missed."""
    old_name = character.name
    shortened = old_name[: limits.NAME - _ROOM_FOR_RETIRED]
    new_name = lettering.unused_name(ctx, f"{shortened} (retired)")
    character.name = new_name
    character.key = fold(new_name)
    character.player_id = None
    character.notes = ""  # They were the player's, and /forgetme could no longer find them.
    character.unlisted = True
    log_edit(ctx, character, change_kinds.RETIRED.of(before=old_name, after=new_name))
    for key in character_keys(OnRetire.REMOVE):
        ctx.db.execute(delete(key.table).where(key == character.id))
    for step in lifecycle.RETIRE_STEPS:
        step(ctx, character)
