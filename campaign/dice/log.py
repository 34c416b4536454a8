"""The log of rolls, and who may see each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, and_, or_, select

from campaign.core import ids, limits
from campaign.core.access import not_allowed
from campaign.core.context import Context, Mode
from campaign.core.models import Character, Roll
from campaign.core.users import Mention
from campaign.core.visibility import Visibility
from rules.errors import Refusal
from storage import bulk

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
U_co = TypeVar("U_co", covariant=True)


@dataclass(frozen=True, kw_only=True)
class RollCard(Generic[T_co]):
    """A roll of any kind, as one audience sees it."""

    id: int | None  # None when the roll is not stored, and so has no buttons.
    roller: str
    label: str
    visibility: Visibility
    result: T_co | None  # None when the caller rolled blind.
    names_a_secret: bool
    """Whether the command's options may hold an NPC's stats or an unannounced Alterance."""
    waits_for: tuple[Mention, ...] | None = None  # Whom to ping, while it needs a GM.


@dataclass(frozen=True)
class RollViews(Generic[T_co, U_co]):
    own: RollCard[T_co]  # For the caller alone.
    table: RollCard[U_co] | None  # It holds no secret. None for a hidden roll.


def card(ctx: Context, roll: Roll, result: T, *, names_a_secret: bool = False) -> RollCard[T]:
    """The roll as the caller sees it."""
    seen_result = result if may_look(ctx, roll) else None
    return _card(ctx, roll, seen_result, names_a_secret=names_a_secret)


def table_card(ctx: Context, roll: Roll, result: T) -> RollCard[T] | None:
    if roll.visibility.is_hidden:
        return None
    return _card(ctx, roll, result, names_a_secret=False)


def _card(ctx: Context, roll: Roll, result: T | None, *, names_a_secret: bool) -> RollCard[T]:
    store(ctx, roll)
    return RollCard(
        id=None if ctx.mode is Mode.SCRATCH else roll.id,
        roller=roller(ctx, roll),
        label=roll.label,
        visibility=roll.visibility,
        result=result,
        names_a_secret=names_a_secret or roll.visibility is Visibility.RESULT_ONLY,
    )


def visibility_for(character: Character | None, asked: Visibility) -> Visibility:
    """It is stored with the roll, so it holds whatever becomes of the NPC."""
    is_npc = character is not None and character.player_id is None
    return Visibility.RESULT_ONLY if is_npc and asked is Visibility.PUBLIC else asked


def new_roll(
    ctx: Context, character: Character | None, visibility: Visibility, label: str | None = None
) -> Roll:
    """`card` stores it, once it has its dice."""
    assert ctx.change is None, "a throw is never undone"
    if visibility is not Visibility.PUBLIC and ctx.mode is Mode.SCRATCH:
        raise Refusal("A hidden roll needs a campaign, so it can't be made in a DM.")
    return Roll(
        campaign_id=ctx.campaign.id,
        character=character,
        character_id=character.id if character else None,
        nameless=character is not None and character.unlisted,
        repeated=False,
        member_id=ctx.user_id,
        at=ctx.now,
        channel_id=ctx.here,
        visibility=visibility_for(character, visibility),
        label=limits.tidy(label, "A label", limits.LABEL),
    )


def store(ctx: Context, roll: Roll, *, table_hears: bool = True) -> None:
    ctx.db.flush()
    if not roll.id:
        free = ids.FreeIds(ctx)
        roll.id = free.shown(Roll) if table_hears else free.unseen(Roll)
        bulk.insert_one(ctx.db, roll)


def player_of(roll: Roll) -> int | None:
    if roll.visibility is Visibility.RESULT_ONLY:  # Even once the NPC is handed to a player.
        return None
    return roll.character.player_id if roll.character else roll.member_id


def roller(ctx: Context, roll: Roll) -> str:
    """Who the table is told made a roll. For an unlisted NPC, that is the GM."""
    if roll.character and not (roll.character.unlisted or roll.nameless):
        return roll.character.name
    if roll.member_id == ctx.user_id:
        return ctx.caller.user.name
    return roll.member.name if roll.member else "Someone"


def may_look(ctx: Context, roll: Roll) -> bool:
    own_secret = roll.visibility is Visibility.SECRET and roll.member_id == ctx.user_id
    return roll.visibility is Visibility.PUBLIC or own_secret or ctx.is_gm


def is_roller_or_gm(ctx: Context, roll: Roll) -> bool:
    return ctx.user_id == player_of(roll) or ctx.is_gm


def visible_to(player: object) -> ColumnElement[bool]:
    """The rolls whose result a player may see. A strand roll is its strega's, whoever made it."""
    own_characters = select(Character.id).where(Character.player_id == player)
    own_secret = and_(Roll.visibility == Visibility.SECRET, Roll.member_id == player)
    return or_(
        Roll.visibility == Visibility.PUBLIC,
        Roll.visibility == Visibility.RESULT_ONLY,
        and_(Roll.reading_id.is_(None), own_secret),
        and_(Roll.reading_id.is_not(None), Roll.character_id.in_(own_characters)),
    )


def fetch(ctx: Context, roll_id: int) -> Roll:
    """A roll that the caller may see. A strand roll is only ever reached through its reading."""
    roll = ctx.fetch(Roll, roll_id)
    if roll.reading_id or not may_look(ctx, roll):
        who = "the roller or a GM" if roll.visibility is Visibility.SECRET else "a GM"
        raise not_allowed(ctx, f"Only {who} can look at that roll.")
    return roll


def reveal(rolls: Sequence[Roll]) -> None:
    hidden = [roll for roll in rolls if roll.visibility is not Visibility.PUBLIC]
    if not hidden:
        raise Refusal("That has been revealed already.")
    for roll in hidden:
        roll.visibility = Visibility.PUBLIC


def require_roller(ctx: Context, roll: Roll) -> None:
    if not is_roller_or_gm(ctx, roll):
        raise not_allowed(ctx, "Only the roller or a GM can do that.")
