"""Reading the log of scenes, as far as the viewer was there to see.

A GM sees all of it. A player sees what their characters saw, where the player can read the channel:
a scene takes in every hero, even in a private thread. The table sees what was played before it.
"""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Select, and_, exists, or_, select
from sqlalchemy.orm import aliased

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.recaps import Period
from campaign.names import members
from campaign.scenes.models import LoggedScene, Stay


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
    theirs = (
        select(Stay, LoggedScene).join_from(Stay, LoggedScene).where(Stay.character_id == person.id)
    )
    theirs = theirs.order_by(Stay.id.desc())
    if ctx.is_gm:
        witness = Stay
    elif person.unlisted:
        return None
    else:
        witness = aliased(Stay)
        theirs = theirs.join_from(Stay, witness, _met(witness, Stay))
        theirs = theirs.where(_is_callers(ctx, witness), _is_readable(ctx, LoggedScene))
        theirs = theirs.order_by(witness.id.desc())
    found = ctx.db.execute(theirs.add_columns(witness.day, witness.went).limit(1)).first()
    if found is None:
        return None
    stay, scene, witness_came_on, witness_went = found
    goes_on = scene.scene_id is not None
    return Sighting(
        scene=scene.name,
        date=ctx.date(max(stay.day, witness_came_on)),
        is_still_there=goes_on and stay.went is None and witness_went is None,
    )


def scenes_in(ctx: Context, period: Period, *, for_table: bool = False) -> list[PastScene]:
    """The scenes that began in the period, oldest first."""
    scenes = select(LoggedScene).where(
        LoggedScene.id.in_(_scene_ids_with_arrivals(ctx, period)), period.holds(LoggedScene.at)
    )
    if for_table or not ctx.is_gm:
        shown = exists().where(Stay.logged_scene_id == LoggedScene.id, ~Stay.hidden)
        if not for_table:
            shown = shown.where(_is_callers(ctx, Stay))
        scenes = scenes.where(shown, _is_readable(ctx, LoggedScene, for_table=for_table))
    return [
        PastScene(name=scene.name, day=scene.day, date=ctx.date(scene.day), at=scene.at)
        for scene in ctx.db.scalars(scenes.order_by(LoggedScene.id))
    ]


def first_met(ctx: Context, period: Period, *, for_table: bool = False) -> list[PersonMet]:
    """The NPCs whom the caller's characters first met in the period, in the order of arrival.

    For a GM and for the table, they are those who first came into any scene that the viewer saw.
    """
    earlier = aliased(Stay)
    in_period = select(Stay.character_id).where(
        Stay.logged_scene_id.in_(_scene_ids_with_arrivals(ctx, period)),
        _was_seen(ctx, Stay, period.until, for_table=for_table),
    )
    if period.since:
        seen_before = exists().where(
            earlier.character_id == Stay.character_id,
            _was_seen(ctx, earlier, period.since, for_table=for_table),
        )
        in_period = in_period.where(~seen_before)
    npcs = (
        in_period.join(Character)
        .add_columns(Character.name, Character.about)
        # The +0 makes SQLite start from the period, and not from every NPC.
        .where((Character.player_id + 0).is_(None), ~Character.unlisted)
        .order_by(Stay.id)
    )
    met = (
        PersonMet(id=npc_id, name=name, about=about) for npc_id, name, about in ctx.db.execute(npcs)
    )
    return list(dict.fromkeys(met))


def _was_seen(
    ctx: Context, stay: type[Stay], until: datetime | None, *, for_table: bool
) -> ColumnElement[bool]:
    """Whether the viewer had seen this stay by then."""
    by_then = Period(until=until)
    if ctx.is_gm and not for_table:
        return by_then.holds(stay.at)
    scene = aliased(LoggedScene)
    is_readable = exists().where(
        scene.id == stay.logged_scene_id, _is_readable(ctx, scene, for_table=for_table)
    )
    could_be_seen = and_(by_then.holds(stay.at), ~stay.hidden, is_readable)
    if for_table:
        return could_be_seen
    witness = aliased(Stay)
    witnessed = exists().where(
        _met(witness, stay), _is_callers(ctx, witness), by_then.holds(witness.at)
    )
    return and_(could_be_seen, witnessed)


def _is_readable(
    ctx: Context, scene: type[LoggedScene], *, for_table: bool = False
) -> ColumnElement[bool]:
    """The table is whoever can read the channel that the caller is in."""
    readable_ids = {ctx.here, ctx.caller.channel_id}
    if not for_table:
        closed = select(LoggedScene.closed_channel_id).where(
            LoggedScene.campaign_id == ctx.campaign.id, LoggedScene.closed_channel_id > 0
        )
        for channel_id in ctx.db.scalars(closed.distinct()):
            if channel_id and ctx.caller.channels.caller_can_read(channel_id):
                readable_ids.add(channel_id)
    return or_(scene.closed_channel_id.is_(None), scene.closed_channel_id.in_(readable_ids))


def _met(first: type[Stay], second: type[Stay]) -> ColumnElement[bool]:
    return and_(
        first.logged_scene_id == second.logged_scene_id,
        ~first.hidden,
        ~second.hidden,
        or_(first.went.is_(None), first.went > second.came),
        or_(second.went.is_(None), second.went > first.came),
    )


def _is_callers(ctx: Context, stay: type[Stay]) -> ColumnElement[bool]:
    played_ids = [character.id for character in members.played_by(ctx, ctx.user_id)]
    # The +0 makes SQLite look among one scene's stays, and not among all of a hero's.
    return (stay.character_id + 0).in_(played_ids)


def _scene_ids_with_arrivals(ctx: Context, period: Period) -> Select[int]:
    arrival = aliased(Stay)
    scene = aliased(LoggedScene)
    # The +0 makes SQLite start from the period, and not from the campaign's whole log.
    return (
        select(arrival.logged_scene_id)
        .join(scene, scene.id == arrival.logged_scene_id)
        .where(period.holds(arrival.at), scene.campaign_id + 0 == ctx.campaign.id)
    )
