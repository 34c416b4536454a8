"""Limiting how many transactions run at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

SLOW_SECONDS = 0.2


class TransactionLimiter:
    """Many busy threads compete for the GIL and starve the event loop.

    A slow transaction (a lock, a slow disk, an import) stops counting, so that it blocks no other.
    """

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._queue = asyncio.Lock()
        self._waiting_since: dict[object, float] = {}  # The oldest first.
        self._running: set[object] = set()
        self._finished = asyncio.Event()

    @property
    def waiting(self) -> int:
        return len(self._waiting_since)

    @property
    def longest_wait(self) -> float:
        """How long the first in the queue has been there, in seconds."""
        now = monotonic()
        return now - next(iter(self._waiting_since.values()), now)

    @asynccontextmanager
    async def admit(self) -> AsyncIterator[None]:
        ticket = object()
        self._waiting_since[ticket] = monotonic()
        try:
            async with self._queue:
                if len(self._running) >= self._at_once:
                    await self._wait_for_room()
                self._running.add(ticket)
        finally:
            del self._waiting_since[ticket]
        try:
            yield
        finally:
            if ticket in self._running:
                self._running.remove(ticket)
                self._finished.set()

    async def _wait_for_room(self) -> None:
        self._finished.clear()
        try:
            async with asyncio.timeout(SLOW_SECONDS):
                await self._finished.wait()
        except TimeoutError:
            self._running.clear()  # Every one of them is slow, so none counts any longer.
