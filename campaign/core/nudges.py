"""Nudges: the one way in which anybody hears private news.

An action says who is to hear of what. `cogs/dispatch/telling` then reaches them, and the news is in
their inbox whether or not it does.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.core.access import gms_or_owner
from campaign.core.context import Context, GMTask
from campaign.core.news import Nudge
from campaign.core.users import Mention


@dataclass(frozen=True)
class SomethingWaits:
    """For news that has no better words than its line in the inbox."""


@dataclass(frozen=True)
class TakenBack:
    """A change of which the player was told has been undone."""


@dataclass(frozen=True, kw_only=True)
class Audience:
    """What the dispatcher must know of a campaign to reach its people."""

    campaign_id: int
    name: str | None
    gm_channel: int | None
    gms: tuple[Mention, ...]
    role_holders: Mapping[int, int | None]  # By the id of each GM role.
    caller_is_gm: bool


def audience(ctx: Context) -> Audience:
    campaign = ctx.campaign
    return Audience(
        campaign_id=campaign.id,
        name=campaign.name,
        gm_channel=campaign.gm_channel,
        gms=gms_or_owner(ctx),
        role_holders={gm.discord_id: gm.holder_id for gm in campaign.gms if gm.is_role},
        caller_is_gm=ctx.is_gm,
    )


def tell(
    ctx: Context,
    player_id: int,
    about: object,
    channel_id: int | None = None,
    *,
    is_on_card: bool = False,
) -> None:
    """One action sends a player only its last nudge. The rest is in the inbox."""
    nudge = Nudge((Mention(player_id),), about, channel_id or ctx.here, is_on_card=is_on_card)
    others = [other for other in ctx.effects.nudges if other.recipients != nudge.recipients]
    ctx.effects.nudges = [*others, nudge]


def ask_gms(
    ctx: Context, task: GMTask, channel_id: int | None = None, *, is_on_card: bool = False
) -> None:
    """The table does not hear that they were asked."""
    nudge = Nudge(gms_or_owner(ctx), task, channel_id or ctx.here, is_on_card=is_on_card)
    ctx.effects.nudges.append(nudge)


def tell_gms_secretly(ctx: Context, about: object) -> None:
    """For something that the caller has caused without knowing it."""
    ctx.effects.nudges.append(Nudge(gms_or_owner(ctx), about, None, unknown_to_caller=True))


def count_public_ping(ctx: Context, task: GMTask) -> None:
    """The answer pings the GMs about this, unless the caller has done that too often."""
    ctx.effects.pinged_gms_about = task


def still_waiting(ctx: Context, campaign_id: int, tasks: Sequence[GMTask]) -> list[GMTask]:
    ctx.choose_campaign(campaign_id)
    return [task for task in tasks if task.waits(ctx)]
