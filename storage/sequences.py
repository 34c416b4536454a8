"""Keeping a restored file from giving out the ids that were used after its backup was made.

Buttons hold ids, and outlive the file that made them.
"""

import sqlite3
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

# No server uses ids this fast, and they stay far below SQLite's largest.
_IDS_EACH_MILLISECOND = 100
_EPOCH = datetime(2020, 1, 1, tzinfo=UTC)


def highest(raw: sqlite3.Connection) -> dict[str, int]:
    """The highest id that each table has ever had."""
    return dict(raw.execute("SELECT name, seq FROM sqlite_sequence"))


def reserve(raw: sqlite3.Connection, table: str, up_to: int) -> None:
    """No new row of the table will have an id as low as this."""
    used = max(highest(raw).get(table, 0), up_to)
    raw.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
    raw.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, used))


def skip_used(raw: sqlite3.Connection, known: Mapping[str, int], now: datetime) -> None:
    """The file that used them may be lost, so ids also jump to a number that grows with time."""
    by_the_clock = (now - _EPOCH) // timedelta(milliseconds=1) * _IDS_EACH_MILLISECOND
    own = highest(raw)
    tables = raw.execute("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
    skipped_to = [
        (table, max(own.get(table, 0), known.get(table, 0), by_the_clock)) for (table,) in tables
    ]
    raw.execute("DELETE FROM sqlite_sequence")
    raw.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", skipped_to)
