"""What is in a server's file, read with the standard library rather than by the bot."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from campaign.storage.folder import Folder


def column(data_dir: Path, server_id: int, query: str) -> list[Any]:
    address = f"{Folder(data_dir).file(server_id).as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True)) as db:
        return [row[0] for row in db.execute(query)]


def count(data_dir: Path, server_id: int, table: str) -> int:
    return int(column(data_dir, server_id, f"SELECT count(*) FROM {table}")[0])
