"""Discord members, and the characters that they play."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import bindparam, exists, select

from campaign.core.context import Context, Mode
from campaign.core.errors import PromptStyle, UnknownMember
from campaign.core.models import Character, Member
from campaign.core.prompts import ask
from campaign.core.users import Identity
from campaign.names import registry
from campaign.names.models import ActiveCharacter
from campaign.names.parts import splits_a_number
from rules.errors import Refusal
from rules.words import fold
from storage.connection import raw_connection
from storage.prepared import Prepared, PreparedModels, each_of

_MODES_THAT_STORE = (Mode.READ_OR_WRITE, Mode.WRITE)
_REMEMBER = (
    "INSERT INTO members (id, name, handle) VALUES (:id, :name, :handle) ON CONFLICT (id) "
    "DO UPDATE SET name = :name, handle = :handle WHERE name <> :name OR handle <> :handle"
)
_STORED = Prepared(select(Member.id, Member.name, Member.handle).order_by(Member.handle))
_CHOSEN = PreparedModels(
    select(Character)
    .join(ActiveCharacter, ActiveCharacter.character_id == Character.id)
    .where(
        ActiveCharacter.campaign_id == bindparam("campaign"),
        ActiveCharacter.member_id == bindparam("user"),
    )
)
# Filtering by campaign in SQL makes SQLite scan the whole cast.
_PLAYED_ANYWHERE = PreparedModels(
    select(Character).where(Character.player_id == bindparam("user")).order_by(Character.id)
)
# The +0 makes SQLite use the index of players.
_heroes = select(Character).where(
    Character.player_id > 0, Character.campaign_id + 0 == bindparam("campaign")
)
_is_chosen = exists().where(
    ActiveCharacter.character_id == Character.id, ActiveCharacter.member_id == Character.player_id
)
_HEROES_ACTIVE_LAST = PreparedModels(_heroes.order_by(_is_chosen, Character.id.desc()))


def remember(ctx: Context, user: Identity) -> None:
    raw_connection(ctx.db).execute(_REMEMBER, vars(user))


def active(ctx: Context, user_id: int) -> Character | None:
    """The character whom the member has chosen, or else the first whom they play."""
    chosen = _CHOSEN.first(ctx.db, {"campaign": ctx.campaign.id, "user": user_id})
    # The choice may be stale: the character was handed over, or the member is no longer a GM.
    if chosen and chosen.player_id == user_id:
        return chosen
    if chosen and user_id == ctx.user_id and ctx.is_gm:
        return chosen
    played = played_by(ctx, user_id)
    return played[0] if played else None


def played_by(ctx: Context, user_id: int) -> list[Character]:
    in_any_campaign = _PLAYED_ANYWHERE.all(ctx.db, {"user": user_id})
    return [character for character in in_any_campaign if character.campaign_id == ctx.campaign.id]


def heroes(ctx: Context) -> list[Character]:
    """Every character who has a player, active or not, by name."""
    played = _HEROES_ACTIVE_LAST.all(ctx.db, {"campaign": ctx.campaign.id})
    return sorted(played, key=lambda hero: hero.key)


def playing(ctx: Context) -> dict[int, Character]:
    """Each player's active character, by the player's id."""
    active_last = _HEROES_ACTIVE_LAST.all(ctx.db, {"campaign": ctx.campaign.id})
    return {character.player_id: character for character in active_last if character.player_id}


def stored(ctx: Context) -> list[Identity]:
    return [Identity(*row) for row in _STORED.rows(ctx.db, {})]


def names_of(ctx: Context, user_ids: Collection[int]) -> dict[int, str]:
    known = select(Member.id, Member.name).where(Member.id.in_(each_of("ids")))
    return dict(ctx.db.execute(known, {"ids": list(user_ids)}).all())


def named(ctx: Context, typed: str) -> list[Identity]:
    """Those with this handle; or else this display name; or else one that starts like it."""
    if not fold(typed):
        return []
    known = stored(ctx)
    if len(_named_exactly(known, typed)) != 1 and ctx.mode in _MODES_THAT_STORE:
        by_id = {member.id: member for member in (*known, *from_discord(ctx, typed))}
        known = list(by_id.values())
    if exact := _named_exactly(known, typed):
        return exact
    return [
        member
        for member in starting_like(known, typed)
        if not (splits_a_number(typed, member.handle) or splits_a_number(typed, member.name))
    ]


def starting_like(among: Iterable[Identity], typed: str) -> list[Identity]:
    start = fold(typed)
    return [
        member
        for member in among
        if fold(member.handle).startswith(start) or fold(member.name).startswith(start)
    ]


def from_discord(ctx: Context, who: int | str) -> Sequence[Identity]:
    """The action is run again once Discord has been asked."""
    if who not in ctx.caller.looked_up:
        raise UnknownMember(who)
    return ctx.caller.looked_up[who]


def character_of(ctx: Context, user_id: int, member: Identity | None = None) -> Character:
    """The member's active character. One who has none gets one."""
    if character := active(ctx, user_id):
        return character
    if ctx.mode not in _MODES_THAT_STORE:
        raise Refusal("That member has no character here.")
    member = _identify(ctx, user_id, member)
    if ctx.campaign.has_gm(user_id, member.role_ids):
        text = f"{member.name} is a GM, and plays nobody. If you meant an NPC, use the NPC's name."
        options = {"": f"Give {member.name} a character"}
        ask(ctx, f"gm {user_id}", text, options, PromptStyle.CONFIRM)
    ctx.switch_to_write()
    remember(ctx, member)
    name = registry.free_name(ctx, member.name if fold(member.name) else member.handle)
    ctx.note(f"{name} had no character, and now has one. Rename it with /character edit.")
    character = registry.make(ctx, name, player_id=user_id, unlisted=False)
    character.named_after_id = user_id
    return character


def _named_exactly(among: Collection[Identity], typed: str) -> list[Identity]:
    key = fold(typed)
    by_handle = [member for member in among if fold(member.handle) == key]
    return by_handle or [member for member in among if fold(member.name) == key]


def _identify(ctx: Context, user_id: int, member: Identity | None) -> Identity:
    """Discord is asked only about a stranger, or for roles that could make the member a GM."""
    if row := ctx.db.get(Member, user_id):
        member = Identity(row.id, row.name, row.handle)
    roles_matter = any(gm.is_role for gm in ctx.campaign.gms)
    if member is None or roles_matter:
        on_discord = from_discord(ctx, user_id)
        if on_discord:
            return on_discord[0]
    if member is None:
        raise Refusal("I can't tell which member that mention is. Try their character's name.")
    return member
