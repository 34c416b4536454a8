"""Telling the GMs that a Check needs its Difficulty, and its player that it has one."""

from dataclasses import dataclass

from campaign.core import notices, nudges
from campaign.core.context import Context, GMTask, Mode
from campaign.core.models import Roll
from campaign.core.news import News
from campaign.core.visibility import Visibility
from campaign.dice import log


@dataclass(frozen=True)
class NeedsDifficulty(GMTask):
    roll_id: int

    def waits(self, ctx: Context) -> bool:
        roll = ctx.db.get(Roll, self.roll_id)
        return bool(roll and roll.lots and roll.lots.needs_gm)


@dataclass(frozen=True)
class CheckResolved:
    roll_id: int | None  # None if only a GM may look at it.


def ask_for_difficulty(ctx: Context, roll: Roll) -> None:
    """A public Check's own card pings the GMs. A hidden one must not show that it is a Check."""
    assert roll.lots
    if not roll.lots.needs_gm or ctx.is_gm or ctx.mode is Mode.SCRATCH:
        return
    if roll.visibility.is_hidden:
        nudges.ask_gms(ctx, NeedsDifficulty(roll.id))
    else:
        nudges.count_public_ping(ctx, NeedsDifficulty(roll.id))


def tell_of_ruling(ctx: Context, roll: Roll, *, changes_outcome: bool) -> None:
    assert roll.lots
    player_id = log.player_of(roll)
    is_unknown_to_player = roll.lots.called and roll.visibility is Visibility.BLIND
    if player_id is None or player_id == ctx.user_id or is_unknown_to_player:
        return
    notices.add(ctx, player_id, News.RESOLVED, roll.id)
    is_public = roll.visibility is Visibility.PUBLIC
    if is_public and not changes_outcome:
        return
    is_own_secret = roll.visibility is Visibility.SECRET and roll.member_id == player_id
    resolved = CheckResolved(roll.id if is_public or is_own_secret else None)
    nudges.tell(ctx, player_id, resolved, roll.channel_id, is_on_card=is_public)
