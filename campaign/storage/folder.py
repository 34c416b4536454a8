"""Where things are in the data folder, and how a file is safely put there."""

import os
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

SUFFIX = ".sqlite3"
STAMP = "%Y%m%dT%H%M%SZ"


@dataclass(frozen=True)
class Folder:
    root: Path

    @property
    def locks(self) -> Path:
        return self.root / "locks"

    def make(self) -> None:
        """The files hold every table's secrets, so the folder is its owner's alone."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.locks.mkdir(exist_ok=True)

    def file(self, server_id: int) -> Path:
        return self.root / f"{server_id}{SUFFIX}"

    def backups(self, server_id: int) -> Path:
        return self.root / "backups" / str(server_id)

    def backup(self, server_id: int, reason: str, at: datetime) -> Path:
        """Names sort by time."""
        return self.backups(server_id) / f"{at.astimezone(UTC):{STAMP}}-{reason}{SUFFIX}"

    def server_ids(self) -> list[int]:
        stems = (path.stem for path in self.root.glob(f"*{SUFFIX}"))
        return sorted(int(stem) for stem in stems if stem.isdecimal())


def copy_database(source: sqlite3.Connection, path: Path) -> None:
    """Write a consistent copy, even of a file in use. It appears whole or not at all."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    if os.name == "posix":  # The new name is durable only once its folder is.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
