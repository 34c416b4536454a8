"""What must hold of a campaign's attacks."""

from collections.abc import Iterator

from sqlalchemy import func, or_, select

from campaign.attacks.finding import ROLL_COLUMNS
from campaign.core.invariants import Audit, Violation, invariant
from campaign.core.models import Roll
from campaign.fights.models import Attack


@invariant
def their_rolls_are_pools(audit: Audit) -> Iterator[Violation]:
    if audit.changed is not None:  # Only a file can get this wrong.
        return
    is_no_pool = func.json_extract(Roll.dice, "$.plan.pool").is_(None)
    for column in ROLL_COLUMNS:
        faulty = (
            select(Attack.id)
            .join(Roll, Roll.id == column)
            .where(Attack.campaign_id == audit.campaign_id)
            .where(or_(is_no_pool, Roll.reading_id.is_not(None)))
        )
        for attack_id in audit.sql.scalars(faulty).all():
            problem = "An attack's rolls are Roll & Keep pools, and belong to no reading."
            yield Violation(problem, "attacks", attack_id, column.key)
