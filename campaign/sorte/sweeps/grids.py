"""A sweep's readings, and the grid that shows them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from campaign.core.context import Context
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading, StrandKey, Sweep
from campaign.sorte.readings import earlier_tries, hunt_offers, knowledge, questions
from campaign.sorte.readings.hunt_offers import Hunt, HuntOffer
from campaign.sorte.truth.state import StrandDetails
from rules.errors import Refusal
from rules.strands import Detail, Suit
from storage.prepared import PreparedModels, load_related

_SUCCESSES = PreparedModels(
    select(Reading)
    .where(*earlier_tries.OF_TARGET_AND_OTHERS, Reading.finding != Finding.FAILED)
    .order_by(Reading.id)
)


@dataclass(frozen=True, kw_only=True)
class Cell:
    reading_id: int
    other: str
    suit: Suit
    finding: Finding | None  # None if it is void.
    learned: StrandDetails
    waiting: tuple[Detail, ...]
    found_before: bool  # Whether the roll failed, though her journal has the strand.


@dataclass(frozen=True, kw_only=True)
class Grid:
    sweep_id: int
    strega: str
    target: str
    date: str
    cells: tuple[Cell, ...]
    waits: bool
    was_told: bool  # Whether any of it could be corrected.
    retry_after: int | None
    """Its newest reading, if the strega may try again. It makes a double tap roll once."""
    hunt: HuntOffer | None
    plays_strega: bool  # Whether to offer the strega's buttons.
    for_gm: bool
    against_scene: tuple[str, ...]  # For a GM: the people of whom she contradicted the scene.
    repeats: int  # For a GM: how many of its strands she had already looked for that day.


def load(ctx: Context, sweep_id: int) -> list[Reading]:
    """Its readings, oldest first."""
    ctx.fetch(Sweep, sweep_id)
    in_sweep = (
        select(Reading)
        .where(Reading.sweep_id == sweep_id)
        .options(joinedload(Reading.glimpses), joinedload(Reading.other))
        .order_by(Reading.id)
    )
    readings = ctx.db.scalars(in_sweep).unique().all()
    if not readings:
        raise Refusal("That sweep is gone: someone in it has since been deleted.")
    # An edited export could put another strega's reading in it.
    return [reading for reading in readings if reading.strega_id == readings[0].strega_id]


def latest(readings: Iterable[Reading]) -> list[Reading]:
    """One for each strand. A voided retry gives way, and after a merge so does a failure."""
    by_strand: dict[StrandKey, Reading] = {}
    for reading in readings:
        earlier = by_strand.get(reading.strand)
        if earlier is None or earlier.voided or (has_failed(earlier) and not reading.voided):
            by_strand[reading.strand] = reading
    return list(by_strand.values())


def has_failed(reading: Reading) -> bool:
    return reading.finding is Finding.FAILED and not reading.voided


def made_good(ctx: Context, readings: Sequence[Reading]) -> dict[Reading, Reading]:
    """For each failure that the strega has made good since, her first success after it."""
    failures = {reading.strand: reading for reading in latest(readings) if has_failed(reading)}
    if not failures:
        return {}
    successes: dict[Reading, Reading] = {}
    for success in _SUCCESSES.all(ctx.db, earlier_tries.people_in(list(failures.values()))):
        failure = failures.get(success.strand)
        if failure and failure.id < success.id:
            successes.setdefault(failure, success)
    load_related(ctx.db, list(successes.values()), Reading.glimpses)
    return successes


def in_cells(readings: Sequence[Reading], successes_since: dict[Reading, Reading]) -> list[Reading]:
    """The reading that each cell shows. `successes_since` is what `made_good` gives."""
    return [successes_since.get(reading, reading) for reading in latest(readings)]


def grid(
    ctx: Context,
    readings: Sequence[Reading],
    successes_since: dict[Reading, Reading],
    *,
    for_gm: bool,
) -> Grid:
    """`successes_since` is what `made_good` gives."""
    first = readings[0]
    assert first.sweep_id
    shown = latest(readings)
    standing = [reading for reading in shown if not reading.voided]
    plays_strega = not for_gm or first.strega.player_id in (None, ctx.user_id)
    may_retry = plays_strega and any(
        has_failed(reading) and earlier_tries.allows_retry(ctx, reading)
        for reading in shown
        if reading not in successes_since
    )
    against_scene = [reading.other.name for reading in shown if for_gm and reading.against_scene]
    in_journal = _found_before(
        ctx, [reading for reading in shown if reading not in successes_since]
    )
    cells = (
        _cell(reading, successes_since.get(reading, reading), found_before=reading in in_journal)
        for reading in shown
    )
    hunt = None
    if plays_strega:
        in_sweep = Hunt(first.strega_id, first.target_id, first.sweep_id)
        hunt = hunt_offers.of(ctx, in_sweep, in_cells(readings, successes_since))
    return Grid(
        sweep_id=first.sweep_id,
        strega=first.strega.name,
        target=first.target.name,
        date=ctx.date(first.day),
        cells=tuple(cells),
        waits=any(map(questions.is_waiting, standing)),
        was_told=any(reading.was_told for reading in standing),
        retry_after=readings[-1].id if may_retry else None,
        hunt=hunt,
        plays_strega=plays_strega,
        for_gm=for_gm,
        against_scene=tuple(dict.fromkeys(against_scene)),
        repeats=len(earlier_tries.repeats(ctx, shown)) if for_gm else 0,
    )


def _found_before(ctx: Context, readings: Sequence[Reading]) -> set[Reading]:
    """The failures whose strand was there when the strega was last told of it."""
    failures = [reading for reading in readings if has_failed(reading)]
    if not failures:
        return set()
    successes = _SUCCESSES.all(ctx.db, earlier_tries.people_in(failures))
    last_told = {success.strand: success.last_finding for success in successes if success.was_told}
    return {failure for failure in failures if last_told.get(failure.strand) is Finding.FOUND}


def _cell(in_sweep: Reading, shown: Reading, *, found_before: bool) -> Cell:
    finding = None if shown.voided else shown.last_finding
    learned = StrandDetails()
    waiting = []
    if finding is Finding.FOUND:
        waiting = questions.waiting_details(shown)
        learned = knowledge.learned_from(in_sweep.target_id, shown)
    return Cell(
        reading_id=shown.id,
        other=in_sweep.other.name,
        suit=shown.strand_suit,
        finding=finding,
        learned=learned,
        waiting=tuple(waiting),
        found_before=found_before,
    )
