"""Finding people by who they are. What is found may only ever be suggested.

Only the about line is searched, and never a secret or notes, even for a GM.
"""

from functools import cache
from itertools import cycle

from sqlalchemy import Integer, Text, bindparam, column, func, select, table

from campaign.core import words
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names.searching import LAST_CODE_POINT
from rules.words import fold
from storage.prepared import Prepared

_SHORTEST_WORD = 3  # Shorter ones, such as "of", say nothing of who someone is.
_SLOTS = ("longest", "second", "third")  # Any further words are ignored.

# An index, and so no model. Triggers on `characters`, from migration 0018, keep it up to date.
_INDEX = table(
    "about_words",
    column("campaign_id", Integer),
    column("word", Text),
    column("character_id", Integer),
)


def described_as(ctx: Context, typed: str, limit: int) -> dict[str, str]:
    """Each name, with its about line, where that has a word that starts like each one typed."""
    starts = _telling_words(typed)
    if not starts:
        return {}
    parameters = {
        "campaign": ctx.campaign.id,
        "limit": limit,
        **dict(zip(_SLOTS, cycle(starts), strict=False)),
    }
    found = dict(_query(is_gm=ctx.is_gm).rows(ctx.db, parameters))
    return {name: found[name] for name in sorted(found, key=fold)}


def fits_about(character: Character, typed: str) -> bool:
    """What `described_as` asks, of someone who is listed."""
    starts = _telling_words(typed)
    return bool(starts) and all(f'"{start}' in character.about_key for start in starts)


def _telling_words(typed: str) -> list[str]:
    """Longest first."""
    long_enough = (word for word in words.searchable(typed) if len(word) >= _SHORTEST_WORD)
    telling = [word for word in long_enough if word != "the"]
    return sorted(telling, key=len, reverse=True)[: len(_SLOTS)]


@cache
def _query(*, is_gm: bool) -> Prepared:
    longest, *others = (bindparam(slot, type_=Text) for slot in _SLOTS)
    query = (
        select(Character.name, Character.about)
        .join_from(_INDEX, Character, Character.id == _INDEX.c.character_id)
        .where(
            _INDEX.c.campaign_id == bindparam("campaign"),
            _INDEX.c.word.between(longest, longest + LAST_CODE_POINT),
            # In the key's JSON, a quote comes before each word.
            *(func.instr(Character.about_key, '"' + start) > 0 for start in others),
        )
    )
    if not is_gm:
        query = query.where(~Character.unlisted)
    return Prepared(query.distinct().limit(bindparam("limit")))
