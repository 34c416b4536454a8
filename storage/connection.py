"""One open connection to one file, which runs whole transactions on its own thread."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar, cast

import aiosqlite
import sqlalchemy
from sqlalchemy.orm import Session

__all__ = ["Connection", "Session", "Work", "adopt", "connect", "raw_connection", "unwrap"]

T = TypeVar("T")
Work = Callable[[Session], T]
Opener = Callable[[], sqlite3.Connection]

_LOCK_WAIT_SECONDS = 60

# One engine serves every file, so that a statement is compiled once, not once for each server.
_adopting: ContextVar[sqlite3.Connection] = ContextVar("adopting")
_ENGINE = sqlalchemy.create_engine(
    "sqlite://",
    creator=lambda: _adopting.get(),
    poolclass=sqlalchemy.NullPool,
    hide_parameters=True,  # Errors are logged, and parameters hold secrets.
)


def connect(path: Path | None) -> sqlite3.Connection:
    """Open a file that exists, or a database in memory. Transactions are begun by hand."""
    address = f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:"
    raw = sqlite3.connect(
        address, uri=True, isolation_level=None, timeout=_LOCK_WAIT_SECONDS, check_same_thread=False
    )
    raw.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the drive's cache.
    return raw


def adopt(raw: sqlite3.Connection) -> sqlalchemy.Connection:
    """Hand a connection to SQLAlchemy, which will close it."""
    token = _adopting.set(raw)
    try:
        return _ENGINE.connect()
    finally:
        _adopting.reset(token)


# An engine rolls back the first connection that it is given, so that must not be a file's.
adopt(connect(None)).close()


def unwrap(sql: sqlalchemy.Connection) -> sqlite3.Connection:
    """The connection that was given to `adopt`."""
    return cast(sqlite3.Connection, sql.connection.driver_connection)


def raw_connection(db: Session) -> sqlite3.Connection:
    """The sqlite3 connection under a session."""
    raw: sqlite3.Connection | None = db.info.get("raw")
    if raw is None:
        raw = unwrap(cast(sqlalchemy.Connection, db.bind))
        db.info["raw"] = raw
    return raw


class _LazySession(Session):
    """Most commands run only prepared statements, and so need no SQLAlchemy connection."""

    def __init__(self, raw: sqlite3.Connection, bind: Callable[[], sqlalchemy.Connection]) -> None:
        super().__init__(info={"raw": raw})
        self._get_bind = bind

    def get_bind(self, *_args: object, **_kwargs: object) -> sqlalchemy.Connection:
        return self._get_bind()


class Connection(aiosqlite.Connection):
    """aiosqlite's thread and queue, fed a transaction at a time instead of a call at a time.

    Switching threads costs more than most statements do. Switching once also means that
    transactions on one file never interleave, and that none can wait on Discord or be cancelled.
    """

    def __init__(self, opener: Opener, *, writes: bool) -> None:
        super().__init__(self._open, iter_chunk_size=64)
        self._is_open = False
        self._sql: sqlalchemy.Connection | None = None
        self.point_at(opener, writes=writes)

    @property
    def has_thread(self) -> bool:
        """False if its first file could not be opened."""
        return self._connection is not None

    def point_at(self, opener: Opener, *, writes: bool) -> None:
        """After `close_file`, this spares a new thread. The next transaction opens the file."""
        self._opener = opener
        self._writes = writes

    async def transact(self, work: Work[T]) -> T:
        """Run `work` and commit, or roll back if it raises."""
        result: T = await self._execute(self._transact, work)  # type: ignore[no-untyped-call]
        return result

    async def close_file(self) -> None:
        await self._execute(self._close_file)  # type: ignore[no-untyped-call]

    async def close(self) -> None:
        if not self.has_thread:
            # The thread is stopping by itself, but mustn't outlive the event loop.
            await asyncio.to_thread(self._thread.join)
            return
        try:
            await self.close_file()
        finally:
            await super().close()

    def _open(self) -> sqlite3.Connection:
        self._raw = self._opener()
        try:
            # Not temp_store = MEMORY: in a savepoint, each statement would then take time in
            # proportion to all that the savepoint has changed, and so an undo its size squared.
            if self._writes:
                self._raw.executescript(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                )
            else:
                self._raw.execute("PRAGMA query_only = ON")
        except BaseException:
            self._raw.close()
            raise
        self._is_open = True
        return self._raw

    def _transact(self, work: Work[T]) -> T:
        if not self._is_open:
            self._open()
        try:
            with _LazySession(self._raw, self._adopted) as db:
                # IMMEDIATE takes the write lock first, so nothing changes between read and write.
                self._raw.execute("BEGIN IMMEDIATE" if self._writes else "BEGIN")
                result = work(db)
                db.flush()
                self._raw.commit()
                return result
        finally:
            self._raw.rollback()  # A COMMIT that fails can leave the transaction open too.

    def _adopted(self) -> sqlalchemy.Connection:
        self._sql = self._sql or adopt(self._raw)
        return self._sql

    def _close_file(self) -> None:
        if self._is_open:
            self._is_open = False
            outermost = self._sql or self._raw
            self._sql = None
            outermost.close()
