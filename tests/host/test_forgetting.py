import asyncio
import shutil

import pytest

from host import locks
from host.exits import Exit
from host.shards import Shards
from storage.folder import DataFolder
from tests.storage.disk import GARBAGE, names_in, query, seed
from tests.support.probes import confirm, tables


async def test_it_does_what_forgetme_does_beside_a_running_bot(sorte, moirai, tmp_path):
    await sorte.ben("character edit", name="Ben")
    await sorte.ben("roll", dice="d6")
    await sorte.gm("campaign gm", who=sorte.ben.actor)
    await sorte.env.bot.dispatcher.databases.close()
    before = shutil.copy(sorte.file, tmp_path / "before")
    await confirm(sorte.ben("forgetme"))
    by_command = tables(sorte), sorte.sql("SELECT * FROM members")
    await sorte.replace_file(before.read_bytes())
    assert "Ben" in await sorte.ann("character list")

    with locks.owning(DataFolder(sorte.data_dir), Shards()):
        ran = await asyncio.to_thread(moirai, "forget", sorte.ben.id, "--data-dir", sorte.data_dir)
    assert (ran.code, ran.err) == (Exit.OK, "")
    assert f"Server {sorte.guild.id}: forgotten. 1 character went to the GM." in ran.out
    assert "after 7 more daily backups" in ran.out
    assert (tables(sorte), sorte.sql("SELECT * FROM members")) == by_command
    assert "Ben" not in await sorte.ann("character list")


def test_it_reaches_every_server_and_names_those_that_it_could_not(moirai, folder):
    first, damaged, third = (seed(folder, server_id) for server_id in (1, 2, 3))
    damaged.write_bytes(GARBAGE)
    assert moirai("forget", 1, "--server", 3).code == Exit.OK
    assert (names_in(first), names_in(third)) == (["Ann"], [])

    ran = moirai("forget", 1)
    assert (ran.code, names_in(first)) == (Exit.STORAGE, [])
    assert "Server 2 was left as it is. This server's data file is damaged" in ran.err
    assert "Server 3" not in ran.out


def test_a_wrong_id_or_folder_changes_and_makes_nothing(moirai, folder):
    file = seed(folder, 1)
    assert "Found nothing of user 2" in moirai("forget", 2).out
    assert moirai("forget", "@ann").code == Exit.USAGE
    assert moirai("forget", 2**63).code == Exit.USAGE
    assert moirai("forget", 1, "--data-dir", "elsewhere").code == Exit.STORAGE
    assert moirai("forget", 1, "--server", 9).code == Exit.STORAGE
    assert (names_in(file), folder.server_ids()) == (["Ann"], [1])


@pytest.mark.parametrize(
    ("running", "code", "left"), [((1,), Exit.OK, []), ((0,), Exit.IN_USE, ["Ann"])]
)
def test_it_upgrades_no_file_under_an_older_bot(moirai, folder, release, running, code, left):
    file = seed(folder, 1)
    [version] = query(file, "SELECT * FROM alembic_version")
    release(" pass")
    with locks.owning(folder, Shards(count=2, ids=running)):
        assert moirai("forget", 1).code == code
    assert names_in(file) == left
    assert (query(file, "SELECT * FROM alembic_version") == [version]) == (code == Exit.IN_USE)
