import sqlite3
from datetime import UTC, datetime

import pytest

from host import doctor, removals
from host.exits import Exit
from tests.storage.disk import query, seed, spoil_a_page


@pytest.fixture(autouse=True)
def well(moirai, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made.up.token")
    monkeypatch.setattr(doctor.painter, "problem", lambda: None)


def faults(ran):
    return [line for line in ran.out.splitlines() if line.startswith("FAULT")]


def test_a_new_host_is_well_and_nothing_is_made(moirai, folder):
    ran = moirai("doctor")
    assert (ran.code, faults(ran)) == (Exit.OK, [])
    assert "made.up.token" not in ran.out
    assert not folder.root.exists()


def test_each_file_gets_its_own_finding(moirai, folder):
    sound, damaged, newer, lost = (seed(folder, server_id) for server_id in range(1, 5))
    moirai("backup")
    spoil_a_page(damaged)
    query(newer, "UPDATE alembic_version SET version_num = 'future'")
    lost.unlink()
    before = [path.read_bytes() for path in (sound, damaged, newer)]
    ran = moirai("doctor")
    assert ran.code == Exit.FAULT
    assert "Server 1: sound, version" in ran.out
    expected = [(2, "damaged"), (3, "newer"), (4, "missing")]
    for (server_id, word), line in zip(expected, faults(ran), strict=True):
        assert word in line.partition("Latest backup")[0]
        assert line.endswith(str(folder.backups_for(server_id)[0]))
    assert [path.read_bytes() for path in (sound, damaged, newer)] == before


def test_a_coming_deletion_is_announced(moirai, folder):
    seed(folder, 1)
    removals.note(folder, 1, datetime(2030, 1, 1, tzinfo=UTC))
    ran = moirai("doctor")
    assert ran.code == Exit.OK
    assert "kept until 2030-01-31" in ran.out


def test_an_old_sqlite_is_named_by_the_doctor_and_at_the_start(moirai, folder, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    advice = "needs SQLite 3.36 or later, and this Python has 3.34.1"
    (fault,) = faults(moirai("doctor"))
    assert advice in fault
    for command in ("run", "demo", "backup"):
        ran = moirai(command)
        assert ran.code == Exit.SETTINGS
        assert advice in ran.err
    assert not folder.root.exists()
    assert moirai("roll", "d6").code == Exit.OK


def test_every_fault_is_found_in_one_run(moirai, folder, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    monkeypatch.setattr(doctor.painter, "problem", lambda: "Install fonts.")
    folder.root.write_text("A file is in the way.")
    token, data, fonts = faults(moirai("doctor"))
    assert "DISCORD_TOKEN is not set" in token
    assert "can't be written" in data
    assert "Install fonts." in fonts
