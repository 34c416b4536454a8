"""The migrations and the models describe the same database."""

import re
from contextlib import closing

import pytest
from sqlalchemy import create_engine

from campaign.core.models import Member
from storage import schema

# The index of about lines and its triggers have no model. tests/names/test_about.py covers them.
DEFINITIONS = (
    "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL AND tbl_name <> 'alembic_version' "
    "AND name NOT LIKE 'about_words%'"
)


def clauses(sql):
    """A definition in any order. Alembic's own comparison misses checks and AUTOINCREMENT."""
    text = re.sub(r"\s+", " ", sql.replace('"', ""))
    head, _, rest = text.partition("(")
    body, _, tail = rest.rpartition(")")
    return [head, tail, *sorted(map(str.strip, re.split(r",(?![^(]*\))", body)))]


@pytest.fixture(scope="module")
def migrated():
    with closing(schema.open_blank()) as raw:
        return {name: clauses(sql) for name, sql in raw.execute(DEFINITIONS)}


def test_the_migrations_build_what_the_models_declare(migrated):
    engine = create_engine("sqlite://")
    with engine.begin() as db:
        Member.metadata.create_all(db)
        declared = {name: clauses(sql) for name, sql in db.exec_driver_sql(DEFINITIONS)}
    engine.dispose()
    assert migrated == declared


@pytest.mark.parametrize(
    "words", ["AUTOINCREMENT", "CHECK (", "ON DELETE CASCADE", "ON DELETE SET NULL", "CREATE INDEX"]
)
def test_the_comparison_sees(migrated, words):
    assert any(words in clause for table in migrated.values() for clause in table)


def test_the_versions_are_numbered_in_one_line():
    versions = schema.known_versions()
    assert list(versions) == [f"{number:04}" for number in range(len(versions), 0, -1)]
