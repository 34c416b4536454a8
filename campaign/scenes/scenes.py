"""Starting a scene, people coming and going, and its end."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select

from campaign.core import limits
from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character, Presence, Scene
from campaign.core.prompts import confirm
from campaign.core.settings import Games
from campaign.names import autocomplete, members, presence
from campaign.scenes import arrivals, change_kinds, log
from campaign.scenes.arrivals import Arrivals, Arriving
from campaign.scenes.models import LoggedScene
from rules.errors import Refusal


@dataclass(frozen=True)
class SceneView:
    name: str
    channel_id: int
    people: tuple[str, ...]
    games: Games


@dataclass(frozen=True)
class SceneChange:
    scene: SceneView
    arrivals: Arrivals
    ends: SceneView | None = None  # The scene that a new one replaces.


def show(ctx: Context) -> SceneView:
    return _view(ctx, _here(ctx))


@undoable
def start(ctx: Context, name: str | None, people: str | None) -> SceneChange:
    require_gm(ctx)
    ends = None
    old = presence.scene(ctx)
    if old and old.channel_id == ctx.here:  # A thread's scene leaves that of its channel alone.
        ends = _close(ctx, old)
    name = limits.tidy(name, "A scene's name", limits.NAME)
    scene = Scene(campaign_id=ctx.campaign.id, channel_id=ctx.here, name=name)
    ctx.db.add(scene)
    named = arrivals.named(ctx, people) if people else []
    heroes = members.playing(ctx).values()
    arrived = _bring(ctx, scene, [*named, *heroes], people)
    if not arrived.people:
        raise Refusal("Nobody would be in it. Name some people, with commas between them.")
    log.record(ctx, scene)
    started = SceneChange(_view(ctx, scene), arrived, ends)
    describe(ctx, change_kinds.START.of(), public=True)
    if arrived.need_confirming:
        confirm(ctx, started, instead=arrived.corrections)
    return started


@undoable
def add(ctx: Context, people: str) -> SceneChange:
    require_gm(ctx)
    scene = _here(ctx)
    arrived = _bring(ctx, scene, arrivals.named(ctx, people), people)
    if not arrived.people:
        raise Refusal("They are in the scene already.")
    log.record(ctx, scene)
    added = SceneChange(_view(ctx, scene), arrived)
    describe(ctx, change_kinds.ADD.of(people=arrived.people), public=True)
    if arrived.need_confirming:
        confirm(ctx, added, instead=arrived.corrections)
    return added


@undoable
def remove(ctx: Context, people: str) -> tuple[SceneView, list[str]]:
    """Also returns who has left."""
    require_gm(ctx)
    scene = _here(ctx)
    leaving = arrivals.leaving(ctx, people, presence.people(ctx), "scene")
    is_leaving = Presence.character_id.in_([character.id for character in leaving])
    ctx.db.execute(delete(Presence).where(Presence.scene_id == scene.id, is_leaving))
    log.record(ctx, scene)
    names = [character.name for character in leaving]
    describe(ctx, change_kinds.REMOVE.of(people=names), public=True)
    return _view(ctx, scene), names


@undoable
def end(ctx: Context, scene_id: int | None = None) -> SceneView:
    """The scene that a button names, or else the one here."""
    scene = _of_button(ctx, scene_id) if scene_id else None
    require_gm(ctx)  # Of that scene's campaign.
    ended = _close(ctx, scene or _here(ctx))
    describe(ctx, change_kinds.END.of(), channel_id=ended.channel_id)
    return ended


def close_current(ctx: Context) -> SceneView | None:
    """End the scene of `current_id`, if there is one, as part of another change."""
    scene_id = current_id(ctx)
    return _close(ctx, ctx.db.get_one(Scene, scene_id)) if scene_id else None


def closed_channel_of_current(ctx: Context) -> int | None:
    """Where the log says that the scene of `current_id` is held, unless everyone can read that."""
    held_in = select(LoggedScene.closed_channel_id).filter_by(scene_id=current_id(ctx) or 0)
    return ctx.db.scalar(held_in)


def welcome(ctx: Context, hero: Character) -> None:
    """A hero who has just been made joins the scene here, if there is one."""
    scene = presence.scene(ctx)
    if scene is None:
        return
    here = presence.people(ctx)
    if hero in here:
        return
    if len(here) >= limits.SCENE.most:
        ctx.note(f"The scene is full, so {hero.name} is not in it.")
        return
    _bring(ctx, scene, [hero])
    log.record(ctx, scene)
    ctx.note(f"{hero.name} joins the scene.")


def current_id(ctx: Context) -> int | None:
    """The scene here or, failing that, the campaign's only one."""
    if scene := presence.scene(ctx):
        return scene.id
    ids = ctx.db.scalars(select(Scene.id).where(Scene.campaign_id == ctx.campaign.id)).all()
    return ids[0] if len(ids) == 1 else None


def suggestions(ctx: Context, typed: str) -> list[str]:
    """Those who could leave."""
    return autocomplete.several_among(typed, presence.people(ctx))


def _here(ctx: Context) -> Scene:
    if scene := presence.scene(ctx):
        return scene
    raise Refusal("There is no scene here. A GM can start one with /scene start.")


def _of_button(ctx: Context, scene_id: int) -> Scene:
    if ctx.db.get(Scene, scene_id) is None:
        raise Refusal("That scene has ended already.")
    return ctx.fetch(Scene, scene_id)


def _close(ctx: Context, scene: Scene) -> SceneView:
    """Returns the scene as it last stood."""
    view = _view(ctx, scene)
    log.record(ctx, scene)  # An import may have brought the scene, or taken someone out of it.
    ctx.db.execute(delete(Scene).where(Scene.id == scene.id))
    return view


def _bring(
    ctx: Context, scene: Scene, people: Sequence[Arriving], typed: str | None = None
) -> Arrivals:
    here = presence.people(ctx)
    # An unlisted character counts as having left, so a row of theirs would be in the way.
    is_unlisted = Presence.character_id.in_(select(Character.id).where(Character.unlisted))
    ctx.db.execute(delete(Presence).where(Presence.scene_id == scene.id, is_unlisted))
    arriving, arrived = arrivals.admit(ctx, people, here, limits.SCENE, typed)
    for character in arriving:
        ctx.db.add(Presence(scene_id=scene.id, character_id=character.id))
    return arrived


def _view(ctx: Context, scene: Scene) -> SceneView:
    names = ctx.db.scalars(
        select(Character.name)
        .join(Presence)
        .where(Presence.scene_id == scene.id, ~Character.unlisted)
        .order_by(Character.key)
    )
    return SceneView(scene.name, scene.channel_id, tuple(names), ctx.campaign.games)
