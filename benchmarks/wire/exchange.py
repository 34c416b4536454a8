"""One interaction and all that answers it, under Discord's rules."""

from enum import IntEnum
from time import perf_counter

from discord import InteractionResponseType as Response

from benchmarks.wire.messages import Message, Upload
from benchmarks.wire.payloads import Json, snowflake
from benchmarks.wire.watch import Watched

DEADLINE = 3.0


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    CANNOT_SEND_MESSAGES_TO_THIS_USER = 50007
    MISSING_PERMISSIONS = 50013
    INVALID_FORM_BODY = 50035
    THREAD_IS_LOCKED = 160005


_STATUSES = {"UNKNOWN": 404, "MISSING": 403, "CANNOT": 403, "THREAD": 403}
"""By the first word of the code."""


class Rejected(Exception):
    def __init__(self, code: Code) -> None:
        super().__init__(code.name.replace("_", " ").capitalize())
        self.code = code
        self.status = _STATUSES.get(code.name.partition("_")[0], 400)


class Exchange(Watched):
    def __init__(
        self, event: Json, pressed: Message | None = None, age: float = 0, clock_error: float = 0
    ) -> None:
        """`age` is how many seconds of the deadline an outage has used up."""
        super().__init__()
        self.event = event
        self.latency: float | None = None
        """Seconds from the gateway event to the first response, even one that was too late."""
        self.response: Response | None = None
        self.choices: list[str] = []
        self.rejections: list[Code] = []
        self._pressed = pressed
        self._clock_error = clock_error
        self._original: Message | None = None
        self._messages: list[Message] = []
        self._sent_at = perf_counter() - age

    def __repr__(self) -> str:
        asked = self.event["data"].get("name") or self.event["data"].get("custom_id")
        return f"{asked} (accepted {self.response}, {self._messages}; rejected {self.rejections})"

    # What the user sees

    @property
    def messages(self) -> list[Message]:
        return [m for m in self._messages if not (m.pending or m.deleted)]

    @property
    def public(self) -> list[Message]:
        return [message for message in self.messages if not message.private]

    async def acknowledged(self) -> float:
        """The latency. A response that missed the deadline is an error."""
        await self.until(lambda: self.response or Code.UNKNOWN_INTERACTION in self.rejections)
        if self.response is None or self.latency is None:
            raise TimeoutError(f"The first response came too late: {self!r}")
        return self.latency

    async def shows(self, text: str = "") -> Message:
        """The first message that holds `text`, once there is one."""
        await self.acknowledged()
        return await self.until(lambda: next((m for m in self.messages if text in m.text), None))

    async def tells_everyone(self) -> Message:
        """The first public message, once there is one."""
        await self.acknowledged()
        return (await self.until(lambda: self.public))[0]

    # What the bot may do

    def respond(self, kind: Response, upload: Upload) -> Message | None:
        waited = perf_counter() - self._sent_at
        if self.response:
            raise self._reject(Code.ALREADY_ACKNOWLEDGED)
        self.latency = self.latency or waited
        if waited > DEADLINE:
            raise self._reject(Code.UNKNOWN_INTERACTION)
        if kind is Response.message_update and self._pressed and self._pressed.deleted:
            raise self._reject(Code.UNKNOWN_MESSAGE)
        if kind is Response.modal and not upload.body["components"]:
            raise self._reject(Code.INVALID_FORM_BODY)
        self.response = kind
        self.choices = [choice["value"] for choice in upload.body.get("choices", ())]
        if kind in (Response.channel_message, Response.deferred_channel_message):
            self._original = self._new_message(upload)
        elif kind in (Response.message_update, Response.deferred_message_update):
            self._original = self._pressed
        self.changed()
        if kind in (Response.channel_message, Response.message_update):
            return self.edit_original(upload)
        return self._original

    def edit_original(self, upload: Upload) -> Message:
        original = self.original()
        if upload.changes_something and original not in self._messages:
            self._messages.append(original)
        self.changed()
        return original.write(upload)

    def original(self) -> Message:
        if not self.response:
            raise self._reject(Code.UNKNOWN_WEBHOOK)
        if self._original is None or self._original.deleted:
            raise self._reject(Code.UNKNOWN_MESSAGE)
        return self._original

    def message(self, message_id: int) -> Message:
        """A token reaches what was sent with it, even in a channel that the bot can't view."""
        for message in self._messages:
            if message.id == message_id and not message.deleted:
                return message
        raise self._reject(Code.UNKNOWN_MESSAGE)

    def delete(self, message: Message) -> None:
        message.deleted = True
        self.changed()

    def follow_up(self, upload: Upload) -> Message:
        """While the bot is still thinking, this fills that message and keeps its audience."""
        if not self.response:
            raise self._reject(Code.UNKNOWN_WEBHOOK)
        if self._original and self._original.pending and not self._original.deleted:
            return self.edit_original(upload)
        self.changed()
        return self._new_message(upload).write(upload)

    def _new_message(self, upload: Upload) -> Message:
        message_id = snowflake(seconds_ago=self._clock_error)
        self._messages.append(Message(int(self.event["channel_id"]), upload.private, id=message_id))
        return self._messages[-1]

    def _reject(self, code: Code) -> Rejected:
        self.rejections.append(code)
        self.changed()
        return Rejected(code)
