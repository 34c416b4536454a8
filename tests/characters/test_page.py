"""A person's page: who writes each of its words, and who sees it."""

import pytest

from tests.characters.test_form import form_of, save
from tests.support.probes import confirm, pages, refused

HOLD_NOTES = ("characters", "changes", "drafts", "edits", "notices")
ANSELMO = {
    "about": "the Caligari confessor",
    "secret": "He sells what he hears",
    "notes": "Speaks softly",
    "arcana": "Greedy",
}


def words(game, name):
    query = "SELECT about, secret, notes, arcana FROM characters WHERE name = ?"
    [stored] = game.sql(query, name)
    return dict(zip(ANSELMO, stored, strict=True))


def shown(seen):
    return {field for field, text in ANSELMO.items() if text in seen}


async def page_of(person, name):
    return await person("character sheet", character=name)


async def test_each_word_is_for_those_who_may_see_it(sorte):
    gm, ann, ben = sorte.gm, sorte.ann, sorte.ben
    made = await gm("character create", name="Anselmo", unlisted=True, **ANSELMO)
    assert (made.private, shown(made)) == (True, set(ANSELMO))
    assert "edited" not in await gm("history", character="Anselmo")
    await (await ann("familiarity", person="Anselmo", level="daily")).press("Go on")
    assert shown(await page_of(ann, "Anselmo")) == shown(await ann("character list")) == set()

    await gm("character edit", character="Anselmo", unlisted=False)
    assert shown(await (await ann("character list")).choose("Anselmo")) == {"about"}
    assert shown(await (await page_of(gm, "Anselmo")).press("Share")) == {"about"}

    asked = await gm("character edit", character="Anselmo", player=ben.actor)
    assert "will see the notes and the Arcana" in asked
    await asked.press("Confirm")
    assert shown(await page_of(ben, "Anselmo")) == {"about", "notes", "arcana"}
    assert shown(await page_of(ann, "Anselmo")) == {"about"}
    for sharer in (gm, ben):
        posted = await (await page_of(sharer, "Anselmo")).press("Share")
        assert (posted.private, shown(posted)) == (False, {"about"})


async def test_who_may_write_them(sorte):
    ann = sorte.ann
    edited = await ann("character edit", about="a *veiled* cousin", notes="Owes", arcana="None")
    assert edited.text.splitlines() == [
        "Edited Gianina.",
        r"About: a \*veiled\* cousin",
        "Arcana: none",
        "Notes: saved",
    ]
    assert (edited.buttons, words(sorte, "Gianina")["arcana"]) == (["Sheet", "Undo"], "")
    assert "Arcana: none" in await edited.press("Sheet")
    await refused(sorte, ann("character edit", secret="Mine"), "Only a GM")
    await refused(sorte, ann("character create", name="Vera", secret="Mine"), "Only a GM")
    await refused(sorte, ann("character edit", character="Marco", about="a fool"), "GM")
    await refused(sorte, ann("character edit", about="x" * 501), "at most 500")
    await refused(sorte, ann("character edit", notes="x" * 4001), "at most 4,000")

    await sorte.gm("character edit", character="Gianina", **ANSELMO)
    news = await ann("inbox")
    assert all(f"{part}: changed" in news for part in ("About", "Notes", "Arcana"))
    assert "ecret" not in news


async def test_the_form_holds_them_and_saves_only_what_was_changed_in_it(sorte):
    gm = sorte.gm
    await gm("character edit", character="Tomas", **ANSELMO)
    form = await form_of(gm, "Tomas")
    assert {field: form.value(field) for field in ANSELMO} == ANSELMO
    assert set((await form_of(sorte.ben, "Tomas")).fields) == {"sheet", "about", "notes", "arcana"}

    await sorte.ben("character edit", about="a sailor", arcana="Rash")
    await save(await form_of(gm, "Tomas"), secret=f"{ANSELMO['secret']}\nHe is a spy")
    saved = await save(form, about="a pirate", secret="He is honest", notes="")
    assert "About changed while the form was open" in saved
    assert words(sorte, "Tomas") == {
        "about": "a sailor",
        "secret": "He is honest\nHe is a spy",
        "notes": "",
        "arcana": "Rash",
    }
    await save(await form_of(sorte.ben, "Tomas"), about="", arcana="")
    assert list(words(sorte, "Tomas").values()) == ["", "He is honest\nHe is a spy", "", None]

    await gm("campaign settings", games="lots")
    assert "arcana" not in (await form_of(gm, "Tomas")).fields


async def test_a_former_gms_form_neither_shows_nor_writes_a_secret(sorte):
    await sorte.gm("campaign gm", who=sorte.ben.actor)
    await sorte.gm("character edit", character="Tomas", **ANSELMO)
    form = await form_of(sorte.ben, "Tomas")
    await sorte.gm("campaign gm", who=sorte.ben.actor, remove=True)
    refusal = await save(form, secret="Rewritten")
    assert "secret" not in (await refusal.press("Try again")).fields
    assert words(sorte, "Tomas") == ANSELMO


async def test_a_pasted_page_does_not_turn_its_secret_into_notes(sorte):
    await sorte.gm("character edit", character="Marco", stats="wits 2", secret=ANSELMO["secret"])
    printed = (await page_of(sorte.gm, "Marco")).message.embeds[0].description
    assert "Not copied: Secret" in await save(await form_of(sorte.gm, "Tomas"), sheet=printed)
    assert words(sorte, "Tomas")["notes"] == ""


@pytest.mark.parametrize("filler", ["*", "word ", "<@1> @everyone [a](https://b.c) # "])
async def test_the_longest_words_page_and_stay_text(sorte, filler):
    text = (filler * 4_000)[:3_997] + "End"
    await save(await form_of(sorte.gm, "Marco"), about=text[-500:], secret=text, notes=text)
    first = await page_of(sorte.gm, "Marco")
    assert not first.message.attachments
    texts = await pages(first)
    bodies = "".join(page.partition("End")[2] for page in texts)
    assert bodies.count("End") == 2
    assert bodies.replace("\\", "").count(filler.split()[0]) >= 2 * text.count(filler.split()[0])
    assert not any(live in "".join(texts) for live in (" <@1>", " @everyone", "s://"))
    assert (await form_of(sorte.gm, "Marco")).value("secret") == text


async def test_the_last_sighting_is_for_those_who_were_there(sorte):
    await sorte.gm("scene start", name="The *ball*")
    await sorte.gm("scene remove", people="Tomas")
    await sorte.gm("scene add", people="Marco")
    assert r"In the scene now · The \*ball\*" in await page_of(sorte.ann, "Marco")
    await sorte.gm("scene end")
    for viewer in (sorte.ann, sorte.gm):
        assert r"Last seen 1 Primus 1668 · The \*ball\*" in await page_of(viewer, "Marco")
    assert "ball" not in await page_of(sorte.ben, "Marco")
    assert "ball" not in await (await page_of(sorte.gm, "Marco")).press("Share")


async def test_a_merge_keeps_the_words_of_both_and_reveals_none(sorte):
    gm = sorte.gm
    await gm("character edit", character="Marco", **ANSELMO)
    mask = {"about": "buys poison", "secret": "Left-handed", "notes": "Limps", "arcana": "Rash"}
    await gm("character create", name="Mask", unlisted=True, **mask)
    await gm("character create", name="Priest", npc=True, about="preaches at dawn")
    await confirm(gm("character merge", character="Priest", into="Marco"))
    asked = await gm("character merge", character="Mask", into="Marco")
    assert "The line about Mask moves into the secret" in asked
    merged = await asked.press("Confirm")
    assert words(sorte, "Marco") == {
        "about": "the Caligari confessor; preaches at dawn",
        "secret": "He sells what he hears\nLeft-handed\nAbout Mask: buys poison\n"
        "Mask's Arcana: Rash",
        "notes": "Speaks softly\nLimps",
        "arcana": "Greedy",
    }
    assert await sorte.ann.types("character sheet", "character", "dawn") == ["Marco"]
    await merged.press("Undo")
    assert words(sorte, "Mask") == mask

    await gm("character edit", character="Mask", secret="x" * 4_000)
    await refused(sorte, gm("character merge", character="Mask", into="Marco"), "Shorten one")


async def test_a_gms_undo_never_overwrites_a_later_secret(sorte):
    first = await sorte.gm("character edit", character="Marco", secret="A spy")
    second = await sorte.gm("character edit", character="Marco", secret="A double agent")
    await first.press("Undo")
    assert words(sorte, "Marco")["secret"] == "A double agent"
    await second.press("Undo")
    await confirm(sorte.gm("undo"))
    assert words(sorte, "Marco")["secret"] == ""


async def test_forgetme_erases_the_members_notes_wherever_they_are(sorte):
    ann, gm = sorte.ann, sorte.gm
    await gm("character edit", character="Tomas", notes="Seasick")
    await ann("character edit", notes="My number is 555-0100", about="a cousin")
    await ann("character edit", notes="My number is 555-0199")
    edited = await gm("character edit", character="Gianina", stats="wits 4")
    await form_of(gm, "Gianina")
    await confirm(refused(sorte, ann("forgetme"), "The notes on Gianina will be erased"))
    assert "555-01" not in str([sorte.sql(f"SELECT * FROM {name}") for name in HOLD_NOTES])
    assert words(sorte, "Gianina")["about"] == "a cousin"
    assert words(sorte, "Tomas")["notes"] == "Seasick"
    await edited.press("Undo")
    assert "Wits 3" in await page_of(gm, "Gianina")


async def test_the_party_shows_traits_and_finds_the_rest(sorte):
    await sorte.gm("campaign settings", games="sorte")
    await sorte.ann("character edit", stats="panache 2, brawn 1, dancing 3")
    assert "Gianina · Brawn 1 · Wits 3 · Panache 2\n" in f"{(await sorte.ann('party')).text}\n"
    assert "Dancing 3" in await sorte.ann("party", search="danc")
