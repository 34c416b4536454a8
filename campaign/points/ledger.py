"""The ledger of Story Points, Development Points, Portents, Drama dice and XP."""

import sys
from dataclasses import dataclass

from sqlalchemy import bindparam, false, func, select, true

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.phrases import Phrase
from campaign.points.models import LedgerEntry
from rules.errors import Refusal
from rules.points import Points
from storage.prepared import Prepared

_ACCOUNT = (
    LedgerEntry.character_id == bindparam("character"),
    LedgerEntry.kind == bindparam("kind"),
    LedgerEntry.id < bindparam("before", sys.maxsize),
)
_LATEST_RESET = select(func.coalesce(func.max(LedgerEntry.id), 0)).where(
    *_ACCOUNT, LedgerEntry.resets
)
BALANCE = select(func.coalesce(func.sum(LedgerEntry.amount), 0)).where(
    *_ACCOUNT,
    LedgerEntry.resets.in_([false(), true()]),  # Lets SQLite go on to the index's next column.
    LedgerEntry.id >= _LATEST_RESET.correlate(None).scalar_subquery(),
)
_BALANCE = Prepared(BALANCE)


@dataclass(frozen=True)
class Entry:
    kind: Points
    amount: int
    cause: Phrase | None = None
    reason: str = ""
    resets: bool = False
    announced: bool = False
    closed_channel_id: int | None = None


def balance(ctx: Context, character: Character, kind: Points) -> int:
    [(held,)] = _BALANCE.run(ctx.db, {"character": character.id, "kind": kind})
    return int(held)


def balances(ctx: Context, character: Character) -> dict[Points, int]:
    return {kind: balance(ctx, character, kind) for kind in Points}


def spoken_of(ctx: Context, character: Character) -> dict[Points, int]:
    """The balances of the kinds that this campaign's games have."""
    games = ctx.campaign.games
    return {kind: balance(ctx, character, kind) for kind in Points if games.counts(kind)}


def enter(ctx: Context, character: Character, entry: Entry, roll_id: int | None = None) -> None:
    """Every entry is made here, so that no balance goes below zero."""
    if entry.amount < 0:
        cost = -entry.amount
        held = balance(ctx, character, entry.kind)
        if held < cost:
            raise Refusal(f"That takes {entry.kind.worded(cost)}, and {character.name} has {held}.")
    row = LedgerEntry(character_id=character.id, roll_id=roll_id, at=ctx.log_time, **vars(entry))
    ctx.db.add(row)
