"""Where every interaction arrives: find its handler, run it, and send the answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import discord
from discord import ButtonStyle

from campaign.core import drafts
from campaign.core.errors import AlreadyHandled, Prompt
from cogs.dispatch import errors, places, prompts, wordings
from cogs.dispatch.admission import Admission
from cogs.dispatch.directory import Directory
from cogs.dispatch.handlers import UNKNOWN, Handler, typed_text
from cogs.dispatch.lateness import EventClock
from cogs.dispatch.messages import Answer, Button, Form, Reply, custom_id
from cogs.dispatch.rates import Rates
from cogs.dispatch.redrawing import CardMemory, Redrawer
from cogs.dispatch.request import Invocation, Request, Shared
from cogs.dispatch.sending import Responder
from cogs.dispatch.suggesting import Suggester
from cogs.dispatch.telling.teller import Teller
from cogs.dispatch.throttling import Throttles
from rules.errors import Refusal
from storage.errors import StorageError
from storage.pool import DatabasePool

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, databases: DatabasePool, rng: Random, rates: Rates) -> None:
        self.databases = databases
        self.rng = rng
        self._throttles = Throttles(rates)
        self.admission = Admission(databases)
        directory = Directory(self._throttles.searches)
        self.shared = Shared(databases, rng, self._throttles, directory, self.admission)
        self._clock = EventClock()
        self._suggester = Suggester(self.shared, self._clock)
        self._teller = Teller(rates)
        self.visits = self._teller.visits
        wordings.load()
        self.handlers: dict[str, Handler] = {}
        self._card_memory = CardMemory()
        self._running: dict[int, asyncio.Task[Any]] = {}
        self._closing = False
        self.command_ids: dict[str, int] = {}  # As Discord gave them, for mentions.

    def register(self, name: str, method: Callable[..., Awaitable[Answer]]) -> None:
        if name in self.handlers:
            raise ValueError(f"Two features use the id {name}")
        self.handlers[name] = Handler(method)

    async def command(
        self, interaction: discord.Interaction, name: str, options: dict[str, Any]
    ) -> None:
        method = self.handlers[name].method
        await self._serve(interaction, Invocation(name, options), partial(method, **options))

    async def press(self, interaction: discord.Interaction) -> None:
        """A button, menu or form."""
        data: Mapping[str, Any] = interaction.data or {}
        name, *from_id = data["custom_id"].split(":")
        handler = self.handlers.get(name)
        arguments = handler.arguments_of_press(from_id, data) if handler else {}
        await self._serve(interaction, Invocation(name, arguments), self.run)

    async def run(self, request: Request) -> Answer:
        """Run the request's invocation from its stored form."""
        handler = self.handlers.get(request.invocation.handler)
        if handler is None:
            raise Refusal(UNKNOWN)
        return await handler.method(
            request, **handler.parse_arguments(request.invocation.arguments)
        )

    async def reopen(self, request: Request, refused: Invocation) -> Form:
        """A form again, with what was typed. The control `x_form` opens the form `x`."""
        opener = f"{refused.handler}_form"
        wanted = self.handlers[opener].parameters
        arguments = {name: value for name, value in refused.arguments.items() if name in wanted}
        request.invocation = Invocation(opener, arguments)
        form = await self.run(request)
        assert isinstance(form, Form)
        typed = refused.arguments["fields"]
        fields = [replace(field, value=typed.get(field.id, field.value)) for field in form.fields]
        return replace(form, fields=fields)

    async def unknown(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, Invocation("", {}), self.run)

    async def suggest(
        self, interaction: discord.Interaction, action: Callable[..., list[str]], *args: object
    ) -> list[str]:
        return [] if self._closing else await self._suggester.suggest(interaction, action, *args)

    def refuse_new_requests(self) -> None:
        self._closing = True

    async def close(self) -> None:
        """Finish the running requests, and refuse new ones."""
        self.refuse_new_requests()
        if self._running:
            await asyncio.wait(list(self._running.values()))
        await self.databases.close()

    async def _serve(
        self,
        interaction: discord.Interaction,
        invocation: Invocation,
        handle: Callable[[Request], Awaitable[Answer]],
    ) -> None:
        task = asyncio.current_task()
        if task is None or interaction.id in self._running:
            return  # Discord has repeated an event that is still being answered.
        self._running[interaction.id] = task
        try:
            responder = Responder(interaction, self._clock)
            if not await responder.can_answer():
                return
            self.visits.arrive(interaction)
            request = Request(interaction, self.shared, invocation, responder)
            answer = await self._answer(request, handle)
            if request.effects.moves_reminders:
                interaction.client.dispatch("reminders_moved", interaction.guild_id)
            if isinstance(answer, Reply) and places.server_of(interaction):
                await self._deliver(request, responder, answer)
            else:
                await responder.send(answer)
            await responder.report_lost_posts()
        finally:
            del self._running[interaction.id]

    async def _deliver(self, request: Request, responder: Responder, answer: Reply) -> None:
        """The answer first, then what people are waiting for, and last any old cards."""
        redrawer = Redrawer(request, responder, self.visits, self._card_memory)
        # What was done has been stored and stands, whatever the disk does now.
        with suppress(StorageError):
            await redrawer.answer(answer)
            for sent in list(responder.sent):
                if sent.reply.on_sent and not sent.reply.private:
                    await request.write(sent.reply.on_sent, sent.channel_id, sent.message_id)
            await redrawer.redraw(urgent=True)
            await self._teller.after_sending(request, responder, answer)
            await redrawer.redraw(urgent=False)

    async def _answer(
        self, request: Request, handle: Callable[[Request], Awaitable[Answer]]
    ) -> Answer | None:
        if self._closing:
            return Reply("The bot is shutting down, so nothing was done. Try again in a minute.")
        invocation = request.invocation
        try:
            self._throttles.commands.check(request.member)
            try:
                answer = await handle(request)
            except Prompt as question:
                answer = await prompts.ask(request, question)
        except AlreadyHandled:
            return None
        except Exception as error:  # noqa: BLE001 (every error gets an answer)
            doing = request.invocation.handler
            typed = typed_text(request.interaction.data or {})
            explained = errors.explain(error, doing, request.interaction.guild_id, typed)
            is_a_form = bool(invocation.arguments.get("fields"))
            if is_a_form and not request.has_written and isinstance(error, Refusal):
                return await self._with_retry(request, invocation, explained)
            return explained
        if isinstance(answer, Form):
            return answer
        answer = request.effects.applied_to(answer)
        with suppress(StorageError):
            answer = await self._teller.before_sending(request, answer)
        return answer

    async def _with_retry(self, request: Request, refused: Invocation, reply: Reply) -> Reply:
        try:
            await self.reopen(request, refused)  # It may be too late for that form altogether.
            request.draft_id = None
            draft_id = await request.write(
                drafts.save_in, request.refused_in, refused, drafts.PANEL
            )
        except (Refusal, StorageError, AlreadyHandled):
            return reply
        return reply.with_button(
            Button("Try again", custom_id("retry", draft_id), ButtonStyle.primary)
        )
