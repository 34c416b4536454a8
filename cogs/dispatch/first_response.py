"""An interaction's first response, which Discord takes only once and only within its deadline."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import InteractionResponseType as Response

from cogs.dispatch.lateness import DEADLINE_SECONDS, EventClock
from cogs.dispatch.retrying import FAILED, Code, cause, retried

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5  # Some of the deadline goes on the trip back.


class FirstResponse:
    """It defers by itself if nothing has been sent when time runs short."""

    def __init__(self, interaction: discord.Interaction, clock: EventClock) -> None:
        self._interaction = interaction
        self._clock = clock
        self._deferring: asyncio.Task[None] | None = None
        self.kind: Response | None = None  # None until Discord has it.
        self.too_late = False
        """Whether the user has been told, or will be, that the bot did not respond."""
        loop = asyncio.get_running_loop()
        age = clock.age(interaction)
        self._came_late = age >= DEFER_AFTER_SECONDS
        self._deadline = loop.time() + DEADLINE_SECONDS - age
        self._timer = loop.call_later(DEFER_AFTER_SECONDS - age, self.defer)

    @property
    def is_to_a_menu(self) -> bool:
        return "values" in (self._interaction.data or {})

    async def is_possible(self) -> bool:
        """After an outage Discord replays events, even those that it has told users have failed."""
        if not self._came_late:
            return True
        await self.defer()
        return self.kind is not None

    def defer(self) -> asyncio.Task[None]:
        """Tell Discord that the answer is coming."""
        self._timer.cancel()
        self._deferring = self._deferring or asyncio.create_task(self._defer())
        return self._deferring

    async def stop_deferring(self) -> None:
        """The answer is ready. A deferral that is on its way is waited for."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, kind: Response, request: Callable[[], Awaitable[Any]]) -> int | None:
        """Gives the id of the response's message, if Discord's receipt arrives."""
        receipt = None
        try:
            receipt = await retried(request)
        except discord.HTTPException as error:
            # An earlier try arrived after all. But an old event was answered when it first came.
            if error.code != Code.ALREADY_ACKNOWLEDGED or self._came_late:
                raise
        self.kind = kind
        if receipt and receipt.message_id and kind is Response.deferred_channel_message:
            self.check_clock(receipt.message_id)
        return receipt.message_id if receipt else None

    async def reset_menu(self) -> None:
        """A client sends nothing for a menu's same option until its message has been updated.

        So the first response to a menu is an update, even if it changes nothing.
        """
        if self.is_to_a_menu and not self.kind:
            with suppress(discord.HTTPException):  # The message may have been deleted.
                await self.send(Response.message_update, self._interaction.response.edit_message)

    def check_clock(self, new_message_id: int) -> None:
        """An event that looks late may only mean that this machine's clock is ahead."""
        if self._came_late:
            self._clock.set_by(new_message_id)

    async def _defer(self) -> None:
        expiry = asyncio.get_running_loop().call_at(self._deadline, self._check_if_too_late)
        try:
            await self.reset_menu()
            if not self.kind:
                await self._send_deferral()
        except FAILED as error:
            log.warning("A deferral failed: %s", cause(error))
        expiry.cancel()
        self._check_if_too_late()

    async def _send_deferral(self) -> None:
        # Always private: deferring fixes who sees the answer, which may turn out to be a refusal.
        thinking = self._interaction.message is None
        kind = Response.deferred_channel_message if thinking else Response.deferred_message_update
        defer = partial(self._interaction.response.defer, ephemeral=True, thinking=thinking)
        await self.send(kind, defer)

    def _check_if_too_late(self) -> None:
        self.too_late = self.kind is None
