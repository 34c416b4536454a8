"""Where the bot has been added, and what it may do in a channel."""

import discord

from cogs.dispatch.retrying import Code, code_of

_NO_BOT_USER = (
    "This server has added my commands without my bot user. "
    "Someone with Manage Server can add me again, with the invite link from whoever hosts me."
)
_DELETED = "It has been deleted."
_LOCKED = "That thread is locked. Someone with Manage Threads can unlock it."
_NOT_IN_THREAD = "I am not in that private thread. Mention me in it to add me."
_UNSEEN = "Give me View Channel there or, in a private thread, mention me to add me."
_NOT_TAKEN = "Discord did not take the message."
_BY_CODE: dict[int | None, str] = {
    Code.UNKNOWN_CHANNEL: _DELETED,
    Code.THREAD_LOCKED: _LOCKED,
    Code.THREAD_ARCHIVED: _LOCKED,  # A post reopens an archived thread, unless it is locked too.
}


def server_of(interaction: discord.Interaction) -> int | None:
    """None in a DM, and in a server that only a member's own account has brought the bot to."""
    server_id = interaction.guild_id
    is_member = server_id and interaction.client.get_guild(server_id)
    return server_id if is_member or interaction.is_guild_integration() else None


def lacking(may: discord.Permissions, channel: object) -> str:
    """The first permission that the bot needs to post there and has not, as Discord names it."""
    sending = {"Send Messages": may.send_messages}
    if isinstance(channel, discord.Thread):
        sending = {"Send Messages in Threads": may.send_messages_in_threads}
    needed = {"View Channel": may.view_channel, **sending, "Embed Links": may.embed_links}
    return next((name for name, has in needed.items() if not has), "")


def why_unseen(interaction: discord.Interaction) -> str:
    """What must be done before the bot can view the interaction's own channel, if anything."""
    guild = _joined_guild(interaction)
    channel = interaction.channel
    if guild is None:
        return _NO_BOT_USER
    if not interaction.app_permissions.view_channel:
        return "Give me View Channel here."
    is_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
    if is_private_thread and guild.get_thread(interaction.channel_id or 0) is None:
        return _NOT_IN_THREAD
    return ""


def obstacle(interaction: discord.Interaction, channel_id: int) -> str:
    """What must be done before the bot can post in a channel of this server, if anything."""
    guild = _joined_guild(interaction)
    if guild is None:
        return _NO_BOT_USER
    channel = guild.get_channel_or_thread(channel_id)
    if channel is None:  # Discord doesn't tell a bot of a private thread that it is not in.
        return _UNSEEN
    may = channel.permissions_for(guild.me)
    if isinstance(channel, discord.Thread) and channel.locked and not may.manage_threads:
        return _LOCKED
    missing = lacking(may, channel)
    return f"Give me {missing} there." if missing else ""


def why_not_posted(interaction: discord.Interaction, channel_id: int, error: Exception) -> str:
    """The cause of a post's failure, with what to do about it."""
    if advice := _BY_CODE.get(code_of(error)):
        return advice
    if isinstance(error, discord.Forbidden):
        return obstacle(interaction, channel_id) or _UNSEEN
    return _NOT_TAKEN


def _joined_guild(interaction: discord.Interaction) -> discord.Guild | None:
    """`interaction.guild` is there even without the bot user, but has no channels or roles."""
    return interaction.client.get_guild(interaction.guild_id or 0)
