"""The strands on a person's page, and the form in which a GM edits them."""

import pytest

from tests.support.game import RADIO_GROUP
from tests.support.probes import pages, seed_npcs
from tests.support.sorte import EVERYTHING, PAIR, pinged, read, record, share, study, truth


async def page_of(viewer, name="Marco"):
    return await viewer("character sheet", character=name)


async def save(form, **changes):
    """Send the form as Discord does, with whatever it was filled in with."""
    filled_in = {}
    for name, field in form.fields.items():
        chosen = (option["value"] for option in field.get("options", ()) if option.get("default"))
        filled_in[name] = next(chosen, field.get("value") or "")
    return await form.fill(**filled_in | changes)


async def test_each_viewer_sees_what_they_know(sorte):
    await record(sorte, **EVERYTHING)
    await record(sorte, first="Vito", suit="swords", importance_second="top")
    await sorte.gm("strand cut", **PAIR | {"suit": "rods"})
    gms = await page_of(sorte.gm)
    assert (
        "• Swords with Vito · to Marco, top three\n"
        "• Cups: Francesca loves Marco · romantic · 7 years old · "
        "to Marco, less important · to Francesca, top three"
    ) in gms
    assert gms.options == ["Cups with Francesca", "Swords with Vito"]
    assert ("Add strand" in gms.buttons, "Read strands" in gms.buttons) == (True, False)

    reading = await study(await read(sorte), "Direction")
    bens = await page_of(sorte.ben)
    assert ("Strands" in bens, bens.buttons) == (False, [])
    await share(reading)
    await study(reading, "Flavor")
    anns = await page_of(sorte.ann)
    assert "Francesca loves Marco · romantic · *seen 1 Primus 1668*" in anns
    assert (anns.text.count("•"), anns.options) == (1, [])
    assert anns.buttons == ["Read strands", "Journal"]
    bens = await page_of(sorte.ben)
    assert "Francesca loves Marco · *Gianina's word, 1 Primus 1668*" in bens
    assert "Journal of Tomas, on Marco" in await bens.press("Journal")
    assert "Cups: Francesca loves Marco" in await bens.press("Marco's page")
    panel = await anns.press("Read strands")
    assert "Marco" in panel
    assert any(button.startswith("Cups") for button in panel.buttons)

    await sorte.gm("campaign settings", games="lots")
    for viewer in (sorte.gm, sorte.ann):
        page = await page_of(viewer)
        assert "strand" not in f"{page.text} {page.buttons}".lower()


async def test_the_gm_changes_clears_and_cuts_a_strand_without_typing_a_name(sorte):
    await record(sorte, **EVERYTHING)
    await study(await read(sorte), "Direction")
    form = await (await page_of(sorte.gm)).choose("Francesca")
    assert form.fields["direction"]["type"] == RADIO_GROUP
    assert [form.value(name) for name in form.fields] == [
        ["Francesca loves Marco"],
        "romantic",
        "7",
        ["Less important"],
        ["One of the three most important"],
    ]
    saved = await save(form, direction="forward", flavor="", importance_first="unrecorded")
    assert "Marco loves Francesca.\nNo longer recorded\nIts flavor: romantic." in saved
    assert "7 years" not in saved
    assert "Correct Gianina's journal" in saved.buttons
    stored = "SELECT direction, flavor, born_day, importance_first, importance_second FROM strands"
    assert sorte.sql(stored) == [("backward", None, -7 * 365, "top", None)]
    await saved.press("Undo")
    assert sorte.sql(stored) == [("forward", "romantic", -7 * 365, "top", "less")]

    cut = await save(await (await page_of(sorte.gm)).choose("Francesca"), direction="cut")
    assert truth(sorte) == [("cups", 0, None, None)]
    assert "romantic" in cut
    assert "Strands" not in await cut.press("Marco's page")


async def test_a_stale_form_saves_nothing_even_after_a_refusal(sorte):
    for suit in ("coins", "swords", "rods"):
        await record(sorte, suit=suit, importance_second="top")
    await record(sorte, direction="forward")
    form = await (await page_of(sorte.gm)).choose("Cups")
    too_many = await save(form, importance_first="top", flavor="lust")
    assert "Marco would have 4 top strands" in too_many

    await record(sorte, direction="mutual")
    stale = await save(await too_many.press("Try again"), importance_first="very")
    for words in ("Not saved", "love each other", "lust"):
        assert words in stale
    assert ("cups", 1, "mutual", None) in truth(sorte)
    await save(await stale.press("Open it again"), flavor="lust")
    assert ("cups", 1, "mutual", "lust") in truth(sorte)


async def test_adding_a_strand_takes_typing_only_for_someone_new(sorte):
    await sorte.gm("scene start", people="Marco, Francesca, Gianina")
    waiting = await read(sorte)
    people = await (await page_of(sorte.gm)).press("Add strand")
    assert people.options == ["Francesca", "Gianina", "Tomas"]
    form = await (await people.choose("Francesca")).press("Cups")
    assert (form.value("direction"), truth(sorte)) == ([], [])
    assert "asked" in waiting
    assert pinged(await save(form, direction="backward", age="3 years")) == [sorte.ann.id]
    assert "Francesca loves Marco · 3 years old" in await page_of(sorte.gm)

    async def add(name):
        people = await (await page_of(sorte.gm)).press("Add strand")
        return await (await people.press("Type a name")).fill(name=name, suit="coins")

    assert "two different people" in await add("marco")
    await (await add("Ottavoi")).press("Undo")
    added = await add("Ottavio")
    assert sorte.sql("SELECT name FROM characters WHERE unlisted") == [("Ottavio",)]
    described = await save(await added.press("Describe it"), direction="forward")
    assert "Marco owes or works for Ottavio" in described


async def test_many_strands_fold_on_the_page_and_all_open_from_the_list(sorte):
    seed_npcs(sorte, 80)
    sorte.sql(
        "INSERT INTO strands (first_id, second_id, suit, campaign_id, present) "
        "SELECT marco.id, extra.id, 'rods', 1, extra.name < 'Extra 0031' "
        "FROM characters marco, characters extra WHERE marco.name = 'Marco' "
        "AND extra.name BETWEEN 'Extra 0001' AND 'Extra 0050'"
    )
    page = await page_of(sorte.gm)
    assert (page.text.count("•"), "And 24 more" in page, len(page.options)) == (6, True, 25)
    listed = await page.press("All 30 strands")
    options = listed.options
    while "Next" in listed.buttons:
        options += (await listed.press("Next")).options
    assert options == [f"Rods with Extra {number:04}" for number in range(1, 51)]
    assert listed.text.count("\n") == 1
    assert "No such strand · Marco and Extra 0047: Rods · Marco and Extra 0048: Rods" in listed
    restored = await save(await listed.choose("0050"), direction="unrecorded")
    assert "31 strands of Marco · page 5 of 5" in await restored.press("Back to the list")

    people = await (await page_of(sorte.gm)).press("Add strand")
    assert (len(people.options), people.options[-2:]) == (75, ["Gianina", "Tomas"])
    assert people.controls(3)[-1]["placeholder"] == "Choose someone (E–T)"


@pytest.mark.rates(commands_per_minute=10_000)
async def test_the_longest_names_and_flavors_fit_in_a_journal_and_on_a_page(sorte):
    hub = "H" * 64
    for letter in "ABCDEF":
        strand = {"first": hub, "second": letter * 64, "suit": "coins"}
        await sorte.gm(
            "strand set",
            **strand | EVERYTHING | {"flavor": "x" * 200, "importance_first": "moderate"},
        )
        await sorte.gm("strand reveal", strega="Gianina", details="all", **strand)
    await share(await sorte.ann("journal"))
    for viewer in (sorte.ann, sorte.ben):
        assert (await viewer("journal")).message.attachments == []
    for viewer in (sorte.ann, sorte.ben, sorte.gm):
        shown = "".join(await pages(await page_of(viewer, hub)))
        assert shown.count("x" * 200) == (5 if viewer is sorte.ben else 6)
