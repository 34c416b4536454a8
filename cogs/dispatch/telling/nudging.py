"""Getting a nudge to its recipient: by a private follow-up, or else by one direct message."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import ParamSpec, Protocol, TypeVar

import discord
from discord import ButtonStyle

from campaign.core import unread
from campaign.core.news import Nudge
from campaign.core.nudges import Audience, SomethingWaits
from campaign.core.users import Mention
from cogs.dispatch import wordings
from cogs.dispatch.messages import Button, Post, Reply, custom_id
from cogs.dispatch.request import Action, Request, Shared
from cogs.dispatch.retrying import FAILED, cause, retried
from cogs.dispatch.sending import Responder, Sent, sender
from cogs.dispatch.telling.closed_channels import Channels
from cogs.dispatch.text import bold, lines, mentions, small
from cogs.dispatch.wordings import Pointer

log = logging.getLogger(__name__)

T = TypeVar("T")
P = ParamSpec("P")


class Route(Enum):
    """How someone was told, or why they were not."""

    PING = auto()
    FOLLOW_UP = auto()
    DM = auto()
    EARLIER_DM = auto()  # They have yet to act on the last one.
    INBOX = auto()  # Nothing was to be sent.
    DM_FAILED = auto()
    NO_HOLDER = auto()  # Of a GM role.


@wordings.nudge.register
def something_waits(_about: SomethingWaits) -> Pointer:
    return Pointer("Something is waiting for you.")


class Origin(Protocol):
    """What sets a nudge off: a request, or a reminder that has fallen due."""

    @property
    def server_id(self) -> int: ...

    @property
    def shared(self) -> Shared: ...

    async def read_or_write(self, action: Action[P, T], *args: P.args, **kwargs: P.kwargs) -> T: ...


@dataclass(frozen=True)
class Nudger:
    origin: Origin
    client: discord.Client
    channels: Channels
    post_to_gms: Callable[[Reply, int], Awaitable[bool]]  # In their channel. Whether it arrived.
    sent: Sequence[Sent] = ()  # What the table has just been shown.

    @classmethod
    def after(cls, request: Request, responder: Responder, channels: Channels) -> "Nudger":
        """For one request's nudges, once its answer and posts have gone."""

        async def post_to_gms(reply: Reply, channel_id: int) -> bool:
            if channels.visits.has_used(channel_id, request.interaction.user.id):
                return False  # A player can see it, so it is not the GMs' alone.
            # If it is lost, the nudge goes another way. The caller may not know that there is one.
            return await responder.try_post(Post(reply, channel_id)) is not None

        return cls(request, request.interaction.client, channels, post_to_gms, responder.sent)

    @property
    def _audience(self) -> Audience:
        return self.channels.audience

    async def send(self, nudge: Nudge) -> dict[Mention, Route]:
        pointer = wordings.nudge(nudge.about)
        if await self._post_in_gm_channel(nudge, pointer):
            return dict.fromkeys(nudge.recipients, Route.PING)
        routes: dict[Mention, Route] = {}
        for who in nudge.recipients:
            user_id = await self._holder_of(who.id) if who.is_role else who.id
            if user_id is None:
                await self.hold_back(replace(nudge, recipients=(who,)))
                routes[who] = Route.NO_HOLDER
            elif Mention(user_id) not in routes:  # A GM may also be one by a role.
                routes[Mention(user_id)] = await self._reach(user_id, nudge, pointer)
        return routes

    async def hold_back(self, nudge: Nudge) -> None:
        """Send nothing. They hear of it when they next use the bot."""
        for who in nudge.recipients:
            await self.origin.read_or_write(unread.mark_missed, self._audience.campaign_id, who.id)

    async def _post_in_gm_channel(self, nudge: Nudge, pointer: Pointer) -> bool:
        channel_id = self._audience.gm_channel
        if not (channel_id and nudge.recipients == self._audience.gms):
            return False
        return await self.post_to_gms(self._reply(nudge.recipients, pointer), channel_id)

    async def _reach(self, user_id: int, nudge: Nudge, pointer: Pointer) -> Route:
        campaign_id = self._audience.campaign_id
        if await self._follow_up(user_id, pointer):
            return Route.FOLLOW_UP
        shown_in = nudge.channel_id if nudge.is_on_card else None
        if not await self.origin.read_or_write(unread.claim_dm, campaign_id, user_id, shown_in):
            return Route.EARLIER_DM
        if await self._direct_message(user_id, nudge, pointer):
            return Route.DM
        await self.origin.read_or_write(unread.mark_dm_failed, campaign_id, user_id)
        return Route.DM_FAILED

    async def _holder_of(self, role_id: int) -> int | None:
        """Whoever last acted as a GM by this role, if they still hold it."""
        holder_id = self._audience.role_holders.get(role_id)
        guild = self.channels.guild
        if not (holder_id and guild):
            return None
        try:
            found = await self.origin.shared.directory.find(guild, holder_id)
        except FAILED as error:
            log.warning("Looking up a GM failed: %s", cause(error))
            return None
        return holder_id if any(role_id in member.role_ids for member in found) else None

    async def _follow_up(self, user_id: int, pointer: Pointer) -> bool:
        followup = self.channels.visits.followup(self.origin.server_id, user_id)
        if followup is None:
            return False
        reply = self._reply((Mention(user_id),), pointer)
        try:
            await retried(sender(followup.send, reply, ephemeral=True))
        except FAILED as error:
            log.info("A nudge's follow-up failed, so it goes by DM: %s", cause(error))
            return False
        return True

    async def _direct_message(self, user_id: int, nudge: Nudge, pointer: Pointer) -> bool:
        reply = self._dm(Mention(user_id), nudge, pointer)
        try:
            channel = await retried(lambda: self.client.create_dm(discord.Object(user_id)))
            # Discord takes a nonce only once, so a second try can't send it twice.
            await retried(sender(channel.send, reply, nonce=secrets.randbits(64)))
        except discord.Forbidden:  # They take no DMs from this server, or have left it.
            return False
        except FAILED as error:
            log.warning("A direct message failed: %s", cause(error))
            return False
        return True

    def _reply(self, recipients: tuple[Mention, ...], pointer: Pointer) -> Reply:
        button = pointer.button or inbox_button(self._audience.campaign_id)
        button = replace(button, style=ButtonStyle.primary)
        return Reply(f"{mentions(recipients)} {pointer.text}", rows=[[button]], pings=recipients)

    def _dm(self, who: Mention, nudge: Nudge, pointer: Pointer) -> Reply:
        """Its only button is a link, since Discord sends a press in a DM to shard 0 alone."""
        guild = self.channels.guild
        server = bold(guild.name) if guild and guild.name else "your server"
        campaign = self._audience.name
        where = f"{bold(campaign)}, on {server}" if campaign else server
        channel_id = nudge.channel_id
        if channel_id and not self.channels.is_open_to(who, channel_id):
            channel_id = None
        notice_id = self._notice_in(channel_id)
        next_step = f"Use `/inbox` in {where}."
        if notice_id:
            next_step = f"Press **Look** on the notice in {where}, or use `/inbox` there."
        promise = small("I send no more of these until you have looked.")
        path = "/".join(str(id_) for id_ in (self.origin.server_id, channel_id, notice_id) if id_)
        link = Button.link("Go there", f"https://discord.com/channels/{path}")
        return Reply(lines(pointer.text, next_step, promise), rows=[[link]])

    def _notice_in(self, channel_id: int | None) -> int | None:
        """The message with a Look button that this request has posted there, if any."""
        for sent in self.sent:
            is_for_table = sent.channel_id == channel_id and not sent.reply.private
            if is_for_table and sent.reply.has_button("Look"):
                return sent.message_id
        return None


def inbox_button(campaign_id: int) -> Button:
    return Button("Inbox", custom_id("inbox", campaign_id), ButtonStyle.primary)
