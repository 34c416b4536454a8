"""The open files: a bounded set, with one writing and one reading connection to each."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from campaign.errors import StorageTrouble
from campaign.storage import schema
from campaign.storage.connection import Connection, Work
from campaign.storage.folder import Folder
from campaign.storage.trouble import explained
from campaign.storage.turnstile import Turnstile

T = TypeVar("T")

# Each costs a thread and three descriptors.
MOST_OPEN = 64
_WRITERS_AT_ONCE = 2  # One can work while the other waits for the disk.


class _Key(NamedTuple):
    server_id: int
    writes: bool


class Servers:
    def __init__(self, folder: Folder, most_open: int = MOST_OPEN) -> None:
        self.folder = folder
        self._room = asyncio.Semaphore(most_open)
        # Closing is slow, so room is made early, while nobody is waiting for it.
        self._most_idle = most_open * 3 // 4
        self._idle: dict[_Key, Connection] = {}
        """The least recently used first. One that is in use is not here, so it is never closed."""
        self._closing: set[asyncio.Task[None]] = set()
        self._turns: WeakValueDictionary[_Key, asyncio.Lock] = WeakValueDictionary()
        # Autocomplete and forms can't be deferred, so reads don't queue behind writes.
        self._turnstiles = {True: Turnstile(_WRITERS_AT_ONCE), False: Turnstile(1)}

    async def write(self, server_id: int, work: Work[T]) -> T:
        return await self._transact(_Key(server_id, writes=True), work)

    async def read(self, server_id: int, work: Work[T]) -> T:
        """Reads never wait for a writer."""
        if not self.folder.file(server_id).exists():  # Looking is no reason to start keeping data.
            return await self.scratch(work, writes=False)
        return await self._transact(_Key(server_id, writes=False), work)

    async def scratch(self, work: Work[T], *, writes: bool = True) -> T:
        """Run `work` on an empty database that is then thrown away."""
        connection = Connection(schema.open_blank, writes=writes)
        async with self._turnstiles[writes].admit(), connection:
            return await connection.transact(work)

    async def close(self, server_id: int | None = None) -> None:
        """Close one server's connections, or all, once the work in hand is done."""
        for key in {*self._turns, *self._idle}:
            if server_id in (None, key.server_id):
                async with self._turn(key):
                    if key in self._idle:
                        self._retire(self._idle.pop(key))
        if self._closing:
            await asyncio.wait(self._closing)  # Unlike `gather`, cancelling this leaves them be.

    def _turn(self, key: _Key) -> asyncio.Lock:
        return self._turns.setdefault(key, asyncio.Lock())

    async def _transact(self, key: _Key, work: Work[T]) -> T:
        async with self._turn(key), self._turnstiles[key.writes].admit():
            connection = self._idle.pop(key, None) or await self._open(key)
            try:
                with explained():
                    done = await connection.transact(work)
            except StorageTrouble:
                self._retire(connection)  # The next request sees the file afresh, perhaps mended.
                raise
            except BaseException:
                self._rest(key, connection)
                raise
            self._rest(key, connection)
            return done

    async def _open(self, key: _Key) -> Connection:
        self._make_room()
        await self._room.acquire()
        opener = partial(schema.open_file, self.folder, key.server_id)
        connection = Connection(opener, writes=key.writes)
        try:
            with explained():
                await connection
        except BaseException:
            self._retire(connection)
            raise
        return connection

    def _rest(self, key: _Key, connection: Connection) -> None:
        self._idle[key] = connection
        self._make_room()

    def _make_room(self) -> None:
        if self._idle and (len(self._idle) > self._most_idle or self._room.locked()):
            self._retire(self._idle.pop(next(iter(self._idle))))

    def _retire(self, connection: Connection) -> None:
        task = asyncio.create_task(self._close(connection))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)

    async def _close(self, connection: Connection) -> None:
        try:
            # What was committed is safe in the journal, even if the disk is too full to tidy up.
            with suppress(StorageTrouble), explained():
                await connection.close()
        finally:
            self._room.release()
