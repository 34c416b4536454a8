"""Only those who have used the bot there are mentioned in a private thread or a GMs' channel."""

import pytest

from tests.support.nudges import dms, everyone_leaves, follow_ups, in_public, private_thread
from tests.support.sorte import PAIR, read


async def gm_channel(game):
    channel = game.guild.create_text_channel("backstage")
    await game.env.settle()
    await game.gm("campaign settings", gm_channel=channel)
    return channel


@pytest.mark.parametrize("closed", [private_thread, gm_channel])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("alter", {"target": "Gianina", "name": "Hound's Nose"}),
        ("wound", {"target": "Gianina", "amount": 5}),
        ("check", {"attribute": "prowess", "who": "Gianina"}),
        ("strand reveal", {"strega": "Gianina", **PAIR}),
        ("character edit", {"character": "Marco", "player": None}),
    ],
)
async def test_a_player_is_nudged_and_not_mentioned(sorte, closed, command, options):
    channel = await closed(sorte)
    options = {name: value or sorte.ann.actor for name, value in options.items()}
    answer = await sorte.gm.at(channel)(command, **options)

    for message in [*in_public(answer), *([] if answer.private else [answer])]:
        assert (message.pinged, sorte.ann.mention in message) == (set(), False)
    (nudge,) = follow_ups(answer, sorte.ann)
    assert nudge.channel_id == sorte.channel.id
    assert "nothing is waiting" not in await sorte.ann("inbox")


async def test_the_dm_does_not_link_to_a_thread_that_she_is_not_in(sorte):
    thread = await private_thread(sorte)
    await everyone_leaves(sorte)
    await sorte.gm.at(thread)("strand reveal", strega="Gianina", **PAIR)
    (link,) = dms(sorte.ann)[0].controls(2)
    assert link["url"] == f"https://discord.com/channels/{sorte.guild.id}"


async def test_a_player_who_plays_in_a_private_thread_is_pinged_there(sorte):
    thread = await private_thread(sorte)
    sorte.env.backend.add_thread_member(thread.id, sorte.ann.id)
    await sorte.ann.at(thread)("roll", dice="d1")
    called = await sorte.gm.at(thread)("check", attribute="prowess")
    (card,) = in_public(called)
    assert card.pinged == {sorte.ann.id}
    assert (len(follow_ups(called, sorte.ann)), len(follow_ups(called, sorte.ben))) == (0, 1)

    await sorte.ann.presses(card, "Cast")
    assert sorte.ben.mention not in card, "a mention in an edit would add him too"


async def test_a_gm_channel_that_she_plays_in_gets_no_question(sorte):
    await sorte.gm("campaign settings", gm_channel=sorte.channel)
    reading = await read(sorte)
    assert [notice.buttons for notice in in_public(reading)] == [["Look"]]
    assert len(follow_ups(reading, sorte.gm)) == 1


async def delete_the_gm_channel(game):
    channel = await gm_channel(game)
    game.env.backend.delete_channel(channel.id)
    await game.env.settle()


async def test_a_deleted_gm_channel_does_not_betray_a_secret_nudge(sorte, caplog):
    await delete_the_gm_channel(sorte)
    await sorte.gm("character create", name="Ottavio", unlisted=True)
    renamed = await sorte.ben("character edit", name="Ottavio")
    assert follow_ups(renamed, sorte.ben) == []
    assert len(follow_ups(renamed, sorte.gm)) == 1
    assert "A post failed" in caplog.text
    caplog.clear()


async def test_a_question_gets_past_a_deleted_gm_channel(sorte, caplog):
    await delete_the_gm_channel(sorte)
    reading = await read(sorte)
    assert [nudge.buttons for nudge in follow_ups(reading, sorte.gm)] == [["Answer"]]
    (lost_notice,) = follow_ups(reading, sorte.ann)
    assert "It has been deleted" in lost_notice
    assert "got no ping" not in lost_notice
    (report,) = follow_ups(await sorte.gm("inbox"), sorte.gm)
    assert "the GMs' channel" in report
    assert "It has been deleted" in report
    assert (await sorte.gm("inbox")).posts == []
    assert "A post failed" in caplog.text
    caplog.clear()


async def test_a_locked_thread_is_refused_as_the_gms_channel(sorte):
    thread = await private_thread(sorte)
    as_the_bot_has_it = sorte.env.bot.get_channel(thread.id)
    await as_the_bot_has_it.edit(locked=True)
    await as_the_bot_has_it.parent.set_permissions(as_the_bot_has_it.guild.me, manage_threads=False)
    await sorte.env.settle()
    assert "That thread is locked" in await sorte.gm("campaign settings", gm_channel=thread)
