"""Events that come too late to answer, and connections that drop in mid-answer."""

from dataclasses import replace

import pytest

from benchmarks import stored
from benchmarks.wire.exchange import Code
from benchmarks.wire.rest import Drop
from cogs.dispatch.retrying import PAUSES
from tests.wire.tables import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")

EVERY_TRY = [Drop.UNSERVED] * (len(PAUSES) + 1)


def day(table):
    return stored.rows(table.file, "SELECT day FROM campaigns")[0][0]


async def test_what_is_replayed_too_late_changes_nothing_so_a_retry_counts_once(running, table):
    shown, before = await (await table.roll("before")).tells_everyone(), day(table)
    session = running.gateway.session(table.server_id)
    await session.drop()
    lost = [
        await replace(table.gm, delay=40).run("calendar advance", amount="1 day"),
        await replace(table.ann, delay=10).press(shown, "Again"),
    ]
    retry = await table.gm.run("calendar advance", amount="1 day")
    for exchange in lost:
        assert await exchange.until(lambda e=exchange: e.rejections) == [Code.UNKNOWN_INTERACTION]
    await retry.shows()
    await table.settle()
    assert day(table) == before + 1
    assert table.labels() == ["before"]


async def test_a_command_that_cannot_be_acknowledged_while_it_waits_changes_nothing(running, table):
    await table.settle()
    with table.locked():
        running.rest.fail("respond", *EVERY_TRY)
        roll = await table.roll("unseen")
        await running.processes[0].prints("A deferral failed: ServerDisconnectedError")
    await table.settle()
    assert table.labels() == []
    assert not roll.public


async def test_a_wrong_clock_loses_no_command_and_admits_no_stale_one(table):
    ahead, behind = (replace(table.ann, clock_error=seconds) for seconds in (600, -600))
    for user in (ahead, behind):
        await (await user.run("roll", dice="d6", label="first")).tells_everyone()
        second = await user.run("roll", dice="d6", label="second")
        await second.tells_everyone()
        stale = await replace(user, delay=40).run("roll", dice="d6", label="stale")
        await stale.until(lambda stale=stale: stale.rejections)
    await table.settle()
    assert table.labels() == ["first", "second"] * 2


@pytest.mark.parametrize("drop", Drop)
async def test_an_answer_outlives_a_dropped_connection_and_comes_once(running, table, drop):
    running.rest.fail("respond", drop)
    check = await table.ann.run("castlots", attribute="prowess")
    card = await check.tells_everyone()
    placed = "SELECT message_id FROM cards WHERE message_id IS NOT NULL"
    await eventually(lambda: stored.rows(table.file, placed) == [(card.id,)])
    assert check.messages == [card]


@pytest.mark.parametrize("drop", Drop)
async def test_so_does_a_post(running, table, drop):
    running.rest.fail("post", drop)
    sweep = await table.player.sweep()
    assert [post.button("Look") is not None for post in table.ann.channel.posts] == [True]
    assert not sweep.public


async def test_so_does_a_file(running, table):
    running.rest.fail("edit", Drop.UNSERVED)
    export = await (await table.gm.run("campaign export")).shows()
    assert [data[:1] for data in export.files.values()] == [b"{"]


async def test_a_lost_post_does_not_stop_the_next(running, table):
    await (await table.gm.run("campaign settings", gm_channel=1)).shows()
    running.rest.fail("post", *EVERY_TRY)
    target, other = table.player.knows.names[-2:]
    sweep = await table.ann.run("readstrand", target=target, other=other, suit="all")
    assert (await sweep.shows("couldn't post")).private
    [question] = replace(table.gm, position=1).channel.posts
    assert "a question for you" in question.text


async def test_an_event_that_was_just_in_time_makes_no_later_one_look_fresher(table):
    await (
        await replace(table.ann, delay=1.6).run("roll", dice="d6", label="late")
    ).tells_everyone()
    lost = await replace(table.ann, delay=3.05).run("roll", dice="d6", label="too late")
    assert await lost.until(lambda: lost.rejections) == [Code.UNKNOWN_INTERACTION]
    await table.settle()
    assert table.labels() == ["late"]


async def test_an_autocomplete_that_comes_too_late_is_dropped(table):
    await table.settle()
    lost = await replace(table.ann, delay=4).type("readstrand", target="a")
    await table.player.type_name()  # It would have been answered after the first.
    assert (lost.response, lost.rejections) == (None, [])
