"""A fork server: a process that imports what jobs need once, and forks a fresh copy for each job.

It is started by the first job and let go when idle. It never reads a job, so nothing of one
server's files reaches another's process. `multiprocessing` has one too, which can't be stopped,
imports the bot's main module, and lets Ctrl-C through.
"""

import atexit
import gc
import json
import os
import signal
import socket
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import NoReturn

from worker import interpreters, jobs

IDLE_SECONDS = 120.0
_SECONDS_TO_IMPORT = 60  # Beyond a job's own time, which starts at the fork.
_LONGEST_REQUEST = 4_096


@dataclass(frozen=True)
class _Running:
    process: "subprocess.Popen[bytes]"
    requests: socket.socket


class ForkServer:
    """The bot's end. Any number of threads may use it at once."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._running: _Running | None = None
        self._jobs_in_hand = 0
        self._idle_timer: threading.Timer | None = None
        atexit.register(self.stop)

    def run(self, job: bytes, seconds: float, modules: Sequence[str]) -> bytes:
        """The job's answer, which is empty or cut short if its process was killed."""
        ours, theirs = socket.socketpair()
        with ours, theirs, self._in_use() as requests:
            socket.send_fds(requests, [json.dumps([seconds, modules]).encode()], [theirs.fileno()])
            theirs.close()
            ours.settimeout(seconds + _SECONDS_TO_IMPORT)
            with suppress(BrokenPipeError):  # It may have run out of memory, and said so.
                ours.sendall(job)
            with ours.makefile("rb") as answer:
                return answer.read()

    def stop(self) -> None:
        """This ends any job in hand too. The next job starts it again."""
        with self._lock:
            if self._running:
                self._running.requests.close()
                self._running.process.wait()
                self._running = None

    @contextmanager
    def _in_use(self) -> Iterator[socket.socket]:
        with self._lock:
            requests = self._requests()
            self._jobs_in_hand += 1
        try:
            yield requests
        finally:
            with self._lock:
                self._jobs_in_hand -= 1
                self._restart_idle_timer()

    def _requests(self) -> socket.socket:
        if self._running and self._running.process.poll() is not None:
            self.stop()  # Something has killed it.
        if not self._running:
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                process = interpreters.start("forks", theirs.fileno(), subprocess.DEVNULL)
            self._running = _Running(process, ours)
        return self._running.requests

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        self._idle_timer = threading.Timer(IDLE_SECONDS, self._stop_if_idle)
        self._idle_timer.daemon = True
        self._idle_timer.start()

    def _stop_if_idle(self) -> None:
        with self._lock:
            if not self._jobs_in_hand:
                self.stop()


def serve(requests: socket.socket) -> None:
    """The server's end. When the bot hangs up or dies, it ends, and so do its jobs."""
    signal.signal(signal.SIGCHLD, _reap)
    loaded: set[str] = set()
    try:
        while True:
            request, descriptors, _, _ = socket.recv_fds(requests, _LONGEST_REQUEST, 1)
            if not request:
                return
            seconds, modules = json.loads(request)
            for module in modules:
                if module not in loaded:
                    _load(module)
                    loaded.add(module)
            with socket.socket(fileno=descriptors[0]) as connection:
                if os.fork() == 0:
                    requests.close()
                    _do_job(connection, seconds)
    finally:
        os.killpg(os.getpid(), signal.SIGKILL)


def _load(name: str) -> None:
    """A module may have a `warm_up`, for what each job would otherwise do on its first use.

    That must start no thread and leave no file open, since neither survives a fork.
    """
    with suppress(Exception):  # The job then fails in the same way, and says where.
        module = import_module(name)
        if hasattr(module, "warm_up"):
            module.warm_up()
    gc.collect()
    gc.freeze()  # Or each job's garbage collector would copy every page.


def _do_job(connection: socket.socket, seconds: float) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, seconds)  # Unhandled, it kills even C code.
        connection.sendall(jobs.do(connection.makefile("rb")))
        connection.shutdown(socket.SHUT_RDWR)  # So that the bot need not wait for the exit.
    finally:
        os._exit(0)


def _reap(*_signal: object) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG) != (0, 0):
            pass
