"""The yardstick: a discord.py bot with one command, which sends a fixed embed."""

import os
from collections.abc import Sequence

import discord
from discord import app_commands

TEXT = "The lots are cast."


class Bare(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        tree = app_commands.CommandTree(self)
        tree.add_command(bare)
        await tree.sync()


@app_commands.command(description="Send a fixed embed")
async def bare(interaction: discord.Interaction) -> None:
    await interaction.response.send_message(embed=discord.Embed(description=TEXT))


def main(_arguments: Sequence[str]) -> None:
    Bare(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
