"""The GM's side of a sweep: ticking the strands that exist, and correcting the ticks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from campaign.core import drafts, unread
from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.sorte import change_kinds
from campaign.sorte.answers import asking, corrections, outdated
from campaign.sorte.answers.answering import QuickAnswer
from campaign.sorte.answers.asking import Asked
from campaign.sorte.answers.outdated import OutdatedJournal
from campaign.sorte.answers.strand_questions import ANSWERED_ALREADY
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading
from campaign.sorte.readings import settling
from campaign.sorte.sweeps import grids
from campaign.sorte.truth import records
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import CUT, StrandState
from rules.errors import Refusal
from rules.strands import Suit


@dataclass(frozen=True)
class ShownChecklist:
    """The ids of the readings that a GM was shown, so that an answer covers none made since."""

    sweep_id: int
    asked: tuple[int, ...]
    ticked: tuple[int, ...]
    recorded: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Tick:
    reading_id: int
    other: str
    suit: Suit
    ticked: bool


@dataclass(frozen=True, kw_only=True)
class Checklist:
    draft_id: int
    strega: str
    target: str
    ticks: tuple[Tick, ...]
    recorded: tuple[StrandView, ...]  # Under `ask_gm: always`, these wait too.


SweepQuestion = Checklist | Asked
"""First whether the strands are there, and then the details that the strega has earned."""


@dataclass(frozen=True)
class Disagreement:
    """A journal that still says otherwise than a corrected tick."""

    strand: StrandView
    journal: OutdatedJournal


@dataclass(frozen=True)
class TicksResult:
    sweep_id: int
    changed: tuple[StrandView, ...]
    still_asked: SweepQuestion
    disagreements: tuple[Disagreement, ...] = ()


def ask(ctx: Context, sweep_id: int) -> SweepQuestion:
    asked = _still_asked(ctx, sweep_id)
    if not asked:
        raise Refusal(ANSWERED_ALREADY)
    unread.mark_looked(ctx)
    return asked


@undoable
def answer(ctx: Context, draft_id: int, places: slice, ticked_ids: Collection[int]) -> TicksResult:
    """Of the strands at these places in the checklist, only those that are ticked exist."""
    shown = _use_up(ctx, draft_id)
    readings = _standing_or_refuse(ctx, shown.sweep_id)
    asked_ids = shown.asked[places]
    waiting = [
        reading
        for reading in readings
        if reading.id in (*asked_ids, *shown.recorded) and reading.finding is Finding.WAITING
    ]
    if not waiting:
        raise Refusal(ANSWERED_ALREADY)
    # By strand, since a merge may have made two of these into one.
    ticked = {
        reading.strand for reading in grids.load(ctx, shown.sweep_id) if reading.id in ticked_ids
    }
    if ticked - {reading.strand for reading in waiting}:
        ctx.note("A strand that you ticked has been settled meanwhile, and stays as it is.")

    changed = []
    for reading in waiting:
        if reading.id in asked_ids and records.read_by(ctx, reading) is None:
            state = StrandState() if reading.strand in ticked else CUT
            records.change(ctx, reading.target_id, reading.other_id, reading.strand_suit, state)
            changed.append(records.view_for(ctx, reading))
        settling.settle_strand(ctx, reading.target_id, reading.other_id, reading.strand_suit)
    first = readings[0]
    describe(ctx, change_kinds.ANSWER_SWEEP.of(strega=first.strega.name, target=first.target.name))
    return TicksResult(shown.sweep_id, tuple(changed), _still_asked(ctx, shown.sweep_id))


def reopen(ctx: Context, sweep_id: int) -> Checklist:
    told = [reading for reading in _standing(ctx, sweep_id) if reading.was_told]
    if not told:
        raise Refusal("She has been told nothing in that sweep, so there is nothing to correct.")
    return _checklist(ctx, sweep_id, told, recorded=[])


@undoable
def correct(ctx: Context, draft_id: int, places: slice, ticked_ids: Collection[int]) -> TicksResult:
    """Only the ticks that the GM has changed count, and only for the sweep's own strega."""
    shown = _use_up(ctx, draft_id)
    readings = _standing_or_refuse(ctx, shown.sweep_id)
    toggled_ids = (set(ticked_ids) ^ set(shown.ticked)) & set(shown.asked[places])
    changed = []
    disagreements = []
    for reading in readings:
        if reading.id not in toggled_ids or not reading.was_told:
            continue
        given = QuickAnswer.THERE if reading.id in ticked_ids else QuickAnswer.NONE
        corrections.rewrite(ctx, reading, given, only=reading.strega)
        settling.settle_strand(ctx, reading.target_id, reading.other_id, reading.strand_suit)
        is_there = given is QuickAnswer.THERE
        changed.append(
            StrandView(reading.target.name, reading.other.name, reading.strand_suit, is_there)
        )
        journals = outdated.journals(ctx, reading.target_id, reading.other_id, reading.strand_suit)
        truth = records.view_for(ctx, reading)
        disagreements += [Disagreement(truth, journal) for journal in journals]
    first = readings[0]
    describe(ctx, change_kinds.CORRECT_SWEEP.of(strega=first.strega.name, target=first.target.name))
    still_asked = _still_asked(ctx, shown.sweep_id)
    return TicksResult(shown.sweep_id, tuple(changed), still_asked, tuple(disagreements))


def _use_up(ctx: Context, draft_id: int) -> ShownChecklist:
    shown = drafts.load(ctx, draft_id, ShownChecklist)
    drafts.use_up(ctx, draft_id)
    return shown


def _standing(ctx: Context, sweep_id: int) -> list[Reading]:
    readings = grids.load(ctx, sweep_id)
    require_gm(ctx)
    return [reading for reading in grids.latest(readings) if not reading.voided]


def _standing_or_refuse(ctx: Context, sweep_id: int) -> list[Reading]:
    readings = _standing(ctx, sweep_id)
    if not readings:
        raise Refusal("That sweep is void.")
    return readings


def _still_asked(ctx: Context, sweep_id: int) -> SweepQuestion:
    standing = _standing(ctx, sweep_id)
    waiting = [reading for reading in standing if reading.finding is Finding.WAITING]
    if not waiting:
        return asking.about_sweep(ctx, sweep_id)
    known = records.around(ctx, waiting[0].target_id, [reading.other_id for reading in waiting])
    recorded = [reading for reading in waiting if (reading.other_id, reading.strand_suit) in known]
    unrecorded = [reading for reading in waiting if reading not in recorded]
    return _checklist(ctx, sweep_id, unrecorded, recorded)


def _checklist(
    ctx: Context, sweep_id: int, asked: Sequence[Reading], recorded: Sequence[Reading]
) -> Checklist:
    asked = sorted(asked, key=lambda reading: reading.other.key)  # Menus go by initials.
    ticks = tuple(
        Tick(
            reading_id=reading.id,
            other=reading.other.name,
            suit=reading.strand_suit,
            ticked=reading.finding is Finding.FOUND,
        )
        for reading in asked
    )
    shown = ShownChecklist(
        sweep_id,
        asked=tuple(reading.id for reading in asked),
        ticked=tuple(tick.reading_id for tick in ticks if tick.ticked),
        recorded=tuple(reading.id for reading in recorded),
    )
    first = (asked or recorded)[0]
    return Checklist(
        draft_id=drafts.save(ctx, shown, lifetime=drafts.PANEL),
        strega=first.strega.name,
        target=first.target.name,
        ticks=ticks,
        recorded=tuple(records.view_for(ctx, reading) for reading in recorded),
    )
