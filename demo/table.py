"""A simulated server with the bot, a GM and two players on it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import discord
import simcord
from simcord.preview import Preview

from bot import create_bot
from campaign.table import Caller, Table
from campaign.values import Identity
from cogs.client import Moirai
from demo import sample

WELCOME = """\
**Welcome to the practice table.** Switch person with **Viewing as**, and type `/` for commands.
- **Ann** plays Gianina, a strega. Try `/readstrand` on Francesca, then `/journal` and `/web`.
- **Ben** plays Tomas. Try `/castlots` with attribute `survival` and difficulty `4`, or `/roll 5k3`.
- **Marta** is the GM. Try `/alter` on Tomas, `/strand list` or `/calendar advance`."""


@dataclass
class PracticeTable:
    env: simcord.Env
    bot: Moirai
    preview: Preview

    async def restart(self) -> None:
        """Stop the bot, and start another on the same data."""
        desk = self.bot.desk
        await desk.close()
        self.bot = create_bot(desk.servers.folder.root, desk.rng)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def practice_table(
    data_dir: Path, rng: Random | None = None, port: int = 0
) -> AsyncIterator[PracticeTable]:
    bot = create_bot(data_dir, rng)
    # A large web takes longer to draw than SimCord waits by default.
    async with simcord.run(bot, shard_count=1, settle_timeout=90, check_errors=False) as env:
        env.backend.bot_user.name = "Moirai"
        users = [
            env.create_user(name.lower(), global_name=name) for name in ("Ann", "Ben", "Marta")
        ]
        guild = env.create_guild("Practice table", owner=users[-1])
        channel = guild.create_text_channel("table", topic=sample.NAME)
        viewers = [guild.add_member(user) for user in users]
        await env.settle()

        ann, ben, marta = (Identity(u.id, u.global_name or u.name, u.name) for u in users)
        gm = Caller(marta, discord.utils.utcnow(), channel.id, manages_server=True)
        desk = bot.desk
        await desk.servers.write(
            guild.id, lambda db: sample.set_up(Table(db, gm, desk.rng), ann, ben)
        )
        await bot.get_partial_messageable(channel.id).send(WELCOME)

        async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
            table = PracticeTable(env, bot, preview)
            try:
                yield table
            finally:
                await table.bot.desk.close()  # SimCord's shutdown never closes the bot.
