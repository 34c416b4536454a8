"""Voiding a reading. The log keeps it, but nothing derives from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select

from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Roll
from campaign.core.news import News
from campaign.points.models import LedgerEntry
from campaign.sorte import change_kinds
from campaign.sorte.answers import forgetting
from campaign.sorte.models import Reading
from campaign.sorte.readings import settling, views
from campaign.sorte.readings.views import ReadingView
from rules.errors import Refusal


@dataclass(frozen=True)
class VoidedReading:
    view: ReadingView
    has_answer: bool  # The GM's answer to it is still recorded as the truth.


@undoable
def void(ctx: Context, reading_id: int) -> VoidedReading:
    reading = ctx.fetch(Reading, reading_id)
    require_gm(ctx)
    if reading.voided:
        raise Refusal("That reading is void already.")
    make_void(ctx, [reading])
    describe(ctx, change_kinds.about(reading, change_kinds.VOID, change_kinds.VOID_ARCANA))
    return VoidedReading(views.of(ctx, reading), forgetting.has_answer(ctx, [reading]))


def make_void(ctx: Context, readings: Sequence[Reading]) -> None:
    """The Drama dice that were spent on them come back."""
    for reading in readings:
        reading.voided = True
        settling.tell_player(ctx, reading, News.VOIDED)
    rolls = select(Roll.id).where(Roll.reading_id.in_([reading.id for reading in readings]))
    ctx.db.execute(delete(LedgerEntry).where(LedgerEntry.roll_id.in_(rolls)))
