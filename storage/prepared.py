"""Statements that nearly every command runs, compiled once and sent straight to SQLite.

SQLAlchemy spends several times as long on executing a small statement as SQLite does.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import JSON, Insert, Select, bindparam, func, inspect, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.orm import InstrumentedAttribute, Session
from sqlalchemy.orm.attributes import instance_state, set_committed_value
from sqlalchemy.types import TypeEngine

from storage.columns import Base
from storage.connection import raw_connection

Model = TypeVar("Model", bound=Base)
Parameters = Mapping[str, object]
_Converter = Callable[..., Any] | None  # None where SQLite takes the value as it is.

_DIALECT = sqlite.dialect()


class _Compiled(NamedTuple):
    sql: str
    constants: Parameters
    """The values that are written into the statement itself."""
    placeholders: Sequence[tuple[str, _Converter]]
    """For each ? in the SQL, its parameter's name and what converts the value for SQLite."""


class Prepared:
    """Its values come from `bindparam`s and, for a list, from `each_of`."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert) -> None:
        self._statement = statement

    def run(self, db: Session, parameters: Parameters) -> sqlite3.Cursor:
        sql, constants, placeholders = self._compiled
        values = {**constants, **parameters}
        arguments = [
            convert(values[name]) if convert else values[name] for name, convert in placeholders
        ]
        db.flush()
        return raw_connection(db).execute(sql, arguments)

    def rows(self, db: Session, parameters: Parameters) -> list[Any]:
        """A named tuple for each row."""
        return [self._make_row(values) for values in self._converted(db, parameters)]

    def _converted(self, db: Session, parameters: Parameters) -> list[list[Any]]:
        rows = [list(stored) for stored in self.run(db, parameters).fetchall()]
        for index, convert in self._column_converters:
            for values in rows:
                values[index] = convert(values[index])
        return rows

    @cached_property
    def _compiled(self) -> _Compiled:
        compiled = self._statement.compile(dialect=_DIALECT)
        constants = {}
        placeholders = []
        for name in compiled.positiontup or ():
            parameter = compiled.binds[name]
            if not parameter.required:
                constants[name] = parameter.value
            placeholders.append((name, _in_sqlite(parameter.type).bind_processor(_DIALECT)))
        return _Compiled(str(compiled), constants, placeholders)

    @cached_property
    def _column_names(self) -> list[str]:
        return list(map(str, self._statement.exported_columns.keys()))

    @cached_property
    def _make_row(self) -> Callable[[list[Any]], Any]:
        selected = namedtuple("Selected", self._column_names, rename=True)  # type: ignore[misc]
        return selected._make

    @cached_property
    def _column_converters(self) -> list[tuple[int, Callable[..., Any]]]:
        """The index of each column whose values need converting, and what converts them."""
        converters = []
        for index, column in enumerate(self._statement.exported_columns):
            if convert := _in_sqlite(column.type).result_processor(_DIALECT, None):
                converters.append((index, convert))
        return converters


class PreparedModels(Prepared, Generic[Model]):
    """A `select` of one model, with no loader options."""

    def __init__(self, statement: Select[Model]) -> None:
        super().__init__(statement)
        self._mapper = inspect(statement.column_descriptions[0]["entity"])

    def all(self, db: Session, parameters: Parameters) -> list[Model]:
        """The models are in the session, just as if it had loaded them."""
        return [
            self._in_session(db, dict(zip(self._column_names, values, strict=True)))
            for values in self._converted(db, parameters)
        ]

    def first(self, db: Session, parameters: Parameters) -> Model | None:
        models = self.all(db, parameters)
        return models[0] if models else None

    def _in_session(self, db: Session, values: dict[str, Any]) -> Model:
        """The session's own model for this row, which is added to it if it has none."""
        primary_key = tuple(values[column.name] for column in self._mapper.primary_key)
        identity = self._mapper.identity_key_from_primary_key(primary_key)
        model: Model | None = db.identity_map.get(identity)
        if model is None:
            model = self._mapper.class_manager.new_instance()
            vars(model).update(values)
            # As SQLAlchemy's own loader does it. `Session.add` takes several times as long.
            state = instance_state(model)
            state.key = identity
            state.session_id = db.hash_key
            db.identity_map.add(state)
        return model


class _RelatedQuery(NamedTuple):
    """A relationship joins `owner_column`, of its owner, to `related_column`."""

    statement: PreparedModels[Any]
    owner_column: str
    related_column: str


def load_related(db: Session, owners: Sequence[Base], related: InstrumentedAttribute[Any]) -> None:
    """Load a relationship for each owner that hasn't yet, in one statement."""
    unloaded = [owner for owner in owners if related.key not in vars(owner)]
    if not unloaded:
        return
    statement, owner_column, related_column = _related_query(related)
    models_by_id: dict[int, list[Base]] = {getattr(owner, owner_column): [] for owner in unloaded}
    for model in statement.all(db, {"ids": list(models_by_id)}):
        models_by_id[getattr(model, related_column)].append(model)
    for owner in unloaded:
        models = models_by_id[getattr(owner, owner_column)]
        if related.property.uselist:
            set_committed_value(owner, related.key, models)
        else:
            set_committed_value(owner, related.key, models[0] if models else None)


@cache
def _related_query(related: InstrumentedAttribute[Any]) -> _RelatedQuery:
    relationship = related.property
    [(owner_column, related_column)] = relationship.local_remote_pairs
    order = relationship.order_by or relationship.mapper.primary_key
    statement = (
        select(relationship.mapper.class_)
        .where(related_column.in_(each_of("ids")))
        .order_by(*order)
    )
    return _RelatedQuery(PreparedModels(statement), owner_column.name, related_column.name)


@cache
def each_of(name: str) -> Select[Any]:
    """For `in_`: a list, as one parameter."""
    items = func.json_each(bindparam(name, type_=JSON)).table_valued("value")
    return select(items.c.value)


def _in_sqlite(column_type: TypeEngine[Any]) -> TypeEngine[Any]:
    return column_type.dialect_impl(_DIALECT)
