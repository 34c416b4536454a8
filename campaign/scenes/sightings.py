"""Reading the log of scenes, as far as the viewer was there to see.

A GM sees all of it. A player sees what their characters saw, where the player can read the channel:
a scene takes in every hero, even in a private thread. The table sees what was played before it.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from functools import cache

from sqlalchemy import ColumnElement, Select, and_, bindparam, exists, or_, select
from sqlalchemy.orm import aliased

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.recaps import SINCE, UNTIL, Period, in_period
from campaign.names import members
from campaign.scenes.models import LoggedScene, Stay
from storage.prepared import Prepared, each_of

_CLOSED_CHANNELS = Prepared(
    select(LoggedScene.closed_channel_id)
    .where(LoggedScene.campaign_id == bindparam("campaign"), LoggedScene.closed_channel_id > 0)
    .distinct()
)


class _Viewer(Enum):
    GM = auto()
    PLAYER = auto()
    TABLE = auto()  # Whoever can read the channel that the caller is in.


@dataclass(frozen=True, kw_only=True)
class Sighting:
    scene: str  # Its name, which may be empty.
    date: str
    is_still_there: bool


@dataclass(frozen=True, kw_only=True)
class PastScene:
    name: str  # May be empty.
    day: int
    date: str
    at: datetime


@dataclass(frozen=True, kw_only=True)
class PersonMet:
    id: int
    name: str
    about: str


def last(ctx: Context, person: Character) -> Sighting | None:
    """Where and when the caller last saw this person in a scene."""
    viewer = _viewer(ctx)
    if person.unlisted and viewer is not _Viewer.GM:
        return None
    found = _last_stay(viewer).rows(ctx.db, _parameters(ctx, viewer) | {"person": person.id})
    if not found:
        return None
    [stay] = found
    goes_on = stay.scene_id is not None
    return Sighting(
        scene=stay.name,
        date=ctx.date(max(stay.day, stay.witness_came_on)),
        is_still_there=goes_on and stay.went is None and stay.witness_went is None,
    )


def scenes_in(ctx: Context, period: Period, *, for_table: bool = False) -> list[PastScene]:
    """The scenes that began in the period, oldest first."""
    viewer = _viewer(ctx, for_table=for_table)
    return [
        PastScene(name=scene.name, day=scene.day, date=ctx.date(scene.day), at=scene.at)
        for scene in _scenes(viewer).rows(ctx.db, _parameters(ctx, viewer) | period.bounds)
    ]


def first_met(ctx: Context, period: Period, *, for_table: bool = False) -> list[PersonMet]:
    """The NPCs whom the caller's characters first met in the period, in the order of arrival.

    For a GM and for the table, they are those who first came into any scene that the viewer saw.
    """
    viewer = _viewer(ctx, for_table=for_table)
    npcs = _newcomers(viewer).rows(ctx.db, _parameters(ctx, viewer) | period.bounds)
    met = (PersonMet(id=npc_id, name=name, about=about) for npc_id, name, about in npcs)
    return list(dict.fromkeys(met))


def _viewer(ctx: Context, *, for_table: bool = False) -> _Viewer:
    if for_table:
        return _Viewer.TABLE
    return _Viewer.GM if ctx.is_gm else _Viewer.PLAYER


def _parameters(ctx: Context, viewer: _Viewer) -> dict[str, object]:
    readable_ids = [ctx.here, ctx.caller.channel_id]
    played_ids = []
    if viewer is _Viewer.PLAYER:
        for (channel_id,) in _CLOSED_CHANNELS.rows(ctx.db, {"campaign": ctx.campaign.id}):
            if ctx.caller.channels.caller_can_read(channel_id):
                readable_ids.append(channel_id)
        played_ids = [character.id for character in members.played_by(ctx, ctx.user_id)]
    return {"campaign": ctx.campaign.id, "readable": readable_ids, "played": played_ids}


@cache
def _last_stay(viewer: _Viewer) -> Prepared:
    theirs = (
        select(LoggedScene.name, LoggedScene.scene_id, Stay.day, Stay.went)
        .join_from(Stay, LoggedScene)
        .where(Stay.character_id == bindparam("person"))
        .order_by(Stay.id.desc())
    )
    witness = Stay
    if viewer is _Viewer.PLAYER:
        witness = aliased(Stay)
        theirs = (
            theirs.join_from(Stay, witness, _met(witness, Stay))
            .where(_is_callers(witness), _is_readable(LoggedScene))
            .order_by(witness.id.desc())
        )
    of_witness = witness.day.label("witness_came_on"), witness.went.label("witness_went")
    return Prepared(theirs.add_columns(*of_witness).limit(1))


@cache
def _scenes(viewer: _Viewer) -> Prepared:
    scenes = select(LoggedScene.name, LoggedScene.day, LoggedScene.at).where(
        LoggedScene.id.in_(_scene_ids_with_arrivals()), in_period(LoggedScene.at)
    )
    if viewer is not _Viewer.GM:
        shown = exists().where(Stay.logged_scene_id == LoggedScene.id, ~Stay.hidden)
        if viewer is _Viewer.PLAYER:
            shown = shown.where(_is_callers(Stay))
        scenes = scenes.where(shown, _is_readable(LoggedScene))
    return Prepared(scenes.order_by(LoggedScene.id))


@cache
def _newcomers(viewer: _Viewer) -> Prepared:
    earlier = aliased(Stay)
    seen_before = exists().where(
        earlier.character_id == Stay.character_id, _was_seen(viewer, earlier, by=SINCE)
    )
    return Prepared(
        select(Stay.character_id, Character.name, Character.about)
        .join_from(Stay, Character)
        .where(
            Stay.logged_scene_id.in_(_scene_ids_with_arrivals()),
            _was_seen(viewer, Stay, by=UNTIL),
            ~seen_before,
            # The +0 makes SQLite start from the period, and not from every NPC.
            (Character.player_id + 0).is_(None),
            ~Character.unlisted,
        )
        .order_by(Stay.id)
    )


def _was_seen(
    viewer: _Viewer, stay: type[Stay], *, by: ColumnElement[datetime]
) -> ColumnElement[bool]:
    if viewer is _Viewer.GM:
        return stay.at <= by
    scene = aliased(LoggedScene)
    is_readable = exists().where(scene.id == stay.logged_scene_id, _is_readable(scene))
    could_be_seen = and_(stay.at <= by, ~stay.hidden, is_readable)
    if viewer is _Viewer.TABLE:
        return could_be_seen
    witness = aliased(Stay)
    witnessed = exists().where(_met(witness, stay), _is_callers(witness), witness.at <= by)
    return and_(could_be_seen, witnessed)


def _is_readable(scene: type[LoggedScene]) -> ColumnElement[bool]:
    return or_(scene.closed_channel_id.is_(None), scene.closed_channel_id.in_(each_of("readable")))


def _met(first: type[Stay], second: type[Stay]) -> ColumnElement[bool]:
    return and_(
        first.logged_scene_id == second.logged_scene_id,
        ~first.hidden,
        ~second.hidden,
        or_(first.went.is_(None), first.went > second.came),
        or_(second.went.is_(None), second.went > first.came),
    )


def _is_callers(stay: type[Stay]) -> ColumnElement[bool]:
    # The +0 makes SQLite look among one scene's stays, and not among all of a hero's.
    return (stay.character_id + 0).in_(each_of("played"))


def _scene_ids_with_arrivals() -> Select[int]:
    arrival = aliased(Stay)
    scene = aliased(LoggedScene)
    # The +0 makes SQLite start from the period, and not from the campaign's whole log.
    return (
        select(arrival.logged_scene_id)
        .join(scene, scene.id == arrival.logged_scene_id)
        .where(in_period(arrival.at), scene.campaign_id + 0 == bindparam("campaign"))
    )
