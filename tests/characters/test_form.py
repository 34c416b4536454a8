"""Pasting a sheet into its form, and editing it there."""

import json
from itertools import product
from random import Random

import pytest

from tests.characters.test_characters import stats
from tests.support.probes import refused

BLOCK = """**Traits:** Panache 3, Brawn 2, Finesse 3, Wits 2, Resolve 2
School: Aldana
Fencing: Parry 2, Attack 3
Courtier (Dancing 2, Etiquette 3)
Rapier 2k2
"""


async def form_of(person, name="Vera"):
    return await (await person("character sheet", character=name)).press("Edit")


async def save(form, **changes):
    """Discord sends every field, whether or not it was touched."""
    return await form.fill(**{name: form.value(name) or "" for name in form.fields} | changes)


def stored(game, name):
    query = "SELECT stats, weapons, notes, mastery FROM characters WHERE name = ?"
    [(ranks, weapons, notes, mastery)] = game.sql(query, name)
    return json.loads(ranks), json.loads(weapons), notes, mastery


@pytest.fixture
async def vera(sorte):
    made = await sorte.ann("character create", name="Vera")
    return await (await save(await made.press("Edit"), sheet=BLOCK)).press("Sheet")


async def test_one_paste_makes_a_sheet_that_reads_like_one(vera):
    assert vera.message.embeds[0].description.startswith("**Traits**\nBrawn\N{NO-BREAK SPACE}**2**")
    body = vera.text[vera.text.index("Traits\n") :]
    assert body.split("\n\u200b\n") == [
        "Traits\nBrawn 2 · Finesse 3 · Wits 2 · Resolve 2 · Panache 3",
        "Knacks\nAttack (Fencing) 3 · Dancing 2 · Etiquette 3 · Parry (Fencing) 2",
        "Defence\nPassive Defence 15 (from Parry)",
        "Weapons\nRapier 2k2",
        "Points\n2 Drama dice",
        "Notes\nSchool: Aldana",
    ]


async def test_notes_are_for_the_player_and_the_gm(sorte, vera):
    assert "Aldana" in await sorte.gm("character sheet", character="Vera")
    assert "Aldana" not in await sorte.ben("character sheet", character="Vera")
    assert "Aldana" not in await sorte.ben("party")
    shared = await vera.press("Share")
    assert "Rapier 2k2" in shared
    assert "Aldana" not in shared


async def test_a_gm_is_asked_before_a_player_gets_an_npcs_notes(sorte):
    await save(await form_of(sorte.gm, "Marco"), notes="He is the traitor")
    assert "notes" in await sorte.gm("character edit", character="Marco", player=sorte.ben.actor)
    assert "traitor" not in await sorte.ben("character sheet", character="Marco")


async def test_the_answer_says_what_changed_and_undo_takes_it_back(sorte, vera):
    before = stored(sorte, "Vera")
    form = await form_of(sorte.ann)
    text = form.value("sheet").replace("Wits 2", "Wits 4").replace("Dancing 2", "Knife 1k2")
    saved = await save(form, sheet=text, notes="")
    assert "Added: Knife (Weapon) 1k2" in saved
    assert "Changed: Wits 2 → 4" in saved
    assert "Removed: Dancing 2" in saved
    assert "Brawn" not in saved
    await saved.press("Undo")
    assert stored(sorte, "Vera") == before


async def test_a_refused_form_names_the_line_and_comes_back_filled_in(sorte, vera):
    typed = "Brawn 4\nWits three\nParry 5k3"
    refusal = await save(await form_of(sorte.ann), sheet=typed)
    assert "Line 2" in refusal
    assert "Line 3" in refusal
    assert stats(sorte, "Vera")["brawn"] == 2
    await sorte.restart()
    again = await refusal.press("Try again")
    assert again.value("sheet") == typed
    assert "Left as they were: Drama Dice" in await save(again, sheet="Brawn 4")
    assert stats(sorte, "Vera") == {"brawn": 4}


async def test_a_change_made_meanwhile_is_not_overwritten(sorte, vera):
    form = await form_of(sorte.ann)
    await save(await form_of(sorte.gm), notes="School: Aldana\nCursed")
    meanwhile = "brawn 5, wits 5, luck 1, rapier 3k2, drama dice 1"
    await sorte.gm("character edit", character="Vera", stats=meanwhile)
    text = form.value("sheet").replace("Wits 2", "Wits 3").replace("Resolve 2", "Resolve 3")
    saved = await save(form, sheet=text, notes="School: Valroux")
    assert "Wits changed while the form was open" in saved
    sheet = await saved.press("Sheet")
    for kept in ("Brawn 5", "Wits 5", "Resolve 3", "Luck 1", "Rapier 3k2", "1 Drama die"):
        assert kept in sheet
    assert stored(sorte, "Vera")[2] == "School: Valroux\nCursed"


async def test_a_form_is_no_use_once_the_character_is_anothers(sorte, vera):
    form = await form_of(sorte.ann)
    await sorte.gm("character edit", character="Vera", player=sorte.ben.actor)
    assert "Only that character's player" in await save(form, sheet="Brawn 5")
    assert stats(sorte, "Vera")["brawn"] == 2


@pytest.mark.parametrize("filler", ["x", "&"])
async def test_a_sheet_too_long_for_one_box_is_not_cut(sorte, filler):
    names = [f"{a}{b}{filler * 60}," for a, b in product("abcdefghij", repeat=2)]
    ranks = dict.fromkeys(names, 1)
    sorte.sql("UPDATE characters SET stats = ? WHERE name = 'Marco'", json.dumps(ranks))
    form = await form_of(sorte.gm, "Marco")
    assert names[-1].lower() not in form.value("sheet").lower()
    await save(form, sheet=form.value("sheet").replace(" 1", " 2", 1))
    assert stats(sorte, "Marco") == ranks | {names[0]: 2}


async def test_weapons_are_typed_removed_and_merged(sorte):
    gm = sorte.gm
    await gm("character create", name="Spy", npc=True, stats="Rapier 2k2, Pistol 4k3, Knife 1k2")
    assert await gm.types("character edit", "remove_stat", "pis", character="Spy") == ["pistol"]
    assert "Removed: Pistol" in await gm("character edit", character="Spy", remove_stat="Pistol")
    await save(await form_of(gm, "Spy"), notes="Limps")
    await save(await form_of(gm, "Marco"), sheet="Rapier 3k2\nA servant")
    await (await gm("character merge", character="Spy", into="Marco")).press("Confirm")
    merged = await gm("character sheet", character="Marco")
    assert "Rapier 3k2 · Knife 1k2" in merged
    assert "A servant\nLimps" in merged
    await refused(sorte, gm("character edit", character="Marco", stats="Club 2k0"), "keeps no")


async def test_a_player_is_told_of_new_weapons_and_notes(sorte, vera):
    await save(await form_of(sorte.gm), sheet=BLOCK + "Pistol 4k3\nCursed")
    inbox = await sorte.ann("inbox")
    assert "Pistol: none → 4k3" in inbox
    assert "Notes: changed" in inbox


STATS = (
    *("brawn", "finesse", "esprit", "resolve", "panache", "prowess", "survival", "cups"),
    *("attack (fencing)", "parry (knife)", "attack", "footwork", "reputation", "brutes", "threat"),
    *("passive defence", "swordsman's lore", "traits of old", "a_b", "notes", "he is", "剣術"),
)
WEAPONS = ("rapier", "main gauche", "father's *axe*", "parry")
NOTES = ("School: Aldana", "Owes Marco 20", "Traits", "Brawn 9", "- a *list*", "“Hi”, 2k2", "a\\b")
COUNTS = ("flesh wounds", "dramatic wounds", "xp", "story points", "drama dice")


@pytest.mark.parametrize("seed", range(6))
async def test_a_printed_sheet_pastes_back_to_the_same_sheet(sorte, seed):
    rng = Random(seed)
    gm = sorte.gm
    entries = [f"“{stat}” = {rng.randint(-2, 9)}" for stat in rng.sample(STATS, rng.randint(1, 20))]
    entries += [f"“{name}” {rng.randint(0, 4)}k2" for name in rng.sample(WEAPONS, 2)]
    entries += [f"{count} {rng.choice([0, 1, 4, 1200])}" for count in rng.sample(COUNTS, 3)]
    entries += rng.sample(["Sorte (Adept)", ""], 1)
    notes = "\n".join(rng.sample(NOTES, 4))
    await save(await form_of(gm, "Marco"), sheet="\n".join(entries), notes=notes)
    await gm("wound", target="Marco", amount=1)
    assert stored(sorte, "Marco")[2] == notes
    printed = (await gm("character sheet", character="Marco")).message.embeds[0].description

    for name, pasted in (("Copy", printed), ("Bare", printed.replace("**", ""))):
        made = await gm("character create", name=name, npc=True)
        copy = await (await save(await made.press("Edit"), sheet=pasted)).press("Sheet")
        assert stored(sorte, name) == stored(sorte, "Marco")
        assert copy.message.embeds[0].description == printed.replace(" · owes a Wound Check", "")
    assert "Nothing has changed" in await save(await form_of(gm, "Marco"))


@pytest.mark.parametrize("emphasis", ["**", ""])
async def test_a_printed_sheets_alterances_are_left_out_and_named(sorte, vera, emphasis):
    gm = sorte.gm
    for name in ("Hound's Nose", "Backward Knees", "Paper Doll"):
        await gm("alter", target="Vera", name=name)
    await gm("expose", who="Vera", amount=3)
    printed = (await gm("character sheet", character="Vera")).message.embeds[0].description
    made = await gm("character create", name="Copy", npc=True)
    copy = await save(await made.press("Edit"), sheet=printed.replace("**", emphasis))
    assert stored(sorte, "Copy") == stored(sorte, "Vera")
    sections = "Gifts, Aberrations, Parities, Tier Shifts, Capabilities, Thresholds and The Thae"
    assert f"Not copied: {sections}." in copy


async def test_a_number_out_of_another_is_not_two_stats(sorte, vera):
    assert "Line 1" in await save(await form_of(sorte.ann), sheet="Luck 3 of 10")
    assert "of" not in stats(sorte, "Vera")


async def test_copies_of_a_sheet_have_its_weapons_and_notes(sorte):
    await save(await form_of(sorte.gm, "Marco"), sheet="Brawn 2\nHalberd 3k2\nBored")
    await (await sorte.gm("scene start", people="Marco x2")).press("Confirm")
    assert stored(sorte, "Marco 2") == stored(sorte, "Marco")


async def test_a_likely_typo_is_kept_and_the_note_says_how_to_mend_it(sorte, vera):
    saved = await save(await form_of(sorte.ann), sheet=BLOCK.replace("Panache", "Panace"))
    assert "If you meant Panache, correct it with Edit" in saved
    await save(await form_of(sorte.ann), sheet=BLOCK)
    assert "panace" not in stored(sorte, "Vera")[0]
