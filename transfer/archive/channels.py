"""Fitting a staged export to this server, which may not have the channels that it names."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select, update

from campaign.campaigns import channels
from campaign.core.context import Context
from campaign.core.models import Campaign, Presence, Scene
from campaign.fights.models import Attack, Combatant, Fight
from campaign.scenes.models import LoggedScene
from campaign.sorte.models import Reading
from rules.phrasing import counted
from transfer.archive import closed_channels
from transfer.archive.staging import StagedArchive

_HELD_IN_A_CHANNEL: dict[type[Fight | Scene], str] = {Fight: "fight", Scene: "scene"}


def fit_to_server(ctx: Context, staged: StagedArchive, channel_ids: Collection[int]) -> list[str]:
    """Returns notes on what was moved or left out."""
    local_ids = _local_channel_ids(ctx, channel_ids)
    _forget_where_readings_were(staged.sql, local_ids)
    files_gm_channel = staged.sql.scalar(select(Campaign.gm_channel))
    notes = closed_channels.move_here(ctx, staged.sql, left_alone={*local_ids, files_gm_channel})
    notes += _fit_gm_channel(ctx, staged.sql, local_ids)
    notes += _drop_fights_in_busy_channels(ctx, staged.sql)
    notes += _move_play_here(ctx, staged.sql, local_ids)
    return notes


def _local_channel_ids(ctx: Context, channel_ids: Collection[int]) -> set[int]:
    """An archived thread is missing from `channel_ids`, but one that our data names is ours."""
    known = {*channel_ids, ctx.here, ctx.campaign.gm_channel}
    for column in (Reading.channel_id, Scene.channel_id, Fight.channel_id):
        known.update(ctx.db.scalars(select(column).distinct()))
    known.update(closed_channels.last_used(ctx.db.connection()))
    return {channel_id for channel_id in known if channel_id is not None}


def _forget_where_readings_were(staged: Connection, local_ids: set[int]) -> None:
    named_ids = set(staged.scalars(select(Reading.channel_id).distinct()))
    is_elsewhere = Reading.channel_id.not_in(local_ids & named_ids)
    staged.execute(update(Reading).where(is_elsewhere).values(channel_id=None))


def _fit_gm_channel(ctx: Context, staged: Connection, local_ids: set[int]) -> list[str]:
    gm_channel = staged.scalar(select(Campaign.gm_channel))
    if gm_channel in (None, ctx.campaign.gm_channel):
        return []
    if gm_channel not in local_ids:
        note = "The file's GM channel is not on this server, so that setting is left out."
    elif channels.other_holder(ctx, ctx.campaign, [gm_channel]):
        note = "The file's GM channel is another campaign's, so that setting is left out."
    else:
        return []
    staged.execute(update(Campaign).values(gm_channel=ctx.campaign.gm_channel))
    return [note]


def _drop_fights_in_busy_channels(ctx: Context, staged: Connection) -> list[str]:
    busy_ids = _channels_of_other_fights(ctx)
    fight_ids = staged.scalars(select(Fight.id).where(Fight.channel_id.in_(busy_ids))).all()
    if not fight_ids:
        return []
    _drop(staged, Fight, fight_ids)
    return ["A fight is left out, since its channel has another."]


def _channels_of_other_fights(ctx: Context) -> set[int]:
    of_other_campaigns = Fight.campaign_id != ctx.campaign.id
    return set(ctx.db.scalars(select(Fight.channel_id).where(of_other_campaigns)))


def _move_play_here(ctx: Context, staged: Connection, local_ids: set[int]) -> list[str]:
    """A fight and a scene from another server go on in this channel, which holds one of each.

    The latest fight comes, with its own channel's scene or else the latest scene.
    """
    notes = []
    moved_from: int | None = None
    for model, noun in _HELD_IN_A_CHANNEL.items():
        latest_first = staged.execute(select(model.id, model.channel_id).order_by(model.id.desc()))
        ids_by_channel = {
            channel_id: row_id for row_id, channel_id in latest_first if channel_id not in local_ids
        }
        if not ids_by_channel:
            continue
        obstacle = _obstacle_here(ctx, staged, model)
        if obstacle is None:
            if moved_from is None or moved_from not in ids_by_channel:
                moved_from = next(iter(ids_by_channel))
            moving = update(model).filter_by(id=ids_by_channel.pop(moved_from))
            staged.execute(moving.values(channel_id=ctx.here))
            notes.append(f"A {noun} from another server goes on in this channel.")
            obstacle = f"A channel holds one {noun}."
        if ids_by_channel:
            _drop(staged, model, ids_by_channel.values())
            notes.append(
                f"Left out: {counted(len(ids_by_channel), noun)} from another server. {obstacle}"
            )
    return notes


def _obstacle_here(ctx: Context, staged: Connection, model: type[Fight | Scene]) -> str | None:
    """Why no fight, or no scene, can be moved to this channel."""
    if staged.scalar(select(Campaign.gm_channel)) in (ctx.here, ctx.caller.channel_id):
        return "This is the GMs' channel: import at the table instead, and play goes on there."
    is_taken = staged.scalar(select(model.id).where(model.channel_id == ctx.here)) is not None
    if is_taken or (model is Fight and ctx.here in _channels_of_other_fights(ctx)):
        return "This channel has one already: import in another instead, and play goes on there."
    return None


def _drop(staged: Connection, model: type[Fight | Scene], row_ids: Collection[int]) -> None:
    """The staging database does not enforce foreign keys, so nothing cascades."""
    for row_id in row_ids:
        if model is Fight:
            staged.execute(delete(Combatant).where(Combatant.fight_id == row_id))
            staged.execute(update(Attack).filter_by(fight_id=row_id).values(fight_id=None))
        else:
            staged.execute(delete(Presence).where(Presence.scene_id == row_id))
            staged.execute(update(LoggedScene).filter_by(scene_id=row_id).values(scene_id=None))
        staged.execute(delete(model).where(model.id == row_id))
