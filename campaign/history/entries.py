"""A past roll, edit or undo, as the caller may see it."""

from dataclasses import dataclass, replace
from datetime import datetime

from campaign.calls import dice_rows
from campaign.calls.dice_rows import DiceRow
from campaign.calls.models import CalledCheck
from campaign.core import changes
from campaign.core.change_kinds import NOTE
from campaign.core.changes import ChangeView
from campaign.core.context import Context
from campaign.core.models import Change, Edit, Roll
from campaign.core.phrases import Phrase
from campaign.core.visibility import Visibility
from campaign.dice import log, summaries
from campaign.dice.summaries import DiceSummary, LotsSummary
from campaign.lots import check_views
from campaign.lots.check_views import LotsResult
from campaign.sorte.models import Reading
from rules.lots import Lot, Outcome
from rules.rolls import Rolled
from rules.strands import Detail, Knack


@dataclass(frozen=True, kw_only=True)
class PastReading:
    id: int
    target: str
    other: str
    suit: Knack
    detail: Detail | None
    voided: bool
    sweep_id: int | None  # Set if this roll stands for a whole sweep.


@dataclass(frozen=True, kw_only=True)
class PastCall:
    """Someone else's row of a called Check: no more than its card showed."""

    attribute: str | None
    difficulty: int | None
    lot: Lot
    outcome: Outcome | None


@dataclass(frozen=True, kw_only=True)
class PastRoll:
    at: datetime
    roller: str
    label: str
    visibility: Visibility
    result: Rolled | DiceSummary | DiceRow | LotsResult | LotsSummary | PastCall
    reading: PastReading | None


@dataclass(frozen=True, kw_only=True)
class PastEdit:
    at: datetime
    character: str
    editor: str
    parts: tuple[Phrase, ...]


@dataclass(frozen=True, kw_only=True)
class PastUndo:
    at: datetime
    by: str
    change: ChangeView


HistoryEntry = PastRoll | PastEdit | PastUndo


def of_roll(ctx: Context, roll: Roll, called: CalledCheck | None) -> PastRoll:
    """`called` is the Roll & Keep check of which this roll is a row, if any."""
    return PastRoll(
        at=roll.at,
        roller=roll.character.name if roll.character and ctx.is_gm else log.roller(ctx, roll),
        label=roll.label,
        visibility=roll.visibility,
        result=_dice(ctx, roll, called) if roll.dice else _lots(ctx, roll),
        reading=_reading(ctx, roll) if roll.reading_id else None,
    )


def of_edit(edit: Edit) -> PastEdit:
    return PastEdit(
        at=edit.at,
        character=edit.character.name,
        editor=edit.member.name if edit.member else "Someone",
        parts=edit.parts or (NOTE.of(text=edit.text),),
    )


def of_undo(change: Change) -> PastUndo:
    assert change.undone_at
    return PastUndo(
        at=change.undone_at,
        by=change.undone_by.name if change.undone_by else "Someone",
        change=changes.view(change),
    )


def _reading(ctx: Context, roll: Roll) -> PastReading:
    reading = ctx.db.get_one(Reading, roll.reading_id)
    return PastReading(
        id=reading.id,
        target=reading.target.name,
        other=reading.other.name,
        suit=reading.suit,
        detail=roll.detail,
        voided=reading.voided,
        sweep_id=None if roll.detail else reading.sweep_id,
    )


def _dice(ctx: Context, roll: Roll, called: CalledCheck | None) -> Rolled | DiceSummary | DiceRow:
    assert roll.dice
    if called and (row := dice_rows.of_roll(ctx, called, roll)):
        return row
    if roll.visibility is Visibility.RESULT_ONLY and not ctx.is_gm:
        return summaries.of_dice(roll.dice)
    return roll.dice


def _lots(ctx: Context, roll: Roll) -> LotsResult | LotsSummary | PastCall:
    lots = roll.lots
    assert lots
    if lots.called and not log.is_roller_or_gm(ctx, roll):
        return PastCall(
            attribute=lots.attribute,
            difficulty=None if lots.resolved else lots.difficulty,
            lot=lots.cast.lot,
            outcome=lots.outcome,
        )
    if not log.may_look(ctx, roll):
        return check_views.for_table(roll)
    result = check_views.for_caller(ctx, roll)
    if ctx.is_gm and result.check:
        return replace(result, check=replace(result.check, difficulty=lots.difficulty))
    return result
