"""A page, a journal and a web hold what was seen or shared, whatever else is true."""

from functools import partial

from tests.secrecy.worlds import in_both_worlds
from tests.support.nudges import private_thread
from tests.support.sorte import EVERYTHING, load, read, record, share, study


async def everywhere(viewer, person):
    yield await viewer("character sheet", character=person)
    yield await viewer("journal")
    yield await viewer("journal", person=person)
    yield await viewer("web")


async def test_the_truth_and_what_she_keeps_to_herself_change_nothing_for_the_others(sorte):
    await record(sorte, **EVERYTHING)
    reading = await study(await read(sorte), "Direction")
    await share(reading)
    thread = await private_thread(sorte)
    sorte.env.backend.add_thread_member(thread.id, sorte.ann.id)

    async def secrets():
        await study(reading, "Flavor")
        await record(sorte, first="Tomas", direction="mutual")
        await record(sorte, first="Ottavio", suit="swords")
        await share(await read(sorte, by=sorte.ann.at(thread), target="Tomas"))
        await sorte.gm(
            "strand reveal", strega="Gianina", first="Marco", second="Ottavio", suit="swords"
        )
        await sorte.gm("strand cut", first="Francesca", second="Marco", suit="cups")
        await read(sorte)

    texts = await in_both_worlds(sorte, secrets, partial(everywhere, sorte.ben, "Marco"))
    assert all("Gianina's word" in text for text in texts)


async def test_the_truth_changes_nothing_for_a_strega(sorte):
    await record(sorte, **EVERYTHING)
    await read(sorte)

    async def secrets():
        await record(sorte, first="Tomas", importance_second="top")
        await record(sorte, first="Ottavio", suit="swords")
        await sorte.gm("strand cut", first="Francesca", second="Marco", suit="cups")

    texts = await in_both_worlds(sorte, secrets, partial(everywhere, sorte.ann, "Marco"))
    assert "Cups with Francesca" in texts[0]


async def test_the_table_gets_an_unlisted_name_as_she_typed_it(sorte):
    typed = "Zoe Darco"
    thread = await private_thread(sorte)
    for person in (sorte.ann, sorte.ben):
        sorte.env.backend.add_thread_member(thread.id, person.id)
    await sorte.gm("campaign settings", ask_gm="never")

    async def play():
        asked = await read(sorte, by=sorte.ann.at(thread), other=typed)
        load(sorte, 45)
        await share(await asked.press("Go on"))
        yield await sorte.ben.at(thread)("journal")
        await share(await read(sorte, other=typed))
        yield await sorte.ben("journal")
        yield await sorte.ben("character sheet", character="zoe")

    hide = partial(sorte.gm, "character create", name="Zoë d'Arco", unlisted=True)
    assert all(typed in text for text in await in_both_worlds(sorte, hide, play))
