"""Events that come twice or after a gap, and answers that Discord turns away."""

import pytest

from benchmarks.wire.exchange import Code

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_same_event_twice_at_once_rolls_once(running, table):
    with table.locked():  # So that the first is certainly still in hand.
        roll = await table.roll("twice")
        await running.send(roll)
        await roll.acknowledged()
    await roll.tells_everyone()
    await table.settle()
    assert table.labels() == ["twice"]
    assert len(roll.public) == 1
    assert roll.rejections == []


async def test_the_same_event_again_later_rolls_once(running, table):
    roll = await table.roll("twice")
    await roll.tells_everyone()
    await table.settle()
    await running.send(roll)
    await table.settle()
    assert table.labels() == ["twice"]
    assert len(roll.public) == 1


async def test_a_dropped_gateway_is_resumed_and_nothing_is_missed(running, table):
    session = running.gateway.session(table.server_id)
    before = await table.roll("before")
    await session.drop()
    during = await table.roll("during")
    await running.gateway.until(lambda: session.resumes)
    after = await table.roll("after")
    for roll in (before, during, after):
        await roll.tells_everyone()
    assert running.gateway.session(table.server_id) is session
    assert sorted(table.labels()) == ["after", "before", "during"]


@pytest.mark.parametrize("statuses", [(429, 429), (502,)], ids=str)
async def test_an_answer_is_sent_again_after_a_passing_failure(running, table, statuses):
    running.rest.fail("respond", *statuses)
    roll = await table.roll("retried")
    assert "retried" in (await roll.tells_everyone()).text
    assert table.labels() == ["retried"]


async def test_a_notice_is_sent_again_after_passing_failures(running, table):
    running.rest.fail("post", 502, 429)
    reading = await table.player.read_strand()
    await running.rest.has_failed()
    assert [message.private for message in reading.messages] == [True]
    assert len(table.ann.channel.posts) == 1


async def test_a_notice_that_the_channel_refuses_goes_as_a_follow_up(running, table):
    running.rest.fail("post", 403)
    roll = await table.ann.run("roll", dice="5k3", visibility="secret")
    assert "secret roll" in (await roll.tells_everyone()).text
    assert table.ann.channel.posts == []


async def test_a_rejected_answer_is_owned_up_to_and_its_roll_is_in_the_history(running, table):
    running.rest.fail("respond", 400)
    roll = await table.roll("mislaid")
    assert (await roll.shows("/history")).private
    assert "mislaid" in (await table.player.open_history()).messages[0].text
    assert table.labels() == ["mislaid"]


async def test_a_roll_whose_answer_an_outage_loses_is_kept_and_not_rolled_again(running, table):
    running.rest.fail("respond", 500, 500)  # discord.py's pauses then outlast the deadline.
    roll = await table.roll("mislaid")
    await roll.until(lambda: Code.UNKNOWN_INTERACTION in roll.rejections)
    await table.settle()
    await running.send(roll)
    await table.settle()
    assert roll.messages == []
    assert "mislaid" in (await table.player.open_history()).messages[0].text
    assert table.labels() == ["mislaid"]
