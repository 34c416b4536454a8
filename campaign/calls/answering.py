"""Answering a called Check with dice or lots, and looking at how they fell."""

from collections.abc import Sequence

from campaign.calls import call_views, dice_rolling, lots_casting, news
from campaign.calls.call_views import CalledViews
from campaign.calls.cards import CALLED_CHECK
from campaign.calls.models import CalledCharacter, CalledCheck
from campaign.core import cards, notices, unread
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.news import News
from campaign.core.visibility import Visibility
from rules.errors import Refusal

NOT_CALLED = "That Check was not called of you."


def look(ctx: Context, check_id: int) -> CalledViews:
    check = ctx.fetch(CalledCheck, check_id)
    own = own_rows(ctx, check)
    if not own and not ctx.is_gm:
        raise Refusal(NOT_CALLED)
    notices.mark_seen(ctx, [News.RESOLVED], [row.roll_id for row in own if row.roll_id])
    notices.mark_seen(ctx, [News.TN_GIVEN, News.ALL_IN], [check.id])
    unread.mark_looked(ctx)
    return call_views.for_caller_and_table(ctx, check)


def throw_own(ctx: Context, check_id: int) -> CalledViews:
    check = ctx.fetch(CalledCheck, check_id)
    own = own_rows(ctx, check)
    if not own:
        raise Refusal(f"{NOT_CALLED} Press Roll the rest." if ctx.is_gm else NOT_CALLED)
    waiting = [row for row in own if row.roll is None]
    if not waiting:
        raise Refusal(f"You have {_thrown(check)} already. Press Look to see how it went.")
    throw(ctx, check, waiting)
    news.tell_gms_if_all_in(ctx, check)
    return call_views.for_caller_and_table(ctx, check)


def throw_the_rest(ctx: Context, check_id: int) -> CalledViews:
    check = ctx.fetch(CalledCheck, check_id)
    require_gm(ctx)
    waiting = [row for row in check.calls if row.roll is None]
    if not waiting:
        raise Refusal(f"Everyone has {_thrown(check)} already.")
    unread.mark_looked(ctx)
    throw(ctx, check, waiting)
    return call_views.for_caller_and_table(ctx, check)


def own_rows(ctx: Context, check: CalledCheck) -> list[CalledCharacter]:
    """Nobody has a row of a blind Check, since its players must not learn of it."""
    if check.visibility is Visibility.BLIND:
        return []
    return [row for row in check.calls if row.character.player_id == ctx.user_id]


def throw(ctx: Context, check: CalledCheck, rows: Sequence[CalledCharacter]) -> None:
    rows = sorted(rows, key=lambda row: (row.is_opponent, row.character.key))
    if check.roll_and_keep:
        dice_rolling.roll_rows(ctx, check, rows)
    else:
        lots_casting.cast_rows(ctx, check, rows)
    cards.mark_urgent(ctx, CALLED_CHECK, check.id)


def _thrown(check: CalledCheck) -> str:
    return "rolled" if check.roll_and_keep else "cast"
