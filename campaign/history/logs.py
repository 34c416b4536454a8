"""The logs that /history merges. Each is read from a position, so every page costs the same."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Any

from sqlalchemy import Select, and_, bindparam, exists, select, tuple_
from sqlalchemy.orm import InstrumentedAttribute, aliased

from campaign.core.context import Context
from campaign.core.models import Change, Character, Edit, Roll
from campaign.dice.log import visible_to
from campaign.sorte.models import Reading
from storage.prepared import Prepared

IN_CAMPAIGN = Roll.campaign_id == bindparam("campaign")
OF_CHARACTER = Roll.character_id == bindparam("character")

# The newest search of a sweep stands for all of them.
_later = aliased(Reading)
_IS_EARLIER_IN_A_SWEEP = and_(
    Roll.reading_id.is_not(None),
    Roll.detail.is_(None),
    exists().where(
        Reading.id == Roll.reading_id, _later.sweep_id == Reading.sweep_id, _later.id > Reading.id
    ),
)


class Only(StrEnum):
    """What the history can be narrowed to."""

    ROLLS = "rolls"
    READINGS = "readings"
    CHANGES = "changes"


class Log(StrEnum):
    """Of entries that were made at one moment, the first log's come first."""

    UNDOS = "undos"
    ROLLS = "rolls"
    EDITS = "edits"


@dataclass(frozen=True)
class Row:
    log: Log
    id: int
    at: datetime


@dataclass(frozen=True)
class Reader:
    """One log, as one viewer may see it."""

    log: Log
    _newest: Prepared
    _older: Prepared
    _newer: Prepared

    def older(self, ctx: Context, parameters: dict[str, int], row_id: int | None) -> list[Row]:
        """Newest first, from just after that row, or else from the top."""
        return self._rows(ctx, self._older if row_id else self._newest, parameters, row_id)

    def newer(self, ctx: Context, parameters: dict[str, int], row_id: int | None) -> list[Row]:
        """Oldest first, from that row itself. Nothing is newer than the top."""
        return self._rows(ctx, self._newer, parameters, row_id) if row_id else []

    def _rows(
        self, ctx: Context, query: Prepared, parameters: dict[str, int], row_id: int | None
    ) -> list[Row]:
        rows = query.rows(ctx.db, parameters | {"row": row_id})
        return [Row(self.log, row.id, row.at) for row in rows]


def parameters(ctx: Context, character: Character | None) -> dict[str, int]:
    """For `IN_CAMPAIGN` and `OF_CHARACTER`."""
    # An unlisted NPC's rolls were posted under the GM's name, so a player can't filter by the NPC.
    if character is None or (character.unlisted and not ctx.is_gm):
        return {"campaign": ctx.campaign.id, "character": 0}
    return {"campaign": ctx.campaign.id, "character": character.id}


@cache
def readers(only: Only | None, *, for_gm: bool, of_character: bool) -> list[Reader]:
    """They also take the parameters `user` and `most`. Only a GM sees edits and undos."""
    shows_changes = for_gm and only in (None, Only.CHANGES)
    found = []
    if shows_changes and not of_character:
        found.append(_undos())
    if only is not Only.CHANGES:
        found.append(_rolls(only, for_gm=for_gm, of_character=of_character))
    if shows_changes:
        found.append(_edits(of_character=of_character))
    return found


def _rolls(only: Only | None, *, for_gm: bool, of_character: bool) -> Reader:
    whose = OF_CHARACTER if of_character else IN_CAMPAIGN
    rolls = select(Roll.at, Roll.id).where(whose, ~_IS_EARLIER_IN_A_SWEEP)
    if not for_gm:
        rolls = rolls.where(visible_to(bindparam("user")))
    if of_character and not for_gm:
        rolls = rolls.where(~Roll.nameless)
    if only:
        reading_id = Roll.reading_id + 0  # The +0 keeps SQLite to the index that is in order.
        rolls = rolls.where(reading_id.is_(None) if only is Only.ROLLS else reading_id.is_not(None))
    return _by_id(Log.ROLLS, rolls, Roll.id)


def _edits(*, of_character: bool) -> Reader:
    if of_character:
        whose = Edit.character_id == bindparam("character")
    else:
        whose = Edit.character.has(Character.campaign_id == bindparam("campaign"))
    return _by_id(Log.EDITS, select(Edit.at, Edit.id).where(whose), Edit.id)


def _by_id(log: Log, rows: Select[datetime, int], row_id: InstrumentedAttribute[int]) -> Reader:
    newest = rows.order_by(row_id.desc())
    older = newest.where(row_id < bindparam("row"))
    newer = rows.where(row_id >= bindparam("row")).order_by(row_id)
    return Reader(log, _limited(newest), _limited(older), _limited(newer))


def _undos() -> Reader:
    """These are in the order of their undoing, which is not that of their ids."""
    undos = select(Change.undone_at.label("at"), Change.id).where(
        Change.campaign_id == bindparam("campaign"), Change.undone_at.is_not(None)
    )
    marked = aliased(Change)
    marked_at = select(marked.undone_at).where(marked.id == bindparam("row")).scalar_subquery()
    place = tuple_(Change.undone_at, Change.id)
    position = tuple_(marked_at, bindparam("row"))
    newest = undos.order_by(Change.undone_at.desc(), Change.id.desc())
    older = newest.where(place < position)
    newer = undos.where(place >= position).order_by(Change.undone_at, Change.id)
    return Reader(Log.UNDOS, _limited(newest), _limited(older), _limited(newer))


def _limited(query: Select[Any, int]) -> Prepared:
    return Prepared(query.limit(bindparam("most")))
