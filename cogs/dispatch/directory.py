"""Asking Discord who a server's members are.

A search goes over the gateway, where Discord allows a shard 120 messages a minute for all of its
servers. So searches are rationed, and autocomplete can never use up those that commands need.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord
from discord.utils import utcnow

from campaign.core.users import Identity
from cogs.dispatch.throttling import MINUTE, Throttle

_MOST_FOUND = 100  # Discord's limit. A search that finds fewer has found everyone.
_SEARCH_SECONDS = 2  # Autocomplete can't be deferred.
_SUGGESTING_PER_SHARD = 50


class Directory:
    def __init__(self, searches: Throttle) -> None:
        self._searches = searches
        self._shards = Throttle(_SUGGESTING_PER_SHARD, MINUTE, "The shard is busy.")
        self._recent: dict[tuple[int, str], Sequence[Identity]] = {}
        self._cleared_at = utcnow()

    async def find(self, guild: discord.Guild, who: int | str) -> Sequence[Identity]:
        """By id, or by the start of a name. It is always fresh, since roles decide who is a GM."""
        if isinstance(who, int):
            with suppress(discord.NotFound, discord.Forbidden):  # The bot may not be a member.
                return _people([await guild.fetch_member(who)])
        elif who:
            self._searches.check(guild.id)
            return await self._search(guild, who)
        return ()

    async def suggest(self, guild: discord.Guild, typed: str) -> Sequence[Identity]:
        """It may give more than those who match. One search serves the keystrokes after it."""
        self._expire()
        for length in range(len(typed), 0, -1):
            found = self._recent.get((guild.id, typed[:length].lower()))
            if found is not None:
                return found
        if self._searches.excess((guild.id, "autocomplete")) or self._shards.excess(guild.shard_id):
            return ()  # Those who have used the bot are still suggested.
        return await self._search(guild, typed)

    def _expire(self) -> None:
        if utcnow() - self._cleared_at > MINUTE:
            self._recent = {}
            self._cleared_at = utcnow()

    async def _search(self, guild: discord.Guild, typed: str) -> Sequence[Identity]:
        try:
            async with asyncio.timeout(_SEARCH_SECONDS):
                found = await guild.query_members(typed, limit=_MOST_FOUND, cache=False)
        except TimeoutError:
            return ()
        people = _people(found)
        if len(found) < _MOST_FOUND:
            self._expire()
            self._recent[guild.id, typed.lower()] = people
        return people


def identity(user: discord.abc.User) -> Identity:
    return Identity(user.id, user.display_name, user.name)


def role_ids(user: discord.User | discord.Member) -> tuple[int, ...]:
    """As Discord sent them, with @everyone, whose id is the server's.

    `Member.roles` gives only cached roles, and a server without the bot user has none cached.
    """
    if isinstance(user, discord.Member):
        return (user.guild.id, *user._roles)
    return ()


def _people(members: Sequence[discord.Member]) -> list[Identity]:
    return [
        replace(identity(member), role_ids=role_ids(member)) for member in members if not member.bot
    ]
