"""What a staged export says was played in channels of another server that not all could read.

Nothing in the file tells the table's own channel from one player's, so the GM is asked.
"""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Connection, func, select, update

from campaign.core.context import Context
from campaign.core.errors import PromptStyle
from campaign.core.models import Happening
from campaign.core.prompts import ask
from campaign.fights.models import Attack
from campaign.points.models import LedgerEntry
from campaign.scenes.models import LoggedScene
from campaign.sorte.models import Share
from rules.phrasing import counted

_LOGS = (LoggedScene, Share, Happening, Attack, LedgerEntry)
_MOST_OFFERED = 23  # A menu's, less the two other answers.
_ALL = "all"
_NONE = "none"
_QUESTION = (
    "Some of this was played in private channels of another server. Which was the whole table's? "
    "Whoever can read this channel will know of its scenes, fights, awards and shared finds."
)


def last_used(sql: Connection) -> dict[int, datetime]:
    """When something was last logged in each such channel."""
    latest: dict[int, datetime] = {}
    for log in _LOGS:
        by_channel = select(log.closed_channel_id, func.max(log.at)).group_by(log.closed_channel_id)
        for channel_id, at in sql.execute(by_channel.where(log.closed_channel_id.is_not(None))):
            assert channel_id
            latest[channel_id] = max(at, latest.get(channel_id, at))
    return latest


def move_here(ctx: Context, staged: Connection, left_alone: Collection[int | None]) -> list[str]:
    """Returns notes on what players will not know."""
    used = last_used(staged)
    foreign_ids = sorted(used.keys() - set(left_alone), key=used.__getitem__, reverse=True)
    if not foreign_ids:
        return []
    if ctx.in_gm_channel:
        return [
            "Players will not see what was played in private channels of another server. "
            "Import at the table instead, and you can say which was theirs."
        ]

    options = {
        str(channel_id): _label(staged, channel_id, used[channel_id])
        for channel_id in foreign_ids[:_MOST_OFFERED]
    }
    if len(foreign_ids) > 1:
        options[_ALL] = "All of them"
    options[_NONE] = "None of them"
    answer = ask(ctx, "table channel", _QUESTION, options, PromptStyle.MENU)
    moving_ids = [channel_id for channel_id in foreign_ids if answer in (_ALL, str(channel_id))]
    for log in _LOGS:
        played_there = update(log).where(log.closed_channel_id.in_(moving_ids))
        staged.execute(played_there.values(closed_channel_id=ctx.here))

    if staying := len(foreign_ids) - len(moving_ids):
        channels = counted(staying, "private channel")
        return [f"The table will not know what was played in {channels} of another server."]
    return []


def _label(staged: Connection, channel_id: int, last_used_at: datetime) -> str:
    """The file holds no channel's name."""
    scenes = select(LoggedScene.name).filter_by(closed_channel_id=channel_id)
    named = scenes.where(LoggedScene.name != "").order_by(LoggedScene.id.desc())
    when = f"Last used {last_used_at:%Y-%m-%d %H:%M} UTC"
    if scene := staged.scalar(named.limit(1)):
        return f"{when}, with the scene {scene}"
    return when
