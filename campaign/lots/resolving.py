"""A GM gives a Check its Difficulty, or clears the waiting Checks from the inbox."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select

from campaign.core import cards, unread
from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import UNRESOLVED, Roll
from campaign.lots import change_kinds, changing, check_views, shifts, tiers
from campaign.lots.cards import CHECK
from campaign.lots.check_views import LotsViews
from campaign.lots.ticks import ShiftOption


@dataclass(frozen=True)
class RulingSoFar:
    """What the Resolve form starts with."""

    difficulty: int | None = None
    shifts: Sequence[ShiftOption] = ()


def ruling_so_far(ctx: Context, roll_id: int) -> RulingSoFar:
    roll = changing.fetch_unlocked(ctx, roll_id)
    if not ctx.campaign.gms and ctx.caller.manages_server:
        return RulingSoFar()  # Sending the form makes them the GM. Until then they see no secret.
    require_gm(ctx)
    assert roll.lots
    first_page = shifts.page_of(changing.shift_options(roll), 0)
    return RulingSoFar(roll.lots.difficulty, first_page.items)


def resolve(ctx: Context, roll_id: int, typed: str, wanted: Mapping[str, bool]) -> LotsViews:
    """`wanted` says, by key, which shifts now apply and which no longer do."""
    roll = changing.fetch_unlocked(ctx, roll_id)
    require_gm(ctx)
    unread.mark_looked(ctx)
    difficulty = tiers.parse_difficulty(typed)
    lots = changing.with_ticks(ctx, roll, wanted)
    changing.store(ctx, roll, replace(lots, difficulty=difficulty, resolved=True))
    if not roll.visibility.is_hidden:
        cards.ensure(ctx, CHECK, roll.id, roll.channel_id)
    return check_views.for_caller_and_table(ctx, roll)


def unresolved(ctx: Context) -> Sequence[int]:
    """The ids of the Checks that wait for a GM, newest first."""
    waiting = select(Roll.id).where(Roll.campaign_id == ctx.campaign.id, UNRESOLVED)
    return ctx.db.scalars(waiting.order_by(Roll.id.desc())).all()


@undoable
def dismiss(ctx: Context, newest_id: int) -> None:
    """Take the Checks up to this one out of the inbox. They can still be resolved."""
    ctx.fetch(Roll, newest_id)
    require_gm(ctx)
    waiting = select(Roll).where(Roll.campaign_id == ctx.campaign.id, UNRESOLVED)
    for roll in ctx.db.scalars(waiting.where(Roll.id <= newest_id)).all():
        assert roll.lots
        roll.lots = replace(roll.lots, dismissed=True)
    describe(ctx, change_kinds.DISMISS.of())
