"""An export in parts arrives a file at a time. Drafts remember where the earlier ones are."""

from dataclasses import dataclass

from sqlalchemy import select

from campaign import drafts
from campaign.files.whole.records import Part
from campaign.models import Draft
from campaign.table import Table


@dataclass(frozen=True)
class _Arrived:
    part_of_export: str
    addresses: dict[int, str]


def gather(table: Table, part: Part, address: str) -> dict[int, str]:
    """Where each of the parts that the caller has sent can be fetched, by number."""
    draft_id = table.db.scalar(
        select(Draft.id).where(
            Draft.member_id == table.user_id,
            Draft.expires_at >= table.now,
            Draft.content.startswith(f'{{"part_of_export":"{part.export}"', autoescape=True),
        )
    )
    earlier = drafts.load(table, draft_id, _Arrived).addresses if draft_id else {}
    addresses = {n: where for n, where in earlier.items() if n <= part.of} | {part.number: address}
    drafts.save(table, _Arrived(part.export, addresses), draft_id)
    return addresses
