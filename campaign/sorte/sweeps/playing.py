"""What a strega's player does with a sweep: roll it, try its failures again, and look at it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.core import unread
from campaign.core.access import controls, require_control
from campaign.core.context import Context
from campaign.names import presence
from campaign.sorte.limits import SWEEP_LIMIT
from campaign.sorte.models import Reading, Sweep
from campaign.sorte.readings import open_finds, rolling, searches, streghe, table_notices
from campaign.sorte.readings.searches import Search
from campaign.sorte.readings.table_notices import TableNotice
from campaign.sorte.sweeps import grids
from campaign.sorte.sweeps.grids import Grid
from rules.errors import Refusal
from rules.strands import Familiarity, Suit


@dataclass(frozen=True)
class SweepResult:
    grid: Grid
    notice: TableNotice | None


def sweep(
    ctx: Context, wanted: Mapping[Search, Sequence[Suit]], familiarity: Familiarity | None
) -> SweepResult:
    SWEEP_LIMIT.check(len(wanted))
    row = Sweep(campaign_id=ctx.campaign.id)
    ctx.db.add(row)
    ctx.db.flush()
    readings = _roll(ctx, row.id, wanted, familiarity)
    return _result(ctx, readings, successes_since={})


def try_again(ctx: Context, sweep_id: int, newest_id: int) -> SweepResult:
    earlier = grids.load(ctx, sweep_id)
    strega = earlier[0].strega
    require_control(ctx, strega)
    if earlier[-1].id != newest_id:
        raise Refusal("She has tried again already. Press Look on the notice to see how it went.")
    here = presence.around(ctx, streghe.still_a_strega(strega))
    successes_since = grids.made_good(ctx, earlier)
    failures = [
        reading
        for reading in grids.latest(earlier)
        if grids.has_failed(reading) and reading not in successes_since
    ]
    if not failures:
        raise Refusal("Nothing in that sweep is left to try again. Press Look on its notice.")

    wanted: dict[Search, list[Suit]] = {}
    for reading in failures:
        try:
            wanted.setdefault(searches.again(reading, here), []).append(reading.strand_suit)
        except Refusal:
            ctx.note(f"Left out: {reading.other.name}, since neither of the two is in the scene.")
    if not wanted:
        raise Refusal("Nothing that failed can be tried again with those who are here.")
    retries = _roll(ctx, sweep_id, wanted, familiarity=None)
    return _result(ctx, earlier + retries, successes_since)


def look(ctx: Context, sweep_id: int) -> Grid:
    readings = grids.load(ctx, sweep_id)
    if not controls(ctx, readings[0].strega):
        raise Refusal(table_notices.NOT_YOURS)
    unread.mark_looked(ctx)
    open_finds.mark_seen(ctx, readings)
    return grids.grid(ctx, readings, grids.made_good(ctx, readings), for_gm=ctx.is_gm)


def _roll(
    ctx: Context,
    sweep_id: int,
    wanted: Mapping[Search, Sequence[Suit]],
    familiarity: Familiarity | None,
) -> list[Reading]:
    readings = rolling.search_all(ctx, wanted, familiarity)
    for reading in readings:
        reading.sweep_id = sweep_id
    rolling.store(ctx, readings)
    return readings


def _result(
    ctx: Context, readings: Sequence[Reading], successes_since: dict[Reading, Reading]
) -> SweepResult:
    is_npc = not readings[0].strega.player_id
    grid = grids.grid(ctx, readings, successes_since, for_gm=is_npc)
    return SweepResult(grid, table_notices.of(ctx, readings[-1]))
