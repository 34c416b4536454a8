"""Waking for each server's next reminder. A process hears only of its own shards' servers."""

import asyncio
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import discord
from discord.ext import commands
from discord.utils import utcnow

from campaign.core.reminders import Reminder
from cogs.dispatch.client import Moirai
from cogs.dispatch.telling.reminding import Reminding
from host.background import logging_errors
from storage import alarms

# A timer stands still while the machine sleeps, so it is checked against the clock this often.
_LONGEST_TIMER = timedelta(hours=1)
_RETRY_AFTER = timedelta(minutes=10)
# Between two servers that are overdue at the start, so that thousands don't slow the bot.
_REST = timedelta(seconds=1)


class Reminders(commands.Cog):
    def __init__(self, bot: Moirai) -> None:
        self._bot = bot
        self._folder = bot.dispatcher.databases.folder
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._sending: set[asyncio.Task[None]] = set()
        self._unrecorded: dict[int, set[Reminder]] = {}
        self._rested_at: datetime | None = None
        self._is_stopping = False

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild in self._bot.guilds:
            await self.on_guild_present(guild)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_present(self, guild: discord.Guild) -> None:
        if not (self._bot.is_ready() and self._folder.file(guild.id).exists()):
            return
        now = utcnow()
        at = alarms.read(self._folder, guild.id)
        if at is None or at <= now:
            at = max(now, self._rested_at or now)
            self._rested_at = at + _REST
        self._wake_at(guild.id, at)

    @commands.Cog.listener()
    async def on_reminders_moved(self, server_id: int) -> None:
        self._wake_at(server_id, utcnow())

    async def cog_unload(self) -> None:
        self._is_stopping = True
        for timer in self._timers.values():
            timer.cancel()
        if self._sending:
            await asyncio.wait(self._sending)

    def _wake_at(self, server_id: int, at: datetime) -> None:
        if timer := self._timers.pop(server_id, None):
            timer.cancel()
        if self._is_stopping or at == alarms.NEVER:
            return
        wait = min(at - utcnow(), _LONGEST_TIMER).total_seconds()
        if wait > 0:
            loop = asyncio.get_running_loop()
            self._timers[server_id] = loop.call_later(wait, self._wake_at, server_id, at)
        else:
            task = asyncio.create_task(self._send_due(server_id))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)

    async def _send_due(self, server_id: int) -> None:
        async with self._locks.setdefault(server_id, asyncio.Lock()):
            guild = self._bot.get_guild(server_id)
            if guild is None or guild.unavailable or not self._folder.file(server_id).exists():
                return  # If the server comes back, its alarm is read again.
            dispatcher = self._bot.dispatcher
            unrecorded = self._unrecorded.pop(server_id, set())
            reminding = Reminding(
                self._bot, dispatcher.shared, dispatcher.visits, guild, unrecorded
            )
            at = utcnow() + _RETRY_AFTER
            with logging_errors("Sending reminders", server_id):
                at = await reminding.send_due()
            if unrecorded:
                self._unrecorded[server_id] = unrecorded
            self._wake_at(server_id, at)
