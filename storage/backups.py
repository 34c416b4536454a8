"""Making, expiring and restoring one server's backups. All of it blocks."""

import re
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

import sqlalchemy

from storage import alarms, schema, sequences
from storage.connection import connect, unwrap
from storage.errors import Damaged, TooNew, explained
from storage.folder import STAMP, SUFFIX, DataFolder, copy_database, journals

DAILY = "daily"
_CLOCK_DRIFT = timedelta(minutes=10)

_STAMPED = re.compile(r"\d{8}T\d{6}Z-")


def make(folder: DataFolder, server_id: int, reason: str, now: datetime) -> Path:
    """Safe while the file is in use. Refuses a damaged file: its copies would evict good ones."""
    with explained(), closing(connect(folder.file(server_id))) as live:
        schema.verify_integrity(live)
        backup = folder.new_backup(server_id, reason, now)
        copy_database(live, backup)
    return backup


def is_due(folder: DataFolder, server_id: int, now: datetime) -> bool:
    """Once for each date, however often the bot restarts."""
    daily = folder.backups_for(server_id, DAILY)
    made_today = any(path.name.startswith(f"{now:%Y%m%d}") for path in daily)
    return not made_today and folder.file(server_id).exists()


def by_age(folder: DataFolder, server_id: int, now: datetime) -> list[Path]:
    """Oldest first. One dated in the future was made by a wrong clock, and so before the rest."""
    future = f"{now + _CLOCK_DRIFT:{STAMP}}"
    files = folder.backups(server_id).glob("*")
    stamped = sorted(path for path in files if _STAMPED.match(path.name))
    misdated = [path for path in stamped if path.name >= future]
    rightly_dated = [path for path in stamped if path.name < future]
    return misdated + rightly_dated


def expire(folder: DataFolder, server_id: int, kept: int, now: datetime) -> None:
    """Keep the newest daily backups, and of every other kind only those made since the first.

    Counting backups instead of days means that a bot that was down for a month loses none.
    """
    oldest_first = by_age(folder, server_id, now)
    daily = [path for path in oldest_first if path.name.endswith(DAILY + SUFFIX)]
    if len(daily) < kept:
        return
    oldest_kept = oldest_first.index(daily[-kept])
    for path in oldest_first[:oldest_kept]:
        path.unlink()


def verify(path: Path) -> str:
    """Raise StorageError unless this release can open the file. Gives its version."""
    with explained(), closing(connect(path)) as raw:
        schema.verify_integrity(raw)
        version = schema.version_of(raw)
    if version not in schema.known_versions():
        raise TooNew
    return version


def restore(
    folder: DataFolder,
    server_id: int,
    backup: Path,
    now: datetime,
    amend: Callable[[sqlalchemy.Connection], None],
) -> Path | None:
    """Replace a file that nothing has open. Returns where the replaced one is kept.

    The backup is upgraded first, so that no table, however new, gives out an id again.
    """
    with explained(), closing(connect(backup)) as source, schema.upgraded_copy(source) as copy:
        replaced = None
        if folder.file(server_id).exists():
            replaced = _back_up_even_if_damaged(folder, server_id, now)
        raw = unwrap(copy)
        sequences.skip_used(raw, _highest_ids(folder.file(server_id)), now)
        amend(copy)
        alarms.forget(folder, server_id)
        copy_database(raw, folder.file(server_id))
    return replaced


def _highest_ids(file: Path) -> dict[str, int]:
    """Empty if the file is missing or damaged."""
    with suppress(sqlite3.Error), closing(connect(file)) as raw:
        return sequences.highest(raw)
    return {}


def _back_up_even_if_damaged(folder: DataFolder, server_id: int, now: datetime) -> Path:
    try:
        return make(folder, server_id, "replaced", now)
    except Damaged:  # Copy the bytes instead, since something may be recovered from them.
        live = folder.file(server_id)
        backup = folder.new_backup(server_id, "damaged", now)
        backup.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        originals = [live, *journals(live)]
        copies = [backup, *journals(backup)]
        for original, copy in zip(originals, copies, strict=True):
            if original.exists():
                shutil.copy(original, copy)
        return backup
