"""Opening a server's file at this release's version, making or migrating it on the way."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from storage.connection import adopt, connect
from storage.errors import Damaged, StorageError, TooNew, explained
from storage.folder import DataFolder, copy_database

SCRIPTS = "migrations:"

_NOT_UPGRADED = "This server's data could not be upgraded, and is as it was."

# Alembic keeps its state in module globals, so two runs at once fail even on different files.
_migrating = threading.RLock()


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", SCRIPTS)
    return config


@cache
def known_versions() -> tuple[str, ...]:
    """Every version that this release can open, newest first."""
    with _migrating:
        scripts = ScriptDirectory.from_config(_config()).walk_revisions()
        return tuple(script.revision for script in scripts)


def latest_version() -> str:
    return known_versions()[0]


def version_of(raw: sqlite3.Connection) -> str:
    version = _recorded_version(raw)
    if version is None:
        raise Damaged
    return version


def verify_integrity(raw: sqlite3.Connection) -> None:
    """Read the whole file, and raise `Damaged` unless it is a sound database of Moirai's."""
    is_sound = raw.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    if not is_sound or _recorded_version(raw) is None:
        raise Damaged


def _recorded_version(raw: sqlite3.Connection) -> str | None:
    tables = raw.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchall()
    if not tables:
        return None
    rows = raw.execute("SELECT version_num FROM alembic_version").fetchall()
    return str(rows[0][0]) if rows else None


def open_file(folder: DataFolder, server_id: int) -> sqlite3.Connection:
    path = folder.file(server_id)
    if not path.exists():
        with closing(open_blank()) as blank:
            copy_database(blank, path)
    raw = connect(path)
    try:
        if version_of(raw) != latest_version():
            _upgrade(folder, server_id, raw)
    except BaseException:
        raw.close()
        raise
    return raw


def open_blank() -> sqlite3.Connection:
    """An empty database in memory. Copying one is far quicker than running the migrations."""
    raw = connect(None)
    raw.deserialize(_blank_bytes())
    return raw


@cache
def _blank_bytes() -> bytes:
    raw = connect(None)
    with _migrating, adopt(raw) as sql:
        _migrate(sql)
        return raw.serialize()


@contextmanager
def upgraded_copy(source: sqlite3.Connection) -> Iterator[sqlalchemy.Connection]:
    """In memory, and at this release's version."""
    raw = connect(None)
    with _migrating, adopt(raw) as sql:
        source.backup(raw)
        _migrate(sql)
        yield sql


def _upgrade(folder: DataFolder, server_id: int, raw: sqlite3.Connection) -> None:
    with _migrating:
        version = version_of(raw)
        if version not in known_versions():
            raise TooNew
        if version == latest_version():
            return  # The file's other connection got here first.
        reason = f"migration-from-{version}"
        backup = folder.new_backup(server_id, reason, datetime.now(UTC))
        copy_database(raw, backup)
        try:
            with explained(), adopt(connect(folder.file(server_id))) as sql:
                _migrate(sql)
        except Exception as error:
            if len(folder.backups_for(server_id, reason)) > 1:
                backup.unlink()  # Every command tries again, and must not fill the disk.
            if isinstance(error, StorageError):
                raise
            raise StorageError(_NOT_UPGRADED) from error


def _migrate(sql: sqlalchemy.Connection) -> None:
    with sql.begin():
        # With foreign keys on, rebuilding a table would silently delete the rows that refer to it.
        sql.exec_driver_sql("PRAGMA foreign_keys = OFF")
        sql.exec_driver_sql("BEGIN IMMEDIATE")
        config = _config()
        config.attributes["connection"] = sql
        command.upgrade(config, "head")
        if sql.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise StorageError(_NOT_UPGRADED)
