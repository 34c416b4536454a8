"""The log of scenes: each viewer learns from it only what they were there to see."""

from datetime import datetime
from random import Random

import discord

from campaign.core.caller import Caller
from campaign.core.context import Context, Mode
from campaign.core.recaps import Period
from campaign.core.users import Identity
from campaign.names import registry
from campaign.scenes import sightings
from tests.support.nudges import private_thread
from tests.support.probes import confirm, tables

ALWAYS = Period()


async def run_as(person, action):
    user = Identity(person.id, "Someone", "someone")
    caller = Caller(user=user, now=discord.utils.utcnow(), channel_id=person.channel.id)
    databases = person.game.env.bot.dispatcher.databases
    return await databases.write(
        person.game.guild.id, lambda db: action(Context(db, caller, Random(0), Mode.READ))
    )


async def last_seen(person, name):
    seen = await run_as(person, lambda ctx: sightings.last(ctx, registry.by_name(ctx, name)))
    return seen and (seen.scene, seen.date, seen.is_still_there)


async def recalled(person, period=ALWAYS, **options):
    """The names of the scenes, and of the people first met."""
    scenes = await run_as(person, lambda ctx: sightings.scenes_in(ctx, period, **options))
    met = await run_as(person, lambda ctx: sightings.first_met(ctx, period, **options))
    return [scene.name for scene in scenes], [npc.name for npc in met]


async def test_two_people_have_met_only_if_they_were_there_at_once(sorte):
    await sorte.gm("scene start", name="The ball", people="Francesca")
    await sorte.gm("scene remove", people="Tomas")
    await sorte.gm("scene add", people="Marco")
    assert await last_seen(sorte.ann, "Marco") == ("The ball", "1 Primus 1668", True)
    await sorte.gm("scene remove", people="Marco")
    await sorte.gm("scene add", people="Tomas")
    await sorte.gm("scene end")
    assert await last_seen(sorte.ben, "Marco") is None
    assert await last_seen(sorte.ben, "Francesca") == ("The ball", "1 Primus 1668", False)
    assert await recalled(sorte.ben) == (["The ball"], ["Francesca"])

    [(last_arrival,)] = sorte.sql("SELECT max(at) FROM stays")
    first_session = datetime.fromisoformat(f"{last_arrival}+00:00")
    await sorte.env.advance_time(60)
    await sorte.gm("calendar advance", amount="2 days")
    await sorte.gm("scene start", name="The docks", people="Marco, Francesca")
    later = Period(since=first_session)
    assert await last_seen(sorte.ben, "Marco") == ("The docks", "3 Primus 1668", True)
    assert await recalled(sorte.ben, later) == (["The docks"], ["Marco"])
    assert await recalled(sorte.ben, Period(until=first_session)) == (["The ball"], ["Francesca"])
    for viewer in (sorte.ann, sorte.gm):
        assert await recalled(viewer, later) == (["The docks"], [])
    assert await recalled(sorte.ben, for_table=True) == (
        ["The ball", "The docks"],
        ["Francesca", "Marco"],
    )


async def test_a_scene_out_of_the_tables_sight_stays_so(sorte):
    thread = await private_thread(sorte)
    await sorte.gm.at(thread)("scene start", name="A tryst", people="Marco")
    backstage = sorte.guild.create_text_channel("backstage")
    await sorte.gm("campaign settings", gm_channel=backstage)
    await sorte.gm.at(backstage)("scene start", name="An ambush", people="Francesca, party")
    assert await recalled(sorte.gm) == (["A tryst", "An ambush"], ["Marco", "Francesca"])
    assert await recalled(sorte.ann.at(thread)) == (["A tryst"], ["Marco"])
    assert await recalled(sorte.ben) == ([], [])
    assert await recalled(sorte.gm, for_table=True) == ([], [])
    assert await last_seen(sorte.ben, "Marco") is None


async def test_a_scene_in_a_private_channel_is_for_those_who_can_read_it(sorte):
    shut_out = {sorte.ben.actor: discord.PermissionOverwrite(view_channel=False)}
    aside = sorte.guild.create_text_channel("aside", overwrites=shut_out)
    await sorte.gm.at(aside)("scene start", name="A tryst", people="Marco")
    assert "A tryst" in await sorte.ann("character sheet", character="Marco")
    assert "A tryst" not in await sorte.ben("character sheet", character="Marco")
    assert await recalled(sorte.gm, for_table=True) == ([], [])
    assert await recalled(sorte.gm.at(aside), for_table=True) == (["A tryst"], ["Marco"])


async def test_it_follows_undo_unlisting_a_merge_and_an_export(sorte):
    started = await sorte.gm("scene start", name="A slip", people="Marco")
    await started.press("Undo")
    assert not tables(sorte).keys() & {"scene_log", "stays"}

    await confirm(sorte.gm("scene start", name="The ball", people="Francesca, Vito"))
    await (await sorte.gm("scene end")).press("Undo")
    assert await last_seen(sorte.ann, "Vito") == ("The ball", "1 Primus 1668", True)
    await sorte.gm("scene end")
    await confirm(sorte.gm("character merge", character="Vito", into="Marco"))
    await sorte.gm("character edit", character="Francesca", unlisted=True)
    await sorte.gm("character edit", character="Francesca", name="The Mask", unlisted=False)

    [file] = (await sorte.gm("campaign export")).message.attachments
    await sorte.gm("scene start", name="Afterwards", people="Marco, The Mask")
    await confirm(sorte.gm("campaign import", file=(file.filename, await file.read())))
    assert await recalled(sorte.ann) == (["The ball"], ["Marco"])
    assert await last_seen(sorte.ann, "The Mask") is None
    assert await last_seen(sorte.gm, "The Mask") == ("The ball", "1 Primus 1668", False)


async def test_a_hero_made_during_a_scene_joins_it(sorte):
    await sorte.gm("scene start", name="The ball", people="Marco")
    cara = sorte.join("Cara")
    made = await cara("character create", name="Lucia")
    assert "Lucia joins the scene" in made
    assert await recalled(cara) == (["The ball"], ["Marco"])
    await sorte.gm("character create", name="Vito", npc=True)
    assert (await cara("scene show")).options == ["Gianina", "Lucia", "Marco", "Tomas"]
    await made.press("Undo")
    assert (await cara("scene show")).options == ["Gianina", "Marco", "Tomas"]
