"""One interaction's way into the campaign."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from campaign import drafts
from campaign.errors import UnknownMember, WhichCampaign
from campaign.storage.connection import Session, Work
from campaign.storage.servers import Servers
from campaign.table import Caller, Table
from campaign.values import Identity
from cogs.kit.sending import Responder
from rules.errors import Refusal
from rules.words import fold

T = TypeVar("T")
P = ParamSpec("P")
Action = Callable[Concatenate[Table, P], T]

_MEMBER_SEARCH_SECONDS = 5


class Abandoned(Exception):
    """Discord gave up waiting before anything had been done."""


@dataclass(frozen=True)
class Invocation:
    """A command or a press, which can be stored and run again once a question is answered."""

    handler: str
    arguments: dict[str, Any]
    answers: dict[str, str] = field(default_factory=dict)


@dataclass
class Request:
    interaction: discord.Interaction
    servers: Servers
    rng: Random
    invocation: Invocation
    responder: Responder | None = None
    """None for autocomplete, which can't be deferred."""
    draft_id: int | None = None
    """The question that this request answers, which its first write uses up."""
    notes: list[str] = field(default_factory=list)
    _strangers: dict[int | str, Identity | None] = field(default_factory=dict)
    _recorded: bool = False

    @property
    def server_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal(
                "That needs a campaign, so it only works in a server. "
                "Here you can use /castlots, /roll, /odds, /rules and /help."
            )
        return self.interaction.guild_id

    @property
    def message_id(self) -> int:
        """The message whose button was pressed."""
        return self.interaction.message.id if self.interaction.message else 0

    def defer(self) -> None:
        """Call this before slow work. Otherwise it happens by itself when time runs short."""
        if self.responder:
            self.responder.defer()

    async def write(self, action: Action[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an action in one transaction, and only once if Discord repeats the event."""

        def act(table: Table) -> T:
            if not self._recorded:
                # They will try again, so doing it now would do it twice, and deepen the backlog.
                if self.responder and self.responder.too_late:
                    raise Abandoned
                drafts.handle_once(table, self.interaction.id)
            table.remember(table.caller.user)
            if self.draft_id:
                drafts.use_up(table, self.draft_id)
            return action(table, *args, **kwargs)

        while True:
            try:
                done = await self.servers.write(self.server_id, self._at_table(act))
            except UnknownMember as unknown:  # Rolled back, so nothing waits while we ask Discord.
                self._strangers[unknown.who] = await self._look_up(unknown.who)
            else:
                self._recorded, self.draft_id = True, None
                return done

    async def read(self, action: Action[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an action that changes nothing. It never waits for a writer."""
        work = self._at_table(lambda table: action(table, *args, **kwargs), writable=False)
        return await self.servers.read(self.server_id, work)

    async def anywhere(self, action: Action[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `write`, but with no campaign it runs on an empty one and keeps nothing."""

        def act(table: Table) -> T:
            table.remember(table.caller.user)
            return action(table, *args, **kwargs)

        if self.interaction.guild_id is None:
            return await self.servers.scratch(self._at_table(act, kept=False))
        try:
            return await self.write(action, *args, **kwargs)
        except WhichCampaign as which:
            try:
                done = await self.servers.scratch(self._at_table(act, kept=False))
            except Refusal:
                raise which from None
        self.notes.append("This channel has no campaign, so nothing is kept. See /campaign use.")
        return done

    def _at_table(
        self, act: Callable[[Table], T], *, writable: bool = True, kept: bool = True
    ) -> Work[T]:
        caller = self._caller()

        def work(db: Session) -> T:
            table = Table(db, caller, self.rng, writable, kept)
            done = act(table)
            self.notes += [note for note in table.notes if note not in self.notes]
            return done

        return work

    def _caller(self) -> Caller:
        interaction = self.interaction
        user, channel, guild = interaction.user, interaction.channel, interaction.guild
        channel_id, thread_id = interaction.channel_id or 0, None
        if isinstance(channel, discord.Thread):
            channel_id, thread_id = channel.parent_id, channel.id
        roles = user.roles if isinstance(user, discord.Member) else ()
        permissions = interaction.permissions
        return Caller(
            identity(user),
            discord.utils.utcnow(),
            channel_id,
            thread_id,
            frozenset(role.id for role in roles),
            permissions.manage_guild or permissions.administrator,
            guild.owner_id if guild else None,
            self.invocation.answers,
            self._strangers,
        )

    async def _look_up(self, who: int | str) -> Identity | None:
        guild = self.interaction.guild
        found: list[discord.Member] = []
        with suppress(discord.NotFound, TimeoutError):
            if guild and isinstance(who, int):
                found = [await guild.fetch_member(who)]
            elif guild and isinstance(who, str) and who:
                async with asyncio.timeout(_MEMBER_SEARCH_SECONDS):
                    found = await guild.query_members(who, limit=25, cache=False)
                found = [m for m in found if fold(who) in (fold(m.name), fold(m.display_name))]
        return identity(found[0]) if len(found) == 1 and not found[0].bot else None


def identity(user: discord.abc.User) -> Identity:
    return Identity(user.id, user.display_name, user.name)
