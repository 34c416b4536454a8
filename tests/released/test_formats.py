"""Files that a released version wrote. Every later version must open them whole.

Never rewrite a fixture: add a folder for the new version, with `tests.fixtures.play`.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from transfer.archive import records, sections
from transfer.archive.staging import StagedArchive
from transfer.faults import BadFile

FIXTURES = Path(__file__).parents[1] / "fixtures"
# v1 is what aa2cfeb wrote. 2d43881 wrote export 5 too, but its database has one more index.
TABLES = {"v1": 20, "v2": 22, "v3": 25, "v4": 28, "v5": 33, "2d43881": 33, "v6": 34}
V1 = FIXTURES / "v1"
EXPORT = json.loads((V1 / "campaign.json").read_bytes())


def holds(new, old):
    """Whether all of `old` is in `new`, which may have gained fields since."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def without_channels(export):
    readings = [reading | {"channel_id": None} for reading in export["readings"]]
    elsewhere = {
        "readings": readings,
        "scenes": [],
        "presences": [],
        "fights": [],
        "combatants": [],
    }
    return export | {"campaign": export["campaign"] | {"gm_channel": None}} | elsewhere


def row_counts(execute):
    names = [name for (name,) in execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {name: len(list(execute(f"SELECT 1 FROM {name}"))) for name in names}


async def exported(game):
    [file] = (await game.gm("campaign export")).message.attachments
    return json.loads(await file.read())


@pytest.fixture(params=TABLES)
def version(request):
    return FIXTURES / request.param


@pytest.fixture
def export(version):
    return json.loads((version / "campaign.json").read_bytes())


async def bring_in(game, file):
    await game.env.advance_time(1)  # So that the GM's id is nobody's in the file.
    game.gm = game.join("Greta", game.managers)
    preview = await game.gm("campaign import", file=(file.name, file.read_bytes()))
    assert "Imported" in await preview.press("Confirm")


async def assert_it_plays_on(game):
    gm = game.gm
    journal = await gm("journal", character="Gianina")
    assert "Marco loves Francesca" in journal
    assert "romantic" in journal
    assert "TN until 15 Tertius 1669" in journal
    assert "27 Tertius 1668" in await gm("calendar show")
    assert "He sniffs, politely." in await gm("character sheet", character="Tomás")
    assert "a fine lie" in await gm("points show", character="Gianina")
    assert "Tomás" in await gm("strand pending")
    assert "the trail" in await gm("history", character="Tomás")
    game.dice.load(5, 4, 3, 2, 1)
    assert "= 14" in await gm("roll", dice="Lunge", character="Tomás")


@pytest.fixture
def database(tmp_path, version):
    with closing(sqlite3.connect(shutil.copy(version / "server.sqlite3", tmp_path / "copy"))) as db:
        yield db


def test_the_fixtures_fill_every_table(database, version, export):
    tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    assert len(tables) == TABLES[version.name]
    empty = [name for (name,) in tables if not database.execute(f"SELECT * FROM {name}").fetchone()]
    assert empty == (["unread"] if version.name == "v6" else [])
    assert all(export.values())


async def test_a_database_opens_whole(game, database, version, export):
    shutil.copy(version / "server.sqlite3", game.data_dir / f"{game.guild.id}.sqlite3")
    [(old_gm,)] = database.execute("SELECT discord_id FROM gms")
    assert f"<@{old_gm}>" in await game.admin("campaign show")
    for kept in ("id, campaign_id FROM channels", "id, member_id, content FROM drafts"):
        assert game.sql(f"SELECT {kept}") == database.execute(f"SELECT {kept}").fetchall()

    before = row_counts(database.execute)
    after = row_counts(game.sql)
    # A table that has gone is followed by the export below, or by test_under_way.py.
    assert [table for table in before.keys() & after.keys() if after[table] < before[table]] == []

    game.sql("DELETE FROM handled")  # SimCord uses the same event ids in every run.
    game.sql("UPDATE gms SET discord_id = ?", game.gm.id)
    now = await exported(game)
    assert holds(now, export | {"version": now["version"]})
    await assert_it_plays_on(game)


async def test_an_export_opens_whole(game, version, export):
    await bring_in(game, version / "campaign.json")
    now = without_channels(await exported(game))
    assert holds(now, without_channels(export) | {"version": now["version"]})
    await assert_it_plays_on(game)


async def test_a_workbook_opens_whole(game, version, export):
    await bring_in(game, version / "campaign.xlsx")
    now = await exported(game)
    cast, old_cast = (
        {one["name"]: (one["stats"], one["mastery"], one["unlisted"]) for one in e["characters"]}
        for e in (now, export)
    )
    assert cast == old_cast
    assert holds(now["catalogue"], export["catalogue"])
    assert {strand["flavor"] for strand in now["strands"]} == {None, "romantic", "=1+1"}
    assert "Marco loves Francesca" in await game.gm("strand list")


async def test_a_database_opens_in_a_later_release(game, database, version, export, release):
    release("\n    op.create_table('mottos', sa.Column('text', sa.Text()))")
    await test_a_database_opens_whole(game, database, version, export)
    assert game.sql("SELECT * FROM mottos") == []


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_version_1_export_opens_in_a_later_release(monkeypatch, sort_keys):
    """That release has one more list, and has changed a field in each of two steps."""
    later, macros = records.VERSION + 2, sections.LISTS["macros"]
    monkeypatch.setattr(records, "VERSION", later)
    monkeypatch.setitem(sections.LISTS, "tricks", replace(macros, name="tricks", since=later))
    for version, word in ((later, " twice"), (later - 1, " once")):
        step = {"macros": lambda old, word=word: old | {"name": old["name"] + word}}
        monkeypatch.setitem(records.UPGRADES, version, step)

    def macro_names(export):
        with closing(StagedArchive()) as staged:
            staged.read(json.dumps(export, sort_keys=sort_keys))
            return staged.sql.exec_driver_sql("SELECT name FROM macros").scalars().all()

    assert macro_names(EXPORT) == ["Lunge once twice"]
    with pytest.raises(BadFile, match="tricks: This list is missing"):
        macro_names(EXPORT | {"version": later})
