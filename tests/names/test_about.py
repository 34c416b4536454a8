"""Finding a person by who they are."""

import pytest

from tests.support.probes import commands, confirm, refused

NAMING = {"target", "other", "first", "second", "person", "people", "who", "character", "into"}
NAMING |= {"against", "strega"}


@pytest.fixture
async def parish(sorte):
    about = "the Caligari confessor, from Dionna (l'Évêché)"
    await sorte.gm("character create", name="Padre Anselmo", npc=True, about=about)
    await sorte.gm("character create", name="Mask", unlisted=True, about="a false confessor")
    return sorte


async def offered(person, typed):
    return await person.types("character sheet", "character", typed)


async def test_every_option_that_names_a_person_searches_it(parish):
    await parish.gm("scene start", people="Padre Anselmo")
    await parish.gm("fight start", people="Padre Anselmo")
    options = [
        (name, option.name)
        for name, command in commands(parish).items()
        for option in command.parameters
        if option.name in NAMING and option.autocomplete
    ]
    assert len(options) > 40
    for command, option in options:
        assert await parish.gm.types(command, option, "caligari") == ["Padre Anselmo"], command


async def test_it_takes_the_starts_of_words_after_any_names(parish):
    ann = parish.ann
    for typed in ("CONF", "the confessor", "confessor of Caligari", "eveche"):
        assert await offered(ann, typed) == ["Padre Anselmo"], typed
    for typed in ("fessor", "false confessor", "the", "%%%"):
        assert await offered(ann, typed) == [], typed
    assert await offered(parish.gm, "confessor") == ["Mask", "Padre Anselmo"]
    assert await ann.types("readstrand", "other", "Marco, conf") == ["Marco, Padre Anselmo"]

    edited = await ann("character edit", about="Marco's ward")
    assert await offered(ann, "marco") == ["Marco", "Gianina"]
    assert await ann.types("character use", "character", "ward") == ["Gianina"]
    await edited.press("Undo")
    assert await offered(ann, "ward") == []


async def test_it_only_ever_suggests(parish):
    ann, gm = parish.ann, parish.gm
    asked = await refused(parish, ann("character sheet", character="confessor"), "Did you mean")
    assert asked.buttons == ["Padre Anselmo"]
    assert "Padre Anselmo · NPC" in await asked.press("Padre")

    asked = await refused(parish, gm("character edit", character="confessor", stats="wits 2"))
    assert "Edited Mask" in await asked.press("Mask · a false confessor")
    asked = await refused(parish, gm("strand set", first="Marco", second="caligari", suit="cups"))
    assert asked.buttons == ["Padre Anselmo", "Go on with Caligari"]
    await refused(parish, gm("scene start", people="caligari"), "did you mean Padre Anselmo")


async def test_the_index_follows_a_deletion_an_undo_and_an_import(parish):
    gm = parish.gm
    [file] = (await gm("campaign export")).message.attachments
    deleted = await confirm(gm("character delete", character="Mask"))
    assert parish.sql("SELECT * FROM about_words WHERE word = 'false'") == []
    await deleted.press("Undo")
    assert await offered(gm, "false") == ["Mask"]

    await gm("character edit", character="Mask", about="a juggler, juggling")
    assert (await offered(gm, "false"), await offered(gm, "jug")) == ([], ["Mask"])
    await confirm(gm("campaign import", file=(file.filename, await file.read())))
    assert (await offered(gm, "false"), await offered(gm, "jug")) == (["Mask"], [])
    assert parish.sql("SELECT * FROM about_words WHERE word = 'juggler'") == []
