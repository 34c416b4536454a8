"""Which channels a member can be mentioned in, or sent to."""

from dataclasses import dataclass

import discord

from campaign.core.nudges import Audience
from campaign.core.users import Mention
from cogs.dispatch.telling.visits import Visits


@dataclass(frozen=True)
class Channels:
    """A mention adds its member to a private thread, and is lost in the GMs' channel."""

    guild: discord.Guild | None
    audience: Audience
    visits: Visits
    interaction: discord.Interaction | None = None  # Its channel may be one that is not cached.

    @classmethod
    def of(cls, interaction: discord.Interaction, audience: Audience, visits: Visits) -> "Channels":
        return cls(interaction.guild, audience, visits, interaction)

    def is_open_to(self, who: Mention, channel_id: int) -> bool:
        if self.visits.has_used(channel_id, self.audience.role_holders.get(who.id) or who.id):
            return True
        channel = self._find(channel_id)
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        if channel_id == self.audience.gm_channel:
            return who in self.audience.gms
        # Discord doesn't tell a bot of a private thread that it is not in.
        if channel is None or (isinstance(channel, discord.Thread) and channel.is_private()):
            return False
        if parent_id and parent_id == self.audience.gm_channel:
            return who in self.audience.gms
        return True

    def _find(self, channel_id: int) -> object:
        if self.interaction and channel_id == self.interaction.channel_id:
            return self.interaction.channel
        return self.guild.get_channel_or_thread(channel_id) if self.guild else None
