"""Where every interaction arrives: find its handler, run it, and send what comes of it."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any, get_type_hints

import discord
from pydantic import TypeAdapter, ValidationError

from campaign.errors import AlreadyHandled, Question, StorageTrouble
from campaign.storage.servers import Servers
from cogs.kit import asking, errors
from cogs.kit.replies import Form, Reply
from cogs.kit.request import Abandoned, Invocation, Request
from cogs.kit.sending import Responder
from cogs.kit.text import lines, plain, small
from rules.errors import Refusal

log = logging.getLogger(__name__)

Answer = Reply | Form

_UNKNOWN = "I don't know that button or command any more. Please run the command again."


class Handler:
    """A cog's method, which can also be called with arguments that were stored as text."""

    def __init__(self, method: Callable[..., Awaitable[Answer]]) -> None:
        self.method = method
        _request, *self.parameters = inspect.signature(method).parameters
        self._adapters: dict[str, TypeAdapter[Any]] = {}

    def revive(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        if not self._adapters:
            hints = get_type_hints(self.method)
            self._adapters = {name: TypeAdapter(hints[name]) for name in self.parameters}
        try:
            return {name: self._adapters[name].validate_python(stored[name]) for name in stored}
        except (KeyError, ValidationError):
            raise Refusal(_UNKNOWN) from None


class Desk:
    def __init__(self, servers: Servers, rng: Random) -> None:
        self.servers = servers
        self.rng = rng
        self.handlers: dict[str, Handler] = {}
        self._in_hand: dict[int, asyncio.Task[Any]] = {}
        self._closing = False

    async def command(
        self, interaction: discord.Interaction, name: str, options: dict[str, Any]
    ) -> None:
        method = self.handlers[name].method
        await self._serve(interaction, Invocation(name, options), lambda r: method(r, **options))

    async def press(self, interaction: discord.Interaction) -> None:
        """A button, menu or form. Its id's arguments go to the handler's parameters in order."""
        data: Mapping[str, Any] = interaction.data or {}
        name, *texts = data["custom_id"].split(":")
        parameters = self.handlers[name].parameters if name in self.handlers else []
        arguments: dict[str, Any] = {p: t or None for p, t in zip(parameters, texts, strict=False)}
        if "values" in parameters:
            arguments["values"] = data.get("values", [])
        if "fields" in parameters:
            arguments["fields"] = dict(_fields(data.get("components", [])))
        await self._serve(interaction, Invocation(name, arguments), self.run)

    async def run(self, request: Request) -> Answer:
        """Run the request's invocation from its stored form."""
        handler = self.handlers.get(request.invocation.handler)
        if handler is None:
            raise Refusal(_UNKNOWN)
        return await handler.method(request, **handler.revive(request.invocation.arguments))

    async def unknown(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, Invocation("", {}), self.run)

    async def suggest(
        self, interaction: discord.Interaction, action: Callable[..., list[str]], *args: object
    ) -> list[str]:
        """Autocomplete can neither explain nor ask, so whatever stops it gives no suggestions."""
        request = Request(interaction, self.servers, self.rng, Invocation("", {}))
        try:
            return [] if self._closing else await request.read(action, *args)
        except (Refusal, StorageTrouble):
            return []

    async def close(self) -> None:
        """Finish what is in hand, and turn away whatever comes meanwhile."""
        self._closing = True
        if self._in_hand:
            await asyncio.wait(list(self._in_hand.values()))
        await self.servers.close()

    async def _serve(
        self,
        interaction: discord.Interaction,
        invocation: Invocation,
        handle: Callable[[Request], Awaitable[Answer]],
    ) -> None:
        task = asyncio.current_task()
        if task is None or interaction.id in self._in_hand:
            return  # Discord has repeated an event that is still being answered.
        self._in_hand[interaction.id] = task
        try:
            responder = Responder(interaction)
            request = Request(interaction, self.servers, self.rng, invocation, responder)
            await responder.send(await self._answer(request, handle))
        finally:
            del self._in_hand[interaction.id]

    async def _answer(
        self, request: Request, handle: Callable[[Request], Awaitable[Answer]]
    ) -> Answer | None:
        if self._closing:
            return Reply("The bot is shutting down, so nothing was done. Try again in a minute.")
        typed = request.invocation.arguments.get("fields", {})
        try:
            try:
                answer = await handle(request)
            except Question as question:
                answer = await asking.ask(request, question)
        except (AlreadyHandled, Abandoned):
            return None
        except Exception as error:  # noqa: BLE001 (this is where they all end)
            doing, server_id = request.invocation.handler, request.interaction.guild_id
            return errors.explain(error, doing, server_id, typed)
        if isinstance(answer, Reply) and request.notes:
            notes = (small(plain(note)) for note in request.notes)
            return replace(answer, content=lines(answer.content, *notes))
        return answer


def _fields(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """What a submitted form holds, by field."""
    for component in components:
        if "component" in component:
            yield from _fields([component["component"]])
        elif "custom_id" in component:
            values = component.get("values") or [component.get("value") or ""]
            yield component["custom_id"], values[0]
