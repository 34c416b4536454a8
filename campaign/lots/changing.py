"""Changing a Check whose lots have been cast. The dice stay as they fell."""

from collections.abc import Mapping
from dataclasses import replace

from campaign.core.access import gms
from campaign.core.context import Context
from campaign.core.errors import NotAllowed
from campaign.core.lots import StoredLots
from campaign.core.models import Member, Roll
from campaign.dice import log
from campaign.lots import news, ticks
from campaign.lots.ticks import ShiftOption


def fetch_unlocked(ctx: Context, roll_id: int) -> Roll:
    """Only a GM can change a Check that has been resolved, or that was called."""
    roll = log.fetch(ctx, roll_id)
    if roll.lots:
        is_locked = roll.lots.resolved or roll.lots.called
        if ctx.is_gm or not is_locked:
            return roll
    raise NotAllowed("A GM has resolved that Check, so it is locked.", gms(ctx))


def shift_options(roll: Roll) -> list[ShiftOption]:
    assert roll.lots
    return ticks.options(roll.character, roll.lots.attribute, roll.lots.shifts)


def with_ticks(ctx: Context, roll: Roll, wanted: Mapping[str, bool]) -> StoredLots:
    """The roll's lots with these ticks changed. Its card says who made a change that shows."""
    assert roll.lots
    shifts = ticks.changed(roll.lots.shifts, shift_options(roll), wanted, by_gm=ctx.is_gm)
    lots = replace(roll.lots, shifts=shifts)
    if not _have_same_public_working(lots, roll.lots):
        roll.changed_by = ctx.db.get(Member, ctx.user_id)
    return lots


def store(ctx: Context, roll: Roll, lots: StoredLots) -> None:
    """If that gives or changes a GM's ruling, the player is told."""
    before = roll.lots
    assert before
    if lots == before:
        return
    changes_outcome = before.outcome != lots.outcome
    is_visible = changes_outcome or not _have_same_public_working(before, lots)
    is_correction = before.resolved and is_visible
    roll.lots = replace(lots, corrected=before.corrected or is_correction)
    if ctx.is_gm and (lots.resolved or changes_outcome):
        news.tell_of_ruling(ctx, roll, changes_outcome=changes_outcome)


def _have_same_public_working(first: StoredLots, second: StoredLots) -> bool:
    return first.without_secret_shifts() == second.without_secret_shifts()
