"""One owner for each server's file. The system frees these locks however a process ends."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from host.exits import Exit, Stop
from host.shards import Shards
from storage.folder import DataFolder

_WAIT_SECONDS = 30
_SHARD_LOCK_NAME = re.compile(r"shard-(?P<id>\d+)-of-(?P<count>[1-9]\d*)\.lock")


@contextmanager
def owning(folder: DataFolder, shards: Shards) -> Iterator[None]:
    """Lock these shards, unless a running process could have any of their servers."""
    with ExitStack() as held:
        with _folder_lock(folder):
            for other in _running(folder):
                if other.may_overlap(shards):
                    raise Stop(
                        Exit.IN_USE,
                        f"Another Moirai is already running on {folder.root}, with "
                        f"{_described(other)}. Stop it first. Processes can share a folder only "
                        "with the same shard count and different shard ids.",
                    )
            for shard_id in shards.ids:
                path = folder.locks / f"shard-{shard_id}-of-{shards.count}.lock"
                held.enter_context(FileLock(path))
        yield


@contextmanager
def while_stopped(folder: DataFolder, server_id: int) -> Iterator[None]:
    """Refuse if a running process has this server, and keep any from starting meanwhile."""
    with _folder_lock(folder):
        for other in _running(folder):
            if other.own(server_id):
                raise Stop(
                    Exit.IN_USE,
                    f"A Moirai with {_described(other)} is running on {folder.root}, "
                    "so nothing was changed. Stop it first.",
                )
        yield


@contextmanager
def _folder_lock(folder: DataFolder) -> Iterator[None]:
    """Looking at the other locks and taking one's own must happen as one step."""
    folder.make()
    try:
        lock = FileLock(folder.locks / "gate.lock").acquire(timeout=_WAIT_SECONDS)
    except Timeout:
        raise Stop(Exit.IN_USE, f"A restore or an upgrade is under way in {folder.root}.") from None
    with lock:
        yield


def _running(folder: DataFolder) -> Iterator[Shards]:
    """Each shard that a running process holds, one at a time."""
    for path in sorted(folder.locks.iterdir()):
        lock_name = _SHARD_LOCK_NAME.fullmatch(path.name)
        if lock_name and _is_held(path):
            yield Shards(count=int(lock_name["count"]), ids=(int(lock_name["id"]),))


def _is_held(path: Path) -> bool:
    try:
        with FileLock(path, blocking=False):
            return False
    except Timeout:
        return True


def _described(shards: Shards) -> str:
    return "every server" if shards.count == 1 else f"shard {shards.ids[0]} of {shards.count}"
