"""Which of an attack's rolls /points spend can add a Drama die to."""

from campaign.attacks import finding
from campaign.core.context import Context
from campaign.core.models import Roll
from campaign.dice.spending import RollKind, open_rolls


@open_rolls
def miss_or_failure(ctx: Context, roll: Roll) -> RollKind | None:
    is_open = any(
        finding.open_roll(attack) is roll for attack in finding.with_rolls(ctx, [roll.id])
    )
    return RollKind.ATTACK if is_open else None
