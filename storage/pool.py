"""A bounded pool of open files, with one writing and one reading connection to each."""

import asyncio
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from storage import schema
from storage.connection import Connection, Work
from storage.errors import StorageError, explained
from storage.folder import DataFolder
from storage.limiter import TransactionLimiter

T = TypeVar("T")

# Each connection costs a thread, three file descriptors and about a megabyte.
MOST_OPEN = 32
_WRITERS_AT_ONCE = 2  # One can work while the other waits for the disk.
_READERS_AT_ONCE = 1


class _Key(NamedTuple):
    server_id: int
    writes: bool


class Backlog(NamedTuple):
    own: int  # One server's unfinished transactions.
    waiting: int  # In the longer of the two queues that all servers share.
    seconds: float  # For which the oldest in either has waited.


class DatabasePool:
    def __init__(self, folder: DataFolder, most_open: int = MOST_OPEN) -> None:
        self.folder = folder
        self._slots = asyncio.Semaphore(most_open)
        # Closing is slow, so idle connections are closed before the pool is full.
        self._most_idle = most_open * 3 // 4
        self._idle: dict[_Key, Connection] = {}
        """The least recently used first. A connection in use is not here, so it is never closed."""
        self._spare: list[Connection] = []  # Each has a thread, and no file.
        self._unfinished: Counter[int | None] = Counter()  # Transactions, by server.
        self._closing: set[asyncio.Task[None]] = set()
        self._locks: WeakValueDictionary[_Key, asyncio.Lock] = WeakValueDictionary()
        # Autocomplete and forms can't be deferred, so reads don't queue behind writes.
        self._writers = TransactionLimiter(_WRITERS_AT_ONCE)
        self._readers = TransactionLimiter(_READERS_AT_ONCE)

    async def write(self, server_id: int, work: Work[T]) -> T:
        return await self._transact(_Key(server_id, writes=True), work)

    async def read(self, server_id: int, work: Work[T]) -> T:
        """Reads never wait for a writer."""
        if not self.folder.file(server_id).exists():  # A read creates no file.
            return await self.scratch(work, writes=False)
        return await self._transact(_Key(server_id, writes=False), work)

    async def scratch(self, work: Work[T], *, writes: bool = True) -> T:
        """Run `work` on an empty database that is then thrown away."""
        connection = Connection(schema.open_blank, writes=writes)
        async with self._limiter(writes).admit(), connection:
            return await connection.transact(work)

    def backlog(self, server_id: int | None) -> Backlog:
        return Backlog(
            own=self._unfinished[server_id],
            waiting=max(self._writers.waiting, self._readers.waiting),
            seconds=max(self._writers.longest_wait, self._readers.longest_wait),
        )

    async def close(self, server_id: int | None = None) -> None:
        """Close one server's connections, or all, once their transactions have finished."""
        for key in {*self._locks, *self._idle}:
            if server_id in (None, key.server_id):
                async with self._lock(key):
                    if key in self._idle:
                        self._close_soon(self._idle.pop(key))
        if self._closing:
            await asyncio.wait(self._closing)  # Unlike `gather`, cancelling this lets them finish.
        while server_id is None and self._spare:
            await self._spare.pop().close()

    def _lock(self, key: _Key) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    def _limiter(self, writes: bool) -> TransactionLimiter:
        return self._writers if writes else self._readers

    async def _transact(self, key: _Key, work: Work[T]) -> T:
        self._unfinished[key.server_id] += 1
        try:
            async with self._lock(key), self._limiter(key.writes).admit():
                return await self._transact_now(key, work)
        finally:
            self._unfinished[key.server_id] -= 1

    async def _transact_now(self, key: _Key, work: Work[T]) -> T:
        connection = self._idle.pop(key, None) or await self._open(key)
        try:
            with explained():
                result = await connection.transact(work)
        except StorageError:
            self._close_soon(connection)  # Reopen next time, in case the file is repaired.
            raise
        except BaseException:
            self._release(key, connection)
            raise
        self._release(key, connection)
        return result

    async def _open(self, key: _Key) -> Connection:
        self._evict_if_crowded()
        await self._slots.acquire()
        opener = partial(schema.open_file, self.folder, key.server_id)
        if self._spare:
            connection = self._spare.pop()
            connection.point_at(opener, writes=key.writes)
            return connection
        connection = Connection(opener, writes=key.writes)
        try:
            with explained():
                await connection
        except BaseException:
            self._close_soon(connection)
            raise
        return connection

    def _release(self, key: _Key, connection: Connection) -> None:
        self._idle[key] = connection
        self._evict_if_crowded()

    def _evict_if_crowded(self) -> None:
        is_crowded = len(self._idle) > self._most_idle or self._slots.locked()
        if is_crowded and self._idle:
            least_recently_used = next(iter(self._idle))
            self._close_soon(self._idle.pop(least_recently_used))

    def _close_soon(self, connection: Connection) -> None:
        task = asyncio.create_task(self._close(connection))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)

    async def _close(self, connection: Connection) -> None:
        try:
            if not connection.has_thread:
                await connection.close()
                return
            # What was committed is safe in the journal, even if the disk is too full to tidy up.
            with suppress(StorageError), explained():
                await connection.close_file()
            self._spare.append(connection)
        finally:
            self._slots.release()
