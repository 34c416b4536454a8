"""The log of rolls, and who may see each."""

from sqlalchemy import ColumnElement, and_, or_, select

from campaign import limits
from campaign.models import Character, Roll
from campaign.table import Table
from campaign.values import Visibility
from rules.errors import Refusal


def new_roll(
    table: Table, character: Character | None, visibility: Visibility, label: str | None = None
) -> Roll:
    if visibility is not Visibility.PUBLIC and not table.kept:
        raise Refusal("A hidden roll needs a campaign, so it can't be made in a DM.")
    roll = Roll(
        campaign_id=table.campaign.id,
        character=character,
        member_id=table.user_id,
        at=table.now,
        visibility=visibility,
        label=limits.tidy(label, "A label", limits.LABEL),
    )
    table.db.add(roll)
    return roll


def roller(table: Table, roll: Roll) -> str:
    """Who the table is told made a roll. For an unlisted NPC, that is the GM."""
    if roll.character and not roll.character.unlisted:
        return roll.character.name
    if roll.member_id == table.user_id:
        return table.caller.user.name
    return roll.member.name if roll.member else "Someone"


def may_look(table: Table, roll: Roll) -> bool:
    own_secret = roll.visibility is Visibility.SECRET and roll.member_id == table.user_id
    return roll.visibility is Visibility.PUBLIC or own_secret or table.is_gm


def visible_to(player: object) -> ColumnElement[bool]:
    """`may_look` as SQL. A strand roll goes with its strega, whoever pressed the button."""
    hers = Roll.character_id.in_(select(Character.id).where(Character.player_id == player))
    own_secret = and_(Roll.visibility == Visibility.SECRET, Roll.member_id == player)
    return or_(
        Roll.visibility == Visibility.PUBLIC,
        and_(Roll.reading_id.is_(None), own_secret),
        and_(Roll.reading_id.is_not(None), hers),
    )


def fetch(table: Table, roll_id: int) -> Roll:
    """A roll that the caller may see. A strand roll is only ever reached through its reading."""
    roll = table.fetch(Roll, roll_id)
    if roll.reading_id or not may_look(table, roll):
        who = "the roller or a GM" if roll.visibility is Visibility.SECRET else "a GM"
        raise table.not_allowed(f"Only {who} can look at that roll.")
    return roll


def require_roller(table: Table, roll: Roll) -> None:
    hers = roll.character.player_id if roll.character else roll.member_id
    if table.user_id != hers and not table.is_gm:
        raise table.not_allowed("Only the roller or a GM can do that.")
