"""/strand reveal: showing a strega a strand without a roll. Ruling: that counts as a find."""

import re

from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.limits import Capacity
from campaign.core.models import Character
from campaign.core.news import News
from campaign.names import acquaintances, lookup, several
from campaign.sorte import change_kinds
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading
from campaign.sorte.readings import questions, rolling, settling, streghe, views
from campaign.sorte.readings.searches import Search
from campaign.sorte.readings.views import ReadingView
from campaign.sorte.truth import records
from campaign.sorte.truth.state import StrandDetails
from rules.errors import Refusal
from rules.phrasing import series
from rules.strands import Absent, Detail, Suit

REVEAL_LIMIT = Capacity("One reveal", 10, "names")


@undoable
def reveal(
    ctx: Context, strega_names: str, pair: tuple[str, str], suit: Suit, details: str | None
) -> list[ReadingView]:
    """With no `details`, each strega sees what her mastery would on finding the strand."""
    require_gm(ctx)
    seers = _streghe_named(ctx, strega_names)
    first, second = (lookup.find_or_make(ctx, name) for name in pair)
    searches = [Search(strega, first, second, Absent.NOBODY) for strega in seers]
    if records.view(ctx, first, second, suit).present is False:
        raise Refusal("That strand is recorded as not there. Record it with /strand set first.")
    records.set_strand(ctx, first, second, suit, StrandDetails())
    settling.settle_strand(ctx, first.id, second.id, suit)
    readings = [_show(ctx, search, suit, details) for search in searches]

    strand = {"suit": suit, "first": first.name, "second": second.name}
    if len(seers) == 1:
        deed = change_kinds.REVEAL.of(strega=seers[0].name, **strand)
    else:
        deed = change_kinds.REVEAL_TO_SEVERAL.of(streghe=[seer.name for seer in seers], **strand)
    describe(ctx, deed)
    return [views.of(ctx, reading) for reading in readings]


def _streghe_named(ctx: Context, typed: str) -> list[Character]:
    """The word party stands for the streghe in it. Anyone who is named must be one."""
    entries = several.split(ctx, typed)
    REVEAL_LIMIT.check(len(entries))
    named = []
    for entry in entries:
        if several.is_the_party(ctx, entry):
            named += [hero for hero in several.party(ctx) if hero.mastery]
        else:
            named.append(streghe.acting(ctx, several.name_of(entry)))
    if not named:
        raise Refusal("Nobody in the party is a strega.")
    return list(dict.fromkeys(named))


def _show(ctx: Context, search: Search, suit: Suit, details: str | None) -> Reading:
    strega = search.strega
    for person in {search.target, search.other} - {strega}:
        acquaintances.introduce(ctx, strega, person)
    shown = streghe.seen_at_once(strega) if details is None else _parse_details(details)
    reading = _revealed_reading(ctx, search, suit, shown)
    settling.tell_player(ctx, reading, News.ANSWERED, new_finding=True)
    return reading


def _revealed_reading(
    ctx: Context, search: Search, suit: Suit, details: tuple[Detail, ...]
) -> Reading:
    reading = rolling.begin(ctx, search, suit)
    reading.finding = Finding.WAITING
    reading.revealed = True
    ctx.db.add(reading)
    ctx.db.flush()
    record = records.read_by(ctx, reading)
    assert record
    settling.add_glimpses(reading, details)
    settling.settle(ctx, reading, record)
    if missing := questions.waiting_details(reading):
        ctx.note(f"Not recorded, so not shown: {series(missing)}.")
        reading.glimpses = [glimpse for glimpse in reading.glimpses if not glimpse.is_waiting]
    return reading


def _parse_details(typed: str) -> tuple[Detail, ...]:
    words = set(re.findall(r"\w+", typed.lower().replace("flavour", "flavor"))) - {"and", "none"}
    if unknown := words - {"all", *Detail}:
        raise Refusal(f"“{min(unknown)}” is no detail. Give all, none, or any of {series(Detail)}.")
    return tuple(detail for detail in Detail if detail in words or "all" in words)
