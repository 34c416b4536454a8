"""One campaign's GM can't reach another campaign."""

import json

import pytest

from tests.support.probes import confirm, refused, tables, thread_in


@pytest.fixture
async def two(sorte):
    """Marta runs One at the table. Ben, who lacks Manage Server, runs Two in `north`."""
    sorte.north = sorte.guild.create_text_channel("north")
    sorte.spare = sorte.guild.create_text_channel("spare")
    await sorte.gm("campaign create", name="One")
    await sorte.admin.at(sorte.north)("campaign create", name="Two")
    await sorte.admin.at(sorte.north)("campaign gm", who=sorte.ben.actor)
    return sorte


async def tied(game):
    return game.channel


async def thread_of_tied(game):
    return await thread_in(game, game.channel)


async def gm_channel(game):
    await game.gm("campaign settings", gm_channel=game.spare)
    return game.spare


async def gm_thread(game):
    thread = await thread_in(game, game.spare)
    await game.gm("campaign settings", gm_channel=thread)
    return thread


async def with_a_scene(game):
    await (await game.gm.at(game.spare)("scene start")).choose("One")
    return game.spare


async def with_a_fight(game):
    await (await game.gm.at(game.spare)("fight start")).choose("One")
    return game.spare


@pytest.mark.parametrize(
    "place", [tied, thread_of_tied, gm_channel, gm_thread, with_a_scene, with_a_fight]
)
async def test_another_campaigns_channel_needs_its_gm(two, place):
    channel = await place(two)
    ben = two.ben
    await refused(two, ben.at(channel)("campaign use", name="Two"), "belongs to One")
    await refused(two, ben.at(two.north)("campaign settings", gm_channel=channel), "belongs to One")
    await refused(two, ben.at(channel)("campaign create", name="Three"), "Manage Server")

    await two.gm("campaign gm", who=ben.actor)
    assert "plays Two" in await ben.at(channel)("campaign use", name="Two")


async def test_a_gms_thread_cannot_be_taken_with_its_parent(two):
    await gm_thread(two)
    await refused(two, two.ben.at(two.spare)("campaign use", name="Two"), "belongs to One")


async def test_a_free_channel_needs_only_his_own_campaign_and_a_manager_moves_any(two):
    assert "plays Two" in await two.ben.at(two.spare)("campaign use", name="Two")
    await two.ben.at(two.north)("campaign settings", gm_channel=two.spare)
    assert two.sql("SELECT gm_channel FROM campaigns WHERE name = 'Two'") == [(two.spare.id,)]
    assert "plays Two" in await two.admin("campaign use", name="Two")


async def test_deleting_a_campaign_takes_its_drafts_and_leaves_the_others_panels(two):
    ben = two.ben.at(two.north)
    reading_panel = await two.ann("readstrand", target="Francesca")
    picker = await two.gm("alter", target="Tomas")
    prompt = await two.gm("character delete", character="Marco")
    await ben("character create", name="Seer", stats="wits 2", mastery="clotho")
    await ben("readstrand", target="Xqpanel")
    await ben("character create", name="Xqprompt", stats="witts 2")
    assert "Xqpanel" in repr(tables(two, but=())["drafts"])
    assert "Xqprompt" in repr(tables(two, but=())["drafts"])

    await confirm(ben("campaign delete"))
    assert "Xq" not in repr(tables(two, but=()))
    assert "Marco" in await reading_panel.choose("Marco")
    assert "expired" not in await picker.press(picker.buttons[0])
    await prompt.press("Confirm")
    assert "Marco" not in await two.gm("character list")


@pytest.mark.parametrize("damage", ["kind = 'Sketch'", "content = '{}'"])
async def test_a_draft_of_another_kind_or_shape_says_that_it_is_out_of_date(sorte, damage):
    panel = await sorte.ann("readstrand", target="Francesca")
    sorte.sql(f"UPDATE drafts SET {damage}")
    await refused(sorte, panel.choose("Marco"), "out of date")


async def test_an_edited_export_cannot_take_another_campaigns_channel_either(two):
    ben = two.ben.at(two.north)
    await ben("character create", name="Vito", npc=True)
    [file] = (await ben("campaign export")).message.attachments
    export = json.loads(await file.read())
    export["campaign"] |= {"gm_channel": str(two.channel.id), "fours_gap": 2}
    preview = await ben("campaign import", file=("two.json", json.dumps(export).encode()))
    assert "another campaign's" in preview
    await preview.press("Confirm")
    assert two.sql("SELECT gm_channel, fours_gap FROM campaigns WHERE name = 'Two'") == [(None, 2)]
