"""Putting the record back as it was before a GM answered, while the undo log still has that."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import TypeAdapter

from campaign.core import changes
from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Change
from campaign.sorte import change_kinds
from campaign.sorte.models import Reading
from campaign.sorte.readings import playing
from campaign.sorte.truth import records
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import CUT, StrandState, flipped
from rules.errors import Refusal
from rules.strands import ARCANA
from storage import changelog
from storage.changelog import Conflict, RowChange

_ANSWERS = (
    change_kinds.ANSWER.kind,
    change_kinds.CORRECT.kind,
    change_kinds.ANSWER_SWEEP.kind,
    change_kinds.CORRECT_SWEEP.kind,
    change_kinds.ANSWER_DETAILS.kind,
    change_kinds.ANSWER_ARCANA.kind,
    change_kinds.CORRECT_ARCANA.kind,
)


def has_answer(ctx: Context, readings: Sequence[Reading]) -> bool:
    return bool(_rows_changed_by_answers(ctx, readings))


@undoable
def forget_answer(ctx: Context, reading_id: int) -> StrandView | ArcanaView:
    """Offered after a Void."""
    reading = ctx.fetch(Reading, reading_id)
    forget_answers(ctx, [reading])
    describe(ctx, change_kinds.about(reading, change_kinds.FORGET, change_kinds.FORGET_ARCANA))
    return playing.truth_of(ctx, reading)


def forget_answers(ctx: Context, readings: Sequence[Reading]) -> None:
    require_gm(ctx)
    if not all(reading.voided for reading in readings):
        raise Refusal("That is no longer void, so its answer stands.")
    forgot_any = False
    for row in reversed(_rows_changed_by_answers(ctx, readings)):
        # Whatever the GM has recorded since then stays.
        with suppress(Conflict), changelog.savepoint(ctx.db):
            changelog.revert(ctx.db, [row])
            forgot_any = True
    if not forgot_any:
        raise Refusal("The record has changed since you answered, so it stays as it is.")
    records.check_everyones_top_strands(ctx)


def cleared_by_answer(ctx: Context, reading: Reading) -> StrandState | None:
    """What was recorded of the strand, if a "No such strand" to this reading has cleared it."""
    record = records.read_by(ctx, reading)
    if record is None or record.state != CUT:
        return None
    rows = _rows_changed_by_answers(ctx, [reading])
    if not rows:
        return None
    before = rows[-1].before
    if not before or not before["present"] or rows[-1].row["present"]:
        return None
    state = TypeAdapter(StrandState).validate_python(before)
    return state if before["first_id"] == reading.target_id else flipped(state)


def record_key(target_id: int, other_id: int, suit: str) -> tuple[object, ...]:
    """In the undo log, the key of the row that records what a reading is of."""
    if suit == ARCANA:
        return "characters", target_id
    return "strands", *sorted((target_id, other_id)), suit


def _rows_changed_by_answers(ctx: Context, readings: Sequence[Reading]) -> list[RowChange]:
    """What the GM's answers to these readings did to the record, oldest first."""
    reading_keys = {
        (table, reading.id) for reading in readings for table in ("readings", "glimpses")
    }
    record_keys = {
        record_key(reading.target_id, reading.other_id, reading.suit) for reading in readings
    }
    answers_since = changes.recent(ctx).where(
        Change.last_reading_id >= readings[0].id, Change.kind.in_(_ANSWERS)
    )
    changed = []
    for answer in reversed(ctx.db.scalars(answers_since).all()):
        if any(row.key[:2] in reading_keys for row in answer.rows):
            changed += [row for row in answer.rows if row.key in record_keys]
    return changed
