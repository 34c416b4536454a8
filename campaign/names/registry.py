"""Giving characters names that are unique in their campaign."""

import re

from sqlalchemy import bindparam, func, select

from campaign.core import limits
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import lettering
from campaign.names.acquaintances import is_known
from rules.errors import Refusal
from rules.words import fold
from storage.prepared import PreparedModels

MENTION = re.compile(r"<@!?([0-9]{1,19})>")
IN_CAMPAIGN = Character.campaign_id == bindparam("campaign")
_BY_KEY = PreparedModels(select(Character).where(IN_CAMPAIGN, Character.key == bindparam("key")))


def by_name(ctx: Context, name: str) -> Character | None:
    """Whoever has exactly this name, unlisted or not."""
    return _BY_KEY.first(ctx.db, {"campaign": ctx.campaign.id, "key": fold(name)})


def known_by_name(ctx: Context, name: str) -> Character | None:
    """Whoever has exactly this name, if the caller knows of them."""
    character = by_name(ctx, name)
    return character if character and is_known(ctx, character) else None


def make(ctx: Context, name: str, *, player_id: int | None = None, unlisted: bool) -> Character:
    counting = select(func.count()).where(Character.campaign_id == ctx.campaign.id)
    cast_size = ctx.db.scalar(counting) or 0
    limits.CHARACTERS.check(cast_size + 1)
    character = Character(campaign_id=ctx.campaign.id, player_id=player_id, unlisted=unlisted)
    give_name(ctx, character, name)
    ctx.db.add(character)
    ctx.db.flush()
    return character


def give_name(ctx: Context, character: Character, typed: str) -> None:
    """A name is taken only if the caller knows of whoever has it."""
    name = limits.tidy_name(typed)
    check_not_a_mention(name)
    holder = by_name(ctx, name)
    if holder is not character:
        check_not_the_party(name)
        if holder and is_known(ctx, holder):
            raise Refusal(f"The name “{name}” is taken. Add a surname, or choose another.")
        if holder:
            lettering.give_way(ctx, holder)
    character.name = name
    character.key = fold(name)
    character.named_after_id = ctx.user_id if _is_named_after_caller(ctx, character) else None


def free_name(ctx: Context, name: str) -> str:
    """The name, with a number if it is taken, for a character whom nobody has named.

    The table would see the number, so an unlisted NPC gives way instead.
    """
    candidate = name
    number = 1
    while means_the_party(candidate) or _is_listed(ctx, candidate):
        number += 1
        candidate = f"{name} {number}"
    if npc := by_name(ctx, candidate):
        lettering.give_way(ctx, npc)
    return candidate


def means_the_party(typed: str) -> bool:
    return fold(typed) in ("party", "theparty")


def check_not_a_mention(name: str) -> None:
    if MENTION.fullmatch(name):  # Typing it would always mean that member's character.
        raise Refusal("A mention can't be a name. Type one, and hand over with /character edit.")


def check_not_the_party(name: str) -> None:
    if means_the_party(name):
        raise Refusal(f"“{name}” means all the players' characters, so it can't be one's name.")


def check_unlisted(unlisted: bool, *, played: bool) -> None:
    if unlisted and played:
        raise Refusal("Only an NPC can be unlisted.")


def _is_listed(ctx: Context, name: str) -> bool:
    character = by_name(ctx, name)
    return character is not None and not character.unlisted


def _is_named_after_caller(ctx: Context, character: Character) -> bool:
    user = ctx.caller.user
    return character.player_id == user.id and character.key in (fold(user.name), fold(user.handle))
