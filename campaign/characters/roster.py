"""/character list: the players' characters, and then the NPCs whom the caller knows of."""

from dataclasses import dataclass

from sqlalchemy import select

from campaign.core import paging
from campaign.core.context import Context
from campaign.core.models import Character, Member
from campaign.core.page import Page
from campaign.names import acquaintances, members, spellings

PAGE = 25


@dataclass(frozen=True, kw_only=True)
class RosterEntry:
    name: str
    about: str
    player: str | None
    active: bool
    unlisted: bool


def show(ctx: Context, page: int = 0) -> Page[RosterEntry]:
    is_gm = ctx.is_gm
    known = [Character.campaign_id == ctx.campaign.id]
    if not is_gm:
        known.append(acquaintances.known_to(ctx.user_id))
    cast = (
        select(Character.id, Character.name, Character.about, Member.name, Character.unlisted)
        .outerjoin(Member, Member.id == Character.player_id)
        .order_by(Character.key)
    )
    # The +0 makes SQLite use the index of players. No player's character is unlisted.
    heroes = cast.where(Character.player_id > 0, Character.campaign_id + 0 == ctx.campaign.id)
    npcs = cast.where(*known, Character.player_id.is_(None))
    hero_count = paging.count(ctx, heroes)
    npc_count = paging.count(ctx, select(Character).where(*known)) - hero_count
    shown = paging.load(ctx, [heroes, npcs], page, PAGE, [hero_count, npc_count])

    active = members.active(ctx, ctx.user_id)
    entries = [
        RosterEntry(
            name=spellings.as_typed(ctx, name),
            about=about if is_gm or not unlisted else "",
            player=player,
            active=active is not None and active.id == character_id,
            unlisted=unlisted and is_gm,
        )
        for character_id, name, about, player, unlisted in shown.items
    ]
    return shown.holding(entries)
