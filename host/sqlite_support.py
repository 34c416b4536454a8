"""Whether the SQLite that came with this Python can do what the bot needs."""

import sqlite3

from host.exits import Exit, Stop

# New files are copied from one in memory, which builds of SQLite can do by default from here on.
OLDEST = (3, 36)


def problem() -> str | None:
    needed = ".".join(map(str, OLDEST))
    if sqlite3.sqlite_version_info < OLDEST:
        return (
            f"Moirai needs SQLite {needed} or later, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer system, such as Debian 12, or the Docker image in deploy/."
        )
    if not hasattr(sqlite3.Connection, "serialize"):
        return (
            f"This Python was built against a SQLite before {needed}, and so lacks "
            "sqlite3.Connection.serialize. Install or build Python again."
        )
    return None


def require() -> None:
    if advice := problem():
        raise Stop(Exit.SETTINGS, advice)
