"""Answering one interaction: in time, and never more publicly than was meant."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import InteractionResponseType as Response

from cogs.dispatch import forms, places, rendering
from cogs.dispatch.first_response import FirstResponse
from cogs.dispatch.lateness import EventClock
from cogs.dispatch.messages import Form, Post, Reply
from cogs.dispatch.retrying import FAILED, Code, cause, retried
from cogs.dispatch.text import lines, mentions
from cogs.dispatch.tokens import Editable

log = logging.getLogger(__name__)

_DONE = Reply("Done.")
_SENDING = Reply("Sending…")
_FORM_TOO_LATE = Reply("That form took too long to open. Press the button again.")
_FORM_LOST = Reply("That form did not open. Press the button again.")
_LOST = Reply("My answer did not get through, but what you did is saved. Any roll is in /history.")


class Sent(NamedTuple):
    """A new message."""

    reply: Reply
    channel_id: int
    message_id: int


class Responder:
    def __init__(self, interaction: discord.Interaction, clock: EventClock) -> None:
        self._interaction = interaction
        self._first = FirstResponse(interaction, clock)
        self.sent: list[Sent] = []
        self.editable: dict[int, Editable] = {}
        """By id, the public messages that this interaction's token can change."""
        self.obstacles: dict[int, str] = {}
        """By channel, why a post there has failed."""
        self.has_edited_source = False
        """Whether the answer has replaced the message whose control was used."""
        self._private_answer: tuple[Reply, Editable] | None = None  # Once it has been sent.
        self._lost: list[Post] = []

    @property
    def too_late(self) -> bool:
        return self._first.too_late

    async def can_answer(self) -> bool:
        return await self._first.is_possible()

    def defer(self) -> asyncio.Task[None]:
        return self._first.defer()

    async def send(self, answer: Reply | Form | None) -> None:
        await self._first.stop_deferring()
        if answer is None:
            return
        try:
            await self._answer(answer)
        except FAILED as error:
            log.warning("An answer failed: %s", cause(error))
            with suppress(*FAILED):
                await self._show(_FORM_LOST if isinstance(answer, Form) else _LOST)
        if isinstance(answer, Reply):
            for post in answer.posts:
                await self.post(post)

    async def report_lost_posts(self) -> None:
        if self._lost:
            with suppress(*FAILED):
                await self._follow_up(self._not_posted())
            self._lost = []

    async def add_to_answer(self, footnotes: str) -> None:
        """For what is known only once a private answer has been sent."""
        if self._private_answer is None:
            return
        reply, message = self._private_answer
        content = lines(reply.content, footnotes)
        try:
            if rendering.fits_as_content(content):
                await retried(partial(message.edit, content=content))
            else:
                await self._follow_up(Reply(footnotes))
        except FAILED as error:
            log.warning("A footnote failed: %s", cause(error))

    async def send_ahead(self, replies: Iterable[Reply]) -> None:
        """Private messages besides the answer, since one message carries only so many bytes."""
        await self.defer()
        await self._replace(_SENDING)  # Until it is filled, a follow-up would take its place.
        for reply in replies:
            await self._follow_up(reply)

    async def _answer(self, answer: Reply | Form) -> None:
        source = self._interaction.message
        if isinstance(answer, Form):
            await self._open(answer)
        elif not (answer.replaces and source):
            await self._show(answer)
        elif source.flags.ephemeral == answer.private:
            self.has_edited_source = await self._replace_unless_deleted(answer)
            if not self.has_edited_source:
                await self._show(replace(answer, private=True))
        else:  # A message never changes its audience.
            if source.flags.ephemeral:
                await self._replace_unless_deleted(_DONE)
            await self._show(answer)

    async def _open(self, form: Form) -> None:
        interaction = self._interaction
        if self._first.kind:
            await self._show(_FORM_TOO_LATE)
            return
        send = partial(interaction.response.send_modal, forms.modal(form))
        await self._first.send(Response.modal, send)
        if interaction.message and self._first.is_to_a_menu:
            with suppress(*FAILED):  # A form must come first, so the menu is reset after it.
                await interaction.followup.edit_message(interaction.message.id)

    async def _replace_unless_deleted(self, reply: Reply) -> bool:
        """A card can be moved, or any message deleted, between a press and its answer."""
        try:
            await self._replace(reply)
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def _replace(self, reply: Reply) -> None:
        interaction = self._interaction
        if self._first.kind:
            await retried(editor(interaction.edit_original_response, reply))
        else:
            edit = editor(interaction.response.edit_message, reply)
            await self._first.send(Response.message_update, edit)
        self._keep_if_private(reply, self._original())
        if interaction.message and not reply.private:
            self.editable[interaction.message.id] = self._original()

    async def _show(self, reply: Reply) -> None:
        await self._first.reset_menu()
        if not self._first.kind:
            await self._show_first(reply)
        elif self._first.kind is not Response.deferred_channel_message:
            self._keep_if_private(reply, await self._follow_up(reply))
        elif reply.private:
            await self._replace(reply)
        else:
            # Until the private placeholder is filled, a follow-up would take its place.
            await self._replace(_DONE)
            await self._follow_up(reply)
            with suppress(*FAILED):
                await retried(self._interaction.delete_original_response)

    async def _show_first(self, reply: Reply) -> None:
        interaction = self._interaction
        send = sender(interaction.response.send_message, reply, ephemeral=reply.private)
        message_id = await self._first.send(Response.channel_message, send)
        self._keep_if_private(reply, self._original())
        if reply.on_sent:
            message_id = message_id or (await retried(interaction.original_response)).id
            self._remember_sent(reply, interaction.channel_id, message_id)
        if message_id and not reply.private:
            self.editable[message_id] = self._original()

    async def _follow_up(self, reply: Reply) -> Editable:
        send = sender(self._interaction.followup.send, reply, ephemeral=reply.private, wait=True)
        message: discord.WebhookMessage = await retried(send)
        self._remember_sent(reply, self._interaction.channel_id, message.id)
        editable = Editable(message.edit, message.delete)
        if not reply.private:
            self.editable[message.id] = editable
        return editable

    def _original(self) -> Editable:
        interaction = self._interaction
        return Editable(interaction.edit_original_response, interaction.delete_original_response)

    def _keep_if_private(self, answer: Reply, message: Editable) -> None:
        self._private_answer = (answer, message) if answer.private else None

    async def post(self, post: Post) -> Sent | None:
        """None if it is lost, which `report_lost_posts` then tells the caller."""
        if post.private:
            with suppress(*FAILED):
                await self._follow_up(replace(post.reply, private=True))
            return None
        sent = await self.try_post(post)
        if sent is None:
            self._lost.append(post)
        return sent

    async def try_post(self, post: Post) -> Sent | None:
        """A public post. None if it is lost, of which the caller hears nothing."""
        interaction = self._interaction
        channel_id = post.channel_id or interaction.channel_id or 0
        is_here = channel_id == interaction.channel_id
        ways: list[Callable[[Reply], Awaitable[object]]] = []
        if not (is_here and places.lacking(interaction.app_permissions, interaction.channel)):
            ways.append(partial(self._send_in_channel, channel_id))
        if is_here:  # A follow-up needs no permissions, but is tied to the private command.
            ways.append(self._follow_up)
        for send in ways:
            try:
                await send(replace(post.reply, private=False))
            except FAILED as error:
                log.warning("A post failed: %s", cause(error))
                self.obstacles[channel_id] = places.why_not_posted(interaction, channel_id, error)
            else:
                return self.sent[-1]
        return None

    async def _send_in_channel(self, channel_id: int, reply: Reply) -> None:
        channel = self._interaction.client.get_partial_messageable(channel_id)
        # Discord takes a nonce only once, so a second try can't post it twice.
        message = await retried(sender(channel.send, reply, nonce=secrets.randbits(64)))
        self._remember_sent(reply, channel_id, message.id)

    def _remember_sent(self, reply: Reply, channel_id: int | None, message_id: int) -> None:
        self.sent.append(Sent(reply, channel_id or 0, message_id))
        self._first.check_clock(message_id)

    def _not_posted(self) -> Reply:
        here = self._interaction.channel_id or 0
        channel_ids = dict.fromkeys(post.channel_id or here for post in self._lost)
        said = [
            f"That is saved, but I couldn't post in <#{channel_id}>. {self.obstacles[channel_id]}"
            for channel_id in channel_ids
        ]
        if missed := dict.fromkeys(who for post in self._lost for who in post.reply.pings):
            said.append(f"So {mentions(missed)} got no ping. It waits in their `/inbox`.")
        return Reply(lines(*said, "Pass the news on yourself."))


def sender(
    method: Callable[..., Awaitable[Any]], reply: Reply, **options: Any
) -> Callable[[], Awaitable[Any]]:
    return lambda: method(**rendering.message(reply), **options)


def editor(method: Callable[..., Awaitable[Any]], reply: Reply) -> Callable[[], Awaitable[Any]]:
    return lambda: method(**rendering.message(reply, editing=True))
