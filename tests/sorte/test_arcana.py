"""Reading an Arcana: Wits + Arcana at TN 15, and then like any other reading."""

import json

import pytest

from tests.support.nudges import in_public
from tests.support.probes import confirm, exported, refused
from tests.support.sorte import (
    asked,
    look,
    offered,
    pinged,
    post,
    read,
    record,
    rolls,
    second_strega,
    tn,
)


@pytest.fixture
async def seer(sorte):
    """Gianina rolls 5k3 for an Arcana too."""
    await sorte.ann("character edit", stats="arcana 2")
    return sorte


async def peer(game, total=45, by=None, target="Marco", **options):
    return await read(game, total, by, target=target, other=None, suit="arcana", **options)


async def give(game, arcana, character="Marco"):
    return await game.gm("character edit", character=character, arcana=arcana)


def recorded(game, name="Marco"):
    return game.sql("SELECT arcana FROM characters WHERE name = ?", name)[0][0]


async def test_tn_15_with_no_discount_and_no_detail(seer):
    await give(seer, "Rash")
    failure = await peer(seer, 14)
    assert ("Failure" in failure.content, "Rash" in failure, tn(failure)) == (True, False, 15)
    assert "5k3" in failure.content
    for _ in range(2):
        seen = await peer(seer, 15)
        assert "Success: she sees that the Arcana of Marco is Rash." in seen.content
        assert (seen.private, tn(seen), offered(seen), pinged(seen)) == (True, 15, [], [])

    await give(seer, "none", "Francesca")
    assert "Francesca has no Arcana" in await peer(seer, target="Francesca")
    assert "Arcana of Francesca" in await seer.ann("history")
    assert "no rolls" in await seer.ben("history")


async def test_unskilled_it_is_tn_20_and_nothing_explodes(sorte):
    await give(sorte, "Rash")
    sorte.dice.load(10, 5, 4, 10, 5, 5)
    failure = await sorte.ann("readstrand", target="Marco", suit="arcana")
    assert ("Failure" in failure.content, "= 19" in failure, tn(failure)) == (True, True, 20)
    assert "Rash" in await failure.press("Try again")


async def test_only_one_person_and_only_in_sight(seer):
    await refused(seer, peer(seer, absent="target"), "Marco in sight")
    await refused(seer, read(seer, suit="arcana"), "one person's")
    await refused(seer, peer(seer, everyone=True), "one person's")
    panel = await seer.ann("readstrand", target="Marco")
    await seer.gm("scene start", people="Francesca")
    await refused(seer, peer(seer), "Marco in sight")
    await refused(seer, panel.press("Arcana"), "Marco in sight")
    assert not any(
        "Arcana" in label for label in (await seer.ann("readstrand", target="Marco")).buttons
    )
    assert "contradicts the scene" in await look(seer.gm, await peer(seer, absent="nobody"))


async def test_the_panel_offers_it_and_all_suits_leaves_it_out(seer):
    await seer.gm("campaign settings", retries="daily")
    await give(seer, "Rash")
    await read(seer, target="Marco", other="Francesca", suit="all")
    assert rolls(seer) == 4

    panel = await seer.ann("readstrand", target="Marco")
    assert any(label.startswith("Arcana of Marco · 5k3 · TN 15") for label in panel.buttons)
    seer.dice.left.clear()
    seer.dice.load(*[9] * 5)
    seen = await panel.press("Arcana")
    assert "Rash" in seen
    again = await seen.press("Read another")
    assert "between Marco and herself" in again
    assert not any("Arcana" in label for label in again.buttons)
    await refused(seer, peer(seer), "one try a game day")


async def test_the_table_sees_the_notice_of_any_reading(seer):
    await give(seer, "Rash", "Francesca")
    answers = [
        await read(seer),
        await peer(seer, 5),
        await peer(seer),
        await peer(seer, target="Francesca"),
    ]
    for number, answer in enumerate(answers, 1):
        [notice] = in_public(answer)
        assert notice.text == "Gianina studies the strands."
        assert [button["custom_id"] for button in notice.controls(2)] == [f"notice:{number}000"]
        await refused(seer, look(seer.ben, answer), "You see nothing")


async def test_an_unrecorded_one_is_asked_once_and_answered_for_every_strega(seer):
    await second_strega(seer)
    await seer.ben("character edit", stats="arcana 2")
    waiting = await peer(seer)
    assert "Success. The GM has been asked whether Marco has an Arcana" in waiting.content
    assert (pinged(waiting), pinged(await peer(seer, by=seer.ben))) == ([seer.gm.id], [])
    assert (await seer.gm("inbox")).text.count("Does Marco have an Arcana") == 1

    question, stale = await asked(seer, waiting), await asked(seer, waiting)
    stale_form = await stale.press("Name it")
    await refused(seer, (await question.press("Name it")).fill(arcana=" "), "or write none")
    await seer.restart()
    for player in (seer.ann, seer.ben):
        await player("help")
    answered = await (await question.press("Name it")).fill(arcana="*Rash* @everyone")
    assert (sorted(pinged(answered)), in_public(answered)) == ([seer.ann.id, seer.ben.id], [])
    assert recorded(seer) == "*Rash* @everyone"
    await refused(seer, stale.press("No Arcana"), "answered already")
    await refused(seer, stale_form.fill(arcana="Proud"), "answered already")

    inbox = await seer.ann("inbox")
    assert "The GM has answered: Arcana of Marco" in inbox
    assert r"\*Rash\* \@everyone" in await inbox.press("Look")
    assert "nothing is waiting" in await seer.ann("inbox")
    await answered.press("Undo")
    assert (recorded(seer), "has been asked" in await look(seer.ann, waiting)) == (None, True)


async def test_ask_gm_never_and_always(seer):
    await seer.gm("campaign settings", ask_gm="never")
    assumed = await peer(seer)
    assert ("has no Arcana" in assumed, pinged(assumed), recorded(seer)) == (True, [], None)
    await seer.gm("campaign settings", ask_gm="always")
    await give(seer, "Rash")
    waiting = await peer(seer)
    assert "Rash" not in waiting
    await (await asked(seer, waiting)).press("As recorded")
    assert "Rash" in await look(seer.ann, waiting)


async def test_a_gms_edit_answers_it_and_a_players_own_tells_him_nothing(seer):
    await peer(seer)
    assert "Rash" in await seer.ann.presses(post(await give(seer, "Rash"), "Look"), "Look")

    waiting = await peer(seer, target="Tomas")
    edit = await seer.ben("character edit", arcana="Loyal")
    assert (edit.posts, "Told" in edit) == ([], False)
    await (await asked(seer, waiting)).press("As recorded")
    assert "Loyal" in await peer(seer, target="Tomas")
    await edit.press("Undo")
    assert (recorded(seer, "Tomas"), "Loyal" in await look(seer.ann, waiting)) == (None, True)


async def test_a_correction_reaches_all_told_the_same_and_leaves_a_later_story(seer):
    first = await peer(seer)
    wrong = await (await asked(seer, first)).press("No Arcana")
    second = await peer(seer)
    reopened = await wrong.press("Correct")
    assert "Told in 2 readings" in reopened
    right = await (await reopened.press("Name it")).fill(arcana="Rash")
    assert (pinged(right), in_public(right), recorded(seer)) == ([seer.ann.id], [], "Rash")
    for reading in (first, second):
        assert "Corrected by the GM" in (seen := await look(seer.ann, reading))
        assert "is Rash" in seen

    await give(seer, "Proud")
    later = await peer(seer)
    form = await (await (await look(seer.gm, first)).press("Correct")).press("Name it")
    assert form.value("arcana") == "Rash"
    assert "The record has changed since" in await form.fill(arcana="Reckless")
    assert (recorded(seer), "Proud" in await look(seer.ann, later)) == ("Proud", True)
    await (await (await look(seer.gm, second)).press("Correct")).press("As recorded")
    assert "is Proud" in await look(seer.ann, first)


async def test_her_journal_and_his_page_keep_it_as_she_saw_it(seer):
    await record(seer)
    await read(seer)
    waiting = await peer(seer)
    assert "Arcana of Marco\n*Waiting for the GM*" in await seer.ann("journal")
    assert "Arcana" not in await seer.ann("character sheet", character="Marco")
    await confirm(seer.gm("campaign import", file=("cast.csv", b"name,arcana\nMarco,Rash\n")))
    await seer.gm("calendar advance", amount="1 day")
    await give(seer, "Proud")
    await give(seer, "none", "Francesca")
    await peer(seer, target="Francesca")

    journal = await seer.ann("journal")
    assert "Arcana of Marco: Rash.\n*Seen 1 Primus 1668*\n" in journal
    assert ("Arcana of Francesca: none." in journal, "Proud" in journal) == (True, False)
    assert "is Rash" in await journal.choose("Arcana: Marco")
    page = await seer.ann("character sheet", character="Marco")
    assert ("Arcana: Rash · *seen 1 Primus 1668*" in page, "Proud" in page) == (True, False)
    assert "Marco's Arcana, Rash" in await seer.ann("recap")
    assert (await seer.ann("web")).message.attachments
    for command, options in (("journal", {}), ("character sheet", {"character": "Marco"})):
        assert "Arcana" not in await seer.ben(command, **options)

    await (await look(seer.gm, waiting)).press("Void")
    assert "Arcana" not in await seer.ann("character sheet", character="Marco")


async def test_shared_it_stays_known_and_a_correction_reaches_it(seer):
    await give(seer, "Rash")
    reading = await peer(seer)
    shared = await confirm(reading.press("Share"))
    assert (shared.private, shared.text) == (False, "Gianina sees the Arcana of Marco: Rash.")
    word = "Gianina's word, 1 Primus 1668"
    assert f"Arcana: Rash · *{word}*" in await seer.ben("character sheet", character="Marco")
    assert f"Arcana of Marco: Rash.\n*{word}*" in await seer.ben("journal")
    assert "Marco's Arcana, Rash" in await seer.ben("recap")
    await refused(seer, seer.ben("web"), "no strands")

    correcting = await (await look(seer.gm, reading)).press("Correct")
    await (await correcting.press("Name it")).fill(arcana="Reckless")
    await give(seer, "Proud")
    await peer(seer)
    assert "Reckless" in (journal := await seer.ben("journal"))
    assert "Proud" not in journal
    assert "Proud" in await confirm((await seer.ann("journal")).press("Share"))
    assert "Arcana: Proud" in await seer.ben("character sheet", character="Marco")


async def test_a_drama_die_void_and_forgetting_the_answer(seer):
    await seer.gm("points award", target="Gianina", kind="drama")
    failure = await peer(seer, 12)
    seer.dice.load(3)
    rescued = await failure.press("Drama")
    assert "= 15" in rescued.content
    await (await (await asked(seer, rescued)).press("Name it")).fill(arcana="Rash")

    notice = (await seer.gm("history", character="Gianina")).press("Look 1")
    voided = await (await notice).press("Void")
    assert seer.sql("SELECT sum(amount) FROM ledger WHERE kind = 'drama'") == [(1,)]
    seen = await seer.ann.presses(post(voided, "Look"), "Look")
    assert ("voided" in seen, "Rash" in seen) == (True, False)
    assert "not recorded" in await voided.press("Forget")
    assert recorded(seer) is None


async def test_undoing_what_she_saw_voids_her_reading_first(seer):
    edit = await give(seer, "Rash")
    reading = await peer(seer)
    blocked = await edit.press("Undo")
    assert ("Gianina's reading of the Arcana of Marco" in blocked, recorded(seer)) == (True, "Rash")
    await blocked.press("Void")
    assert (recorded(seer), "voided" in await look(seer.ann, reading)) == (None, True)


async def test_merge_export_forgetme_and_delete(seer):
    await give(seer, "Rash", "Francesca")
    await peer(seer)
    merged = await confirm(seer.gm("character merge", character="Marco", into="Francesca"))
    assert "Francesca is Rash" in await seer.ann.presses(post(merged, "Look"), "Look")

    file = await exported(seer)
    await give(seer, "Proud", "Francesca")
    await confirm(seer.gm("campaign import", file=("c.json", file)))
    assert await exported(seer) == file
    for field, value, fault in (
        ("other_id", 1, "also its other"),
        ("arcana", None, "does not fit"),
        ("suit", "cups", "two different people"),
    ):
        edited = json.loads(file)
        edited["readings"][0][field] = value
        assert fault in await seer.gm(
            "campaign import", file=("c.json", json.dumps(edited).encode())
        )
    edited = json.loads(file) | {"glimpses": [{"reading_id": 1, "detail": "age"}]}
    assert "no details" in await seer.gm(
        "campaign import", file=("c.json", json.dumps(edited).encode())
    )

    await confirm(seer.ann("forgetme"))
    assert str(seer.ann.id).encode() not in await exported(seer)
    deleted = await confirm(seer.gm("character delete", character="Francesca"))
    assert seer.sql("SELECT arcana FROM readings") == []
    await deleted.press("Undo")
    assert seer.sql("SELECT arcana FROM readings") == [("Rash",)]
