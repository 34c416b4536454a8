"""Buttons outlive a restore, and must not act on whatever is made after it."""

import asyncio
import shutil
from datetime import UTC, datetime
from inspect import signature
from pathlib import Path

from bot import create_bot
from host.exits import Exit
from storage import backups, schema
from storage.columns import Base
from tests.storage.disk import GARBAGE, query, seed
from tests.support import fights
from tests.support.controls import Id, on
from tests.support.game import answer_in

FIXTURES = Path(__file__).parents[1] / "fixtures"
NUMBERED = {
    name: table.dialect_options["sqlite"]["autoincrement"]
    for name, table in Base.metadata.tables.items()
    if [column.name for column in table.primary_key] == ["id"] and table.c.id.autoincrement
}
"""Each table whose ids are not Discord's, and whether SQLite keeps from reusing them."""


def sequences(file):
    return dict(query(file, "SELECT name, seq FROM sqlite_sequence"))


async def test_later_buttons_do_nothing_even_if_their_file_is_lost(sorte, moirai):
    async def host(*words):
        await sorte.env.bot.dispatcher.databases.close()
        ran = await asyncio.to_thread(moirai, *words, "--data-dir", sorte.data_dir)
        assert ran.code == Exit.OK, ran.err
        return ran.out.strip()

    async def play():
        roll = await sorte.ann("roll", dice="d6", visibility="secret")
        edit = await sorte.gm("character edit", character="Marco", stats="wits 4")
        prompt = await sorte.gm("character delete", character="Francesca")
        await (await sorte.ann("fight show")).press("Act")
        fight = await sorte.ann("fight show")
        return on(roll, Id.REVEAL), on(edit, Id.UNDO), on(prompt, Id.REPLY), on(fight, Id.FIGHT_ACT)

    await sorte.gm("character edit", character="Gianina", stats="panache 3")
    await fights.start(sorte, Gianina=(1, 1, 1))
    earlier = await sorte.ben("roll", dice="d6", visibility="secret")
    backup = await host("backup")
    later_controls = await play()
    await sorte.replace_file(GARBAGE)
    await host("restore", backup)
    await play()

    answers = [answer_in(sorte.env, await control.use()) for control in later_controls]
    for answer, words in zip(answers, ("gone", "no longer", "expired", "moved on"), strict=True):
        assert (answer.ephemeral, words in answer.content) == (True, True), answer.content
    assert not (await earlier.press("Reveal")).private

    export = (await sorte.gm("campaign export")).stored.attachments[0]
    file = (export["filename"], sorte.env.backend.cdn.get(export["url"]))
    assert "Nothing to change" in await sorte.gm("campaign import", file=file)


def test_ids_pass_those_of_the_replaced_file_whatever_the_clock_says(folder):
    file = seed(folder, 1)
    backup = backups.make(folder, 1, "manual", datetime.now(UTC))
    query(file, "DELETE FROM sqlite_sequence")
    query(file, "INSERT INTO sqlite_sequence VALUES ('rolls', 7000)")
    backups.restore(folder, 1, backup, datetime(1970, 1, 2, tzinfo=UTC), lambda _sql: None)
    assert sequences(file)["rolls"] == 7000


def test_an_old_backup_skips_ids_in_tables_that_it_did_not_have(moirai, folder, tmp_path):
    old = shutil.copy(FIXTURES / "v1" / "server.sqlite3", tmp_path)
    assert moirai("restore", old, "--server", 1).code == Exit.OK
    assert backups.verify(folder.file(1)) == schema.latest_version()
    skipped = {table for table, highest in sequences(folder.file(1)).items() if highest > 10**12}
    assert skipped == {table for table, is_safe in NUMBERED.items() if is_safe}


def test_no_control_takes_an_id_that_sqlite_may_reuse():
    reusable = {f"{table.removesuffix('s')}_id" for table, safe in NUMBERED.items() if not safe}
    assert reusable == {"notice_id"}
    methods = [method for cog in create_bot(Path()).features for method in vars(type(cog)).values()]
    controls = [method for method in methods if hasattr(method, "control_names")]
    assert [method for method in controls if reusable & signature(method).parameters.keys()] == []
