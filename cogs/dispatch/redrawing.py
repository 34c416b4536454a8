"""Bringing the public cards that a request has outdated up to date."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto
from weakref import WeakValueDictionary

from campaign.core import cards
from campaign.core.cards import Drawing, Gone
from campaign.core.context import StaleCard
from cogs.dispatch import places, wordings
from cogs.dispatch.messages import Post, Reply
from cogs.dispatch.request import Request
from cogs.dispatch.retrying import FAILED, Code, cause, code_of, retried
from cogs.dispatch.sending import Responder, editor
from cogs.dispatch.telling import pinging
from cogs.dispatch.telling.closed_channels import Channels
from cogs.dispatch.telling.visits import Visits
from cogs.dispatch.throttling import Throttle
from cogs.dispatch.tokens import Editable, Tokens
from storage.errors import StorageError

log = logging.getLogger(__name__)

_WAIT_FOR_A_CARD_SECONDS = 1
_BETWEEN_ADVICE = timedelta(hours=1)


class CardMemory:
    """What the redrawing of all requests shares."""

    def __init__(self) -> None:
        self.locks: WeakValueDictionary[tuple[int, str, int], asyncio.Lock] = WeakValueDictionary()
        """By server, kind and subject."""
        self.tokens = Tokens()
        self.advice = Throttle(1, _BETWEEN_ADVICE, "That GM has been advised already.")


class _Edit(Enum):
    DONE = auto()
    DELETED = auto()
    REFUSED = auto()


@wordings.card.register
def gone(view: Gone) -> Reply:
    return Reply(view.text)


@dataclass(frozen=True)
class Redrawer:
    """Discord may apply two edits of one message in either order. So each card has a lock, which
    is held from reading how things stand until that has been sent.
    """

    request: Request
    responder: Responder
    visits: Visits
    memory: CardMemory

    async def answer(self, answer: Reply) -> None:
        """Send the answer. One that replaces a card is drawn afresh, under that card's lock."""
        pressed = self._pressed_card() if answer.replaces and not answer.private else None
        if pressed is None:
            await self._send(answer)
            return
        async with self._locked(pressed):
            drawing = None
            with suppress(StorageError):
                drawing = await self.request.read(cards.draw, pressed)
            if drawing is None:
                await self._send(answer)
                return
            fresh = replace(await self._worded(drawing, pinging_people=False), posts=answer.posts)
            if drawing.message_id != pressed.message_id:  # It has moved, and this one is deleted.
                await self._send(replace(fresh, private=True))
                return
            await self._send(fresh.in_place())
            if self.responder.has_edited_source and not drawing.moves:
                self.request.effects.mark_drawn(pressed)
                if drawing.differs:
                    await self.request.write(cards.record, pressed, drawing, drawing.message_id)

    async def redraw(self, *, urgent: bool) -> None:
        """In order, but a card that Discord holds up does not hold up the next."""
        stale_cards = self.request.effects.stale_cards
        redrawings = []
        for stale in dict.fromkeys(card for card in stale_cards if card.is_urgent == urgent):
            redrawings.append(asyncio.create_task(self._redraw(stale)))
            await asyncio.wait(redrawings[-1:], timeout=_WAIT_FOR_A_CARD_SECONDS)
        await asyncio.gather(*redrawings)

    async def _redraw(self, stale: StaleCard) -> None:
        async with self._locked(stale):
            self.request.effects.mark_drawn(stale)
            drawing = await self.request.read(cards.draw, stale)
            if drawing and (drawing.differs or drawing.moves):
                await self._show(stale, drawing)
                await self._advise_if_unseen(drawing.channel_id)

    async def _send(self, answer: Reply) -> None:
        await self.responder.send(answer)
        self._keep_tokens()

    def _keep_tokens(self) -> None:
        if places.why_unseen(self.request.interaction):
            self.memory.tokens.keep(self.responder.editable)

    async def _advise_if_unseen(self, channel_id: int) -> None:
        """Tell a GM what to grant, since a card there can be edited only while a token lasts."""
        interaction = self.request.interaction
        audience = self.request.effects.audience
        if channel_id != interaction.channel_id or not (audience and audience.caller_is_gm):
            return
        advice = places.why_unseen(interaction)
        if advice and not self.memory.advice.excess((channel_id, interaction.user.id)):
            log.info("Server %s has cards in a channel that I can't view", interaction.guild_id)
            problem = "I can't view this channel, so my messages here may fall out of date."
            await self.responder.post(Post(Reply(f"{problem} {advice}"), private=True))

    def _pressed_card(self) -> StaleCard | None:
        stale_cards = self.request.effects.stale_cards
        pressed = (card for card in stale_cards if card.message_id == self.request.message_id)
        return next(pressed, None)

    @asynccontextmanager
    async def _locked(self, card: StaleCard) -> AsyncIterator[None]:
        key = self.request.server_id, *card.key
        async with self.memory.locks.setdefault(key, asyncio.Lock()):
            yield

    async def _show(self, stale: StaleCard, drawing: Drawing) -> None:
        if drawing.message_id is None or drawing.moves:
            await self._post_at_foot(stale, drawing)
            return
        edit = await self._edit(drawing)
        if edit is _Edit.DONE:
            await self.request.write(cards.record, stale, drawing, drawing.message_id)
        else:
            await self._replace_unedited(stale, drawing, was_deleted=edit is _Edit.DELETED)

    async def _post_at_foot(self, stale: StaleCard, drawing: Drawing) -> None:
        """A new card, or one whose turn has passed. If that fails, the next change tries again."""
        if isinstance(drawing.view, Gone):
            await self.request.write(cards.record, stale, drawing, None)
            return
        message_id = await self._post(drawing, pinging_people=True)
        if message_id:
            await self.request.write(cards.record, stale, drawing, message_id)
            await self._delete(drawing)
        elif drawing.message_id:
            await self._edit(drawing)

    async def _replace_unedited(
        self, stale: StaleCard, drawing: Drawing, *, was_deleted: bool
    ) -> None:
        if isinstance(drawing.view, Gone):
            # Its message is remembered, unless deleted, in case an undo brings the subject back.
            message_id = None if was_deleted else drawing.message_id
            await self.request.write(cards.record, stale, drawing, message_id)
        elif was_deleted or stale.is_urgent:  # An old card in an archived thread is left alone.
            message_id = await self._post(drawing, pinging_people=False)
            if message_id:
                await self.request.write(cards.record, stale, drawing, message_id)

    async def _edit(self, drawing: Drawing) -> _Edit:
        message = self._message(drawing)
        if message is None:
            return _Edit.REFUSED
        reply = await self._worded(drawing, pinging_people=False)
        try:
            await retried(editor(message.edit, reply))
        except FAILED as error:
            log.info("A card could not be edited: %s", cause(error))
            return _Edit.DELETED if code_of(error) == Code.UNKNOWN_MESSAGE else _Edit.REFUSED
        return _Edit.DONE

    async def _delete(self, drawing: Drawing) -> None:
        if message := self._message(drawing):
            with suppress(*FAILED):
                await retried(message.delete)

    def _message(self, drawing: Drawing) -> Editable | None:
        """None if the card has no message, or if Discord has said that it would refuse."""
        if drawing.message_id is None:
            return None
        if by_token := self.memory.tokens.find(drawing.message_id):
            return by_token
        interaction = self.request.interaction
        is_here = drawing.channel_id == interaction.channel_id
        if is_here and not interaction.app_permissions.view_channel:
            return None
        channel = interaction.client.get_partial_messageable(drawing.channel_id)
        message = channel.get_partial_message(drawing.message_id)
        return Editable(message.edit, message.delete)

    async def _post(self, drawing: Drawing, *, pinging_people: bool) -> int | None:
        reply = await self._worded(drawing, pinging_people=pinging_people)
        sent = await self.responder.post(Post(reply, drawing.channel_id))
        self._keep_tokens()
        return sent.message_id if sent else None

    async def _worded(self, drawing: Drawing, *, pinging_people: bool) -> Reply:
        reply = replace(wordings.card(drawing.view), private=False)
        audience = self.request.effects.audience
        if not pinging_people:
            reply = replace(reply, pings=())
        if audience is None:
            return reply
        if audience.caller_is_gm and drawing.moves:  # A GM who passes the turn to a GM knows it.
            reply = pinging.without_pings_of(reply, audience.gms)
        channels = Channels.of(self.request.interaction, audience, self.visits)
        return await pinging.discreet(self.request, channels, reply, drawing.channel_id)
