"""Days pass on SimCord's clock, with the real bot."""

import re
from datetime import UTC, datetime, timedelta

import pytest
import simcord
from simcord.backend.serializers import guild_create_payload
from sqlalchemy import text

from bot import create_bot
from cogs.dispatch.admission import Admission
from host import removals
from storage import backups
from storage.errors import StorageError
from storage.folder import DataFolder
from tests.storage.disk import GARBAGE, names_in, seed, spoil_a_page

DAY = timedelta(days=1).total_seconds()


@pytest.fixture
def folder(game):
    return DataFolder(game.data_dir)


@pytest.fixture
async def server(game):
    """The id of a server that has played, an hour after the daily round."""
    await game.env.advance_time(3600)
    await game.ann("roll", dice="5k3")
    return game.guild.id


async def wait(game, days):
    await game.env.advance_time(days * DAY)


async def remove_bot(game):
    game.env.backend.remove_guild(game.guild.id)
    await game.env.settle()


def kept_of(folder, server_id):
    return [path for path in folder.root.rglob("*") if str(server_id) in str(path)]


async def test_a_week_of_backups_is_kept_even_of_an_idle_server(game, folder, server):
    await wait(game, 9)
    made = folder.backups_for(server)
    assert len({path.name[:8] for path in made}) == len(made) == 7
    assert names_in(made[-1]) == ["Ann"]


async def test_restarts_do_not_use_up_the_backups(game, folder, server):
    for _ in range(2):
        await game.restart()
    assert len(folder.backups_for(server)) == 1


async def test_a_forgotten_member_leaves_every_kind_of_backup_in_a_week(game, folder, server):
    def traces():
        files = [path for path in folder.root.rglob("*") if path.is_file()]
        return [file for file in files if b"Zenobia" in file.read_bytes()]

    zenobia = game.join("Zenobia")
    await zenobia("roll", dice="5k3")
    await wait(game, 1)
    for reason in ("manual", "migration-from-0001", "replaced"):
        backups.make(folder, server, reason, game.env.now())
    question = await zenobia("forgetme")
    await question.press(question.buttons[0])
    await wait(game, 6)
    assert len(traces()) == 4
    await wait(game, 1)
    assert traces() == []


async def test_old_drafts_and_events_are_swept(game, server):
    await game.ann("forgetme")
    left = "SELECT (SELECT count(*) FROM drafts), (SELECT count(*) FROM handled)"
    assert all(game.sql(left)[0])
    await wait(game, 2)
    assert game.sql(left) == [(0, 0)]


async def test_damage_expires_no_good_backup_and_stops_no_other(game, folder, server, caplog):
    later = game.env.create_guild("Later").id
    seed(folder, later)
    await wait(game, 1)
    good = folder.backups_for(server)
    spoil_a_page(folder.file(server))
    await wait(game, 8)
    assert folder.backups_for(server) == good
    assert len(folder.backups_for(later)) == 7
    assert f"The daily backup failed for server {server}" in caplog.text


async def test_a_backup_that_fails_is_followed_by_a_pause_too(game, folder, server, monkeypatch):
    seed(folder, game.env.create_guild("Later").id)
    began = []

    def fail(_folder, _server_id, _kind, now):
        began.append(now)
        raise StorageError("The disk is full.")

    monkeypatch.setattr(backups, "make", fail)
    await wait(game, 1)
    first, second = began
    assert second - first >= timedelta(seconds=1)


async def test_a_damaged_file_is_explained_while_others_play(game, folder, caplog):
    folder.file(game.guild.id).write_bytes(GARBAGE)
    seen = await game.ann("roll", dice="5k3")
    assert seen.private
    assert "damaged" in seen
    assert re.search(r"`(\w+)`", seen.text)[1] in caplog.text
    caplog.clear()
    other = game.env.create_guild("Other")
    channel = other.create_text_channel("table")
    player = other.add_member(game.owner)
    await game.env.settle()
    assert "rolls 5k3" in await game.watch(player, player.slash(channel, "roll", dice="5k3"))


async def test_a_full_disk_is_explained(game, server, caplog):
    def fill(db):
        db.execute(text("PRAGMA max_page_count = 1"))

    await game.env.bot.dispatcher.databases.write(server, fill)
    while not (seen := await game.ann("roll", dice="100d100")).private:
        assert game.sql("SELECT count(*) < 10 FROM rolls") == [(1,)]
    assert "The bot's disk is full, so nothing was saved." in seen
    caplog.clear()


async def test_a_server_that_removes_the_bot_goes_after_thirty_days(game, folder, server):
    await remove_bot(game)
    await wait(game, 30)
    assert names_in(folder.file(server)) == ["Ann"]
    await wait(game, 1)
    assert kept_of(folder, server) == []


async def test_a_removal_while_the_bot_was_down_counts_from_its_start(game, folder):
    seed(folder, 99)
    await game.restart()
    assert removals.deadline(folder, 99).date() == (game.env.now() + removals.GRACE).date()


async def test_adding_the_bot_again_cancels_the_deletion(game, folder, server):
    guild = game.env.backend.guilds[server]
    await remove_bot(game)
    assert removals.deadline(folder, server)
    guild.channel_ids.clear()
    game.env.backend.guilds[server] = guild
    game.env.backend.emit("GUILD_CREATE", guild_create_payload(game.env.backend, guild))
    await game.env.settle()
    assert removals.deadline(folder, server) is None


async def test_an_unavailable_server_has_not_left(game, folder, server):
    game.env.backend.emit("GUILD_DELETE", {"id": str(server), "unavailable": True})
    await wait(game, 2)
    assert game.env.bot.get_guild(server).unavailable
    assert removals.deadline(folder, server) is None


async def test_nothing_is_deleted_while_discord_is_out_of_reach(game, folder):
    seed(folder, 99)
    removals.note(folder, 99, game.env.now() - removals.GRACE)
    shard = game.env.bot.get_shard(0)
    await shard.disconnect()
    await wait(game, 1)
    assert folder.file(99).exists()
    await shard.connect()
    await wait(game, 1)
    assert not folder.file(99).exists()


async def test_a_process_touches_only_its_own_shards(tmp_path):
    folder = DataFolder(tmp_path)
    ours = 2 << 22  # On shard 0 of 2.
    theirs = 3 << 22
    for server_id in (ours, theirs):
        seed(folder, server_id)
    bot = create_bot(tmp_path, shard_count=2, shard_ids=[0], backups_kept=1)
    async with simcord.run(bot, settle_timeout=60) as env:
        await env.advance_time(2 * DAY)
        await bot.dispatcher.close()
    assert len(folder.backups_for(ours)) == 1
    assert removals.deadline(folder, ours)
    assert kept_of(folder, theirs) == [folder.file(theirs)]


async def test_backups_dated_in_the_future_do_not_push_out_new_ones(game, folder, server):
    for day in range(1, 8):
        backups.make(folder, server, backups.DAILY, datetime(2099, 1, day, tzinfo=UTC))
    await wait(game, 3)
    kept = folder.backups_for(server)
    rightly_dated = [path for path in kept if not path.name.startswith("2099")]
    assert len(kept) == 7
    assert len(rightly_dated) >= 3


async def test_a_backup_gives_way_to_play_but_not_for_ever(game, folder, server, monkeypatch):
    monkeypatch.setattr(Admission, "is_busy", True)
    await game.restart()
    await game.env.advance_time(10)
    assert folder.backups_for(server) == []
    await game.env.advance_time(60)
    assert len(folder.backups_for(server)) == 1
