"""Editing public messages in a channel that the bot can't view.

Discord refuses the bot's own edits there. But for 15 minutes, an interaction's token can edit what
was sent with it, and the message whose button was pressed. Tokens are only kept in memory.
"""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from discord.utils import utcnow

LIFETIME = timedelta(minutes=14)


@dataclass(frozen=True)
class Editable:
    """A way to change one message."""

    edit: Callable[..., Awaitable[Any]]
    delete: Callable[[], Awaitable[None]]
    since: datetime = field(default_factory=utcnow)


class Tokens:
    def __init__(self) -> None:
        self._by_message: OrderedDict[int, Editable] = OrderedDict()  # Oldest first.

    def keep(self, by_message: Mapping[int, Editable]) -> None:
        for message_id, editable in by_message.items():
            self._by_message[message_id] = editable
            self._by_message.move_to_end(message_id)
        self._drop_expired()

    def find(self, message_id: int) -> Editable | None:
        self._drop_expired()
        return self._by_message.get(message_id)

    def _drop_expired(self) -> None:
        oldest_kept = utcnow() - LIFETIME
        while self._by_message and next(iter(self._by_message.values())).since < oldest_kept:
            self._by_message.popitem(last=False)
