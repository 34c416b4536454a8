"""Sending the reminders that have fallen due on one server. No interaction sets them off."""

import logging
import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import ParamSpec, TypeVar

import discord
from discord.utils import utcnow

from campaign.core import reminders
from campaign.core.caller import Caller
from campaign.core.context import Context
from campaign.core.news import Nudge
from campaign.core.reminders import Due, Reminder
from cogs.dispatch.directory import identity
from cogs.dispatch.messages import Reply
from cogs.dispatch.request import Action, Shared
from cogs.dispatch.retrying import FAILED, cause, retried
from cogs.dispatch.sending import sender
from cogs.dispatch.telling.closed_channels import Channels
from cogs.dispatch.telling.nudging import Nudger
from cogs.dispatch.telling.visits import Visits
from storage import alarms

log = logging.getLogger(__name__)

T = TypeVar("T")
P = ParamSpec("P")


@dataclass(frozen=True)
class Reminding:
    """The bot acting by itself on one server."""

    client: discord.Client
    shared: Shared
    visits: Visits
    guild: discord.Guild
    unrecorded: set[Reminder]
    """Those that have gone while the disk refused to record it, so that they don't go again."""

    @property
    def server_id(self) -> int:
        return self.guild.id

    async def send_due(self) -> datetime:
        """Returns when to look again. A reminder is recorded after it goes, so none is lost."""
        for due in await self.read_or_write(reminders.due):
            if not self.unrecorded.issuperset(due.reminders):
                await self._send(due)
                self.unrecorded.update(due.reminders)
            await self.read_or_write(reminders.mark_sent, due)
            self.unrecorded.difference_update(due.reminders)
        return await self.read_or_write(self._set_alarm)

    async def read_or_write(self, action: Action[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Always a write, so that it waits for a change that is yet to be committed."""
        assert self.client.user
        caller = Caller(
            user=identity(self.client.user),
            now=utcnow(),
            channel_id=0,
            owner_id=self.guild.owner_id,
        )
        return await self.shared.databases.write(
            self.server_id,
            lambda db: action(Context(db, caller, self.shared.rng), *args, **kwargs),
        )

    async def _send(self, due: Due) -> None:
        channels = Channels(self.guild, due.audience, self.visits)
        nudger = Nudger(self, self.client, channels, self._post)
        await nudger.send(Nudge(due.audience.gms, due.about, None))

    async def _post(self, reply: Reply, channel_id: int) -> bool:
        channel = self.client.get_partial_messageable(channel_id)
        try:
            await retried(sender(channel.send, reply, nonce=secrets.randbits(64)))
        except FAILED as error:
            log.warning("A post failed: %s", cause(error))
            return False
        return True

    def _set_alarm(self, ctx: Context) -> datetime:
        at = reminders.next_at(ctx) or alarms.NEVER
        alarms.write(self.shared.databases.folder, self.server_id, at)
        return at
