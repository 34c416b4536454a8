"""Giving servers campaigns of a given size, written in bulk through the models."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Table, insert
from sqlalchemy.orm import Session

from benchmarks.campaign_rows import Find, Size, Story
from storage.columns import Base
from storage.connection import raw_connection
from storage.folder import DataFolder
from storage.pool import DatabasePool

SMALL = Size(characters=20, strands=60, rolls=200)
USUAL = Size(characters=300, strands=1_500, rolls=10_000)


@dataclass
class Seeded:
    """What the first player knows."""

    names: list[str] = field(default_factory=list)
    finds: list[Find] = field(default_factory=list)
    """The strands between others that were found within the year, and so earn the discount."""
    listed_npcs: list[str] = field(default_factory=list)
    middle_roll_id: int = 0


async def seed(data_dir: Path, sizes: Mapping[int, Size]) -> dict[int, Seeded]:
    """Give each server a campaign. The same size always gives the same campaign."""
    databases = DatabasePool(DataFolder(data_dir))
    try:
        return {
            server_id: await databases.write(server_id, partial(write, size))
            for server_id, size in sizes.items()
        }
    finally:
        await databases.close()


def write(size: Size, db: Session) -> Seeded:
    story = Story(size)
    tables = {model.__table__: rows for model, rows in story.rows.items() if rows}
    raw_connection(db).execute("PRAGMA cache_size = -200000")
    for table in Base.metadata.sorted_tables:
        if table in tables:
            _insert(db, table, tables[table])
    return Seeded(
        names=story.known_names,
        finds=story.finds,
        listed_npcs=[npc["name"] for npc in story.listed_npcs],
        middle_roll_id=size.rolls // 2,
    )


def _insert(db: Session, table: Table, rows: list[dict[str, Any]]) -> None:
    """A column at a time, converting each object once, since many rows share the same dice."""
    dialect = db.get_bind().dialect
    columns = {}
    for column in table.c:
        default = 1 if column.name == "campaign_id" else getattr(column.default, "arg", None)
        values = [row.get(column.name, default) for row in rows]
        if convert := column.type.dialect_impl(dialect).bind_processor(dialect):
            distinct = {id(value): value for value in values}
            converted = {identity: convert(value) for identity, value in distinct.items()}
            values = [converted[id(value)] for value in values]
        columns[column.name] = values
    statement = str(insert(table).compile(dialect=dialect))
    raw_connection(db).executemany(statement, zip(*columns.values(), strict=True))
