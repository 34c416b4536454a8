"""Removing members' Discord identities from a server's data."""

from sqlalchemy import delete, func, or_, select, update

from campaign.models import GM, Character, Draft, Edit, Member, Roll, Seat
from campaign.people import naming
from campaign.table import Table
from rules.words import fold

_USES = (Character.player_id, Seat.member_id, Edit.member_id, Roll.member_id, Roll.changed_by_id)


def forget_caller(table: Table) -> int:
    """Remove the caller from every campaign. Gives the number of characters let go."""
    table.confirm(
        "forget me",
        "Remove your Discord id and names from this server's data? "
        "Your characters become NPCs, and you stop being a GM. This can't be undone.",
    )
    db, user = table.db, table.caller.user
    names = {fold(user.name), fold(user.handle)}
    theirs = db.scalars(select(Character).where(Character.player_id == user.id)).all()
    for character in theirs:
        if names & {character.key, character.key.rstrip("0123456789")}:
            _rename(table, character)
    db.execute(delete(Edit).where(Edit.character_id.in_([c.id for c in theirs])))
    # Someone else's unanswered question may quote them.
    traces = (str(user.id), user.name, user.handle)
    db.execute(delete(Draft).where(or_(*(func.instr(Draft.content, t) > 0 for t in traces))))
    db.execute(delete(GM).where(GM.discord_id == user.id))
    db.execute(delete(Member).where(Member.id == user.id))
    return len(theirs)


def forget_unused(table: Table) -> None:
    """Remove the members to whom no campaign refers."""
    unused = (Member.id.not_in(select(use).where(use.is_not(None))) for use in _USES)
    table.db.execute(delete(Member).where(*unused))


def _rename(table: Table, character: Character) -> None:
    """She was named after her player, and other sheets' histories may say so too."""
    old = table.fetch(Character, character.id).name
    naming.give_name(table, character, naming.free_name(table, "Forgotten"))
    cast = select(Character.id).where(Character.campaign_id == character.campaign_id)
    reworded = func.replace(Edit.text, f" {old} →", f" {character.name} →")
    table.db.execute(update(Edit).where(Edit.character_id.in_(cast)).values(text=reworded))
