"""One interaction, and how it runs actions."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import discord

import worker
from campaign.core import drafts, events, standalone, unread
from campaign.core.caller import Caller
from campaign.core.context import Context, Mode
from campaign.core.errors import NeedsWrite, Unconfirmed, UnknownMember, WhichCampaign
from campaign.core.users import Identity
from campaign.names import members, spellings
from cogs.dispatch import places
from cogs.dispatch.admission import Admission
from cogs.dispatch.channel_access import DiscordChannelAccess
from cogs.dispatch.directory import Directory, identity, role_ids
from cogs.dispatch.effects import EffectLog
from cogs.dispatch.messages import Button, Reply
from cogs.dispatch.sending import Responder
from cogs.dispatch.text import plain
from cogs.dispatch.throttling import Throttles
from rules.errors import Refusal
from storage import alarms, backups
from storage.connection import Session
from storage.errors import StorageError
from storage.pool import DatabasePool

T = TypeVar("T")
P = ParamSpec("P")
Action = Callable[Concatenate[Context, P], T]

_LONGEST_READ_SECONDS = 600
_NO_CAMPAIGN = "This channel has no campaign, so nothing is kept. See /campaign use."


class Abandoned(Refusal):
    def __init__(self) -> None:
        super().__init__("Discord gave up waiting for me, so nothing was done. Try again.")


@dataclass(frozen=True)
class Shared:
    """What all requests use."""

    databases: DatabasePool
    rng: Random
    throttles: Throttles
    directory: Directory
    admission: Admission


@dataclass(frozen=True)
class Invocation:
    """A command or a press, which can be stored and run again once a prompt is answered."""

    handler: str
    arguments: dict[str, Any]
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def is_confirmed(self) -> bool:
        return Unconfirmed.TOPIC in self.answers


@dataclass
class Request:
    interaction: discord.Interaction
    shared: Shared
    invocation: Invocation
    responder: Responder | None = None  # None for autocomplete, which can't be deferred.
    draft_id: int | None = None  # The prompt that this answers. The first write uses it up.
    effects: EffectLog = field(default_factory=EffectLog)
    word_preview: Callable[[Any], Reply] = lambda text: Reply(plain(text))
    has_written: bool = False
    refused_in: int | None = None  # The campaign of the action that last stopped, for its draft.
    has_unread: bool | None = None  # None until the first action has looked.
    _looked_up: dict[int | str, Sequence[Identity]] = field(default_factory=dict)
    _anywhere: bool = False
    _is_admitted: bool = False

    @property
    def server_id(self) -> int:
        server_id = places.server_of(self.interaction)
        if server_id is None:
            raise Refusal(
                "That needs a campaign, so it only works in a server that has added Moirai. "
                "Here you can use /castlots, /roll, /odds, /rules and /help."
            )
        return server_id

    @property
    def member(self) -> tuple[int | None, int]:
        """Whose rates this counts towards."""
        return self.interaction.guild_id, self.interaction.user.id

    @property
    def origin(self) -> int:
        """Whose turn this takes: the server's or, where there is none, the user's."""
        return places.server_of(self.interaction) or self.interaction.user.id

    @property
    def message_id(self) -> int:
        """The message whose button was pressed."""
        return self.interaction.message.id if self.interaction.message else 0

    @property
    def from_public_message(self) -> bool:
        return bool(self.interaction.message and not self.interaction.message.flags.ephemeral)

    def message_has(self, control_id: str) -> bool:
        """Whether the message whose button was pressed also has this control."""
        return any(control.custom_id == control_id for control in self._controls())

    def button_on_message(self, label: str) -> Button | None:
        """The button with this label on the message whose button was pressed, if it has one."""
        for control in self._controls():
            if isinstance(control, discord.Button) and control.custom_id and control.label == label:
                return Button(label, control.custom_id)
        return None

    def _controls(self) -> list[Any]:
        rows = self.interaction.message.components if self.interaction.message else ()
        return [control for row in rows for control in getattr(row, "children", ())]

    def previewing(self, word: Callable[[Any], Reply]) -> Self:
        """How to show the view that an action gives to `confirm`."""
        self.word_preview = word
        return self

    def defer(self) -> None:
        """Call this before slow work. Otherwise it happens by itself when time runs short."""
        if self.responder:
            self.responder.defer()

    async def send_ahead(self, replies: Iterable[Reply]) -> None:
        """Private messages besides the answer."""
        assert self.responder
        await self.responder.send_ahead(replies)

    def count_file(self) -> None:
        """Call this before a picture, an export or an import preview. It refuses one too many."""
        self.shared.throttles.files.check(self.server_id)

    def anywhere(self) -> Self:
        """Where there is no campaign, as in a DM, use an empty one and store nothing."""
        self._anywhere = True
        return self

    async def write(self, action: Action[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an action in one transaction, and only once if Discord repeats the event."""
        return await self._run(Mode.WRITE, lambda ctx: action(ctx, *args, **kwargs))

    async def read(self, action: Action[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an action that changes nothing. It takes no write lock and creates no file."""
        return await self._run(Mode.READ, lambda ctx: action(ctx, *args, **kwargs))

    async def read_or_write(self, action: Action[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Read, unless the action finds that it must store something, such as a first GM."""
        return await self._run(Mode.READ_OR_WRITE, lambda ctx: action(ctx, *args, **kwargs))

    async def read_in_worker(self, action: Callable[..., T], *args: object) -> T:
        """A long read, which holds neither the server's read connection nor this process's GIL.

        An ordinary read or write must come first, to upgrade the file. `Effects` are dropped.
        """
        file = self.shared.databases.folder.file(self.server_id)
        job = file, self._caller(), action, *args
        try:
            done: T | StorageError = await asyncio.to_thread(
                lambda: worker.run(_LONGEST_READ_SECONDS, standalone.read, *job)
            )
        except worker.OverLimit:
            raise Refusal("That takes more time or memory than the bot allows.") from None
        if isinstance(done, StorageError):
            raise done
        return done

    async def _run(self, mode: Mode, act: Callable[[Context], T]) -> T:
        server_id = places.server_of(self.interaction)
        if not self._is_admitted:
            self.shared.admission.check(server_id)
            self._is_admitted = True
        if self._anywhere and server_id is None:
            mode = Mode.SCRATCH
        try:
            return await self._transact(mode, act)
        except NeedsWrite:
            return await self._run(Mode.WRITE, act)
        except UnknownMember as unknown:  # Rolled back, so no lock is held while we ask Discord.
            self._looked_up[unknown.who] = await self._look_up(unknown.who)
            return await self._run(mode, act)
        except WhichCampaign:
            if self._anywhere:
                with suppress(Refusal):  # It needs a campaign after all.
                    done = await self._transact(Mode.SCRATCH, act)
                    self.effects.notes.append(_NO_CAMPAIGN)
                    return done
            raise

    async def _transact(self, mode: Mode, act: Callable[[Context], T]) -> T:
        caller = self._caller()
        databases = self.shared.databases

        def back_up(reason: str) -> None:
            backups.make(databases.folder, self.server_id, reason, caller.now)

        def work(db: Session) -> T:
            ctx = Context(db, caller, self.shared.rng, mode, back_up)
            if mode in (Mode.WRITE, Mode.SCRATCH):
                self._begin_write(ctx)
            if self.responder and self.has_unread is None and mode is not Mode.SCRATCH:
                self.has_unread = bool(unread.campaign_ids(ctx))
            spellings.use_callers(ctx)
            try:
                done = act(ctx)
            except Refusal:
                self.refused_in = ctx.campaign.id if ctx.has_campaign else None
                raise
            if ctx.effects.strangers and mode is Mode.WRITE:
                self.shared.throttles.npcs.check(self.member, len(ctx.effects.strangers), ctx.now)
            if ctx.effects.moves_reminders and mode is Mode.WRITE:
                alarms.forget(databases.folder, self.server_id)
            self.effects.add(ctx)
            return done

        if mode is Mode.SCRATCH:
            return await databases.scratch(work)
        if mode is not Mode.WRITE:
            return await databases.read(self.server_id, work)
        done = await databases.write(self.server_id, work)
        self.has_written = True
        self.draft_id = None
        return done

    def _begin_write(self, ctx: Context) -> None:
        if not self.has_written:
            # The user has seen it fail and will try again, so doing it now would do it twice.
            if self.responder and self.responder.too_late:
                raise Abandoned
            events.handle_once(ctx, self.interaction.id)
            members.remember(ctx, ctx.caller.user)  # Only once, as it may be /forgetme.
        if self.draft_id and ctx.mode is Mode.WRITE:
            drafts.use_up(ctx, self.draft_id)

    def _caller(self) -> Caller:
        interaction = self.interaction
        user = interaction.user
        channel_id = interaction.channel_id or 0
        thread_id = None
        if isinstance(interaction.channel, discord.Thread):
            channel_id = interaction.channel.parent_id
            thread_id = interaction.channel.id
        permissions = interaction.permissions
        return Caller(
            user=identity(user),
            now=discord.utils.utcnow(),
            channel_id=channel_id,
            thread_id=thread_id,
            role_ids=frozenset(role_ids(user)),
            manages_server=permissions.manage_guild or permissions.administrator,
            owner_id=interaction.guild.owner_id if interaction.guild else None,
            channels=DiscordChannelAccess(interaction),
            answers=self.invocation.answers,
            looked_up=self._looked_up,
        )

    async def _look_up(self, who: int | str) -> Sequence[Identity]:
        guild = self.interaction.guild
        directory = self.shared.directory
        if guild is None:
            return ()
        if self.responder is None and isinstance(who, str):
            return await directory.suggest(guild, who)
        return await directory.find(guild, who)
