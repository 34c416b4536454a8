"""A GM gives, or corrects, the Difficulty of every row of a called Check."""

from dataclasses import dataclass

from campaign.calls import call_views, cards, dice_rolling, lots_casting
from campaign.calls.call_views import CalledViews
from campaign.calls.models import CalledCheck
from campaign.core import unread
from campaign.core.access import require_gm
from campaign.core.context import Context


@dataclass(frozen=True)
class RulingSoFar:
    """What the Resolve form starts with."""

    difficulty: int | None
    is_shown: bool  # Whether the table's card shows the Difficulty.
    roll_and_keep: bool


def ruling_so_far(ctx: Context, check_id: int) -> RulingSoFar:
    check = ctx.fetch(CalledCheck, check_id)
    require_gm(ctx)
    return RulingSoFar(check.difficulty, check.show_difficulty, check.roll_and_keep)


def resolve(ctx: Context, check_id: int, typed: str) -> CalledViews:
    check = ctx.fetch(CalledCheck, check_id)
    require_gm(ctx)
    unread.mark_looked(ctx)
    if check.roll_and_keep:
        dice_rolling.give_tn(ctx, check, typed)
    else:
        lots_casting.give_difficulty(ctx, check, typed)
    cards.refresh_with_rows(ctx, check)
    return call_views.for_caller_and_table(ctx, check)
