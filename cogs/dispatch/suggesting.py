"""Running an autocomplete's action, unless nobody is waiting for it any longer."""

import asyncio
from collections.abc import Callable

import discord

from campaign.core.context import Context
from cogs.dispatch.lateness import EventClock
from cogs.dispatch.request import Invocation, Request, Shared
from rules.errors import Refusal
from storage.errors import StorageError


class Suggester:
    def __init__(self, shared: Shared, clock: EventClock) -> None:
        self._shared = shared
        self._clock = clock
        self._latest_ids: dict[tuple[int | None, int], int] = {}
        """Of the autocompletes that are under way, by channel and user."""

    async def suggest(
        self, interaction: discord.Interaction, action: Callable[..., list[str]], *args: object
    ) -> list[str]:
        """Autocomplete can neither explain nor ask, so whatever stops it gives no suggestions."""
        self._drop_if_expired(interaction)
        typist = interaction.channel_id, interaction.user.id
        self._latest_ids[typist] = interaction.id

        def unless_superseded(ctx: Context) -> list[str]:
            is_latest = self._latest_ids.get(typist) == interaction.id
            return action(ctx, *args) if is_latest else []

        request = Request(interaction, self._shared, Invocation("", {}))
        try:
            suggestions = await request.read(unless_superseded)
        except (Refusal, StorageError):
            suggestions = []
        finally:
            if self._latest_ids.get(typist) == interaction.id:
                del self._latest_ids[typist]
        self._drop_if_expired(interaction)
        return suggestions

    def _drop_if_expired(self, interaction: discord.Interaction) -> None:
        if self._clock.has_expired(interaction):
            # After any other ending, discord.py would send an answer or log an error.
            raise asyncio.CancelledError
