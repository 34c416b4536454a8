"""A bot in a process of its own, and all that it has printed."""

import asyncio
import os
import sys
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.wire.watch import Watched

_PROJECT = Path(__file__).parents[2]


class Process(Watched):
    def __init__(self, child: asyncio.subprocess.Process) -> None:
        super().__init__()
        self.output = ""
        self.pid = child.pid
        self._child = child
        self._ended = asyncio.create_task(self._listen())
        self._ended.add_done_callback(lambda _: self.changed())

    def __repr__(self) -> str:
        return f"process {self.pid}, which printed:\n{self.output}"

    @classmethod
    async def launch(
        cls, arguments: Sequence[str], settings: Mapping[str, str], folder: Path
    ) -> "Process":
        # A developer's own settings stay out, whether in the environment or in a .env file.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("MOIRAI_")}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-u", "-m", "benchmarks.wire.launch", *arguments),
            env={**inherited, **settings, "PYTHONPATH": str(_PROJECT)},
            cwd=folder,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        return cls(child)

    async def prints(self, text: str) -> None:
        await self.until(lambda: text in self.output)

    async def survive(self, work: Coroutine[Any, Any, object]) -> None:
        """Wait for `work`, but fail at once if the process ends first."""
        working = asyncio.create_task(work)
        await asyncio.wait([working, self._ended], return_when=asyncio.FIRST_COMPLETED)
        if working.cancel():
            raise ChildProcessError(f"An early end to {self!r}")
        await working

    async def exit_code(self) -> int:
        await self.until(self._ended.done)
        return self._ended.result()

    def terminate(self) -> None:
        self._child.terminate()

    async def kill(self) -> None:
        """`kill -9`, and the same for any worker that would be left behind."""
        if self._child.returncode is None:
            with suppress(psutil.NoSuchProcess):
                bot = psutil.Process(self.pid)
                for process in (bot, *bot.children(recursive=True)):
                    process.kill()
        await self.exit_code()

    async def _listen(self) -> int:
        while self._child.stdout and (printed := await self._child.stdout.read(2**16)):
            self.output += printed.decode(errors="replace")
            self.changed()
        return await self._child.wait()
