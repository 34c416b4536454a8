"""Who is turned away when the queue that all servers share fills up."""

import asyncio
import threading
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from discord.utils import time_snowflake, utcnow

from cogs.dispatch import admission
from cogs.dispatch.admission import MOST_WAITING, Admission, Busy
from cogs.dispatch.lateness import EventClock
from cogs.dispatch.request import Request
from cogs.dispatch.suggesting import Suggester
from storage import limiter
from storage.folder import DataFolder
from storage.pool import Backlog, DatabasePool

BUSY_SERVER = 1
QUIET_SERVER = 2


@asynccontextmanager
async def queued(databases, server_ids):
    """A write for each of these, none of which ends before the block does."""
    may_finish = threading.Event()
    writes = [
        asyncio.create_task(databases.write(server_id, lambda _db: may_finish.wait()))
        for server_id in server_ids
    ]
    await asyncio.sleep(0)
    try:
        yield
    finally:
        may_finish.set()
        await asyncio.gather(*writes)


@pytest.fixture
async def databases(tmp_path, monkeypatch):
    monkeypatch.setattr(limiter, "SLOW_SECONDS", 60)
    monkeypatch.setattr(admission, "LONGEST_WAIT_SECONDS", 60)
    databases = DatabasePool(DataFolder(tmp_path))
    yield databases
    await databases.close()


async def test_a_busy_server_is_turned_away_before_a_quiet_one(databases):
    gate = Admission(databases)
    async with queued(databases, [BUSY_SERVER] * 8 + list(range(10, 20))):
        with pytest.raises(Busy):
            gate.check(BUSY_SERVER)
        gate.check(QUIET_SERVER)
        assert not gate.is_busy
    gate.check(BUSY_SERVER)


async def test_a_full_queue_turns_everyone_away_until_it_has_room(databases, caplog):
    gate = Admission(databases)
    async with queued(databases, range(10, 12 + MOST_WAITING)):
        for server_id in (QUIET_SERVER, None):
            with pytest.raises(Busy):
                gate.check(server_id)
    gate.check(QUIET_SERVER)
    assert gate.is_busy  # Upkeep stays away for a while.
    assert caplog.text.count("some are turned away") == 1


async def test_a_short_queue_is_full_too_if_it_moves_slowly(databases, monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_WAIT_SECONDS", 0.01)
    async with queued(databases, [10, 11, 12]):
        await asyncio.sleep(0.02)
        with pytest.raises(Busy):
            Admission(databases).check(QUIET_SERVER)


async def test_a_form_that_is_turned_away_gives_back_what_was_typed(game, monkeypatch, caplog):
    form = await (await game.ann("character create", name="Gianina")).press("Edit")
    monkeypatch.setattr(DatabasePool, "backlog", lambda *_: Backlog(0, MOST_WAITING, 0))
    answer = await form.fill(sheet="Brawn 2, Finesse 3")
    assert answer.private
    assert "too busy" in answer
    assert "Brawn 2, Finesse 3" in answer
    assert game.sql("SELECT stats FROM characters") == [("{}",)]
    assert "some are turned away" in caplog.text
    caplog.clear()


async def test_only_the_latest_of_a_users_waiting_autocompletes_is_run(monkeypatch):
    async def read(_request, action):
        await asyncio.sleep(0)
        return action(None)

    def typing(user_id, number):
        return SimpleNamespace(
            id=time_snowflake(utcnow()) + number, channel_id=1, user=SimpleNamespace(id=user_id)
        )

    monkeypatch.setattr(Request, "read", read)
    suggester = Suggester(None, EventClock())
    keys = [(typing(1, 0), "m"), (typing(2, 1), "l"), (typing(1, 2), "ma")]
    suggested = await asyncio.gather(
        *(suggester.suggest(event, lambda _ctx, typed: [typed], typed) for event, typed in keys)
    )
    assert suggested == [[], ["l"], ["ma"]]
