"""What must hold of a campaign's strands."""

from collections.abc import Iterator

from sqlalchemy import or_, select

from campaign.core.invariants import (
    Audit,
    Violation,
    invariant,
    refused,
    too_many_in_campaign,
)
from campaign.core.models import Roll
from campaign.sorte.limits import STRAND_LIMIT
from campaign.sorte.models import OF_AN_ARCANA, Reading, Strand
from campaign.sorte.truth import records
from campaign.sorte.truth.state import check_top_strands


@invariant
def strands_fit(audit: Audit) -> Iterator[Violation]:
    yield from too_many_in_campaign(audit, Strand.campaign_id, STRAND_LIMIT)


@invariant
def nobody_has_too_many_top_strands(audit: Audit) -> Iterator[Violation]:
    if audit.changed is None or any(row.table == "strands" for row in audit.changed):
        for name, count in records.top_counts(audit.sql, audit.campaign_id):
            yield from refused(check_top_strands, count, name)


@invariant
def an_arcana_has_no_details(audit: Audit) -> Iterator[Violation]:
    if audit.changed is not None:  # No command gives it any, but an edited export could.
        return
    has_details = or_(Reading.glimpses.any(), Reading.rolls.any(Roll.detail.is_not(None)))
    for reading_id in audit.sql.scalars(select(Reading.id).where(OF_AN_ARCANA, has_details)):
        yield Violation(f"Id {reading_id} is of an Arcana, which has no details.", "readings")
