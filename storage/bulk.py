"""Inserting rows without the ORM's flush, which is slow, and takes a statement for each row."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Table, insert
from sqlalchemy.orm import Session

from storage import sequences
from storage.columns import Base
from storage.connection import raw_connection
from storage.prepared import Prepared


def used_ids(db: Session) -> dict[str, int]:
    """The highest id that each table has ever had."""
    return sequences.highest(raw_connection(db))


def insert_one(db: Session, row: Base) -> int:
    """Returns its id. The row stays outside the session, so later changes to it are not stored."""
    cursor = _prepared_insert(type(row)).run(db, _column_values(row))
    return cursor.lastrowid or 0


def insert_all(db: Session, rows: Sequence[Base]) -> None:
    """Insert rows of one model, whose keys are set, in one statement and outside the session."""
    if not rows:
        return
    if len(rows) == 1:
        insert_one(db, rows[0])
        return
    table = _table(type(rows[0]))
    # With RETURNING, SQLAlchemy sends many rows in one statement instead of repeating it.
    statement = insert(table).returning(*table.primary_key)
    db.connection().execute(statement, [_column_values(row) for row in rows]).all()


def _table(model: type[Base]) -> Table:
    return Base.metadata.tables[model.__tablename__]


@cache
def _prepared_insert(model: type[Base]) -> Prepared:
    return Prepared(insert(_table(model)))


@cache
def _column_defaults(model: type[Base]) -> dict[str, Any]:
    return {column.name: getattr(column.default, "arg", None) for column in _table(model).columns}


def _column_values(row: Base) -> dict[str, Any]:
    given = vars(row)
    defaults = _column_defaults(type(row))
    return {column: given.get(column, default) for column, default in defaults.items()}
