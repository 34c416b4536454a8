"""Whom a player knows of: everyone listed, and the unlisted whom her characters have named."""

from collections.abc import Mapping

from sqlalchemy import JSON, ColumnElement, bindparam, exists, func, or_, select, true
from sqlalchemy.dialects import sqlite
from sqlalchemy.orm import aliased

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import spellings
from campaign.names.models import Acquaintance
from rules.strands import Familiarity
from storage.columns import Moment
from storage.prepared import Prepared

_played = aliased(Character)
_people = func.json_each(bindparam("people", type_=JSON)).table_valued("key", "value")
_insert = sqlite.insert(Acquaintance).from_select(
    ["character_id", "named_at", "person_id", "familiarity"],
    # Without a WHERE, SQLite would take the ON of ON CONFLICT for a join's.
    select(bindparam("character"), bindparam("now", type_=Moment), *_people.c).where(true()),
)
_INTRODUCE = Prepared(
    _insert.on_conflict_do_update(
        index_elements=["character_id", "person_id"],
        set_={
            "named_at": _insert.excluded.named_at,
            "familiarity": func.coalesce(_insert.excluded.familiarity, Acquaintance.familiarity),
        },
    ).returning(Acquaintance.person_id, Acquaintance.familiarity)
)


def introduce(
    ctx: Context, character: Character, person: Character, familiarity: Familiarity | None = None
) -> Familiarity | None:
    """Record that the character has named this person.

    Returns the familiarity: as given, or else as it was.
    """
    return introduce_all(ctx, character, {person: familiarity})[person.id]


def introduce_all(
    ctx: Context, character: Character, people: Mapping[Character, Familiarity | None]
) -> dict[int, Familiarity | None]:
    """`introduce`, in one statement."""
    levels = {person.id: level for person, level in people.items()}
    parameters = {"character": character.id, "now": ctx.now, "people": levels}
    familiarities = dict(_INTRODUCE.rows(ctx.db, parameters))
    for person in people:
        spellings.keep(ctx, character, person)
    return familiarities


def familiarity(ctx: Context, character: Character, person: Character) -> Familiarity | None:
    return ctx.db.scalar(
        select(Acquaintance.familiarity).filter_by(character_id=character.id, person_id=person.id)
    )


def known_to(player_id: object) -> ColumnElement[bool]:
    """The characters of whom a player, as opposed to a GM, may hear."""
    played_ids = select(_played.id).where(_played.player_id == player_id)
    has_been_named = exists().where(
        Acquaintance.character_id.in_(played_ids), Acquaintance.person_id == Character.id
    )
    return or_(~Character.unlisted, has_been_named.correlate(Character))


_IS_KNOWN = Prepared(
    select(Character.id).where(Character.id == bindparam("id"), known_to(bindparam("user")))
)


def is_known(ctx: Context, person: Character) -> bool:
    """Whether the caller knows of this person."""
    if not person.unlisted or ctx.is_gm:
        return True
    return bool(_IS_KNOWN.rows(ctx.db, {"id": person.id, "user": ctx.user_id}))
