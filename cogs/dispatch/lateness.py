"""How long ago Discord sent an event, even if this machine's clock is wrong."""

import discord
from discord.utils import snowflake_time, utcnow

DEADLINE_SECONDS = 3


class EventClock:
    """An id holds the time on Discord's clock at which it was made, so ours is set by those."""

    def __init__(self) -> None:
        self._ahead = 0.0  # How far ours is ahead, in seconds.
        self._is_checked = False

    def age(self, interaction: discord.Interaction) -> float:
        apparent = _apparent_age(interaction.id)
        self._ahead = min(self._ahead, apparent)  # No event comes from the future.
        age = apparent - self._ahead
        if age < DEADLINE_SECONDS:
            self._is_checked = True
        return age

    def has_expired(self, interaction: discord.Interaction) -> bool:
        """False until ours is known to be about right, since every event may then look old."""
        return self.age(interaction) >= DEADLINE_SECONDS and self._is_checked

    def set_by(self, new_id: int) -> None:
        """Discord has made this id just now. An event's won't do, as it may have been delayed."""
        self._ahead = _apparent_age(new_id)
        self._is_checked = True


def _apparent_age(discord_id: int) -> float:
    return (utcnow() - snowflake_time(discord_id)).total_seconds()
