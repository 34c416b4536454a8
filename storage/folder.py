"""Where things are in the data folder, and how a file is safely put there."""

import os
import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from storage.connection import connect

SUFFIX = ".sqlite3"
STAMP = "%Y%m%dT%H%M%SZ"
SERVER_ID = re.compile(r"[1-9][0-9]{0,19}")


@dataclass(frozen=True)
class DataFolder:
    root: Path

    @property
    def locks(self) -> Path:
        return self.root / "locks"

    def make(self) -> None:
        """The files hold secrets, so only the owner may open the folder."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.locks.mkdir(exist_ok=True)

    def file(self, server_id: int) -> Path:
        return self.root / f"{server_id}{SUFFIX}"

    def removal(self, server_id: int) -> Path:
        """Holds the time at which the server was found to have removed the bot."""
        return self.root / f"{server_id}.removed"

    def alarm(self, server_id: int) -> Path:
        """Holds the time of the server's next reminder."""
        return self.root / f"{server_id}.alarm"

    def backups(self, server_id: int) -> Path:
        return self.root / "backups" / str(server_id)

    def new_backup(self, server_id: int, reason: str, at: datetime) -> Path:
        """A name that no backup has yet. Names sort by time."""
        path = self.backups(server_id) / f"{at.astimezone(UTC):{STAMP}}-{reason}{SUFFIX}"
        if path.exists():
            return self.new_backup(server_id, reason, at + timedelta(seconds=1))
        return path

    def backups_for(self, server_id: int, reason: str = "*") -> list[Path]:
        """Oldest first."""
        return sorted(self.backups(server_id).glob(f"[0-9]*Z-{reason}{SUFFIX}"))

    def server_ids(self) -> list[int]:
        """Every server of which anything is kept, even if only its backups."""
        files = [*self.root.glob(f"*{SUFFIX}"), *self.root.glob("*.removed")]
        names = {path.stem for path in files}
        names |= {path.name for path in self.root.glob("backups/*")}
        return sorted(int(name) for name in names if SERVER_ID.fullmatch(name))


def journals(path: Path) -> list[Path]:
    """The files that SQLite keeps beside a database. They may hold its latest changes."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal")]


def copy_database(source: sqlite3.Connection, path: Path) -> None:
    """Write a consistent copy, even of a file in use. It appears whole or not at all."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # So that it is one file, even when read.
        # SQLite would replay into the copy whatever an earlier file of this name left behind.
        for stale in journals(path):
            stale.unlink(missing_ok=True)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """A file's new name survives a power cut only once its folder has been written to disk."""
    if os.name != "posix":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
