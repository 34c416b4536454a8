"""One campaign's rows as records. Equal campaigns give equal records, whatever their rows' ids."""

import json
from collections.abc import Collection, Iterator
from functools import cache
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Select, Text, func, select, type_coerce

from storage.columns import Stored
from transfer.archive.records import characters
from transfer.archive.sections import (
    CAMPAIGN,
    CONTENTS,
    LISTS,
    NUMBERED,
    PLAYERS,
    Section,
    refers_to,
)

_Values = dict[str, Any]


def counts(sql: Connection, campaign_id: int) -> dict[str, int]:
    """How many records each list would have."""
    by_list = {}
    for section in CONTENTS:
        count = select(func.count()).select_from(section.table).where(section.within(campaign_id))
        by_list[section.name] = sql.execute(count).scalar_one()
    return by_list


def dump(
    sql: Connection, campaign_id: int, without: Collection[str] = ()
) -> Iterator[tuple[Section, str]]:
    """Every record as JSON, apart from those of the lists named in `without`."""
    for section, values in _renumbered_rows(sql, campaign_id, without):
        record = section.record.model_construct(**_with_json_parsed(section, values))
        yield section, record.model_dump_json()


def digest(sql: Connection, campaign_id: int, without: Collection[str] = ()) -> str:
    """Leaves out the players' names, which are Discord's to change."""
    hashed = sha256()
    for section, text in dump(sql, campaign_id, (PLAYERS.name, *without)):
        if section.record is characters.Character:  # An editor may have sorted the stats.
            hashed.update(json.dumps(json.loads(text), sort_keys=True).encode())
        else:
            hashed.update(f"{section.name} {text}\n".encode())
    return hashed.hexdigest()


def are_same(sql: Connection, campaign_id: int, other_sql: Connection, other_id: int) -> bool:
    """Whether two campaigns have one `digest`, found without computing it."""
    rows = _renumbered_rows(sql, campaign_id, [PLAYERS.name])
    other_rows = _renumbered_rows(other_sql, other_id, [PLAYERS.name])
    for row, other_row in zip_longest(rows, other_rows):
        if row is None or other_row is None:
            return False
        section, values = row
        other_section, other_values = other_row
        if section is not other_section:
            return False
        if values == other_values:  # Parsing is slow, and equal text needs none.
            continue
        if _with_json_parsed(section, values) != _with_json_parsed(section, other_values):
            return False
    return True


def _renumbered_rows(
    sql: Connection, campaign_id: int, without: Collection[str]
) -> Iterator[tuple[Section, _Values]]:
    """Each record's values, with ids counted from 1. Values stored as JSON are still text."""
    numbers_by_table: dict[str, dict[int, int]] = {table: {} for table in NUMBERED}
    lists = [section for name, section in LISTS.items() if name not in without]
    for section in (CAMPAIGN, *lists):
        fields = list(section.record.model_fields)
        numbers_by_field = {}
        for field in fields:
            table = refers_to(section.table.c[field])
            if table in NUMBERED:
                numbers_by_field[field] = numbers_by_table[table]
        # The `with` closes the cursor even if the caller stops early.
        with sql.execute(_select_records(section, campaign_id)) as rows:
            for row in rows:
                values = dict(zip(fields, row, strict=True))
                for field, numbers in numbers_by_field.items():
                    if values[field] is not None:
                        values[field] = numbers.setdefault(values[field], len(numbers) + 1)
                yield section, values


def _select_records(section: Section, campaign_id: int) -> Select[*tuple[Any, ...]]:
    table = section.table
    json_fields = _json_adapters(section)
    columns = [
        type_coerce(table.c[field], Text) if field in json_fields else table.c[field]
        for field in section.record.model_fields
    ]
    return select(*columns).where(section.within(campaign_id)).order_by(*table.primary_key)


@cache
def _json_adapters(section: Section) -> dict[str, TypeAdapter[Any]]:
    return {
        column.name: column.type.adapter
        for column in section.table.c
        if isinstance(column.type, Stored)
    }


def _with_json_parsed(section: Section, values: _Values) -> _Values:
    parsed = dict(values)
    for field, adapter in _json_adapters(section).items():
        if values.get(field):
            parsed[field] = adapter.validate_json(values[field])
    return parsed
