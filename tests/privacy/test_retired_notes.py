"""A hero whom a player deletes may be kept for the GM's sake, but their notes are not."""

from tests.support.probes import confirm


async def test_the_notes_go_with_the_hero_and_come_back_with_an_undo(sorte):
    def notes():
        return sorte.sql("SELECT notes FROM characters WHERE secret = 'A spy'")

    await sorte.ben("character edit", notes="My own words")
    await sorte.gm("character edit", character="Tomas", secret="A spy")
    await confirm(sorte.ben("character delete", character="Tomas"))
    assert notes() == [("",)]
    await confirm(sorte.ben("undo"))
    assert notes() == [("My own words",)]
