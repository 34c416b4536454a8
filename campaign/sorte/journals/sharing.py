"""Sharing several finds at once, with all that the strega knows of each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.prompts import confirm
from campaign.names import lookup
from campaign.sorte import shares
from campaign.sorte.findings import Finding
from campaign.sorte.journals import pages
from campaign.sorte.readings.knowledge import Knowledge
from campaign.sorte.shares import SharedPart
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from rules.errors import Refusal


@dataclass(frozen=True)
class SharedFinds:
    strega: str
    strands: tuple[StrandView | ArcanaView, ...]


def share_page(ctx: Context, strega_id: int, person_id: int | None, number: int) -> SharedFinds:
    """The strega's own finds on one page of her journal."""
    strega = lookup.acting(ctx, strega_id)
    [strands] = pages.load(ctx, strega, person_id, number).items
    loaded = pages.knowledge_of(ctx, [row.id for row in strands.found])
    return share(ctx, strega, (loaded[pages.strand_of(row)] for row in strands.found))


def share(ctx: Context, strega: Character, strands: Iterable[Knowledge]) -> SharedFinds:
    """Those of these strands that she has found, once the caller has confirmed it."""
    finds = [known for known in strands if known.finding is Finding.FOUND]
    if not finds:
        raise Refusal("She has found nothing there to share.")
    shared = SharedFinds(strega.name, tuple(known.view for known in finds))
    confirm(ctx, shared)
    shares.tell_table(ctx, [part for known in finds for part in _parts(known)])
    return shared


def _parts(known: Knowledge) -> Iterator[SharedPart]:
    """The latest reading, and the earlier ones that showed what it did not."""
    sightings = known.sightings
    for reading in known.readings:
        details = [fact.detail for fact, seen in sightings.items() if seen.reading is reading]
        if details or reading is known.latest:
            yield SharedPart(reading, details)
