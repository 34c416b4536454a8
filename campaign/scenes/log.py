"""Writing the log of scenes. `sightings` reads it."""

from sqlalchemy import func, select, update

from campaign.core.context import Context
from campaign.core.models import Character, Presence, Scene
from campaign.scenes.models import LoggedScene, Stay


def record(ctx: Context, scene: Scene) -> None:
    """Log who has come and gone since the last call."""
    logged = _entry_of(ctx, scene)
    stays = ctx.db.scalars(select(Stay).filter_by(logged_scene_id=logged.id)).all()
    step = 1 + max((stay.went or stay.came for stay in stays), default=0)
    present_ids = _present_ids(ctx, scene)

    staying = [stay for stay in stays if stay.went is None]
    for stay in staying:
        if stay.character_id not in present_ids:
            stay.went = step

    for character_id in sorted(present_ids - {stay.character_id for stay in staying}):
        arrival = Stay(
            logged_scene_id=logged.id,
            character_id=character_id,
            came=step,
            day=ctx.today,
            at=ctx.log_time,
            hidden=_is_in_gm_channel(ctx, scene),
        )
        ctx.db.add(arrival)


def hide(ctx: Context, character: Character) -> None:
    """For an NPC who is unlisted. Listed again under another name, they are a stranger."""
    theirs = update(Stay).filter_by(character_id=character.id)
    ctx.db.execute(theirs.values(hidden=True, went=func.coalesce(Stay.went, Stay.came)))


def _entry_of(ctx: Context, scene: Scene) -> LoggedScene:
    ctx.db.flush()
    if logged := ctx.db.scalar(select(LoggedScene).filter_by(scene_id=scene.id)):
        return logged
    logged = LoggedScene(
        campaign_id=scene.campaign_id,
        scene_id=scene.id,
        name=scene.name,
        closed_channel_id=ctx.closed_channel_id(scene.channel_id),
        day=ctx.today,
        at=ctx.log_time,
    )
    ctx.db.add(logged)
    ctx.db.flush()
    return logged


def _is_in_gm_channel(ctx: Context, scene: Scene) -> bool:
    if scene.channel_id == ctx.here:
        return ctx.in_gm_channel
    return scene.channel_id == ctx.campaign.gm_channel


def _present_ids(ctx: Context, scene: Scene) -> set[int]:
    listed = select(Character.id).join(Presence).where(~Character.unlisted)
    return set(ctx.db.scalars(listed.where(Presence.scene_id == scene.id)))
