"""For a recap: what the heroes were awarded."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from campaign.core import recaps
from campaign.core.access import controls
from campaign.core.cards import Touched
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.paging import AnyRow
from campaign.core.recaps import Item, Period, Source, Topic, in_period
from campaign.names import members
from campaign.points import change_kinds
from campaign.points.models import LedgerEntry
from rules.points import Points
from storage.prepared import Prepared, each_of

_CAUSES_OF_AWARDS = (change_kinds.FOR_ALTERANCE.kind, change_kinds.TAKEN_BACK.kind)
_ENTRIES = Prepared(
    select(LedgerEntry).where(
        in_period(LedgerEntry.at),
        # The +0 makes SQLite start from the period, and not from a hero's whole ledger.
        (LedgerEntry.character_id + 0).in_(each_of("heroes")),
    )
)

_ByHero = defaultdict[Character, Counter[Points]]


@dataclass(frozen=True, kw_only=True)
class Awarded:
    heroes: tuple[str, ...]  # Each of them had this much.
    amounts: dict[Points, int]
    announced: bool


class _Awards(Source):
    topic = Topic.AWARDS

    def items(self, ctx: Context, period: Period) -> Iterator[Item]:
        heroes = {hero.id: hero for hero in members.heroes(ctx)}
        announced: _ByHero = defaultdict(Counter)
        quiet: _ByHero = defaultdict(Counter)
        for entry in _ENTRIES.rows(ctx.db, {"heroes": list(heroes), **period.bounds}):
            hero = heroes[entry.character_id]
            was_heard = entry.announced and recaps.could_read(ctx, entry.closed_channel_id)
            if was_heard and recaps.is_open_here(ctx, entry.closed_channel_id):
                announced[hero][entry.kind] += entry.amount
            elif was_heard or (_is_award(entry) and controls(ctx, hero)):
                quiet[hero][entry.kind] += entry.amount
        yield from _grouped(ctx, announced, announced=True)
        yield from _grouped(ctx, quiet, announced=False)

    def affected(self, ctx: Context, touched: Touched) -> set[datetime]:
        theirs = recaps.moments_where(ctx, LedgerEntry.at, LedgerEntry.character_id, touched.people)
        return theirs | recaps.moments_changed(touched, LedgerEntry.at)


recaps.SOURCES.add(_Awards())


def _is_award(entry: AnyRow) -> bool:
    """A GM gave it or took it back. With no cause, a negative entry is something spent."""
    if entry.cause:
        return entry.cause.kind in _CAUSES_OF_AWARDS
    return entry.amount > 0 and not entry.resets


def _grouped(ctx: Context, by_hero: _ByHero, *, announced: bool) -> Iterator[Item]:
    """Heroes who had the same share an item."""
    kinds = [kind for kind in Points if ctx.campaign.games.counts(kind)]
    alike: defaultdict[tuple[int, ...], list[Character]] = defaultdict(list)
    for hero in sorted(by_hero, key=lambda hero: hero.key):
        alike[tuple(by_hero[hero][kind] for kind in kinds)].append(hero)
    for totals, heroes in alike.items():
        amounts = {kind: total for kind, total in zip(kinds, totals, strict=True) if total}
        if amounts:
            names = tuple(hero.name for hero in heroes)
            what = Awarded(heroes=names, amounts=amounts, announced=announced)
            yield Item(what, names)
