"""A simulated server with the bot, a GM and two players on it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import discord
import simcord
from simcord.preview import Preview

from campaign.core.caller import Caller
from campaign.core.context import Context
from campaign.core.users import Identity
from cogs.dispatch import rendering
from cogs.dispatch.client import Moirai
from cogs.dispatch.messages import Button, Menu, Reply, custom_id
from cogs.dispatch.request import Request
from host.demo import direct_messages, menus, sample

_DUEL = "practice_duel"

WELCOME = """\
**Welcome to the practice table.** Eight people are at a wedding ball. Switch person with \
**Viewing as**. Type `/` and **pick the command from the list**: typed in full, it is only chat.
- **Who was that priest?** Type `priest` in `/character sheet`, or open his page below. The GM \
and each player see only what they know.
- **Ann** plays Gianina, a strega. Try `/readstrand` on Marco, press **Everyone here** and then \
**All suits**. Then see her `/journal` and `/web`.
- **Ben** plays Tomas. Try `/castlots` with attribute `survival` and difficulty `4`, or `/roll 5k3`.
- **Marta** is the GM. After Ann's sweep she alone is told of a question: press **Look** on the \
notice to answer it, then switch back to Ann. Or try `/check`, `/alter` or `/undo`.
- **Swords?** Press **Start a duel**."""


@dataclass
class PracticeTable:
    env: simcord.Env
    bot: Moirai
    preview: Preview
    create_bot: Callable[..., Moirai]
    gm: Identity

    async def restart(self) -> None:
        """Stop the bot, and start another on the same data."""
        dispatcher = self.bot.dispatcher
        await dispatcher.close()
        self.bot = self.create_bot(dispatcher.databases.folder.root, dispatcher.rng)
        await self.env.restart_bot(self.bot)
        _add_duel_button(self.bot, self.gm)


@asynccontextmanager
async def practice_table(
    create_bot: Callable[..., Moirai], data_dir: Path, rng: Random | None = None, port: int = 0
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
        gm = Caller(
            user=marta, now=discord.utils.utcnow(), channel_id=channel.id, manages_server=True
        )
        dispatcher = bot.dispatcher
        await dispatcher.databases.write(
            guild.id, lambda db: sample.set_up(Context(db, gm, dispatcher.rng), ann, ben)
        )
        direct_messages.show_in_channel(env, channel.id)
        menus.clear_on_update(env)
        _add_duel_button(bot, marta)
        await bot.get_partial_messageable(channel.id).send(**rendering.message(_welcome()))

        async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
            table = PracticeTable(env, bot, preview, create_bot, marta)
            try:
                yield table
            finally:
                await table.bot.dispatcher.close()  # SimCord's shutdown never closes the bot.


def _welcome() -> Reply:
    guests = {name: name for name in sample.CAST}
    pages = Menu("Open a guest's page", custom_id("sheet_pick"), guests)
    return Reply(WELCOME, rows=[pages, [Button("Start a duel", custom_id(_DUEL))]])


def _add_duel_button(bot: Moirai, gm: Identity) -> None:
    """Only the practice table has this control."""

    async def start_duel(request: Request) -> Reply:
        await request.write(sample.start_duel, gm)
        return Reply(
            "Tomas draws on Captain Orsini. As **Ben**, press **Attack** on the fight's card. "
            "As **Marta**, answer for the captain."
        )

    bot.dispatcher.register(_DUEL, start_duel)
