"""Choosing the Tier Shifts of one row of a called Check."""

from dataclasses import dataclass

from campaign.alterances import bearers
from campaign.calls import answering, cards
from campaign.calls.call_views import CalledViews
from campaign.calls.models import CalledCharacter, CalledCheck
from campaign.core.access import gms
from campaign.core.context import Context
from campaign.core.errors import NotAllowed, Outdated
from campaign.core.lots import Shift
from campaign.core.page import Page
from campaign.core.prompts import ask
from campaign.lots import changing, shifts, ticks
from campaign.lots.ticks import MenuChoice, ShiftOption
from rules.errors import Refusal


@dataclass(frozen=True, kw_only=True)
class CallPicker:
    check_id: int
    character_id: int
    name: str
    shifts: Page[ShiftOption]
    lapsed: tuple[Shift, ...]  # Ticks that no longer count, since the sheet has changed.
    for_gm: bool


def picker(ctx: Context, check_id: int, character_id: int | None, page: int = 0) -> CallPicker:
    check = ctx.fetch(CalledCheck, check_id)
    shown = _picker(ctx, check, _choose_row(ctx, check, character_id), page)
    if not shown.shifts.total:
        raise Refusal(f"No Tier Shift of {shown.name}'s could bear on this Check.")
    return shown


def offer_or_throw(ctx: Context, check_id: int) -> CallPicker | CalledViews:
    """For a Cast with no Shifts beside it. Casting fixes the shifts, so any are offered first."""
    check = ctx.fetch(CalledCheck, check_id)
    if not check.roll_and_keep:
        for row in answering.own_rows(ctx, check):
            is_undecided = row.roll is None and not row.shifts
            if is_undecided and bearers.count_shifts(row.character, check.stat, with_secrets=True):
                return _picker(ctx, check, row, 0)
    return answering.throw_own(ctx, check_id)


def tick(ctx: Context, check_id: int, character_id: int, choice: MenuChoice) -> CallPicker:
    before = picker(ctx, check_id, character_id, choice.page)
    if ticks.is_outdated(choice, before.shifts):
        raise Outdated(before)
    check = ctx.fetch(CalledCheck, check_id)
    row = _choose_row(ctx, check, character_id)
    wanted = ticks.wanted_by(choice, before.shifts)
    if row.roll:
        changing.store(ctx, row.roll, changing.with_ticks(ctx, row.roll, wanted))
    else:
        kept = ticks.standing(row.character, check.stat, row.shifts).kept
        offered = ticks.options(row.character, check.stat, kept)
        row.shifts = ticks.changed(kept, offered, wanted, by_gm=ctx.is_gm)
    cards.refresh_with_rows(ctx, check)
    return _picker(ctx, check, row, choice.page)


def _choose_row(ctx: Context, check: CalledCheck, character_id: int | None) -> CalledCharacter:
    """The row of that character or, with none given, the one that the caller means."""
    if check.roll_and_keep:
        raise Refusal("Tier Shifts belong to Cast Lots, and this is a Roll & Keep check.")
    rows = _changeable_rows(ctx, check)
    if character_id is not None:
        rows = [row for row in rows if row.character_id == character_id]
    if not rows:
        if answering.own_rows(ctx, check):
            raise NotAllowed("Once you have cast, only a GM can change your shifts.", gms(ctx))
        raise NotAllowed(answering.NOT_CALLED, gms(ctx))
    with_shifts = [row for row in rows if bearers.shifts(row.character)]
    if len(with_shifts) > 1:
        names = {str(row.character_id): row.character.name for row in with_shifts}
        return _choose_row(ctx, check, int(ask(ctx, "row", "Whose shifts?", names)))
    return with_shifts[0] if with_shifts else rows[0]


def _changeable_rows(ctx: Context, check: CalledCheck) -> list[CalledCharacter]:
    """A player's shifts are fixed by casting, or toggling them would show the Difficulty."""
    if ctx.is_gm:
        return check.calls
    return [row for row in answering.own_rows(ctx, check) if row.roll is None]


def _picker(ctx: Context, check: CalledCheck, row: CalledCharacter, page: int) -> CallPicker:
    lapsed: tuple[Shift, ...] = ()
    if row.roll:
        offered = changing.shift_options(row.roll)
    else:
        standing = ticks.standing(row.character, check.stat, row.shifts)
        offered = ticks.options(row.character, check.stat, standing.kept)
        lapsed = standing.lapsed
    return CallPicker(
        check_id=check.id,
        character_id=row.character_id,
        name=row.character.name,
        shifts=shifts.page_of(offered, page),
        lapsed=lapsed,
        for_gm=ctx.is_gm,
    )
