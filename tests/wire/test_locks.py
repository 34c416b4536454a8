"""A file that is really locked, and commands that really overlap."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from benchmarks import stored
from benchmarks.wire.exchange import DEADLINE

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_two_presses_at_once_spend_one_drama_die(table):
    await (await table.gm.run("points refill", amount=1)).shows()
    roll = await (await table.roll("dramatic")).tells_everyone()
    with table.locked():
        presses = [await table.ann.press(roll, "Drama") for _ in range(2)]
        for press in presses:
            await press.acknowledged()
    answers = [await press.shows() for press in presses]

    assert sorted(answer.private for answer in answers) == [False, True]
    assert roll.text.count("Drama die") == 1
    assert stored.rows(table.file, "SELECT amount FROM ledger WHERE amount < 0") == [(-1,)]
    [(dice,)] = stored.rows(table.file, "SELECT dice FROM rolls WHERE label = 'dramatic'")
    assert len(json.loads(dice)["throws"][0]["drama"]) == 1


async def test_a_reading_stalled_past_the_deadline_is_answered_in_private(table):
    target, other, suit = table.player.knows.finds[0]
    with table.locked():
        reading = await table.ann.run("readstrand", target=target, other=other, suit=suit)
        await asyncio.sleep(DEADLINE + 1)
        assert reading.response
        assert reading.messages == []
    assert (await reading.shows(target)).private
    notice = await table.ann.channel.shows("studies the strands")
    assert target not in notice.text


async def test_late_answers_keep_their_audiences(table):
    with table.locked():
        public = await table.roll("aloud")
        secret = await table.ann.run("roll", dice="5k3", label="whispered", visibility="secret")
        refused = await table.ann.run("castlots", attribute="juggling")
        for exchange in (public, secret, refused):
            await exchange.acknowledged()
            assert exchange.messages == []

    assert not (await public.shows("aloud")).private
    await public.until(lambda: public.messages == public.public)  # No placeholder is left behind.
    assert (await secret.shows("whispered")).private
    assert "whispered" not in (await table.ann.channel.shows("secret roll")).text
    assert (await refused.shows("juggling")).private
    await table.settle()
    assert secret.public == refused.public == []


async def test_autocomplete_and_other_servers_do_not_wait_for_a_locked_file(table, new_table):
    neighbour = await new_table()
    await table.settle()
    with table.locked():
        stalled = await table.roll("stalled")
        assert (await table.player.type_name()).choices
        assert (await neighbour.player.cast_lots()).public
        assert stalled.messages == []
    await stalled.tells_everyone()


async def test_fifty_rolls_wait_out_a_lock(table):
    labels = [f"roll {number}" for number in range(50)]
    with table.locked():
        rolls = [await table.roll(label) for label in labels]
        for roll in rolls:
            await roll.acknowledged()
    for label, roll in zip(labels, rolls, strict=True):
        assert label in (await roll.tells_everyone()).text
    assert sorted(table.labels()) == sorted(labels)


async def test_fifty_rolls_go_on_during_a_backup(table, tmp_path):
    labels = [f"roll {number}" for number in range(50)]
    await table.settle()
    with stored.connect(table.file) as source:
        source.executescript("BEGIN; SELECT count(*) FROM rolls")  # The snapshot being copied.
        for roll in [await table.roll(label) for label in labels]:
            await roll.tells_everyone()
        with closing(sqlite3.connect(tmp_path / "copy")) as copy:
            source.backup(copy)
    assert sorted(table.labels()) == sorted(labels)
    assert stored.count(tmp_path / "copy", "rolls") == stored.count(table.file, "rolls") - 50
