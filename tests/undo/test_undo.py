"""/undo and the Undo button."""

import pytest

from campaign.core import changes
from campaign.core.models.policies import models, policy_of
from tests.support.probes import confirm, refused, tables
from tests.support.sorte import DAY, EVERYTHING, PAIR, look, pinged, post, read, record, tn, truth

NOT_UNDONE = [table for table in models() if not policy_of(table).undone]
THE_READING = "Gianina's reading of Cups between Francesca and Marco"


def campaign(game):
    return tables(game, but=("sqlite_sequence", *NOT_UNDONE))


async def blocked(game, action, *words):
    assert "Confirm" not in (await refused(game, action, *words)).buttons


async def test_undo_previews_then_restores_and_run_again_undoes_the_one_before(sorte):
    start = campaign(sorte)
    await record(sorte, flavor="hot")
    middle = campaign(sorte)
    await record(sorte, flavor="cold", second="Vito")
    preview = await refused(
        sorte, sorte.gm("undo"), "Cups between Francesca and Vito", "1 character"
    )
    assert "Undone" in await preview.press("Confirm")
    assert campaign(sorte) == middle
    await confirm(sorte.gm("undo"))
    assert campaign(sorte) == start


async def test_a_deleted_character_comes_back_with_strands_journal_and_discount(sorte):
    await record(sorte, **EVERYTHING)
    await read(sorte)
    await sorte.ann("familiarity", person="Marco", level="daily")
    before = campaign(sorte)
    deleted = await confirm(sorte.gm("character delete", character="Marco"))
    assert "1 character, 1 strand, 1 reading and 1 roll" in await sorte.gm("undo")
    await deleted.press("Undo")
    assert campaign(sorte) == before
    assert tn(await read(sorte, absent="other")) == 15


async def test_only_a_private_answer_has_the_button_and_a_public_change_is_undone_in_public(sorte):
    moved = await sorte.gm("calendar advance", amount="3 years")
    assert (moved.private, moved.buttons) == (False, [])
    elsewhere = sorte.gm.at(sorte.guild.create_text_channel("screen"))
    (news,) = (await confirm(elsewhere("undo"))).posts
    assert (news.channel_id, news.private) == (sorte.channel.id, False)
    assert "Today is 1 Primus 1668" in news
    assert "Undone: Marta set the date to 1 Primus 1671" in await sorte.gm("history")
    assert "Undone" not in await sorte.ann("history")


async def test_the_table_is_not_told_the_name_of_an_alterance_that_only_showed_signs(sorte):
    granted = await sorte.gm("alter", target="Tomas", name="Gills", bonus="diving", onset="gradual")
    (news,) = (await granted.press("Undo")).posts
    assert "Tomas" in news
    assert "Gills" not in news


async def test_a_gm_picks_anyones_change_and_a_player_only_her_own(sorte):
    await sorte.ben("character edit", stats="survival 9")
    await sorte.ann("macro save", name="lunge", dice="5k3")
    assert not any("Tomas" in option for option in (await sorte.ann("undo")).options)
    await (await (await sorte.gm("undo")).choose("Survival 3 → 9")).press("Confirm")
    assert "Survival 3" in await sorte.ben("character sheet")
    await refused(sorte, sorte.admin("undo"), "nothing of yours")


async def test_a_later_change_that_rests_on_it_is_named_to_a_gm_and_to_its_maker_alone(sorte):
    first = await sorte.ann("character edit", stats="wits 4")
    second = await sorte.ann("character edit", stats="wits 5")
    await blocked(sorte, first.press("Undo"), "Wits 4 → 5", "Undo that first")
    await sorte.gm("character edit", character="Gianina", stats="wits 6")
    answer = await refused(sorte, second.press("Undo"), "Ask a GM", sorte.gm.mention)
    assert "6" not in answer.text.partition("Ask")[0].partition("<t:")[0]

    made = await sorte.gm("character create", name="Vito", npc=True)
    await record(sorte, second="Vito")
    await blocked(sorte, made.press("Undo"), "recorded Cups between Francesca and Vito")


async def test_changes_that_have_nothing_to_do_with_each_other_are_undone_in_any_order(sorte):
    ties = await sorte.gm("campaign settings", ties="fail")
    await sorte.gm("campaign settings", fours_gap=2)
    await sorte.gm("calendar advance", amount="1 day")
    await ties.press("Undo")
    assert sorte.sql("SELECT ties, fours_gap, day FROM campaigns") == [("succeed", 2, 1)]


async def test_a_player_cannot_undo_a_spend_or_an_edit_that_she_has_rolled_on(sorte):
    await sorte.gm("points award", target="Gianina")
    await sorte.ann("points spend", kind="story")
    await blocked(sorte, sorte.ann("undo"), "Ask a GM")
    raised = await sorte.ann("character edit", stats="wits 9")
    await sorte.ann("roll", dice="wits")
    await blocked(sorte, raised.press("Undo"), "Gianina has since made a roll")
    await (await (await sorte.gm("undo")).choose("Wits 3 → 9")).press("Confirm")
    assert "Wits 3" in await sorte.ann("character sheet")


async def test_an_award_stays_once_it_is_spent(sorte):
    await sorte.gm("points award", target="Gianina", kind="drama")
    await (await sorte.ann("roll", dice="5k3")).press("Drama")
    await blocked(sorte, sorte.gm("undo"), "Gianina has since made a roll")


async def test_an_undone_answer_is_asked_again_and_she_is_told(sorte):
    reading = await read(sorte)
    question = await sorte.gm.presses(post(reading, "Answer"), "Answer")
    undone = await (await question.press("No such strand")).press("Undo")
    assert (truth(sorte), pinged(undone)) == ([], [sorte.ann.id])
    assert "waiting for the GM" in await sorte.ann("journal")
    assert "Answer 1" in (await sorte.gm("inbox")).buttons


async def test_a_strand_stays_once_she_has_seen_it(sorte):
    recorded = await record(sorte)
    await read(sorte)
    await blocked(sorte, recorded.press("Undo"), THE_READING)


async def test_a_void_stays_once_she_has_used_the_try_that_it_gave_back(sorte):
    await sorte.gm("campaign settings", retries="daily")
    voided = await (await look(sorte.gm, await read(sorte, 5))).press("Void")
    await read(sorte, 5)
    await blocked(sorte, voided.press("Undo"), THE_READING)


async def test_a_table_import_is_undone_whole(sorte):
    await record(sorte, flavor="hot")
    before = campaign(sorte)
    table = b"first,second,suit,flavor\nFrancesca,Marco,cups,cold\nVito,Marco,rods,\n"
    await (await confirm(sorte.gm("campaign import", file=("s.csv", table)))).press("Undo")
    assert campaign(sorte) == before


async def test_undo_reaches_back_30_days(sorte):
    await sorte.gm("strand cut", **PAIR)
    await sorte.env.advance_time(29 * DAY)
    preview = await sorte.gm("undo")
    await sorte.env.advance_time(DAY)
    await refused(sorte, preview.press("Confirm"), "30 days")


async def test_undo_keeps_only_the_latest_changes(sorte, monkeypatch):
    monkeypatch.setattr(changes, "MOST_KEPT", 2)
    answers = [await record(sorte, suit=suit) for suit in ("cups", "coins", "rods")]
    await refused(sorte, answers[0].press("Undo"), "can no longer be undone")
    assert "Undone" in await answers[1].press("Undo")


@pytest.mark.parametrize("command", ["delete", "import"])
async def test_what_cannot_be_undone_takes_a_backup_first_and_says_so(sorte, command):
    [file] = (await sorte.gm("campaign export")).message.attachments
    options = {"file": ("c.json", await file.read())} if command == "import" else {}
    await record(sorte, flavor="xqkept")
    preview = await sorte.gm(f"campaign {command}", **options)
    assert "backup" in preview
    assert "backup" in await preview.press("Confirm")
    [backup] = sorte.data_dir.glob(f"backups/*/*-before-{command}.sqlite3")
    assert b"xqkept" in backup.read_bytes()
    assert sorte.sql("SELECT * FROM changes") == []


async def test_an_undone_handover_does_not_give_away_a_name_that_he_never_saw(sorte):
    await sorte.gm("character create", name="Xqcardinal", unlisted=True)
    await (await sorte.gm("character edit", character="Xqcardinal", player=sorte.ben.actor)).press(
        "Undo"
    )
    assert "A character is no longer yours" in await sorte.ben("inbox")


async def test_a_player_cannot_take_back_a_character_who_has_new_secrets(sorte):
    await sorte.ann("character edit", player=sorte.ben.actor)
    await sorte.gm("alter", target="Gianina", name="Gills", bonus="diving", announce=False)
    await blocked(sorte, sorte.ann("undo"), "Ask a GM")


async def test_the_date_stays_once_a_reading_or_an_age_is_dated_by_it(sorte):
    await sorte.gm("calendar advance", amount="3 years")
    aged = await record(sorte, age=2)
    await blocked(sorte, (await sorte.gm("undo")).choose("the date"), "recorded Cups")
    await aged.press("Undo")
    await read(sorte, 5)
    await blocked(sorte, sorte.gm("undo"), THE_READING)


async def test_a_void_stays_once_its_answer_is_forgotten(sorte):
    reading = await read(sorte)
    await (await sorte.gm.presses(post(reading, "Answer"), "Answer")).press("It is there")
    await (await (await look(sorte.gm, reading)).press("Void")).press("Forget")
    await blocked(sorte, (await sorte.gm("undo")).choose("voided"), "forgot the answer")


async def test_a_player_hears_that_a_gm_undid_her_change(sorte):
    await sorte.ben("macro save", name="lunge", dice="5k3")
    await (await (await sorte.gm("undo")).choose("lunge")).press("Confirm")
    assert "undone this: Ben saved the macro lunge" in await sorte.ben("inbox")
    assert "Marta undid this: Ben saved the macro lunge" in await sorte.gm("history")
