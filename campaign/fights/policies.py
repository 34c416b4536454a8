"""What a merge, a deletion, listing, a Drama die and a sheet's news make of fights and wounds."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import InstrumentedAttribute

from campaign.core.context import Context
from campaign.core.lifecycle import on_list, on_merge, on_retire, on_unlist
from campaign.core.models import Character, Happened, Happening, Roll, Wounds
from campaign.core.news import SheetPart
from campaign.core.phrases import Phrase
from campaign.core.sheet_news import Line, Shown, shown_on_sheet
from campaign.dice.spending import RollKind, open_rolls
from campaign.fights import wound_checks
from campaign.fights.models import Attack, Combatant
from storage.changelog import RawRow

_Key = InstrumentedAttribute[Any]


@on_merge
def make_way_for_wounds(ctx: Context, _old: Character, kept: Character) -> None:
    """One who has been healed takes the other's wounds, as one who was never hurt does."""
    ctx.db.execute(delete(Wounds).filter_by(character_id=kept.id, flesh=0, dramatic=0))


@on_retire
def untie_attacks(ctx: Context, character: Character) -> None:
    """As a deletion does. Otherwise their cards would show that someone was kept."""
    for side in (Attack.attacker_id, Attack.defender_id):
        ctx.db.execute(update(Attack).where(side == character.id).values({side: None}))


@on_unlist
def leave_fights(ctx: Context, npc: Character) -> None:
    """Past ones too. Or listing them again, under another name, would show who they were."""
    ctx.db.execute(delete(Combatant).filter_by(character_id=npc.id))
    ctx.db.execute(delete(Happening).filter_by(character_id=npc.id, kind=Happened.FOUGHT))
    _untie(ctx, npc, Attack.defender_id, [Attack.defence_id])


@on_list
def keep_attacker_unknown(ctx: Context, npc: Character) -> None:
    """The table knows of these attacks only that someone made them."""
    _untie(ctx, npc, Attack.attacker_id, [Attack.roll_id, Attack.damage_id])


@on_merge
def keep_merged_attacker_unknown(ctx: Context, old: Character, _kept: Character) -> None:
    if old.unlisted:
        keep_attacker_unknown(ctx, old)


def _untie(ctx: Context, npc: Character, side: _Key, roll_keys: Sequence[_Key]) -> None:
    """From one side of their attacks, and from that side's rolls, which /history would name."""
    for key in roll_keys:
        theirs = Roll.id.in_(select(key).where(side == npc.id))
        ctx.db.execute(update(Roll).where(theirs).values(character_id=None))
    ctx.db.execute(update(Attack).where(side == npc.id).values({side: None}))


@open_rolls
def failed_wound_check(_ctx: Context, roll: Roll) -> RollKind | None:
    return RollKind.WOUND_CHECK if wound_checks.is_open(roll) else None


@shown_on_sheet(Wounds)
def wound_counts(row: RawRow, _deed: Phrase) -> Shown:
    kinds = [kind for kind in ("flesh", "dramatic") if row[kind]]
    return {Line(SheetPart.WOUNDS, kind): str(row[kind]) for kind in kinds}
