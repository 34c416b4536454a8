"""The Discord client, which hands every interaction to the dispatcher."""

import logging
from collections.abc import Sequence
from random import Random
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.dispatch import places
from cogs.dispatch.cog import Cog
from cogs.dispatch.dispatcher import Dispatcher
from cogs.dispatch.rates import Rates
from storage.pool import DatabasePool

log = logging.getLogger(__name__)

# The bot has no voice, so a host needn't be told that the libraries for it are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Moirai(commands.AutoShardedBot):
    def __init__(
        self,
        cogs: Sequence[type[Cog]],
        databases: DatabasePool,
        rng: Random,
        rates: Rates,
        **sharding: Any,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # Left undeclared, every command would follow a user's account into any server.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            **sharding,
        )
        self.dispatcher = Dispatcher(databases, rng, rates)
        self.features = [cog(self.dispatcher) for cog in cogs]
        self.background: list[commands.Cog] = []  # Cogs with no commands, added before login.
        self.tree.error(self._on_unknown_command)

    @property
    def installs_to_accounts(self) -> bool:
        """False if the host has turned off User Install in the developer portal."""
        app = self.application
        return not (app and app.guild_integration_config and not app.user_integration_config)

    async def setup_hook(self) -> None:
        for cog in (*self.features, *self.background):
            await self.add_cog(cog)
        for feature in self.features:
            for menu in feature.context_menus():
                self.tree.add_command(menu)
        if not self.installs_to_accounts:  # A command may claim only what its application has.
            for command in self.tree.get_commands():
                command.allowed_installs = command.allowed_contexts = None
        synced = await self.tree.sync()
        self.dispatcher.command_ids = {command.name: command.id for command in synced}

    async def on_shard_connect(self, shard_id: int) -> None:
        log.info("Shard %s has connected to Discord as %s", shard_id, self.user)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        log.info("Shard %s has disconnected", shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        log.info("Shard %s has resumed", shard_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        server_id = places.server_of(interaction)
        if server_id and not self.get_guild(server_id):
            self.dispatch("play_without_bot", server_id)
        if interaction.type in _PRESSES:
            await self.dispatcher.press(interaction)

    async def close(self) -> None:
        self.dispatcher.refuse_new_requests()  # A reminder in hand may take a while to finish.
        for cog in self.background:  # First, or they would reopen the closed files.
            await self.remove_cog(cog.qualified_name)
        await self.dispatcher.close()
        await super().close()

    async def _on_unknown_command(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """The dispatcher answers its own errors. Any other means an outdated list of commands."""
        if isinstance(error, app_commands.CommandInvokeError):
            log.error("An answer could not be sent", exc_info=error.original)
        elif interaction.type is discord.InteractionType.application_command:
            await self.dispatcher.unknown(interaction)
