"""Ids for rows that players' buttons name.

Anyone can read a button's id. If ids simply counted up, the gap between two would show how many
hidden rows were made between them, such as detail rolls, which only a found strand allows.
"""

from campaign.core.context import Context
from storage import bulk
from storage.columns import Base

_STEP = 1_000
ROOM = 100
"""A shown id and those just below it, this many in all, are free for rows made together."""


class FreeIds:
    """Good until the next row is stored."""

    def __init__(self, ctx: Context) -> None:
        self._highest_ever = bulk.used_ids(ctx.db)

    def shown(self, model: type[Base]) -> int:
        return ((self.unseen(model) + ROOM) // _STEP + 1) * _STEP

    def unseen(self, model: type[Base]) -> int:
        return self._highest_ever.get(model.__tablename__, 0) + 1
