"""A player's answers are the same whatever words they may not see."""

from tests.characters.test_form import form_of, save
from tests.secrecy.worlds import in_both_worlds
from tests.support.probes import confirm


async def test_a_secret_and_anothers_notes_change_nothing_that_a_player_is_offered(sorte):
    gm, ben = sorte.gm, sorte.ben
    for name in ("Francesca", "Marco"):
        await gm("character edit", character=name, about="poisons rats")
    await gm("character create", name="Ottavio", unlisted=True)
    await ben("character edit", stats="wits 3, cups 2", mastery="clotho")
    await (await ben("familiarity", person="Ottavio", level="daily")).press("Go on")

    async def secret():
        hidden = dict.fromkeys(("secret", "notes", "arcana"), "poisons the traitor")
        for name in ("Marco", "Gianina"):
            await gm("character edit", character=name, **hidden)
        await gm("character edit", character="Ottavio", about="poisons the traitor", **hidden)
        await gm("character edit", character="Tomas", secret="poisons the traitor")

    async def offers():
        return [
            await ben.types(command, option, typed)
            for command, option in (("readstrand", "target"), ("character edit", "character"))
            for typed in ("", "poisons", "traitor")
        ]

    async def play():
        for name in ("Marco", "Gianina", "Ottavio", "Tomas", "traitor", "poisons"):
            yield await ben("character sheet", character=name)
        for command in ("character list", "party", "history", "inbox", "undo"):
            yield await ben(command)
        yield await ben("party", search="traitor")
        yield await ben("familiarity", person="traitor", level="daily")
        yield await ben("character edit", secret="mine")
        yield await ben("character edit", character="Marco", notes="mine")

    before = await offers()
    assert ["Francesca", "Marco"] in before
    await in_both_worlds(sorte, secret, play)
    assert await offers() == before


async def test_a_secret_about_a_hero_shows_in_no_form_undo_or_deletion(sorte):
    ben = sorte.ben
    await ben("character create", name="Vera")
    await ben("character edit", stats="wits 2")
    boxes = []

    async def secret():
        for name in ("Tomas", "Vera"):
            await sorte.gm("character edit", character=name, secret="A changeling")

    async def play():
        for _ in ("the edit", "making Vera"):
            yield await confirm(ben("undo"))
        form = await form_of(ben, "Tomas")
        boxes.append(form.result.modal["components"])
        yield await save(form, notes="Seasick")
        yield (asked := await ben("character delete", character="Tomas"))
        yield await asked.press("Confirm")
        yield await ben("character list")

    *_, cast = await in_both_worlds(sorte, secret, play)
    assert ("Vera" in cast, "Tomas" in cast) == (False, False)
    assert boxes[0] == boxes[1]
    kept = sorte.sql("SELECT name FROM characters WHERE secret = 'A changeling' ORDER BY name")
    assert kept == [("Tomas (retired)",), ("Vera (retired)",)]
