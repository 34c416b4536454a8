"""The open files: a bounded set, with one writing and one reading connection to each."""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import aiosqlite

from campaign.errors import StorageTrouble
from campaign.storage import schema
from campaign.storage.connection import Connection, Work
from campaign.storage.folder import Folder
from campaign.storage.trouble import explained

T = TypeVar("T")

# Each costs a thread and three descriptors.
MOST_OPEN = 64


@dataclass
class _Slot:
    opening: asyncio.Future[aiosqlite.Connection]
    connection: Connection
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """First come, first served, even for those who came while the file was opening."""
    users: int = 0
    troubled: bool = False

    @property
    def failed_to_open(self) -> bool:
        return self.opening.done() and bool(self.opening.cancelled() or self.opening.exception())


class Servers:
    def __init__(self, folder: Folder, most_open: int = MOST_OPEN) -> None:
        self.folder = folder
        self._most_open = most_open
        self._slots: OrderedDict[tuple[int, bool], _Slot] = OrderedDict()  # Least recent first.
        self._closing: set[asyncio.Task[None]] = set()
        self._freed = asyncio.Event()

    async def write(self, server_id: int, work: Work[T]) -> T:
        return await self._transact((server_id, True), work)

    async def read(self, server_id: int, work: Work[T]) -> T:
        """Reads never wait for a writer."""
        return await self._transact((server_id, False), work)

    async def scratch(self, work: Work[T]) -> T:
        """Run `work` on an empty database that is then thrown away."""
        connection = Connection(schema.open_blank, writes=True)
        async with connection:
            return await connection.transact(work)

    async def close(self, server_id: int | None = None) -> None:
        """Close one server's connections, or all, once the work in hand is done."""
        while keys := [key for key in self._slots if server_id in (None, key[0])]:
            if not self._evict(keys):
                await self._wait_for_a_slot()
        if self._closing:
            await asyncio.wait(self._closing)  # Unlike `gather`, cancelling this leaves them be.

    async def _transact(self, key: tuple[int, bool], work: Work[T]) -> T:
        slot = await self._slot(key)
        slot.users += 1
        try:
            with explained():
                async with slot.turn:
                    await asyncio.shield(slot.opening)
                    return await slot.connection.transact(work)
        except StorageTrouble:
            slot.troubled = True
            raise
        finally:
            slot.users -= 1
            if not slot.users and (slot.troubled or slot.failed_to_open):
                self._drop(key)  # So that the next request sees the file afresh, perhaps mended.
            self._freed.set()

    async def _slot(self, key: tuple[int, bool]) -> _Slot:
        while key not in self._slots:
            if len(self._slots) + len(self._closing) >= self._most_open:
                self._evict(list(self._slots))
                await self._wait_for_a_slot()
                continue
            server_id, writes = key
            opener = partial(schema.open_file, self.folder, server_id)
            connection = Connection(opener, writes=writes)
            self._slots[key] = _Slot(asyncio.ensure_future(connection), connection)
            if len(self._slots) > self._most_open * 3 // 4:
                # Closing is slow, so make room early, while nobody is waiting for it.
                self._evict(list(self._slots)[:-1])
        self._slots.move_to_end(key)
        return self._slots[key]

    async def _wait_for_a_slot(self) -> None:
        self._freed.clear()
        await self._freed.wait()

    def _evict(self, keys: list[tuple[int, bool]]) -> bool:
        """Start closing the first of these that is idle."""
        idle = next((key for key in keys if not self._slots[key].users), None)
        if idle:
            self._drop(idle)
        return idle is not None

    def _drop(self, key: tuple[int, bool]) -> None:
        task = asyncio.create_task(_close(self._slots.pop(key)))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)
        task.add_done_callback(lambda _: self._freed.set())


async def _close(slot: _Slot) -> None:
    await asyncio.wait([slot.opening])
    # What was committed is safe in the journal, even if the disk is too full to tidy it away.
    with suppress(StorageTrouble), explained():
        await slot.connection.close()
