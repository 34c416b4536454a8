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
        self.tree.error(self._on_unknown_command)

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog(self.desk))
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            await self.desk.press(interaction)

    async def close(self) -> None:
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
