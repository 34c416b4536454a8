"""Servers that have not added the bot, channels that it can't use, and what clients can draw."""

from dataclasses import replace
from functools import partial

import pytest

from benchmarks import stored
from benchmarks.campaign_rows import GM_ID, PLAYER_ID
from benchmarks.seeding import SMALL, seed
from benchmarks.wire import payloads
from benchmarks.wire.exchange import Code
from benchmarks.wire.users import User
from storage.folder import DataFolder
from tests.wire.tables import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")

ELSEWHERE = payloads.server_id(10_000)


@pytest.fixture
def visitor(running):
    return User(running, ELSEWHERE, PLAYER_ID, installer_id=PLAYER_ID)


async def test_five_commands_follow_an_account_anywhere_and_no_other_does(running):
    declared = {c["name"]: (c["integration_types"], c["contexts"]) for c in running.rest.commands}
    for name in ("roll", "castlots", "odds", "rules", "help"):
        assert declared.pop(name) == ([0, 1], [0, 1, 2])
    assert all(where == ([0], [0, 1]) for where in declared.values())


async def test_they_work_among_strangers_and_store_nothing(running, visitor):
    for command, options, text in [
        ("roll", {"dice": "3d1+4"}, "= 7"),
        ("castlots", {"attribute": "3", "difficulty": 3}, "WEAL"),
        ("odds", {"dice": "2d6"}, "7.0"),
    ]:
        answer = await (await visitor.run(command, **options)).tells_everyone()
        assert text in answer.text
        assert not answer.parts.get("components")
    await (await visitor.run("rules", topic="Raises")).shows("Roll & Keep")
    guide = await (await visitor.run("help")).shows()
    await (await visitor.press(guide, "For the GM")).shows("nothing to prepare")
    typing = await visitor.type("roll", dice="5k")
    await typing.acknowledged()
    assert typing.choices == ["5k"]
    hidden = await (await visitor.run("roll", dice="d6", visibility="secret")).shows()
    assert hidden.private
    assert "needs a campaign" in hidden.text
    assert not list(running.data_dir.rglob(f"{ELSEWHERE}*"))


async def test_a_button_that_needs_a_campaign_explains_to_anyone_there(running, table, visitor):
    card = await (await table.roll("at home")).tells_everyone()
    for user in (visitor, replace(visitor, id=PLAYER_ID + 1)):
        assert (await (await user.press(card, "Again")).shows("has added Moirai")).private
    assert not list(running.data_dir.rglob(f"{ELSEWHERE}*"))


async def test_only_the_servers_own_install_cancels_its_deletion(running):
    server_id = payloads.server_id(10_001)
    removal = running.data_dir / f"{server_id}.removed"
    removal.touch()
    member = User(running, server_id, PLAYER_ID)
    await (await replace(member, installer_id=PLAYER_ID).run("roll", dice="d6")).shows()
    assert removal.exists()
    assert (await (await member.run("roll", dice="d6")).shows()).button("Again")
    assert not removal.exists()


@pytest.mark.parametrize(
    ("position", "needs"),
    [(payloads.READ_ONLY, "Send Messages"), (payloads.HIDDEN, "View Channel")],
)
async def test_a_gm_channel_that_the_bot_cannot_post_in_is_refused(table, position, needs):
    refusal = await (await table.gm.run("campaign settings", gm_channel=position)).shows()
    assert f"Give me {needs} there" in refusal.text
    assert stored.rows(table.file, "SELECT gm_channel FROM campaigns") == [(None,)]


async def test_a_private_table_gets_its_notice_and_she_gets_her_nudge(table):
    ann = replace(table.ann, position=payloads.HIDDEN)
    target, other = table.player.knows.names[-2:]
    sweep = await ann.run("readstrand", target=target, other=other, suit="all")
    await sweep.shows("studies the strands")  # As a follow-up, which needs no permission.
    strega = stored.rows(table.file, f"SELECT name FROM characters WHERE player_id = {ann.id}")
    pair = {"first": target, "second": other, "suit": "cups"}
    await (await table.gm.run("strand set", **pair)).shows()
    await (await table.gm.run("strand reveal", strega=strega[0][0], **pair)).shows()
    assert (await sweep.shows("The GM has something for you")).private


async def test_a_ping_that_cannot_reach_a_private_table_waits_in_her_inbox(table):
    hidden_gm = replace(table.gm, position=payloads.HIDDEN)
    [(hero,)] = stored.rows(
        table.file, f"SELECT name FROM characters WHERE player_id = {PLAYER_ID}"
    )
    await (await hidden_gm.run("fight start", people=hero)).shows("The fight is on")
    await (await replace(table.ann, position=payloads.HIDDEN).run("fight show")).shows()
    gm = replace(table.gm, position=1)
    await (await gm.run("campaign settings", gm_channel=1)).shows()
    told = await (await gm.run("wound", target=hero, amount=3)).shows("couldn't post")
    assert told.private
    assert "Give me View Channel" in told.text
    assert f"<@{PLAYER_ID}> got no ping" in told.text


async def test_every_die_of_a_large_roll_is_drawn(table):
    roll = await (await table.ann.run("roll", dice="200d1")).tells_everyone()
    assert roll.text.count("**1**") == 200
    assert not roll.files


async def test_typing_a_members_name_searches_discord_once(running, table):
    before = len(running.gateway.searches)
    for typed in ("@user504", "@user5042", "@user5043"):
        typing = await table.ann.type("readstrand", target=typed)
        await typing.acknowledged()
        assert typing.choices
        assert all(choice.startswith(typed) for choice in typing.choices)
    assert running.gateway.searches[before:] == ["user504"]


async def test_typing_never_uses_up_the_gateway_so_a_command_still_finds_a_member(running, table):
    before = len(running.gateway.searches)
    for number in range(130):
        await (await table.ann.type("readstrand", target=f"@nobody{number:03}")).acknowledged()
    assert len(running.gateway.searches) - before <= 50
    await (await table.ann.run("character sheet", character="@user5499")).shows("now has one")


def live_cards(running, user, label):
    """The public messages in the user's channel that have this button."""
    here = payloads.channel_id(user.server_id, user.position)
    messages = running.rest.public_messages.values()
    return [m for m in messages if m.channel_id == here and m.button(label) and not m.deleted]


async def test_a_fight_where_the_bot_cannot_look_keeps_one_true_card(running, table):
    gm = replace(table.gm, position=payloads.HIDDEN)
    started = await gm.run("fight start", people="party")
    card = await started.tells_everyone()
    assert (await started.shows("Give me View Channel here")).private
    for _ in range(3):
        moved_on = await gm.press(card, "Next")
        await eventually(partial(getattr, card, "deleted"))
        (card,) = live_cards(running, gm, "Next")
    assert not any("View Channel" in message.text for message in moved_on.messages)

    await gm.run("fight end")
    await eventually(lambda: card.text == "The fight is over.")
    assert live_cards(running, gm, "Next") == []


async def test_so_does_a_called_check_that_is_cast_from_a_private_view(running, table):
    gm = replace(table.gm, position=payloads.HIDDEN)
    ann = replace(table.ann, position=payloads.HIDDEN)
    await (await ann.run("roll", dice="d6")).shows()
    called = await gm.run("check", attribute="prowess", difficulty=3, who=f"<@{ann.id}>")
    card = await called.tells_everyone()
    assert "yet to cast" in card.text
    await ann.press(await (await ann.press(card, "Look")).shows(), "Cast")
    await eventually(lambda: "yet to cast" not in card.text)
    assert live_cards(running, gm, "Look") == [card]


async def test_a_gm_role_counts_where_the_app_was_added_without_its_bot_user(running):
    server_id = payloads.server_id(10_002)
    role_id = server_id + 100
    await seed(running.data_dir, {server_id: SMALL})
    with stored.connect(DataFolder(running.data_dir).file(server_id)) as db, db:
        db.execute("UPDATE gms SET discord_id = ?, is_role = 1", [role_id])
    gm = User(running, server_id, GM_ID, role_ids=(role_id,))

    await (await replace(gm, role_ids=()).run("fight start", people="party")).shows("Only a GM")
    started = await gm.run("fight start", people="party")
    await started.shows("The fight is on")
    assert (await started.shows("without my bot user")).private


@pytest.mark.parametrize(
    ("code", "cause"),
    [(Code.UNKNOWN_CHANNEL, "It has been deleted"), (Code.THREAD_IS_LOCKED, "thread is locked")],
)
async def test_a_post_that_is_refused_is_explained_by_its_cause(running, table, code, cause):
    elsewhere = replace(table.gm, position=1)
    await elsewhere.run("fight start", people="party")
    await elsewhere.channel.shows("is up")
    await table.settle()
    running.rest.closed_channels[payloads.channel_id(table.server_id, 1)] = code
    wounded = await table.gm.run("wound", target=f"<@{PLAYER_ID}>", amount=3)
    told = await wounded.shows("couldn't post")
    assert cause in told.text
    assert "View Channel" not in told.text


async def test_the_same_person_can_be_picked_twice_from_the_scene(table):
    await table.gm.run("scene start")
    scene = await table.gm.channel.shows("Here:")
    name = next(menu for menu in scene.controls if "options" in menu)["options"][-1]["label"]
    for _ in range(2):
        picked = await table.ann.choose(scene, name)
        assert picked, "the client sent nothing"
        assert (await picked.shows(name)).private
