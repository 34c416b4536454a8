"""The dice of a reading, and what they earn. Single readings and sweeps both roll here."""

from collections.abc import Mapping, Sequence

from campaign.core import ids
from campaign.core.context import Context
from campaign.core.models import Roll
from campaign.core.visibility import Visibility
from campaign.dice import log
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading
from campaign.sorte.readings import (
    earlier_tries,
    familiarity,
    open_finds,
    questions,
    settling,
    streghe,
)
from campaign.sorte.readings.searches import Search
from campaign.sorte.truth import records
from campaign.sorte.truth.records import Record
from rules import strands
from rules.errors import Refusal
from rules.phrasing import counted
from rules.roll_and_keep import Pool, Target, Trait
from rules.rolls import Plan
from rules.sheets import Stats
from rules.sources import Source
from rules.stat_names import Stat
from rules.strands import ARCANA, Detail, Familiarity, Knack
from storage import bulk


def search_all(
    ctx: Context, wanted: Mapping[Search, Sequence[Knack]], claimed: Familiarity | None
) -> list[Reading]:
    """Roll for each strand in turn. Returns the readings, unsaved."""
    searches = list(wanted)
    strega = searches[0].strega
    familiarities = familiarity.with_absentees(ctx, searches, claimed)
    histories = earlier_tries.histories(ctx, searches)
    tries = [(search, suit) for search in searches for suit in wanted[search]]
    allowed = [(search, suit) for search, suit in tries if histories[search][suit].may_try]
    if not allowed:
        raise Refusal(
            "She has already looked for that today, and this campaign allows one try a game day. "
            "A GM can void the try, or move the date on."
        )
    if left_out := len(tries) - len(allowed):
        ctx.note(f"Left out: {counted(left_out, 'strand')} that she has already tried today.")
    if len(allowed) > 1:
        streghe.note_if_crippled(ctx, strega)

    recorded = records.around(ctx, searches[0].target.id, [search.other.id for search in searches])
    pools = {suit: streghe.pool_of(strega, suit) for suit in {suit for _, suit in allowed}}
    readings = []
    for search, suit in allowed:
        reading = begin(ctx, search, suit)
        reading.familiarity = familiarities.get(search)
        pool = pools[suit]
        if suit is ARCANA:
            tn = strands.arcana_target(pool)
            record = None
        else:
            found_days_ago = histories[search][suit].found_days_ago
            tn = _finding_target(search, pool, reading.familiarity, found_days_ago)
            record = recorded.get((search.other.id, suit))
        reward(ctx, reading, throw(ctx, reading, None, pool, tn), record)
        readings.append(reading)
    return readings


def store(ctx: Context, readings: Sequence[Reading]) -> None:
    """Store new readings, in one statement for each table, and ask the GMs what they need."""
    free = ids.FreeIds(ctx)
    if readings[0].strega.player_id:  # The table's notice will hold the last one's id.
        first_id = free.shown(Reading) - len(readings) + 1
    else:
        first_id = free.unseen(Reading)
    assert len(readings) <= ids.ROOM
    first_roll_id = free.unseen(Roll)
    for offset, reading in enumerate(readings):
        reading.id = first_id + offset
        reading.rolls[0].id = first_roll_id + offset
        reading.rolls[0].reading_id = reading.id
        for glimpse in reading.glimpses:
            glimpse.reading_id = reading.id
    ctx.db.flush()  # A person whom the strega has just named must be stored first.
    bulk.insert_all(ctx.db, readings)
    bulk.insert_all(ctx.db, [glimpse for reading in readings for glimpse in reading.glimpses])
    bulk.insert_all(ctx.db, [reading.rolls[0] for reading in readings])
    questions.ask_gms(ctx, readings)


def begin(ctx: Context, search: Search, suit: Knack) -> Reading:
    # It may be stored without the session, which is what would fill in the ids and defaults.
    return Reading(
        campaign_id=ctx.campaign.id,
        strega=search.strega,
        strega_id=search.strega.id,
        target=search.target,
        target_id=search.target.id,
        other=search.other,
        other_id=search.other.id,
        suit=suit,
        absent=search.absent,
        absent_by_scene=search.absent_by_scene,
        day=ctx.today,
        finding=Finding.FAILED,
        channel_id=ctx.here,
        voided=False,
        corrected=False,
        arcana=None,
        **open_finds.opening_now(ctx),
    )


def throw(
    ctx: Context, reading: Reading, detail: Detail | None, pool: Pool, target: Target
) -> Roll:
    strega = reading.strega
    sheet = Stats.of(strega.stats)
    sources = (
        Source.of_stat(sheet.traits[Trait.WITS], sheet.require(Trait.WITS)),
        Source.of_stat(sheet.spelling(reading.suit) or reading.suit, sheet.rank(reading.suit)),
    )
    shows_crippled = not pool.explodes and bool(strega.player_id)
    roll = log.new_roll(ctx, strega, Visibility.SECRET)
    roll.dice = Plan(pool, target=target, sources=sources, crippled=shows_crippled).roll(ctx.rng)
    roll.detail = detail
    reading.rolls.append(roll)
    return roll


def reward(ctx: Context, reading: Reading, roll: Roll, record: Record | None) -> None:
    """Give the strega whatever the roll has earned. `record` is of the reading's strand."""
    if not (roll.dice and roll.dice.succeeded):
        return
    if reading.is_of_arcana:
        settling.earn_arcana(ctx, reading)
    else:
        settling.earn(ctx, reading, details_earned(ctx, reading, roll.detail), record)


def details_earned(ctx: Context, reading: Reading, rolled_for: Detail | None) -> Sequence[Detail]:
    """By a success at that detail or, with None, at the search itself."""
    if rolled_for:
        return strands.details_earned(rolled_for, ctx.campaign.details)
    return streghe.seen_at_once(reading.strega)


def _finding_target(
    search: Search, pool: Pool, level: Familiarity | None, found_days_ago: int | None
) -> Target:
    absentee = search.absentee
    reputation = Stats.of(absentee.stats).get(Stat.REPUTATION) if absentee else None
    try:
        return strands.finding_target(pool, level, reputation, found_days_ago)
    except Refusal as refusal:
        raise Refusal(f"{(absentee or search.target).name} is absent. {refusal}") from None
