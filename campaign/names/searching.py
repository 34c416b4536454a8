"""Searching the names that the caller knows, by a part of one."""

import sys
from functools import cache

from sqlalchemy import Text, bindparam, func, select

from campaign.core import limits
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import presence, spellings
from campaign.names.acquaintances import known_to
from campaign.names.registry import IN_CAMPAIGN
from rules.words import fold
from storage.prepared import Prepared

LAST_CODE_POINT = chr(sys.maxunicode)


def known_names(ctx: Context, part: str = "", limit: int = limits.CHARACTERS.most) -> list[str]:
    """Known names that hold `part`: those in the scene first, then those that start with it."""
    parameters = {
        **presence.parameters(ctx),
        "user": ctx.user_id,
        "part": fold(part),
        "limit": limit,
    }
    names: dict[str, None] = {}  # As a set that keeps its order.
    for query in _queries(is_gm=ctx.is_gm):
        names |= {name: None for (name,) in query.run(ctx.db, parameters)}
        if len(names) >= limit:
            break
    return [spellings.as_typed(ctx, name) for name in list(names)[:limit]]


@cache
def _queries(*, is_gm: bool) -> list[Prepared]:
    """Only the last reads the whole cast, and the first few keystrokes fill the list without it."""
    part = bindparam("part", type_=Text)
    position = func.instr(Character.key, part)  # From 1, or 0 if the part is not in the name.
    known = select(Character.name).where(IN_CAMPAIGN)
    if not is_gm:
        known = known.where(known_to(bindparam("user")))

    in_scene = select(Character.name).where(presence.IS_HERE, position > 0).order_by(position > 1)
    starting = known.where(Character.key.between(part, part + LAST_CODE_POINT), position == 1)
    holding = known.where(position > 1)
    return [
        Prepared(query.order_by(Character.key).limit(bindparam("limit")))
        for query in (in_scene, starting, holding)
    ]
