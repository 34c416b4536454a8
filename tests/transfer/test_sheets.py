"""Counts, weapons and notes in files."""

from tests.characters.test_form import form_of, save, stored
from tests.transfer.steps import another_server, bring_in, cast, export, offer


async def test_a_column_of_wounds_or_points_sets_the_real_count(sorte):
    await sorte.gm("wound", target="Marco", amount=5)
    table = "Name,Esprit,Flesh Wounds,stats\nMarco,2,12,\nBravo,3,,xp 4\n"
    preview = await offer(sorte, table)
    assert "Flesh Wounds 5 → 12" in preview
    done = await preview.press("Confirm")
    assert cast(sorte)["Marco"] == {"esprit": 2}
    assert "12 Flesh Wounds" in await sorte.gm("character sheet", character="Marco")
    assert "4 XP" in await sorte.gm("character sheet", character="Bravo")
    assert "Confirm" not in (await offer(sorte, table)).buttons
    await done.press("Undo")
    assert "5 Flesh Wounds" in await sorte.gm("character sheet", character="Marco")


async def test_a_count_below_zero_is_a_fault(sorte):
    assert "XP can't be below 0" in await offer(sorte, "name,xp\nMarco,-1\n")


async def test_a_trait_is_known_by_any_of_its_names(sorte):
    english = await offer(sorte, "name,wits\nMarco,sharp\n")
    french = await offer(sorte, "name,esprit\nMarco,sharp\n")
    assert french.text == english.text.replace("wits", "esprit")


async def test_weapons_and_notes_are_exported_and_outlast_a_workbook(sorte):
    await save(await form_of(sorte.gm, "Marco"), sheet="Wits 2\nRapier 2k2", notes="Limps\nOwes 20")
    before = stored(sorte, "Marco")
    workbook = await export(sorte, format="xlsx")
    archive = await export(sorte)
    await sorte.gm("character edit", character="Marco", stats="wits 5")
    await bring_in(sorte, workbook)
    assert stored(sorte, "Marco") == before

    other = await another_server(sorte)
    await bring_in(other, archive)
    assert stored(other, "Marco") == before
