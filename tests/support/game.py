"""A server with the real bot on it, driven as people would drive it."""

import re
import sqlite3
from contextlib import closing

import discord
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot import create_bot
from cogs.dispatch.rates import Rates
from storage.folder import journals
from tests.support.dice import LoadedDice

BUTTON, MENU, MEMBER_MENU, RADIO_GROUP = 2, 3, 5, 21


def text_of(message):
    """Everything that a reader would see in a message, without the bold marks."""
    parts = [message.content, *(embed.description or "" for embed in message.embeds)]
    return re.sub(r"(?<!\\)\*\*", "", "\n".join(parts)).replace("\N{NO-BREAK SPACE}", " ")


def as_submitted(field, value):
    """A menu and checkboxes take a list, and a text box and radio buttons take one value."""
    takes_a_list = "options" in field and field["type"] != RADIO_GROUP
    if isinstance(value, str):
        return [value] if takes_a_list else value
    return value if takes_a_list else value[0]


def answer_in(env, result):
    """The message that answers. After an update that only resets a menu, it is the follow-up."""
    callback = f"/interactions/{result._interaction.id}/"
    response = next(entry.json for entry in reversed(env.http_requests) if callback in entry.path)
    is_update = response["type"] == discord.InteractionResponseType.message_update.value
    if is_update and "content" not in response["data"] and result.followups:
        return result.followups[0]
    return result.response


class Seen:
    """One message, as `actor` has it on screen. It follows later edits."""

    def __init__(self, game, actor, channel_id, message_id, posts=()):
        self.game, self.actor = game, actor
        self.channel_id, self.id = channel_id, message_id
        self.posts = list(posts)
        """The other messages that appeared with it, in any channel."""

    @property
    def stored(self):
        return self.game.env.backend.get_message(self.channel_id, self.id)

    @property
    def gone(self):
        return self.id not in self.game.env.backend.messages[self.channel_id]

    @property
    def message(self):
        return self.game.simulated(self.stored)

    @property
    def content(self):
        return re.sub(r"(?<!\\)\*\*", "", self.stored.content)

    @property
    def text(self):
        return text_of(self.message)

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def pinged(self):
        stored = self.stored
        everyone = {"everyone"} if stored.mention_everyone else set()
        return {*stored.ping_user_ids, *stored.ping_role_ids, *everyone}

    def controls(self, kind):
        return [c for c in walk_components(self.stored.components) if c["type"] == kind]

    @property
    def buttons(self):
        """The labels of the buttons that can be pressed."""
        return [b["label"] for b in self.controls(BUTTON) if not b.get("disabled")]

    @property
    def options(self):
        return [option["label"] for menu in self.controls(MENU) for option in menu["options"]]

    def by(self, actor):
        """The same message on someone else's screen."""
        return Seen(self.game, actor, self.channel_id, self.id)

    async def press(self, label):
        """Press the button whose label is `label`, or else starts with it."""
        matches = [b for b in self.controls(BUTTON) if b["label"].startswith(label)]
        matches = [b for b in matches if b["label"] == label] or matches
        assert len(matches) == 1, f"{label!r} among {self.buttons} on {self.text!r}"
        click = self.actor.click(self.message, custom_id=matches[0]["custom_id"])
        return await self.game.watch(self.actor, click)

    async def choose(self, *labels):
        """Choose the options whose labels hold `labels`. With none, clear the first menu."""
        for menu in self.controls(MENU):
            found = [[o["value"] for o in menu["options"] if x in o["label"]] for x in labels]
            if all(found):
                values = [matches[0] for matches in found]
                select = self.actor.select(self.message, values, custom_id=menu["custom_id"])
                return await self.game.watch(self.actor, select)
        raise AssertionError(f"{labels} among {self.options}")

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.buttons}>"


class Shown:
    """A form on someone's screen."""

    def __init__(self, game, actor, result):
        self.game, self.actor, self.result = game, actor, result
        self.title = result.modal["title"]
        self.fields = {
            c["component"]["custom_id"]: c["component"] for c in result.modal["components"]
        }

    def value(self, name):
        """What a field starts with. For a choice, the labels that are chosen."""
        field = self.fields[name]
        if "options" in field:
            return [option["label"] for option in field["options"] if option.get("default")]
        return field.get("value")

    async def fill(self, **values):
        values = {name: as_submitted(self.fields[name], value) for name, value in values.items()}
        return await self.game.watch(self.actor, self.actor.submit_modal(self.result, values))


class Person:
    def __init__(self, game, actor, channel):
        self.game, self.actor, self.channel = game, actor, channel
        self.id, self.mention = actor.id, f"<@{actor.id}>"

    def at(self, channel):
        return Person(self.game, self.actor, channel)

    async def __call__(self, command, /, **options):
        """Use a slash command."""
        where = [self.channel] if self.channel else []
        return await self.game.watch(self.actor, self.actor.slash(*where, command, **options))

    async def types(self, command, option, text="", /, **filled):
        """What autocomplete offers."""
        where = [self.channel] if self.channel else []
        choices = await self.actor.autocomplete(*where, command, option, text, **filled)
        return [choice["name"] for choice in choices]

    async def presses(self, seen, label):
        return await seen.by(self.actor).press(label)


class Game:
    """An empty server. `owner` owns it, and `gm` and `admin` have Manage Server."""

    def __init__(self, env, data_dir, dice: LoadedDice, rates: Rates | None = None):
        self.env, self.data_dir, self.dice = env, data_dir, dice
        self.rates = rates
        self.owner = env.create_user("owner")
        self.guild = env.create_guild("Théah", owner=self.owner)
        self.channel = self.guild.create_text_channel("table")
        self.managers = managers = self.guild.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.gm, self.admin = self.join("Marta", managers), self.join("Adam", managers)
        self.ann, self.ben = self.join("Ann"), self.join("Ben")

    def join(self, name, *roles):
        member = self.guild.add_member(
            self.env.create_user(name.lower(), global_name=name), roles=roles
        )
        return Person(self, member, self.channel)

    def in_dm(self):
        return Person(self, self.env.create_user("solo"), None)

    async def restart(self):
        await self.env.bot.dispatcher.close()  # SimCord's restart never closes the old bot.
        await self.env.restart_bot(create_bot(self.data_dir, self.dice, rates=self.rates))

    @property
    def file(self):
        return self.data_dir / f"{self.guild.id}.sqlite3"

    async def replace_file(self, data):
        await self.env.bot.dispatcher.databases.close()
        # Two connections that close at once can each leave the journal to the other.
        for journal in journals(self.file):
            journal.unlink(missing_ok=True)
        self.file.write_bytes(data)

    def sql(self, statement, *parameters):
        """Look at the server's file from outside the bot."""
        with closing(sqlite3.connect(self.file)) as db, db:
            return db.execute(statement, parameters).fetchall()

    def simulated(self, stored):
        return ResponseMessage(self.env, stored)

    def _message_ids(self):
        return [(c, m) for c, messages in self.env.backend.messages.items() for m in messages]

    async def watch(self, actor, action):
        """Do something, and give the answer that it gets: a `Seen`, or a `Shown` form."""
        before = set(self._message_ids())
        result = await action
        assert result.acknowledged, "the bot did not answer"
        if result.modal:
            return Shown(self, actor, result)
        new = sorted((ids for ids in self._message_ids() if ids not in before), key=lambda i: i[1])
        first = answer_in(self.env, result)
        # When a private prompt leads to a public answer, the prompt is only marked as done.
        main = (first.channel_id, first.id) if first and first.content != "Done." else new[0]
        posts = [Seen(self, actor, *ids) for ids in new if ids != main]
        return Seen(self, actor, *main, posts)
