"""Letting only a few transactions run at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

PATIENCE_SECONDS = 0.2


class Turnstile:
    """Threads take turns at the interpreter, and dozens of them spend their time fighting for it.

    Under a burst that starves the event loop, and the bot falls ever further behind. A transaction
    that takes long, on a lock, a slow disk or an import, stops counting, so it holds nobody up.
    """

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._queue = asyncio.Lock()
        self._inside: set[object] = set()
        self._left = asyncio.Event()

    @asynccontextmanager
    async def admit(self) -> AsyncIterator[None]:
        async with self._queue:
            if len(self._inside) >= self._at_once:
                await self._wait_for_room()
            self._inside.add(ticket := object())
        try:
            yield
        finally:
            if ticket in self._inside:
                self._inside.remove(ticket)
                self._left.set()

    async def _wait_for_room(self) -> None:
        self._left.clear()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._left.wait()
        except TimeoutError:
            self._inside.clear()
