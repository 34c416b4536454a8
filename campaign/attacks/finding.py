"""Finding attacks, and the roll of one that a Drama die could still change."""

from collections.abc import Collection

from sqlalchemy import or_, select

from campaign.core.context import Context
from campaign.core.models import Roll
from campaign.fights import order, wound_checks
from campaign.fights.models import Attack
from rules.attacks import Stage
from storage.prepared import PreparedModels, each_of

ROLL_COLUMNS = (Attack.roll_id, Attack.defence_id, Attack.damage_id, Attack.check_id)
_WITH_ROLLS = PreparedModels(
    select(Attack).where(or_(*(column.in_(each_of("ids")) for column in ROLL_COLUMNS)))
)


def waiting(ctx: Context) -> list[Attack]:
    """Oldest first."""
    unanswered = order.UNANSWERED_ATTACKS.all(ctx.db, {"campaign": ctx.campaign.id})
    return sorted((attack for attack in unanswered if attack.waits), key=lambda attack: attack.id)


def with_rolls(ctx: Context, roll_ids: Collection[int]) -> list[Attack]:
    if not roll_ids:
        return []
    return _WITH_ROLLS.all(ctx.db, {"ids": list(roll_ids)})


def open_roll(attack: Attack) -> Roll | None:
    """Ruling: a Drama die goes on a miss, a failed defence or a failed Wound Check."""
    if attack.voided or not attack.has_target:
        return None
    if attack.stage is Stage.MISSED:
        return attack.roll
    if attack.stage is Stage.DEFENCE_FAILED:
        return attack.defence
    return attack.check if attack.check and wound_checks.is_open(attack.check) else None
