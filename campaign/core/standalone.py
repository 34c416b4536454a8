"""Running a long read in a worker process, on a connection of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from random import SystemRandom
from typing import TypeVar

from campaign.core.caller import Caller
from campaign.core.context import Context, Mode
from campaign.core.features import import_from_each
from campaign.core.users import Identity
from storage.columns import Base
from storage.connection import Session, adopt, connect
from storage.errors import StorageError, explained

T = TypeVar("T")


def read(
    file: Path, caller: Caller, action: Callable[..., T], *arguments: object
) -> T | StorageError:
    """The file must be at this release's version. A storage fault is returned, to be raised."""
    try:
        with explained(), adopt(connect(file)) as sql, Session(sql) as db:
            sql.exec_driver_sql("PRAGMA query_only = ON")
            sql.exec_driver_sql("BEGIN")
            return action(Context(db, caller, SystemRandom(), Mode.READ), *arguments)
    except StorageError as error:
        return StorageError(str(error))


@contextmanager
def blank() -> Iterator[Context]:
    """Nobody, in an empty campaign in memory. It is for warming up."""
    nobody = Caller(user=Identity(0, "", ""), now=datetime.now(UTC), channel_id=0)
    import_from_each("models")
    with adopt(connect(None)) as sql, Session(sql) as db:
        Base.metadata.create_all(sql)
        Context(db, nobody, SystemRandom(), Mode.SCRATCH).start_campaign()
        db.expunge_all()
        yield Context(db, nobody, SystemRandom(), Mode.READ)
