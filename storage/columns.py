"""Column types, and the base class of the models."""

from datetime import UTC, datetime
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar

from pydantic import TypeAdapter
from sqlalchemy import Column, DateTime, Dialect, Enum, MetaData, Text, TypeDecorator
from sqlalchemy.orm import MANYTOONE, DeclarativeBase


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.replace(tzinfo=UTC)


class Stored(TypeDecorator[Any]):
    """A value of a known shape, stored as JSON. Its field names are part of the file format."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape
        self.adapter: TypeAdapter[Any] = TypeAdapter(shape)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else self.adapter.dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else self.adapter.validate_json(value)


def _stored_values(enum: type[StrEnum]) -> list[str]:
    """SQLAlchemy would otherwise store the members' names."""
    return [member.value for member in enum]


class Base(DeclarativeBase):
    # A migration can only drop a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        datetime: Moment,
        StrEnum: Enum(StrEnum, native_enum=False, length=16, values_callable=_stored_values),
    }

    def __init__(self, **values: Any) -> None:
        """A new row is inserted whole, so it is spared the tracking of changes where it can be."""
        plain_columns = _plain_columns(type(self))
        keys = _keys_by_parent(type(self))
        for name, value in values.items():
            if name in plain_columns or (name in keys and values.get(keys[name])):
                self.__dict__[name] = value
            elif hasattr(type(self), name):
                setattr(self, name, value)
            else:
                raise TypeError(f"{type(self).__name__} has no {name}")


@cache
def _plain_columns(model: type[Base]) -> frozenset[str]:
    mapper = model.__mapper__
    return frozenset(mapper.column_attrs.keys()).difference(mapper.validators)


@cache
def _keys_by_parent(model: type[Base]) -> dict[str, str]:
    """The relationships that a flush needs only in order to fill in a key, each with that key."""
    return {
        relationship.key: column.name
        for relationship in model.__mapper__.relationships
        if relationship.direction is MANYTOONE and not relationship.back_populates
        for column in relationship.local_columns
    }


@cache
def keys_to(table: str) -> list[Column[Any]]:
    """The foreign keys that point at this table. Every model must have been imported."""
    columns = (column for other in Base.metadata.sorted_tables for column in other.c)
    keys = (key for column in columns for key in column.foreign_keys)
    return [key.parent for key in keys if key.column.table.name == table]
