"""What a strega Shares, the table knows."""

import discord

from picture import web as picture
from tests.support.nudges import private_thread
from tests.support.probes import confirm, thread_in
from tests.support.sorte import EVERYTHING, look, read, record, second_strega, share, study, tn
from tests.transfer.steps import bring_in, export

NOTHING_YET = "nothing yet"


def drawn(web):
    return web.message.attachments[0].description


async def test_the_others_know_what_she_said_and_nothing_that_she_learns_later(sorte):
    await record(sorte, **EVERYTHING)
    reading = await study(await read(sorte), "Direction")
    preview = await reading.press("Share")
    assert NOTHING_YET in await sorte.ben("journal")
    await sorte.gm("calendar advance", amount="2 days")
    await preview.press("Confirm")
    told = await sorte.ben("journal")
    for words in ("Francesca loves Marco", "Gianina's word, 3 Primus 1668"):
        assert words in told
    assert (told.private, told.buttons, told.options, "TN" in told) == (True, [], [], False)
    web = await sorte.ben("web")
    assert "Francesca loves Marco" in drawn(web)
    assert "Gianina's word, 3 Primus 1668: 1 strand" in web
    assert "word" not in await sorte.ann("journal")

    later = await read(sorte, target="Marco", other="Francesca")
    await share(later)
    await study(later, "Importance")
    await record(sorte, direction="backward")
    await study(later, "Direction")
    assert (await sorte.ben("journal")).text == told.text
    await share(later)
    told_again = await sorte.ben("journal")
    for words in ("1 entry", "Marco loves Francesca", "To Marco it is less important"):
        assert words in told_again

    await second_strega(sorte)
    assert "Gianina's word" in await sorte.ben("journal")
    assert tn(await read(sorte, by=sorte.ben, absent="other", familiarity="daily")) == 20


async def test_a_correction_a_void_and_their_undoing_reach_it(sorte):
    await sorte.ann("character edit", mastery="lachesis")
    await record(sorte, direction="forward")
    reading = await read(sorte)
    await share(reading)
    correcting = await (await look(sorte.gm, reading)).press("Correct")
    await correcting.press("Marco loves Francesca")
    assert "Marco loves Francesca" in await sorte.ben("journal")

    correcting = await (await look(sorte.gm, reading)).press("Correct")
    corrected = await correcting.press("No such strand")
    assert "no such strand" in await sorte.ben("journal")
    assert "told of no strands" in await sorte.ben("web")
    await corrected.press("Undo")
    voided = await (await look(sorte.gm, reading)).press("Void")
    assert NOTHING_YET in await sorte.ben("journal")
    await voided.press("Undo")
    assert "Marco loves Francesca" in await sorte.ben("journal")


async def test_it_follows_a_rename_a_merge_a_deletion_an_export_and_forgetme(sorte):
    await record(sorte)
    await share(await read(sorte))
    await sorte.gm("character create", name="Vito", npc=True)
    await confirm(sorte.gm("character merge", character="Marco", into="Vito"))
    await sorte.ann("character edit", name="Ann")
    told = await sorte.ben("journal")
    assert "Francesca and Vito\n*Ann's word" in told

    file = await export(sorte)
    deleted = await confirm(sorte.gm("character delete", character="Vito"))
    assert NOTHING_YET in await sorte.ben("journal")
    await deleted.press("Undo")
    assert (await sorte.ben("journal")).text == told.text
    await confirm(sorte.gm("character delete", character="Ann"))
    assert NOTHING_YET in await sorte.ben("journal")
    await bring_in(sorte, file)
    assert (await sorte.ben("journal")).text == told.text

    await confirm(sorte.ann("forgetme"))
    assert "Forgotten's word" in await sorte.ben("journal")


async def test_only_those_who_could_read_it_know_it(sorte):
    insiders = sorte.guild.create_role("Insiders")
    cat = sorte.join("Cat", insiders)
    await cat("character create", name="Carla", stats="wits 2")
    overwrites = {
        sorte.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        insiders: discord.PermissionOverwrite(view_channel=True),
        sorte.ann.actor: discord.PermissionOverwrite(view_channel=True),
    }
    closed = sorte.guild.create_text_channel("closed", overwrites=overwrites)
    secret_thread = await private_thread(sorte)
    for person in (sorte.ann, cat):
        sorte.env.backend.add_thread_member(secret_thread.id, person.id)
    places = {
        "Publio": await thread_in(sorte, sorte.channel),
        "Chiuso": closed,
        "Filo": await thread_in(sorte, closed),
        "Segreto": secret_thread,
    }
    for name, place in places.items():
        await sorte.gm("character create", name=name, npc=True)
        await record(sorte, second=name)
        await share(await read(sorte, by=sorte.ann.at(place), other=name))

    async def known(person, **options):
        journal = await person("journal", **options)
        return [name for name in places if name in journal]

    assert await known(sorte.ben) == await known(sorte.gm, character="Tomas") == ["Publio"]
    assert await known(cat) == ["Publio", "Chiuso", "Filo"]
    assert await known(cat.at(secret_thread)) == list(places)


async def test_it_gives_away_an_unlisted_name_but_not_one_that_is_hidden_later(sorte):
    await sorte.gm("character create", name="Ottavio", unlisted=True)
    await sorte.gm("strand reveal", strega="Gianina", first="Marco", second="Ottavio", suit="rods")
    await record(sorte)
    assert await sorte.ben.types("journal", "person", "ott") == []
    await read(sorte)
    await share(await sorte.ann("journal"))
    assert await sorte.ben.types("journal", "person", "ott") == ["Ottavio"]
    assert "Marco and Ottavio" in await sorte.ben("journal", person="Ottavio")

    await sorte.gm("character edit", character="Francesca", unlisted=True, name="The Widow")
    journal = await sorte.ben("journal")
    assert ("1 entry" in journal, "Widow" in journal) == (True, False)


async def test_a_web_tells_only_what_it_draws_and_a_journal_all_on_its_page(sorte, monkeypatch):
    await record(sorte, **EVERYTHING)
    await record(sorte, second="Tomas", flavor="lust")
    await study(await study(await read(sorte), "Direction"), "Flavor")
    await read(sorte, target="Marco", other="Francesca")
    await study(await read(sorte, other="Tomas"), "Flavor")
    monkeypatch.setattr(picture, "MOST_PEOPLE", 2)
    await (await sorte.ann("web", person="Marco")).press("Share")
    told = await sorte.ben("journal")
    assert "Francesca loves Marco" in told
    assert ("1 entry" in told, "romantic" in told) == (True, False)

    posted = await share(await sorte.ann("journal", person="Marco"))
    assert (posted.private, "romantic" in posted, "TN" in posted) == (False, True, False)
    told = await sorte.ben("journal")
    assert ("romantic" in told, "lust" in told) == (True, False)


async def test_a_sweep_tells_its_finds_and_voiding_it_takes_them_back(sorte):
    await record(sorte, **EVERYTHING)
    await study(await read(sorte), "Flavor")
    await sorte.gm("strand cut", first="Francesca", second="Tomas", suit="cups")
    sorte.dice.load(*[9] * 10)
    grid = await sorte.ann("readstrand", target="Francesca", other="Marco, Tomas", suit="cups")
    assert "Share" not in (await look(sorte.gm, grid)).buttons
    posted = await share(grid)
    told = await sorte.ben("journal")
    for seen in (posted, told):
        assert "Cups between Francesca and Marco" in seen
        assert ("romantic" in seen, "and Tomas" in seen) == (False, False)
    await (await look(sorte.gm, grid)).press("Void")
    assert NOTHING_YET in await sorte.ben("journal")


async def test_giving_away_one_name_does_not_give_away_one_that_is_hidden_later(sorte):
    await sorte.gm("character create", name="Ottavio", unlisted=True)
    strand = {"first": "Francesca", "second": "Ottavio", "suit": "rods"}
    await sorte.gm("strand reveal", strega="Gianina", **strand)
    await share(await sorte.ann("journal"))
    assert "Francesca and Ottavio" in await sorte.ben("journal")
    await sorte.gm("character edit", character="Francesca", name="Villanova", unlisted=True)
    assert "Villanova" not in await sorte.ben("journal")
