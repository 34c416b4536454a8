"""The Discord client: its intents, its cogs, and the way from an event to the desk."""

import logging
from random import Random
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from campaign.storage.servers import Servers
from cogs.alterances import Alter, Alterances
from cogs.calendar import Calendar
from cogs.campaigns import Campaigns
from cogs.characters import Characters, Privacy
from cogs.dice import Dice, Macros
from cogs.kit.desk import Desk
from cogs.lots import Lots
from cogs.points import Ledger
from cogs.questions import Questions
from cogs.readings import Journals, Readings
from cogs.reference import Reference
from cogs.strands import Strands

log = logging.getLogger(__name__)

COGS = (
    *(Lots, Dice, Macros),
    *(Readings, Journals, Strands),
    *(Alter, Alterances),
    *(Characters, Ledger, Privacy),
    *(Campaigns, Calendar),
    *(Reference, Questions),
)
# The bot has no voice, so a host needn't be told that the libraries for it are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Moirai(commands.AutoShardedBot):
    def __init__(self, servers: Servers, rng: Random, **sharding: Any) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **sharding,
        )
        self.desk = Desk(servers, rng)
        self.background: list[commands.Cog] = []
        """Cogs that work unasked. Add them before logging in."""
        self.tree.error(self._on_unknown_command)

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog(self.desk))
        for worker in self.background:
            await self.add_cog(worker)
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await self.desk.press(interaction)

    async def close(self) -> None:
        for worker in self.background:  # First, or they would open files that the desk has closed.
            await self.remove_cog(worker.qualified_name)
        await self.desk.close()
        await super().close()

    async def _on_unknown_command(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """The desk answers its own errors. The rest come from an outdated list of commands."""
        if isinstance(error, app_commands.CommandInvokeError):
            log.error("An answer could not be sent", exc_info=error.original)
        elif interaction.type is discord.InteractionType.application_command:
            await self.desk.unknown(interaction)
