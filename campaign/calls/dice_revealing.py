"""A GM shows the table what the NPCs of a called Roll & Keep check rolled."""

from campaign.calls import call_views, dice_rows
from campaign.calls.call_views import CalledViews
from campaign.calls.cards import CALLED_CHECK
from campaign.calls.models import CalledCheck
from campaign.core import cards
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.dice import log


def reveal(ctx: Context, check_id: int) -> CalledViews:
    check = ctx.fetch(CalledCheck, check_id)
    require_gm(ctx)
    log.reveal(dice_rows.unrevealed(check))
    cards.mark_urgent(ctx, CALLED_CHECK, check.id)
    return call_views.for_caller_and_table(ctx, check)
