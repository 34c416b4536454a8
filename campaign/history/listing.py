"""One page of the rolls, sheet edits and undos that the caller may see, newest first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import merge
from operator import attrgetter

from sqlalchemy import select

from campaign.alterances.models import BORNE
from campaign.calls import dice_rows
from campaign.calls.models import CalledCheck
from campaign.core.access import controls, require_gm
from campaign.core.context import Context
from campaign.core.models import Change, Character, Edit, Roll
from campaign.history import entries, logs
from campaign.history.entries import HistoryEntry
from campaign.history.logs import Log, Only, Reader, Row
from campaign.names import lookup, members
from campaign.sorte.models import Reading
from storage.prepared import Prepared, PreparedModels, each_of, load_related

PAGE = 10

Position = Mapping[Log, int]
"""For each log, the last row that earlier pages have shown. The first page's is empty."""

_READINGS = PreparedModels(select(Reading).where(Reading.id.in_(each_of("ids"))))
_ROLLS = PreparedModels(select(Roll).where(Roll.id.in_(each_of("ids"))))
_ANY_READING = Prepared(select(Reading.id).where(Reading.campaign_id.in_(each_of("ids"))).limit(1))
_ANY_READING_BY = Prepared(select(Reading.id).where(Reading.strega_id.in_(each_of("ids"))).limit(1))


@dataclass(frozen=True, kw_only=True)
class History:
    character_id: int | None
    character: str | None
    only: Only | None
    kinds: tuple[Only, ...]  # Those of which the caller could have entries.
    entries: Sequence[HistoryEntry]
    position: Position
    next_position: Position | None
    for_gm: bool


@dataclass(frozen=True)
class _Pages:
    ctx: Context
    readers: Sequence[Reader]
    parameters: dict[str, int]

    def rows_at(self, position: Position) -> list[Row]:
        """A page, and one row more if there is another page."""
        of_each_log = [
            reader.older(self.ctx, self.parameters, position.get(reader.log))
            for reader in self.readers
        ]
        return list(merge(*of_each_log, key=attrgetter("at"), reverse=True))[: PAGE + 1]

    def before(self, position: Position) -> Position:
        of_each_log = [
            reader.newer(self.ctx, self.parameters, position.get(reader.log))
            for reader in reversed(self.readers)
        ]
        still_earlier = list(merge(*of_each_log, key=attrgetter("at")))[PAGE:]
        return {row.log: row.id for row in reversed(still_earlier)}

    def turned(self, position: Position, turns: int) -> Position:
        """That many pages on. A negative number is one page back."""
        if turns < 0:
            return self.before(position)
        for _ in range(turns):
            following = _after(position, self.rows_at(position))
            if following is None:
                break
            position = following
        return position


def show(
    ctx: Context,
    typed: str | int | None,
    only: Only | None = None,
    position: Position | None = None,
    turns: int = 0,
) -> History:
    character = lookup.find(ctx, typed) if typed else None
    if only is Only.CHANGES:
        require_gm(ctx)
    kinds = _kinds(ctx, character)
    readers = logs.readers(only, for_gm=ctx.is_gm, of_character=character is not None)
    if only and only not in kinds:  # Finding that out from the log would mean reading all of it.
        readers = []
    parameters = logs.parameters(ctx, character) | {"user": ctx.user_id, "most": PAGE + 1}
    pages = _Pages(ctx, readers, parameters)
    position = pages.turned(position or {}, turns)
    rows = pages.rows_at(position)
    return History(
        character_id=character.id if character else None,
        character=character.name if character else None,
        only=only,
        kinds=kinds,
        entries=_load(ctx, rows[:PAGE]),
        position=position,
        next_position=_after(position, rows),
        for_gm=ctx.is_gm,
    )


def _after(position: Position, rows: Sequence[Row]) -> Position | None:
    """Where the next page starts, if there is one."""
    if len(rows) <= PAGE:
        return None
    return {**position, **{row.log: row.id for row in rows[:PAGE]}}


def _kinds(ctx: Context, character: Character | None) -> tuple[Only, ...]:
    kinds = [Only.ROLLS]
    if _sees_readings(ctx, character):
        kinds.append(Only.READINGS)
    if ctx.is_gm:
        kinds.append(Only.CHANGES)
    return tuple(kinds)


def _sees_readings(ctx: Context, character: Character | None) -> bool:
    if ctx.is_gm and character is None:
        return bool(_ANY_READING.rows(ctx.db, {"ids": [ctx.campaign.id]}))
    if character is None:
        strega_ids = [hero.id for hero in members.played_by(ctx, ctx.user_id)]
    else:
        strega_ids = [character.id] if controls(ctx, character) else []
    return bool(_ANY_READING_BY.rows(ctx.db, {"ids": strega_ids}))


def _load(ctx: Context, rows: Sequence[Row]) -> list[HistoryEntry]:
    """Whatever the entries need is loaded with one statement for each table."""
    rolls = _ROLLS.all(ctx.db, {"ids": [row.id for row in rows if row.log is Log.ROLLS]})
    load_related(ctx.db, rolls, Roll.character)
    casters = [roll.character for roll in rolls if roll.character and roll.lots]
    load_related(ctx.db, casters, BORNE)
    readings = _READINGS.all(ctx.db, {"ids": [roll.reading_id for roll in rolls]})
    load_related(ctx.db, readings, Reading.target)
    load_related(ctx.db, readings, Reading.other)
    called = dice_rows.checks_by_roll(ctx, rolls)
    return [_entry(ctx, row, called) for row in rows]


def _entry(ctx: Context, row: Row, called: dict[int, CalledCheck]) -> HistoryEntry:
    match row.log:
        case Log.ROLLS:
            return entries.of_roll(ctx, ctx.db.get_one(Roll, row.id), called.get(row.id))
        case Log.EDITS:
            return entries.of_edit(ctx.db.get_one(Edit, row.id))
        case Log.UNDOS:
            return entries.of_undo(ctx.db.get_one(Change, row.id))
