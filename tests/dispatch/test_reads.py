"""A command that only looks takes no write lock and creates no file."""

import sqlite3
from contextlib import closing

from tests.support.sorte import read, record

LOOKS = [
    *("rules", "help", "journal", "web", "luck", "history", "calendar show", "campaign show"),
    *("character sheet", "character list", "macro list", "points show", "alterance catalogue"),
    *("recap", "strand list", "strand pending", "campaign export"),
]


async def test_no_file_is_created(game):
    for command in LOOKS:
        await game.ann(command)
    assert "%" in await game.ann("odds", dice="5k3", tn=20)
    assert "@nobody" in await game.ann("history", character="@nobody")
    assert list(game.data_dir.glob("*.sqlite3*")) == []


async def test_no_write_lock_is_needed(sorte):
    await record(sorte)
    await read(sorte)
    await sorte.gm("character use", character="Gianina")
    with closing(sqlite3.connect(sorte.data_dir / f"{sorte.guild.id}.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        for command in LOOKS:
            assert "locked" not in await sorte.gm(command)
        assert "5k3" in await sorte.ann("odds", dice="wits+cups")
        assert "Marco" in await sorte.ann("journal", person="Marco")


async def test_a_look_that_gives_a_member_a_character_or_names_a_gm_is_stored(game):
    assert "now has one" in await game.ann("character sheet", character=game.ben.mention)
    assert "now this campaign's GM" in await game.gm("strand list")
    assert game.sql("SELECT name FROM characters") == [("Ben",)]
    assert game.sql("SELECT discord_id FROM gms") == [(game.gm.id,)]
