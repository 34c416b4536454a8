"""A scene and a fight whose channel is on the server that the export came from."""

import pytest

from tests.support import fights
from tests.transfer.steps import another_server, export


@pytest.fixture
async def duel(sorte):
    for name in ("Gianina", "Marco"):
        await sorte.gm("character edit", character=name, stats="panache 2")
    return sorte


async def test_a_scene_and_a_fight_go_on_in_the_channel_of_the_import(duel):
    await duel.gm("scene start", people="Gianina, Marco", name="The bridge")
    await fights.start(duel, Gianina=(2, 9), Marco=(1, 4))
    file = await export(duel)

    other = await another_server(duel)
    preview = await other.gm("campaign import", file=file)
    assert "A fight from another server goes on in this channel" in preview
    assert "A scene from another server goes on in this channel" in preview
    await preview.press("Confirm")

    assert "The bridge" in await other.gm("scene show")
    assert fights.at(other, 1, 1, "Marco is up")
    assert "Nothing to change" in await other.gm("campaign import", file=file)
    await fights.spend(other)
    assert fights.at(other, 1, 2, "Gianina is up")


async def test_of_several_scenes_the_fights_own_comes_and_the_rest_are_counted(duel):
    await duel.gm("scene start", people="Gianina, Marco", name="The bridge")
    await fights.start(duel, Gianina=(2, 9), Marco=(3, 4))
    cellar = duel.gm.at(duel.guild.create_text_channel("cellar"))
    await cellar("scene start", people="Tomas, Marco", name="The cellar")

    other = await another_server(duel)
    preview = await other.gm("campaign import", file=await export(duel))
    assert "Left out: 1 scene from another server" in preview
    await preview.press("Confirm")
    assert other.sql("SELECT name FROM scenes") == [("The bridge",)]


async def test_no_fight_is_moved_to_the_gms_channel(duel):
    screen = duel.guild.create_text_channel("screen")
    await duel.gm("campaign settings", gm_channel=screen)
    await fights.start(duel, Gianina=(2, 9))

    other = await another_server(duel)
    other_screen = other.guild.create_text_channel("screen")
    await other.gm("campaign settings", gm_channel=other_screen)
    preview = await other.gm.at(other_screen)("campaign import", file=await export(duel))
    assert "Left out: 1 fight" in preview
    assert "import at the table instead" in preview
