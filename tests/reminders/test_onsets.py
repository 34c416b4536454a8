"""An onset that falls due at real-time pace reaches the GM once, whatever happens meanwhile."""

from datetime import timedelta
from pathlib import Path

import pytest
import simcord

from bot import create_bot
from campaign.core import reminders
from host.reminders import Reminders
from storage import alarms, backups, schema
from storage.errors import StorageError
from storage.folder import DataFolder
from tests.support.nudges import close_dms, dms, follow_ups
from tests.support.probes import confirm
from tests.support.sorte import DAY, HOUR

RELEASED = (Path(__file__).parents[1] / "fixtures" / "v6" / "server.sqlite3").read_bytes()
GILLS = {"target": "Tomas", "alterance": "Gills"}


async def grant(game, due="2 days", name="Gills"):
    return await game.gm("alter", target="Tomas", name=name, bonus="diving", due=due)


@pytest.fixture
async def table(sorte):
    """Tomas's Gills are due in two days."""
    await sorte.gm("calendar pace", pace="realtime")
    await grant(sorte)
    return sorte


@pytest.fixture
def folder(game):
    return DataFolder(game.data_dir)


async def reminded_within(game, seconds):
    """How many DMs the GM gets in that time. She then looks, so that none is held back."""
    before = len(dms(game.gm))
    await game.env.advance_time(seconds)
    await game.gm("inbox")
    return len(dms(game.gm)) - before


async def is_reminded_once_after(game, seconds):
    spans = seconds - HOUR, 2 * HOUR, 3 * DAY
    return [await reminded_within(game, span) for span in spans] == [0, 1, 0]


async def test_it_survives_restarts_goes_once_and_holds_no_secret(table):
    await grant(table, name="Fins")
    await table.env.advance_time(DAY)
    await table.restart()
    await table.env.advance_time(DAY - HOUR)
    assert dms(table.gm) == []
    await table.env.advance_time(2 * HOUR)
    (dm,) = dms(table.gm)
    assert "onset is due" in dm
    assert not any(secret in dm for secret in ("Gills", "Fins", "Tomas"))
    assert dms(table.ben) == []

    inbox = await table.gm("inbox")
    assert inbox.buttons == ["Advance 1", "Advance 2"]
    await (await inbox.press("Advance 1")).press("Undo")
    await table.restart()
    assert await reminded_within(table, 2 * DAY) == 0
    assert follow_ups(await table.gm("calendar advance", amount="0 days"), table.gm) == []


async def test_it_follows_the_date_the_pace_and_their_undoing(table):
    await table.gm("calendar pace", pace="manual")
    assert await reminded_within(table, 3 * DAY) == 0
    await table.gm("calendar pace", pace="realtime")
    await table.gm("calendar advance", amount="1 day")
    assert await is_reminded_once_after(table, DAY)

    await table.gm("calendar set", date="1 Primus 1668")  # Its day is to come again.
    await table.gm("calendar advance", amount="-5 days")
    await (await table.gm("undo")).press("Confirm")
    assert await is_reminded_once_after(table, 2 * DAY)


async def test_a_gm_who_moves_the_date_past_it_is_told_only_in_the_answer(table):
    (told,) = (await table.gm("calendar advance", amount="2 days")).posts
    assert "Gills" in told
    assert await reminded_within(table, 3 * DAY) == 0


async def test_one_that_is_advanced_removed_or_deleted_does_not_go_unless_that_is_undone(table):
    await grant(table, "1 day", name="Fins")
    await grant(table, "9000 years", name="Halo")
    await table.gm("alterance advance", target="Tomas", alterance="Fins")
    removed = await confirm(table.gm("alterance remove", **GILLS))
    assert await reminded_within(table, DAY + HOUR) == 0
    await removed.press("Undo")
    assert await is_reminded_once_after(table, DAY - HOUR)

    await grant(table, name="Horns")
    await confirm(table.gm("campaign delete"))
    assert await reminded_within(table, 3 * DAY) == 0
    assert table.sql("SELECT * FROM reminded") == []


async def test_it_comes_with_an_import_and_with_a_restored_backup(table, folder):
    [file] = (await table.gm("campaign export")).message.attachments
    await confirm(table.gm("alterance remove", **GILLS))
    await confirm(table.gm("campaign import", file=("c.json", await file.read())))
    assert await is_reminded_once_after(table, 2 * DAY)

    await grant(table, name="Fins")
    backup = backups.make(folder, table.guild.id, "manual", table.env.now())
    await confirm(table.gm("alterance remove", target="Tomas", alterance="Fins"))
    assert alarms.read(folder, table.guild.id) == alarms.NEVER
    await table.env.bot.dispatcher.close()
    backups.restore(folder, table.guild.id, backup, table.env.now(), lambda _copy: None)
    await table.restart()
    assert await is_reminded_once_after(table, 2 * DAY - HOUR)  # The game day was an hour old.


async def test_one_that_was_pending_in_a_released_file_goes(game):
    await game.replace_file(RELEASED)
    now = f"{game.env.now():%Y-%m-%d %H:%M:%S.%f}"
    game.sql("UPDATE campaigns SET pace = 'realtime', day = 0, day_set_at = ?", now)
    game.sql("UPDATE gms SET discord_id = ?, is_role = 0 WHERE rowid = 1", game.gm.id)
    game.sql("UPDATE campaigns SET gm_channel = NULL")
    game.sql("UPDATE alterances SET pronounced = 0, due_day = 1")
    await game.restart()
    await game.env.advance_time(DAY + HOUR)
    assert len(dms(game.gm)) == 1


async def test_a_kill_just_after_the_commit_loses_nothing(table, monkeypatch):
    await table.gm("calendar pace", pace="manual")
    with monkeypatch.context() as killed:
        killed.setattr(Reminders, "_wake_at", lambda *_: None)
        await table.gm("calendar pace", pace="realtime")
    await table.restart()
    assert await is_reminded_once_after(table, 2 * DAY)


async def test_a_disk_that_cannot_record_it_does_not_make_it_go_again(table, monkeypatch, caplog):
    def fail(*_):
        raise StorageError("The disk is full.")

    with monkeypatch.context() as full:
        full.setattr(reminders, "mark_sent", fail)
        assert await reminded_within(table, 2 * DAY + HOUR) == 1
        assert await reminded_within(table, HOUR) == 0
    assert "Sending reminders failed" in caplog.text
    assert await reminded_within(table, HOUR) == 0
    assert len(table.sql("SELECT * FROM reminded")) == 1


async def test_no_file_is_opened_for_it_until_it_is_due(table, monkeypatch):
    looks = []
    due = reminders.due
    monkeypatch.setattr(reminders, "due", lambda ctx: looks.append(ctx.now) or due(ctx))
    started = table.env.now()
    await table.restart()
    await table.ann("roll", dice="5k3")
    await table.gm("alter", target="Tomas", name="Nose", bonus="tracking")
    await table.env.advance_time(4 * DAY)
    await table.restart()
    assert [round((at - started) / timedelta(hours=1)) for at in looks] == [48]


async def test_it_goes_to_the_gms_channel_or_waits_for_a_gm_who_takes_no_dms(table):
    close_dms(table.gm)
    await table.env.advance_time(2 * DAY + HOUR)
    (line,) = follow_ups(await table.gm("roll", dice="d1"), table.gm)
    assert "Gills" in await line.press("Inbox")

    backstage = table.guild.create_text_channel("backstage")
    await table.gm("campaign settings", gm_channel=backstage)
    await grant(table, "1 day", name="Fins")
    await table.env.advance_time(3 * DAY)
    (post,) = backstage.history()
    assert post.content.startswith(f"{table.gm.mention} An Alterance's onset is due.")


async def test_a_server_that_has_removed_the_bot_hears_nothing(table):
    table.env.backend.remove_guild(table.guild.id)
    await table.env.advance_time(3 * DAY)
    assert dms(table.gm) == []


async def test_only_the_process_that_owns_a_server_looks_at_it(tmp_path):
    folder = DataFolder(tmp_path)
    bot = create_bot(tmp_path, shard_count=2, shard_ids=[0])
    async with simcord.run(bot, settle_timeout=60) as env:
        ours = env.create_guild("Ours", shard_id=0).id
        theirs = env.create_guild("Theirs", shard_id=1).id
        for server_id in (ours, theirs):
            schema.open_file(folder, server_id).close()
        await bot.dispatcher.close()
        await env.restart_bot(create_bot(tmp_path, shard_count=2, shard_ids=[0]))
        await env.bot.dispatcher.close()
    assert alarms.read(folder, ours) == alarms.NEVER
    assert alarms.read(folder, theirs) is None
