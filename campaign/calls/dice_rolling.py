"""Rolling the rows of a called Roll & Keep check, and giving them their TN."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from campaign.calls import pools, row_rolls
from campaign.calls.models import CalledCharacter, CalledCheck
from campaign.calls.pools import CalledPool
from campaign.core import notices, nudges
from campaign.core.context import Context
from campaign.core.news import News
from campaign.core.visibility import Visibility
from rules.errors import Refusal
from rules.keyboards import plain_keys

_TN = re.compile(r"(?:tn|nd)?\s*(?P<tn>\d{1,3})\.?", re.IGNORECASE)


@dataclass(frozen=True)
class TNGiven:
    check_id: int


def roll_rows(ctx: Context, check: CalledCheck, rows: Sequence[CalledCharacter]) -> None:
    for row in rows:
        _roll(ctx, check, row)
    opponent = check.opponents_row
    if opponent and _rolls_unasked(check, opponent):
        _roll(ctx, check, opponent)


def _rolls_unasked(check: CalledCheck, opponent: CalledCharacter) -> bool:
    """An NPC answers the first roll against it. If it can't, only a GM may be told why."""
    if opponent.roll or opponent.character.player_id:
        return False
    return pools.obstacle(_pool_of(check, opponent), opponent.character) is None


def _roll(ctx: Context, check: CalledCheck, row: CalledCharacter) -> None:
    planned = pools.plan_for(_pool_of(check, row), row.character)
    roll = row_rolls.new_roll(ctx, check, row.character)
    roll.dice = planned.roll(ctx.rng)
    ctx.db.add(roll)
    row.roll = roll
    ctx.db.flush()


def _pool_of(check: CalledCheck, row: CalledCharacter) -> CalledPool:
    if row.is_opponent and check.their_attribute:
        return CalledPool.parse(check.their_attribute)
    return CalledPool.parse(check.attribute)


def give_tn(ctx: Context, check: CalledCheck, typed: str) -> None:
    if check.opposed:
        raise Refusal("In a contested roll the TNs come from the Traits.")
    match = _TN.fullmatch(plain_keys(typed).strip())
    if not match:
        raise Refusal("A TN is a whole number below 1,000, such as 15.")
    tn = int(match["tn"])
    if tn != check.difficulty and check.visibility is not Visibility.BLIND:
        _tell_those_who_rolled(ctx, check)
    check.difficulty = tn


def _tell_those_who_rolled(ctx: Context, check: CalledCheck) -> None:
    is_public = check.visibility is Visibility.PUBLIC
    player_ids = dict.fromkeys(row.character.player_id for row in check.calls if row.roll)
    for player_id in player_ids:
        if player_id and player_id != ctx.user_id:
            notices.add(ctx, player_id, News.TN_GIVEN, check.id)
            nudges.tell(ctx, player_id, TNGiven(check.id), check.channel_id, is_on_card=is_public)
