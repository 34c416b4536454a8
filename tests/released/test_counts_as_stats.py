"""2d43881 let a sheet hold wounds and points as stats, beside the real counts."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.released.recordings import id_shift, put_in_place, renumbered
from tests.released.test_under_way import DATABASE
from tests.support.probes import pages
from tests.transfer.steps import bring_in, cast

# Gianina has no wounds and no XP, but really has 1 Drama die. Francesca has 7 Flesh Wounds.
AS_STATS = {
    "Gianina": {"flesh wounds": 12, "dramatic wounds": 1, "expérience": 4, "drama dice": 3},
    "Francesca": {"fw": 20, "xp": -2},
}


def with_counts(name, stats):
    return json.dumps(json.loads(stats) | AS_STATS.get(name, {}))


def logged_rows(database, change_id):
    [(rows,)] = database.execute("SELECT rows FROM changes WHERE id = ?", [change_id])
    return json.loads(rows)


@pytest.fixture
def released():
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(DATABASE.read_bytes())
        database.create_function("with_counts", 2, with_counts)
        database.execute("UPDATE characters SET stats = with_counts(name, stats)")
        yield database


async def upgrade(game, released):
    await put_in_place(game, "\n".join(released.iterdump()))


async def check_moved(game):
    sheet = await game.gm("character sheet", character="Gianina")
    assert "1 Dramatic Wound · 12 Flesh Wounds" in sheet
    assert "1 Drama die, 4 XP" in sheet
    assert "7 Flesh Wounds" in await game.gm("character sheet", character="Francesca")
    assert cast(game)["Gianina"] == {"wits": 3, "cups": 2}
    inbox = "\n".join(await pages(await game.ann("inbox")))
    assert "Drama Dice is no longer a stat. The stat said 3; the real count is 1" in inbox
    history = await game.gm("history", character="Francesca")
    assert "fw said 20, and the real count was 7" in history
    assert "xp said -2" in history


async def test_the_migration_moves_them(game, released):
    await upgrade(game, released)
    await check_moved(game)


async def test_an_import_of_an_old_export_moves_them(game, released):
    text = DATABASE.with_name("campaign.json").read_text(encoding="utf-8")
    export = json.loads(renumbered(text, id_shift(game, "\n".join(released.iterdump()))))
    for character in export["characters"]:
        character["stats"] |= AS_STATS.get(character["name"], {})
    await bring_in(game, ("campaign.json", json.dumps(export).encode()))
    await check_moved(game)


async def test_no_undo_brings_one_back(game, released):
    edit_id = 28  # It gave Francesca her Traits.
    rows = logged_rows(released, edit_id)
    for table, *versions in rows:
        if table == "characters":
            for row in versions:
                row["stats"] = with_counts("Francesca", row["stats"])
    released.execute("UPDATE changes SET rows = ? WHERE id = ?", [json.dumps(rows), edit_id])
    await upgrade(game, released)
    await game.gm("character list")
    [(stored,)] = game.sql("SELECT rows FROM changes WHERE id = ?", edit_id)
    assert "fw" not in stored
    preview = await (await game.gm("undo")).choose("edited Francesca")
    await preview.press("Confirm")
    assert cast(game)["Francesca"] == {"reputation": -10}


async def test_a_character_who_was_made_with_one_can_still_be_undone(game, released):
    stats = '{"brutes":6,"threat":2,"xp":3,"fw":1,"dw":-1}'
    released.execute("UPDATE characters SET stats = ? WHERE name = 'Guards'", [stats])
    made_id = 32
    rows = logged_rows(released, made_id)
    [*_, last_version] = (after for table, _, after in rows if table == "characters")
    last_version["stats"] = stats
    released.execute("UPDATE changes SET rows = ? WHERE id = ?", [json.dumps(rows), made_id])
    for table in ("initiatives", "combatants"):  # Or their fight would be in the way.
        released.execute(f"DELETE FROM {table}")
    released.execute("DELETE FROM changes WHERE id > ?", [made_id])
    await upgrade(game, released)
    assert "3 XP" in await game.gm("character sheet", character="Guards")
    preview = await (await game.gm("undo")).choose("made Guards")
    await preview.press("Confirm")
    assert "Guards" not in cast(game)
