"""Look and Reveal, which hidden rolls and NPCs' rolls of every kind have."""

from dataclasses import dataclass

from campaign.core import cards, notices
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.news import News
from campaign.dice import log
from campaign.dice import views as dice_views
from campaign.dice.cards import DICE
from campaign.dice.views import DiceViews
from campaign.lots import check_views
from campaign.lots.cards import CHECK
from campaign.lots.check_views import LotsViews

AnyViews = DiceViews | LotsViews


@dataclass(frozen=True)
class Revealed:
    views: AnyViews
    has_card: bool  # In public already, as an NPC's roll has.


def look(ctx: Context, roll_id: int) -> AnyViews:
    roll = log.fetch(ctx, roll_id)
    notices.mark_seen(ctx, [News.RESOLVED], [roll.id])
    if roll.lots:
        return check_views.for_caller_and_table(ctx, roll)
    return dice_views.for_caller_and_table(ctx, roll)


def reveal(ctx: Context, roll_id: int) -> Revealed:
    roll = log.fetch(ctx, roll_id)
    if roll.lots and roll.lots.called:
        require_gm(ctx)
    log.reveal([roll])
    has_card = cards.mark_urgent(ctx, CHECK if roll.lots else DICE, roll.id)
    return Revealed(look(ctx, roll_id), has_card)
