"""What the table gets of a reading: the notice, with Look, Void and Share."""

from tests.support.sorte import (
    DAY,
    EVERYTHING,
    HOUR,
    PAIR,
    look,
    offered,
    pinged,
    post,
    read,
    record,
    rolls,
    study,
    tn,
)


async def test_a_notice_tells_only_who_reads_and_only_the_gm_sees_a_repeat(sorte):
    await record(sorte)
    (failed,) = (await read(sorte, 5)).posts
    (repeat,) = (await read(sorte, target="Marco", other="Francesca")).posts
    (elsewhere,) = (await read(sorte, 5, other="Tomas")).posts
    await sorte.gm("calendar advance", amount="1 day")
    (found,) = (await read(sorte, absent="other", familiarity="daily")).posts

    assert failed.text == elsewhere.text == found.text == repeat.text
    for notice in (failed, repeat, elsewhere, found):
        assert ("repeat" in await sorte.gm.presses(notice, "Look")) == (notice is repeat)
    for notice in (failed, repeat):
        assert (notice.private, notice.buttons, notice.pinged) == (False, ["Look"], set())
        assert "Gianina" in notice
        told = ("Francesca", "Marco", "Cups", "TN", "5k3", "Success", "Failure")
        assert not [word for word in told if word in notice]


async def test_look_shows_her_her_view_the_gm_everything_and_others_nothing(sorte):
    await record(sorte, **EVERYTHING)
    reading = await read(sorte, 31, absent="other", familiarity="weekly")
    await study(reading, "Age", 33)
    await sorte.restart()

    hers = await look(sorte.ann, reading)
    assert (hers.buttons, hers.private) == (reading.buttons, True)
    assert all(fact in hers for fact in ("= 31", "= 33", "7 years"))
    assert "romantic" not in hers
    gms = await look(sorte.gm, reading)
    assert (gms.private, "Void" in gms.buttons, "Void" in hers.buttons) == (True, True, False)
    for fact in ("= 31", "= 33", "weekly", "romantic", "less important", "1 Primus 1668"):
        assert fact in gms
    for nosy in (sorte.ben, sorte.admin):
        seen = await look(nosy, reading)
        assert (seen.private, seen.buttons, "Marco" in seen) == (True, [], False)


async def test_the_gm_is_nudged_when_the_date_has_stood_for_a_real_week(sorte):
    reading, nudge = await read(sorte, 5), "/calendar advance"
    await sorte.env.advance_time(7 * DAY - HOUR)
    assert nudge not in await look(sorte.gm, reading)
    await sorte.env.advance_time(HOUR)
    assert nudge in await look(sorte.gm, reading)
    assert nudge not in await look(sorte.ann, reading)
    await sorte.gm("calendar advance", amount="1 day")
    assert nudge not in await look(sorte.gm, reading)


async def test_void_undoes_the_details_the_questions_and_the_discount(sorte):
    await record(sorte, flavor="romantic")
    reading = await read(sorte)
    await study(reading, "Flavor")
    question = post(await study(reading, "Age"), "Answer")
    first_view, second_view = await look(sorte.gm, reading), await look(sorte.gm, reading)
    await first_view.press("Void")
    assert "already" in await second_view.press("Void")

    for seen in (
        await sorte.ann("journal"),
        await look(sorte.ann, reading),
        await study(reading, "Direction"),
        await reading.press("Share"),
        await sorte.gm("strand pending"),
        await sorte.gm.presses(question, "Answer"),
    ):
        assert (seen.private, seen.buttons, "romantic" in seen) == (True, [], False)
    assert rolls(sorte) == 3
    assert pinged(await record(sorte, age=3)) == []
    assert tn(await read(sorte, absent="other", familiarity="daily")) == 20


async def test_a_former_gm_cannot_void(sorte):
    view = await look(sorte.gm, await read(sorte))
    await sorte.admin("campaign gm", who=sorte.ben.actor)
    await sorte.admin("campaign gm", who=sorte.gm.actor, remove=True)
    await view.press("Void")
    assert sorte.sql("SELECT voided FROM readings") == [(0,)]


async def test_share_previews_and_then_tells_only_what_she_saw(sorte):
    await record(sorte, **EVERYTHING)
    assert "Share" not in (await read(sorte, 5)).buttons
    reading = await study(await read(sorte), "Flavor")
    preview = await reading.press("Share")
    assert (preview.private, preview.posts, "romantic" in preview) == (True, [], True)

    await study(reading, "Age")  # What she confirms is never more than what she previewed.
    preview = await preview.press("Confirm")
    assert (preview.private, "7 years" in preview) == (True, True)
    told = await preview.press("Confirm")
    assert not told.private
    assert all(word in told for word in ("Gianina", "Cups", "Francesca", "Marco", "romantic"))
    assert not any(word in told for word in ("loves", "important"))
    assert preview.buttons == []


async def test_the_gms_look_has_her_buttons_only_if_she_is_an_npc(sorte):
    await record(sorte, **EVERYTHING)
    reading = await read(sorte)
    assert (await look(sorte.gm, reading)).buttons == ["Correct", "Void"]
    await sorte.gm("character edit", character="Gianina", npc=True)
    told = await (await (await look(sorte.gm, reading)).press("Share")).press("Confirm")
    assert (told.private, "romantic" in told) == (False, False)


async def test_an_npcs_reading_is_silent_and_the_gm_can_answer_or_void_it(sorte):
    await sorte.gm(
        "character create", name="Nonna", stats="wits 3, cups 2", mastery="clotho", npc=True
    )
    reading = await read(sorte, by=sorte.gm, character="Nonna")
    assert (reading.private, reading.posts) == (True, [])
    assert (await (await reading.press("Answer")).press("It is there")).posts == []
    assert offered(await (await sorte.gm("journal", character="Nonna")).choose("Cups"))
    await reading.press("Void")
    assert "Marco" not in await sorte.gm("journal", character="Nonna")


async def test_old_buttons_say_so_when_someone_has_been_deleted(sorte):
    await sorte.gm("strand set", **PAIR)
    reading = await read(sorte)
    question = post(await study(reading, "Age"), "Answer")
    await (await sorte.gm("character delete", character="Marco")).press("Confirm")
    assert "deleted" in await look(sorte.ann, reading)
    assert "deleted" in await reading.press("Flavor")
    assert "deleted" in await reading.press("Share")
    assert "deleted" in await sorte.gm.presses(question, "Answer")
