"""A recap against restores, imports, threads and people who come out of hiding."""

import sqlite3
from contextlib import closing

import discord
import pytest
from discord.utils import utcnow

from storage import sequences
from tests.recap.playing import card_of, end_session
from tests.support import fights
from tests.support.nudges import private_thread
from tests.support.probes import confirm, thread_in
from tests.support.sorte import read, record, share
from tests.transfer.steps import another_server, bring_in, export


def private_channel(game, name, *people):
    readers = game.guild.create_role(name)
    for user_id in (game.env.backend.bot_user.id, *(person.id for person in people)):
        game.env.backend.add_member_role(game.guild.id, user_id, readers.id)
    overwrites = {readers: discord.PermissionOverwrite(view_channel=True)}
    overwrites[game.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    return game.guild.create_text_channel(name, overwrites=overwrites)


@pytest.mark.parametrize("from_the_gms_channel", [False, True])
async def test_the_card_in_a_private_channels_thread_tells_of_play_there(
    sorte, from_the_gms_channel
):
    table = private_channel(sorte, "our table", sorte.gm, sorte.ann, sorte.ben)
    screen = sorte.guild.create_text_channel("screen")
    await sorte.gm("campaign settings", gm_channel=screen)
    gm = sorte.gm.at(await thread_in(sorte, table))
    await gm("scene start", name="The ball", people="Marco")
    await gm("wound", target="Tomas", amount=6)
    ended = await end_session(gm.at(screen) if from_the_gms_channel else gm)
    for words in ("The ball", "Marco", "6 Flesh"):
        assert words in card_of(ended)


@pytest.mark.parametrize("restored", [False, True])
async def test_an_imported_fight_is_not_mixed_up_with_a_new_one(sorte, restored):
    if restored:
        with closing(sqlite3.connect(sorte.file)) as raw, raw:
            sequences.skip_used(raw, {}, utcnow())
    await fights.start(sorte, Tomas=(1,), Marco=(3,))
    await sorte.gm("fight end")
    other = await another_server(sorte)
    await bring_in(other, await export(sorte))
    await other.gm.at(await private_thread(other))("fight start", people="Gianina, Francesca")
    recap = await other.ben("recap")
    assert "Marco" in recap
    assert "Francesca" not in recap


async def test_another_server_knows_what_the_table_did_and_not_what_was_played_apart(sorte):
    table = private_channel(sorte, "our table", sorte.gm, sorte.ann, sorte.ben)
    await sorte.gm.at(table)("scene start", name="The ball", people="Marco, Francesca")
    await sorte.gm.at(table)("points award", target="Tomas", kind="xp", amount=2)
    await record(sorte)
    await share(await read(sorte, by=sorte.ann.at(table)))
    apart = sorte.gm.at(await private_thread(sorte))
    await apart("scene start", name="The crypt", people="Francesca")
    file = await export(sorte)
    assert "Nothing to change" in await sorte.gm("campaign import", file=file)

    other = await another_server(sorte)
    question = await other.gm("campaign import", file=file)
    assert "Which was the whole table's?" in question
    preview = await question.choose("The ball")
    assert "played in 1 private channel" in preview
    assert "Imported" in await preview.press("Confirm")
    recap = await other.ben("recap")
    for words in ("The ball", "First met: Francesca", "Gianina saw", "+2 XP"):
        assert words in recap
    assert "crypt" not in recap


async def test_a_fighter_who_comes_back_under_another_name_is_a_stranger(sorte):
    await fights.start(sorte, Tomas=(1,), Marco=(3,))
    await sorte.gm("fight end")
    await sorte.gm("character edit", character="Marco", name="Villanova", unlisted=True)
    await sorte.gm("character edit", character="Villanova", unlisted=False)
    assert "Villanova" not in await sorte.ann("recap")
    await confirm(sorte.gm("undo"))
    await confirm(sorte.gm("undo"))
    assert "Marco" in await sorte.ann("recap")
