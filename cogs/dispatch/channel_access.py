"""Who can read a channel, by the permissions that Discord has sent. It asks Discord nothing."""

import discord

from campaign.core.caller import ChannelAccess


class DiscordChannelAccess(ChannelAccess):
    """Few actions need these answers, so none is worked out in advance."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction

    def __reduce__(self) -> tuple[object, ...]:
        return ChannelAccess, ()  # A worker process has no Discord.

    def closed_channel_id(self) -> int | None:
        here = self._interaction.channel
        channel_id = self._interaction.channel_id or 0
        if isinstance(here, discord.Thread):
            if here.is_private():
                return here.id
            channel_id = here.parent_id
        return None if self._everyone_can_read(channel_id) else channel_id

    def caller_can_read(self, channel_id: int) -> bool:
        """Discord doesn't say who is in a private thread, so that counts only from inside it."""
        member = self._interaction.user
        channel = self._channel(channel_id)
        if channel is None or not isinstance(member, discord.Member):
            return False
        return channel.permissions_for(member).view_channel

    def _everyone_can_read(self, channel_id: int) -> bool:
        channel = self._channel(channel_id)
        if channel is None:
            return False
        if any(overwrite.view_channel is False for overwrite in channel.overwrites.values()):
            return False
        return channel.permissions_for(channel.guild.default_role).view_channel

    def _channel(self, channel_id: int) -> discord.abc.GuildChannel | None:
        guild = self._interaction.guild
        return guild.get_channel(channel_id) if guild else None
