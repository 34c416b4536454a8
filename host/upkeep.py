"""Daily jobs for this process's servers: clean up, back up, and delete those that have left."""

import asyncio
from functools import partial

import discord
from discord.ext import commands, tasks
from discord.utils import utcnow

from campaign.core import events
from cogs.dispatch.client import Moirai
from host import removals
from host.background import logging_errors
from host.shards import Shards, shard_of
from storage import backups

# Between two backups, so that thousands of them don't slow the bot.
_REST_SECONDS = 1
# A server's turn waits while the bot is busy, but not for ever, or it might never be backed up.
_MOST_RESTS_WHILE_BUSY = 30


class Upkeep(commands.Cog):
    def __init__(self, bot: Moirai, backups_kept: int) -> None:
        self._bot = bot
        self._databases = bot.dispatcher.databases
        self._folder = bot.dispatcher.databases.folder
        self._backups_kept = backups_kept

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Only now is it known which servers the bot is in."""
        if not self.daily.is_running():
            self.daily.start()

    async def cog_unload(self) -> None:
        if self.daily.is_running() and (task := self.daily.get_task()):
            task.cancel()
            await asyncio.wait([task])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with logging_errors("Noting the removal", guild.id):
            removals.note(self._folder, guild.id, utcnow())

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_guild_present(self, guild: discord.Guild) -> None:
        with logging_errors("Noting the return", guild.id):
            removals.cancel(self._folder, guild.id)

    @commands.Cog.listener()
    async def on_play_without_bot(self, server_id: int) -> None:
        """A server can add the commands without the bot. While it plays, it has not left."""
        with logging_errors("Noting the return", server_id):
            removals.cancel(self._folder, server_id)

    @tasks.loop(hours=24)
    async def daily(self) -> None:
        """One server at a time and off the event loop, so that no command waits."""
        shards = Shards.of(self._bot.shard_count, self._bot.shard_ids)
        needs_rest = False
        with logging_errors("The daily round", "any"):
            every_server_id = await asyncio.to_thread(self._folder.server_ids)
            for server_id in filter(shards.own, every_server_id):
                if needs_rest:
                    await asyncio.sleep(_REST_SECONDS)
                await self._give_way()
                with logging_errors("Checking for removal", server_id):
                    await self._delete_if_long_gone(server_id, shard_of(server_id, shards.count))
                needs_rest = True  # A backup that fails has been work too.
                with logging_errors("The daily backup", server_id):
                    needs_rest = await self._back_up_if_due(server_id)

    async def _give_way(self) -> None:
        for _ in range(_MOST_RESTS_WHILE_BUSY):
            if not self._bot.dispatcher.admission.is_busy:
                return
            await asyncio.sleep(_REST_SECONDS)

    async def _delete_if_long_gone(self, server_id: int, shard_id: int) -> None:
        shard = self._bot.get_shard(shard_id)
        if shard is None or shard.is_closed():
            return  # Cut off from Discord, the bot can't know who has added it again.
        if self._bot.get_guild(server_id):  # A server that is only unavailable is still listed.
            removals.cancel(self._folder, server_id)
            return
        removals.note(self._folder, server_id, utcnow())
        deadline = removals.deadline(self._folder, server_id)
        if deadline and deadline <= utcnow():
            await self._databases.close(server_id)
            await asyncio.to_thread(removals.delete, self._folder, server_id)

    async def _back_up_if_due(self, server_id: int) -> bool:
        """False if today's backup has been made already."""
        now = utcnow()
        if not await asyncio.to_thread(backups.is_due, self._folder, server_id, now):
            return False
        with logging_errors("Clearing old drafts", server_id):
            await self._databases.write(server_id, partial(events.delete_expired, now=now))
        # Closing frees a place in the pool, and drops the journal, which may hold deleted rows.
        await self._databases.close(server_id)
        await asyncio.to_thread(backups.make, self._folder, server_id, backups.DAILY, now)
        await asyncio.to_thread(backups.expire, self._folder, server_id, self._backups_kept, now)
        return True
