"""Correct and Void: mending what a strega was told."""

import pytest

from tests.support.probes import refused
from tests.support.sorte import (
    EVERYTHING,
    PAIR,
    asked,
    look,
    offered,
    pinged,
    post,
    read,
    record,
    rolls,
    second_strega,
    study,
    tn,
    truth,
)


async def tn_with_marco_absent(game):
    return tn(await read(game, 5, absent="other", familiarity="daily"))


async def test_a_wrong_no_such_strand_is_corrected_and_the_discount_follows(sorte):
    await sorte.ann("character edit", mastery="lachesis")
    wrong = await (await asked(sorte, await read(sorte))).press("No such strand")
    right = await (await wrong.press("Correct")).press("Francesca loves Marco")

    assert (pinged(right), rolls(sorte)) == ([sorte.ann.id], 1)
    assert f"Told {sorte.ann.mention}" in right
    assert truth(sorte) == [("cups", 1, "forward", None)]
    seen = await sorte.ann.presses(post(right, "Look"), "Look")
    assert "Corrected" in seen
    assert offered(seen) == ["Flavor", "Age", "Importance"]
    journal = await sorte.ann("journal")
    assert "Francesca loves Marco" in journal
    assert "no such strand" not in journal
    assert await tn_with_marco_absent(sorte) == 15


async def test_a_wrong_find_is_corrected_from_look_and_the_discount_goes(sorte):
    reading = await read(sorte)
    await (await asked(sorte, reading)).press("It is there")
    await (await (await look(sorte.gm, reading)).press("Correct")).press("No such strand")
    assert "no such strand" in await sorte.ann("journal")
    assert await tn_with_marco_absent(sorte) == 20


async def test_the_form_reopens_as_it_was_answered_and_everyone_so_told_is_corrected(sorte):
    await sorte.ann("character edit", mastery="lachesis")
    await second_strega(sorte, "lachesis")
    reading = await read(sorte)
    await read(sorte, by=sorte.ben, target="Marco", other="Francesca")
    wrong = await (await asked(sorte, reading)).press("Francesca loves Marco")
    reopened = await wrong.press("Correct")
    assert "Francesca loves Marco" in reopened
    assert sorted(pinged(await reopened.press("Marco loves"))) == [sorte.ann.id, sorte.ben.id]
    for player in (sorte.ann, sorte.ben):
        assert "Marco loves Francesca" in await player("journal")


async def test_correcting_a_no_such_strand_brings_back_what_it_cleared(sorte):
    await record(sorte, **EVERYTHING)
    await sorte.gm("campaign settings", ask_gm="always")
    wrong = await (await asked(sorte, await read(sorte))).press("None")
    await (await wrong.press("Correct")).press("It is there")
    assert truth(sorte) == [("cups", 1, "forward", "romantic")]


async def test_strand_set_names_whose_journal_says_otherwise_and_offers_correct(sorte):
    await (await asked(sorte, await read(sorte))).press("No such strand")
    recorded = await record(sorte)
    assert "Gianina" in recorded
    assert not recorded.posts
    assert "no such strand" in await sorte.ann("journal")
    assert "out of date: Gianina" in await sorte.gm("strand list")

    assert pinged(await recorded.press("Correct")) == [sorte.ann.id]
    assert "no such strand" not in await sorte.ann("journal")
    assert "out of date" not in await sorte.gm("strand list")


async def test_only_what_she_has_seen_can_be_out_of_date(sorte):
    await record(sorte, **EVERYTHING)
    found = await study(await read(sorte), "Age")
    await sorte.gm("calendar advance", amount="2 years")
    assert (await record(sorte, flavor="lust")).buttons == ["Undo"]
    await (await record(sorte, age=20)).press("Correct")
    # The entry is two years old, and so is what it says.
    assert "about 18 years" in await sorte.ann("journal")
    assert "lust" not in found
    assert "Correct Gianina's journal" in (await sorte.gm("strand cut", **PAIR)).buttons


async def test_void_tells_her_offers_to_forget_the_answer_and_can_be_undone(sorte):
    reading = await read(sorte)
    await (await asked(sorte, reading)).press("It is there")
    voided = await (await look(sorte.gm, reading)).press("Void")
    assert (voided.buttons, pinged(voided)) == (["Forget the answer", "Undo"], [sorte.ann.id])
    assert "voided" in await sorte.ann("inbox")
    await voided.press("Undo")
    assert "Francesca" in await sorte.ann("journal")

    await (await (await look(sorte.gm, reading)).press("Void")).press("Forget")
    assert truth(sorte) == []


async def test_void_does_not_offer_to_forget_what_was_recorded_beforehand(sorte):
    await record(sorte)
    assert (await (await look(sorte.gm, await read(sorte))).press("Void")).buttons == ["Undo"]


async def test_the_gms_history_and_journal_lead_to_look(sorte):
    await record(sorte)
    await read(sorte)
    assert (await (await sorte.gm("history")).press("Look 1")).buttons == ["Correct", "Void"]
    opened = await (await sorte.gm("journal", character="Gianina")).choose("Cups")
    assert opened.buttons == ["Correct", "Void", "Back to the journal"]
    assert "Look 1" not in (await sorte.ann("history")).buttons


@pytest.mark.parametrize(
    ("typed", "years"), [("3 years", 3), ("about 12", 12), ("18 months", 1), ("1 year old", 1)]
)
async def test_an_age_as_people_type_it(sorte, typed, years):
    await sorte.gm("campaign settings", ask_gm="always")
    form = await (await asked(sorte, await read(sorte))).press("Change")
    assert f"about {years} year" in await form.fill(age=typed)


async def test_a_refused_form_comes_back_with_what_was_typed(sorte):
    await sorte.gm("campaign settings", ask_gm="always")
    form = await (await asked(sorte, await read(sorte))).press("Change")
    typed = {"direction": "backward", "flavor": "a long-kept secret", "age": "ages"}
    refusal = await refused(sorte, form.fill(**typed), "“ages”")
    await sorte.restart()
    again = await refusal.press("Try again")
    assert list(map(again.value, typed)) == [
        ["Marco loves Francesca"],
        "a long-kept secret",
        "ages",
    ]
    assert "Recorded" in await again.fill(**typed | {"age": "3"})


async def test_a_form_that_came_too_late_shows_what_was_typed_but_does_not_reopen(sorte):
    await sorte.gm("campaign settings", ask_gm="always")
    form = await (await asked(sorte, await read(sorte))).press("Change")
    await record(sorte)
    assert (await refused(sorte, form.fill(flavor="a secret"), "already", "a secret")).buttons == []


async def test_correcting_an_old_reading_warns_of_later_story_and_leaves_later_readings(sorte):
    await second_strega(sorte)
    reading = await read(sorte)
    await (await asked(sorte, reading)).press("No such strand")
    await record(sorte)
    await sorte.gm("strand cut", **PAIR)
    await read(sorte, by=sorte.ben)
    reopened = await (await look(sorte.gm, reading)).press("Correct")
    assert "record has changed since" in reopened
    assert pinged(await reopened.press("It is there")) == [sorte.ann.id]


async def test_a_correction_that_agrees_with_the_record_says_so_once(sorte):
    reading = await read(sorte)
    await (await asked(sorte, reading)).press("It is there")
    await sorte.gm("strand cut", **PAIR)
    corrected = await (await correct(sorte, reading)).press("No such strand")
    assert corrected.text.count("no such strand") == 1
    assert "has changed since" not in corrected


async def correct(game, reading):
    return await (await look(game.gm, reading)).press("Correct")


@pytest.mark.parametrize("way", ["latest", "first", "cut"])
async def test_a_wrong_find_that_she_read_twice_goes_whole(sorte, way):
    await sorte.ann("character edit", mastery="lachesis")
    first = await read(sorte)
    await (await asked(sorte, first)).press("Marco loves")
    latest = await read(sorte, target="Marco", other="Francesca")
    if way == "cut":
        await (await sorte.gm("strand cut", **PAIR)).press("Correct Gianina")
    else:
        reopened = await correct(sorte, first if way == "first" else latest)
        assert "Told in 2 readings" in reopened
        await reopened.press("No such strand")
    assert (await sorte.ann("inbox")).text.count("corrected an answer") == 1
    journal = await sorte.ann("journal")
    assert ("no Cups" in journal, "loves" in journal) == (True, False)
    assert await tn_with_marco_absent(sorte) == 20


async def test_correct_offers_every_detail_that_she_was_told(sorte):
    await sorte.ann("character edit", mastery="lachesis")
    await record(sorte, **EVERYTHING)
    await study(await read(sorte), "Importance")
    again = await read(sorte, target="Marco", other="Francesca")
    form = await (await correct(sorte, again)).press("Describe")
    assert list(form.fields) == ["direction", "importance_second"]
    await form.fill(direction="backward", importance_second="moderate")
    assert "To Francesca it is moderately important" in await sorte.ann("journal")


async def test_a_detail_that_changed_and_changed_back_is_not_one_answer(sorte):
    await sorte.ann("character edit", mastery="lachesis")
    await record(sorte, direction="forward")
    first = await read(sorte)
    await record(sorte, direction="mutual")
    await record(sorte, direction="forward")
    await (await correct(sorte, await read(sorte))).press("Marco loves")
    assert "Francesca loves Marco" in await look(sorte.ann, first)
    assert "Marco loves Francesca" in await sorte.ann("journal")


async def test_correcting_an_old_reading_leaves_the_record_as_the_story_has_it(sorte):
    await sorte.ann("character edit", mastery="lachesis")
    await record(sorte, direction="forward")
    old = await read(sorte)
    await record(sorte, direction="mutual")
    await (await correct(sorte, old)).press("Marco loves")
    assert truth(sorte) == [("cups", 1, "mutual", None)]
    assert "Marco loves Francesca" in await sorte.ann("journal")


async def test_readings_older_than_versions_are_parted_by_what_she_saw(sorte):
    await record(sorte)
    first = await read(sorte)
    await sorte.gm("strand cut", **PAIR)
    await read(sorte)
    await record(sorte)
    latest = await read(sorte)
    sorte.sql("UPDATE readings SET version = 1")
    sorte.sql("UPDATE strands SET versions = NULL")
    await (await correct(sorte, latest)).press("No such strand")
    assert "sees that a Cups strand joins" in await look(sorte.ann, first)
    assert truth(sorte) == [("cups", 0, None, None)]


async def test_a_find_that_is_taken_back_says_so_though_she_rolled_for_a_detail(sorte):
    await record(sorte, **EVERYTHING)
    reading = await read(sorte)
    notice = post(reading, "Look")
    await study(reading, "Age")
    await (await (await sorte.gm.presses(notice, "Look")).press("Correct")).press("No such strand")
    seen = await sorte.ann.presses(notice, "Look")
    assert "no Cups strand joins" in seen.content
    assert "how old" not in seen.content
