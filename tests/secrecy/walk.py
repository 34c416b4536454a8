"""Trying everything that one person can reach, and noting the markers that come back."""

import gzip
import io
import json
import sqlite3
import zipfile
from contextlib import ExitStack, closing
from functools import partial

from discord import AppCommandType, app_commands
from simcord.components import walk_components

from tests.secrecy import options
from tests.secrecy.secrets import markers
from tests.support.game import BUTTON, MEMBER_MENU, MENU, answer_in

_DEEPEST = 4


def on_screen(stored):
    """All that a client is sent of a message: text, ids, file names and alt text."""
    return json.dumps([stored.content, stored.embeds, stored.components, stored.attachments])


def public_messages(game):
    stored = (m for channel in game.env.backend.messages.values() for m in channel.values())
    return [message for message in stored if not game.simulated(message).ephemeral]


class Walk:
    """Each step starts from the state in which it was offered, so none spoils the next."""

    def __init__(self, person, bystander):
        self.game, self.person, self.bystander = person.game, person, bystander
        self.actor, self.backend = person.actor, person.game.env.backend
        self.seen = {}
        """Each marker, with the steps that first led to it. Those in files are kept apart."""
        self.in_files, self.in_public = {}, {}
        self.pressed = set()
        self._tried = set()
        """Under one command, or one message, each kind of control is used once."""
        self._states = ExitStack()

    def __enter__(self):
        file = self.game.data_dir / f"{self.actor.guild.id}.sqlite3"
        self._live = self._states.enter_context(closing(sqlite3.connect(file)))
        self._live.execute("PRAGMA synchronous = OFF")
        return self

    def __exit__(self, *_):
        self._states.close()

    async def commands(self):
        start = self.save()
        for command in self.game.env.bot.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                await self._autocomplete(command)
                self._tried.clear()
                for given in options.calls(command, self.bystander):
                    name = command.qualified_name
                    slash = partial(self.actor.slash, self.person.channel, name, **given)
                    await self._follow(slash, [f"/{name} {given}"])
                    self.restore(start)

        for menu in self.game.env.bot.tree.get_commands(type=AppCommandType.user):
            self._tried.clear()
            use = partial(
                self.actor.context_menu, self.person.channel, menu.name, self.bystander.actor
            )
            await self._follow(use, [menu.name])
            self.restore(start)

    async def buttons(self, messages):
        for message in messages:
            self._tried.clear()
            await self._controls(message, [message.content])

    def save(self):
        state = self._states.enter_context(closing(sqlite3.connect(":memory:")))
        self._live.backup(state)
        return state

    def restore(self, state):
        state.backup(self._live)

    async def press(self, action, trail, screen):
        """Use a control that `screen` offers."""
        await self._follow(action, trail)

    async def answer(self, action):
        """Do it, and give its result and the messages that it made or changed."""
        latest = self.backend.snowflake()
        result = await action()
        assert result.acknowledged
        everywhere = self.backend.messages.values()
        messages = {i: m for channel in everywhere for i, m in channel.items() if i > latest}
        first = answer_in(self.game.env, result)
        if first and first.id in self.backend.messages[first.channel_id]:
            messages[first.id] = self.backend.get_message(first.channel_id, first.id)
        return result, list(messages.values())

    async def _autocomplete(self, command):
        for parameter in (p for p in command.parameters if p.autocomplete):
            for filled in options.contexts(command, parameter):
                name = command.qualified_name
                for typed in ("xq",) if filled else ("", "@xq"):
                    offered = await self.actor.autocomplete(
                        self.person.channel, name, parameter.name, typed, **filled
                    )
                    _note(self.seen, str(offered), [f"/{name} {filled} {parameter.name}:{typed}"])

    async def _follow(self, action, trail):
        result, messages = await self.answer(action)
        if form := result.modal:
            _note(self.seen, json.dumps(form), trail)
            self.pressed.add(_kind(form["custom_id"]))

            async def submit(values):
                # A form can be sent only once, so each try needs it open afresh.
                result._interaction.modal_consumed = False
                return await self.actor.submit_modal(result, values)

            state = self.save()
            for values in (options.filled_in(form, "?"), options.filled_in(form, "3")):
                self.restore(state)
                await self.press(partial(submit, values), [*trail, "submit"], json.dumps(form))
        for message in messages:
            _note(self.seen, on_screen(message), trail)
            if len(trail) == 1 and not self.game.simulated(message).ephemeral:
                _note(self.in_public, on_screen(message), trail)
            for file in message.attachments:
                _note(self.in_files, _unpacked(self.backend.cdn.get(file["url"])), trail)
        for message in messages if len(trail) <= _DEEPEST else ():
            if message.visible_to(self.actor.id):  # Not someone else's nudge.
                await self._controls(message, trail)

    async def _controls(self, message, trail):
        rows, screen, chosen = message.components, on_screen(message), []
        # Choose first, or the depths below one button would use up its neighbours' presses.
        for custom_id, label, values in _uses(rows, self.bystander.actor):
            step = f"{_kind(custom_id)} {label}"
            if step not in self._tried:
                self._tried.add(step)
                self.pressed.add(_kind(custom_id))
                chosen.append((step, partial(self._use, message, rows, custom_id, values)))
        state = self.save() if chosen else None
        for step, use in chosen:
            await self.press(use, [*trail, step], screen)
            self.restore(state)
        message.components = rows

    async def _use(self, message, rows, custom_id, values):
        message.components = rows  # An earlier press may have drawn over them, or moved it.
        self.backend.messages[message.channel_id][message.id] = message
        shown = self.game.simulated(message)
        if values:
            return await self.actor.select(shown, values, custom_id=custom_id)
        return await self.actor.click(shown, custom_id=custom_id)


class GMsWalk(Walk):
    """A GM's walk, which also tries each control as it would be left to a former GM."""

    def __init__(self, person, bystander):
        super().__init__(person, bystander)
        self.once_deposed = {}

    async def press(self, action, trail, screen):
        state = self.save()
        self.game.sql("DELETE FROM gms WHERE discord_id = ?", self.person.id)
        # A roller may always look at her own secret roll.
        self.game.sql("UPDATE rolls SET member_id = NULL WHERE member_id = ?", self.person.id)
        result, messages = await self.answer(action)
        got = markers(" ".join([json.dumps(result.modal), *map(on_screen, messages)]))
        _note(self.once_deposed, " ".join(got - markers(screen)), trail)
        self.restore(state)
        await super().press(action, trail, screen)


def _note(found, text, trail):
    for marker in markers(text):
        found.setdefault(marker, trail)


def _kind(custom_id):
    return custom_id.partition(":")[0]


def _uses(rows, member):
    """Each button's one press, and each menu's first two options and its last."""
    for control in walk_components(rows):
        if control["type"] == BUTTON and not (control.get("disabled") or control.get("url")):
            yield control["custom_id"], control["label"].split()[0], None
        elif control["type"] == MEMBER_MENU:
            yield control["custom_id"], "a member", [member]
        elif control["type"] == MENU:
            values = [option["value"] for option in control["options"]]
            for place, value in enumerate(dict.fromkeys([*values[:2], values[-1]])):
                yield control["custom_id"], f"option {place}", [value]


def _unpacked(data):
    if data.startswith(b"\x1f\x8b"):
        return _unpacked(gzip.decompress(data))
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return " ".join(_unpacked(archive.read(name)) for name in archive.namelist())
    return data.decode(errors="replace")
