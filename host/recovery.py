"""`moirai backup` and `moirai restore`."""

import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from filelock import FileLock

from campaign.fights import restoring
from host import locks
from host.exits import Exit, Stop
from storage import backups
from storage.errors import Damaged, StorageError, TooNew
from storage.folder import SERVER_ID, DataFolder


def back_up(data_dir: Path) -> Exit:
    """Prints each backup's path. One server's trouble doesn't stop the others."""
    folder = DataFolder(data_dir)
    if not folder.root.is_dir():
        raise Stop(Exit.STORAGE, f"There is no data folder at {folder.root}.")
    server_ids = [server_id for server_id in folder.server_ids() if folder.file(server_id).exists()]
    if not server_ids:
        print(f"No server has any data in {folder.root} yet.", file=sys.stderr)
    code = Exit.OK
    # Two `moirai backup`s take turns, since in one second they would choose the same names.
    with FileLock(folder.locks / "backup.lock"):
        for server_id in server_ids:
            try:
                print(backups.make(folder, server_id, "manual", datetime.now(UTC)))
            except StorageError as error:
                print(f"Server {server_id} was not backed up. {error}", file=sys.stderr)
                code = Exit.STORAGE
    return code


def restore(data_dir: Path, backup: Path, server_id: int | None) -> Exit:
    folder = DataFolder(data_dir)
    if problem := _problem_with(backup):
        raise Stop(Exit.FAULT, problem)
    server_id = server_id or _server_of(backup)
    now = datetime.now(UTC)
    amend = partial(restoring.outdate_buttons, now=now)
    with locks.while_stopped(folder, server_id):
        try:
            replaced = backups.restore(folder, server_id, backup, now, amend)
        except StorageError as error:
            raise Stop(Exit.STORAGE, f"Server {server_id} was not restored. {error}") from None
    print(f"Restored {folder.file(server_id)} from {backup}")
    if replaced:
        print(f"What it replaced is kept as {replaced}")
    return Exit.OK


def _problem_with(backup: Path) -> str | None:
    if not backup.is_file():
        return f"{backup} is not a file, so nothing was changed."
    try:
        backups.verify(backup)
    except Damaged:
        return f"{backup} is damaged, or is not a Moirai database, so nothing was changed."
    except TooNew:
        return f"{backup} was written by a newer Moirai, so nothing was changed."
    except StorageError:
        return f"{backup} can't be read, so nothing was changed."
    return None


def _server_of(backup: Path) -> int:
    """Only the layout that Moirai itself makes is trusted: a folder named 2026 is no server."""
    parent = backup.resolve().parent
    if parent.parent.name != "backups" or not SERVER_ID.fullmatch(parent.name):
        raise Stop(Exit.USAGE, "Say which server this backup is for, with --server ID.")
    return int(parent.name)
