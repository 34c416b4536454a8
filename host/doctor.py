"""`moirai doctor`: what would stop the bot from working, found without the network."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from host import removals, sqlite_support
from host.exits import Exit
from host.settings import Settings
from picture import painter
from storage import backups, schema
from storage.errors import StorageError
from storage.folder import SUFFIX, DataFolder

_MIN_FREE_MIB = 100


class Finding(NamedTuple):
    mark: Literal["ok", "note", "FAULT"]
    text: str


def examine(settings: Settings) -> Exit:
    code = Exit.OK
    for finding in _findings(settings):
        print(f"{finding.mark:<6}{finding.text}")
        if finding.mark == "FAULT":
            code = Exit.FAULT
    return code


def _findings(settings: Settings) -> Iterator[Finding]:
    folder = DataFolder(settings.data_dir)
    server_ids = folder.server_ids()
    yield _settings(settings)
    yield _token(settings)
    yield _sqlite()
    yield _data_folder(folder)
    for server_id in server_ids:
        if deadline := removals.deadline(folder, server_id):
            yield _removal(server_id, deadline)
        yield _server_file(folder, server_id)
    yield _drawing()


def _settings(settings: Settings) -> Finding:
    scope = "every server"
    if settings.shard_count:
        shard_ids = ",".join(map(str, settings.shards.ids))
        scope = f"shards {shard_ids} of {settings.shard_count}"
    return Finding("ok", f"Settings: {scope}, daily backups kept: {settings.backups_kept}.")


def _token(settings: Settings) -> Finding:
    if problem := settings.token_problem():
        return Finding("FAULT", problem)
    return Finding("ok", "DISCORD_TOKEN is set. Only `moirai run` can tell if Discord accepts it.")


def _sqlite() -> Finding:
    if problem := sqlite_support.problem():
        return Finding("FAULT", problem)
    return Finding("ok", f"SQLite {sqlite3.sqlite_version} is new enough.")


def _data_folder(folder: DataFolder) -> Finding:
    root = folder.root
    try:
        nearest_existing = next(path for path in (root, *root.parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest_existing, buffering=0) as trial:
            trial.write(b"trial")
        free_mib = shutil.disk_usage(nearest_existing).free // 2**20
    except OSError as error:
        return Finding("FAULT", f"Data folder {root} can't be written: {error.strerror}.")
    if nearest_existing == root:
        text = f"Data folder {root} can be written, with {free_mib:,} MiB free."
    else:
        text = f"Data folder {root} will be made by `moirai run`, with {free_mib:,} MiB free."
    return Finding("ok" if free_mib >= _MIN_FREE_MIB else "FAULT", text)


def _removal(server_id: int, deadline: datetime) -> Finding:
    text = f"Server {server_id} has removed the bot. Its data is kept until {deadline:%Y-%m-%d}."
    return Finding("note", text)


def _server_file(folder: DataFolder, server_id: int) -> Finding:
    latest_backup = _latest_backup(folder, server_id)
    if not folder.file(server_id).exists():
        return Finding("FAULT", f"Server {server_id}: its file is missing. {latest_backup}")
    try:
        version = backups.verify(folder.file(server_id))
    except StorageError as error:
        return Finding("FAULT", f"Server {server_id}: {error} {latest_backup}")
    if version == schema.latest_version():
        state = f"Server {server_id}: sound, version {version}."
    else:
        state = f"Server {server_id}: sound, version {version}, to be upgraded when next opened."
    return Finding("ok", f"{state} {latest_backup}")


def _latest_backup(folder: DataFolder, server_id: int) -> str:
    oldest_first = backups.by_age(folder, server_id, datetime.now(UTC))
    databases = [path for path in oldest_first if path.suffix == SUFFIX]  # Not their journals.
    return f"Latest backup: {databases[-1]}" if databases else "No backup yet."


def _drawing() -> Finding:
    problem = painter.problem()
    if not problem:
        return Finding("ok", "Fonts: /web can be drawn.")
    if not painter.can_draw():  # Some systems have no Graphviz, and the rest of the bot works.
        return Finding("note", problem)
    return Finding("FAULT", problem)
