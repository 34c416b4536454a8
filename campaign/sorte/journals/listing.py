"""/journal: what a character has seen and been told. Nothing here looks at the truth."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.page import Page
from campaign.names import lookup
from campaign.sorte.facts import Fact
from campaign.sorte.findings import Finding
from campaign.sorte.journals import pages
from campaign.sorte.journals.heard import Word
from campaign.sorte.readings import hunt_offers, open_finds, questions, streghe, views
from campaign.sorte.readings.hunt_offers import HuntOffer
from campaign.sorte.readings.knowledge import Knowledge
from campaign.sorte.readings.views import RollOption
from campaign.sorte.truth.state import StrandDetails
from rules.calendar import YEAR
from rules.strands import ARCANA, MOST_TOP_STRANDS, Detail, Importance, Knack, days_since_find


@dataclass(frozen=True, kw_only=True)
class JournalEntry:
    reading_id: int
    first: str
    second: str
    suit: Knack
    finding: Finding
    date: str
    described: StrandDetails
    arcana: str | None  # As in an `ArcanaView`.
    seen_earlier: Mapping[Fact, str]  # The dates of the details that were seen before `date`.
    waiting: bool
    discount_until: str | None  # Its last day.
    offers: Mapping[Detail, RollOption]


@dataclass(frozen=True, kw_only=True)
class Journal:
    strega_id: int
    strega: str
    person_id: int | None
    person: str | None
    entries: Page[JournalEntry]
    words: tuple[Word, ...]  # What other streghe have told, on this page.
    unfound: tuple[JournalEntry, ...]  # Strands that were never found, which take less room.
    is_strega: bool
    plays_strega: bool  # Whether to offer the strega's rolls.
    hunt: HuntOffer | None  # In her journal of one person.
    top_strands: Mapping[str, int]
    """How many of their top three the strega knows, for the people on this page."""


def show(
    ctx: Context, character: str | int | None, about: str | int | None, number: int = 0
) -> Journal:
    strega = owner(ctx, character)
    person = lookup.find(ctx, about) if about else None
    person_id = person.id if person else None
    page = pages.load(ctx, strega, person_id, number)
    [strands] = page.items
    loaded = pages.knowledge_for(ctx, strega.id, strands)
    found = [loaded[pages.strand_of(row)] for row in strands.found]
    unfound = [loaded[pages.strand_of(row)] for row in strands.unfound]
    open_finds.mark_seen(ctx, [reading for known in found + unfound for reading in known.readings])

    entries = [_entry(ctx, known) for known in found]
    names = {name for entry in entries for name in (entry.first, entry.second)}
    top_strands = _top_strands(loaded.values())
    plays_strega = strega.player_id in (None, ctx.user_id)
    return Journal(
        strega_id=strega.id,
        strega=strega.name,
        person_id=person_id,
        person=person.name if person else None,
        entries=page.holding(entries),
        words=tuple(strands.words),
        unfound=tuple(_entry(ctx, known) for known in unfound),
        is_strega=strega.mastery is not None,
        plays_strega=plays_strega,
        hunt=hunt_offers.of_person(ctx, strega, person) if person and plays_strega else None,
        top_strands={name: count for name, count in top_strands.items() if name in names},
    )


def owner(ctx: Context, character: str | int | None) -> Character:
    return streghe.strega_or_acting(ctx, character) or lookup.acting(ctx, character)


def _entry(ctx: Context, known: Knowledge) -> JournalEntry:
    latest = known.latest
    return JournalEntry(
        reading_id=latest.id,
        first=known.first.name,
        second=known.second.name,
        suit=known.suit,
        finding=known.finding,
        date=ctx.date(latest.day),
        described=known.described,
        arcana=latest.arcana,
        seen_earlier={
            fact: ctx.date(seen.reading.day)
            for fact, seen in known.sightings.items()
            if seen.reading.day != latest.day
        },
        waiting=any(map(questions.is_waiting, known.readings)),
        discount_until=_discount_until(ctx, known),
        offers=views.offers(ctx, latest),
    )


def _discount_until(ctx: Context, known: Knowledge) -> str | None:
    if known.suit is ARCANA:
        return None
    find_days = (reading.day for reading in known.readings if reading.finding is Finding.FOUND)
    days_ago = days_since_find(find_days, ctx.today)
    return None if days_ago is None else ctx.date(ctx.today - days_ago + YEAR)


def _top_strands(strands: Iterable[Knowledge]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for known in strands:
        if known.finding is not Finding.FOUND:
            continue
        seen = known.described
        if seen.importance_first is Importance.TOP:
            counts[known.first.name] += 1
        if seen.importance_second is Importance.TOP:
            counts[known.second.name] += 1
    # Someone's top three may have changed over time, so the strega may have seen more than three.
    return {name: min(count, MOST_TOP_STRANDS) for name, count in counts.items()}
