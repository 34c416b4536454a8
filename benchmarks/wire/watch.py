"""Waiting for something to happen, rather than for some time to pass."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Only a failure waits this long, so it can be generous to a busy machine.
PATIENCE = 120.0


class Watched:
    """Something that calls `changed` whenever it does."""

    def __init__(self) -> None:
        self._change = asyncio.Event()

    def changed(self) -> None:
        self._change.set()
        self._change.clear()

    async def until(self, look: Callable[[], T | None]) -> T:
        """What `look` returns, as soon as that is anything."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not (seen := look()):
                    await self._change.wait()
        except TimeoutError:
            raise TimeoutError(f"Waited {PATIENCE:g} s in vain on {self!r}") from None
        return seen
