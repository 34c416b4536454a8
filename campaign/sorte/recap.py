"""For a recap: what the streghe found, and what they shared. It never looks at the truth."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from campaign.core import recaps
from campaign.core.cards import Touched
from campaign.core.context import Context
from campaign.core.recaps import Item, Period, Source, Topic, in_period
from campaign.names import members
from campaign.sorte.findings import Finding
from campaign.sorte.journals import heard
from campaign.sorte.models import Reading, Share
from campaign.sorte.readings import knowledge
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from storage.prepared import PreparedModels, each_of

_MOST_FINDS = 300  # Of one session, the latest. Far fewer are ever shown.
_LATEST_FINDS = PreparedModels(
    select(Reading)
    .where(
        *knowledge.JOURNALLED,
        Reading.finding == Finding.FOUND,
        in_period(Reading.opened_at),
        # The +0 makes SQLite start from the period, and not from a strega's whole journal.
        (Reading.strega_id + 0).in_(each_of("streghe")),
    )
    .order_by(Reading.opened_at.desc())
    .limit(_MOST_FINDS)
)


@dataclass(frozen=True)
class StrandSeen:
    strega: str
    strand: StrandView | ArcanaView


class _Strands(Source):
    topic = Topic.STRANDS

    def items(self, ctx: Context, period: Period) -> Iterator[Item]:
        found = list(_found(ctx, period))
        yield from found
        # What a strega has told of a strand is a part of what she found.
        known = {_subject(item) for item in found}
        yield from (item for item in _shared(ctx, period) if _subject(item) not in known)

    def affected(self, ctx: Context, touched: Touched) -> set[datetime]:
        reading_ids = touched.values("readings", "id") | touched.values("glimpses", "reading_id")
        moments = recaps.moments_changed(touched, Share.at)
        moments |= recaps.moments_where(ctx, Share.at, Share.reading_id, reading_ids)
        of_readings = select(Share.at).join(Reading, Reading.id == Share.reading_id)
        for person_id in heard.PEOPLE:
            moments |= recaps.moments_where(ctx, of_readings, person_id, touched.people)
        return moments


recaps.SOURCES.add(_Strands())


def _found(ctx: Context, period: Period) -> Iterator[Item]:
    """By the caller's streghe or, for a GM, by the players'. The best known come first."""
    streghe = members.heroes(ctx) if ctx.is_gm else members.played_by(ctx, ctx.user_id)
    if not streghe:
        return
    strega_ids = [strega.id for strega in streghe]
    latest = _LATEST_FINDS.all(ctx.db, {"streghe": strega_ids, **period.bounds})
    strands = knowledge.grouped(ctx, sorted(latest, key=lambda reading: reading.id))
    for known in sorted(strands, key=lambda known: -len(known.sightings)):
        if known.finding is Finding.FOUND:
            yield _item(known.strega.name, known.view)


def _shared(ctx: Context, period: Period) -> Iterator[Item]:
    for word in reversed(heard.during(ctx, period)):
        if word.strand.present:
            yield _item(word.strega, word.strand)


def _item(strega: str, strand: StrandView | ArcanaView) -> Item:
    return Item(StrandSeen(strega, strand), (strand.first, strand.second))


def _subject(item: Item) -> object:
    seen = item.what
    assert isinstance(seen, StrandSeen)
    return seen.strega, frozenset(item.people), seen.strand.suit
