"""Sweeps: one grid for her, one notice for the table, one question for the GM."""

import json
import re
from random import Random

import pytest

from storage import schema
from tests.support.game import MENU
from tests.support.probes import confirm, exported, pages, refused
from tests.support.sorte import (
    asked,
    fill_rows,
    load,
    look,
    offered,
    pinged,
    post,
    read,
    record,
    rolls,
    second_strega,
    truth,
)

SUITS = ["cups", "coins", "swords", "rods"]
GUESTS = ["Anna", "Bruno", "Carla", "Dario", "Elena"]


@pytest.fixture
async def ball(sorte):
    """Marco, against five guests, Tomas and Gianina herself. She rolls 5k3 in every suit."""
    await sorte.ann("character edit", stats="coins 2, swords 2, rods 2", mastery="lachesis")
    await confirm(sorte.gm("scene start", people=", ".join(["Marco", *GUESTS])))
    return sorte


async def sweep(game, failing=(), count=28, **options):
    game.dice.left.clear()
    game.dice.load(*(1 if place in failing else 9 for place in range(count) for _ in range(5)))
    return await game.ann(
        "readstrand", **{"target": "Marco", "everyone": True, "suit": "all"} | options
    )


def row(grid, name):
    return re.search(rf"^(.*) {name}$", grid.text, re.MULTILINE)[1].replace(" ", "")


async def test_the_ball_is_one_command_one_notice_and_one_ping_each_way(ball):
    grid = await sweep(ball, failing=[1, 26, 27])
    assert (grid.private, rolls(ball), pinged(grid), len(grid.posts)) == (True, 28, [ball.gm.id], 2)
    assert (row(grid, "Anna"), row(grid, "Tomas")) == ("⏳❌⏳⏳", "⏳⏳❌❌")

    ticked = await (await asked(ball, grid)).choose("Cups · Anna", "Rods · Gianina")
    last = await fill_rows(await ticked.press("Describe them"), "forward", "backward")
    assert (ticked.posts, pinged(last)) == ([], [ball.ann.id])

    grid = await ball.ann.presses(post(last, "Look"), "Look")
    assert "2 found, 23 not there and 3 failed" in grid.content
    assert (row(grid, "Anna"), row(grid, "Gianina")) == ("✅❌⬛⬛", "⬛⬛⬛✅")
    assert "Marco loves Anna" in grid
    assert "nothing is waiting" in await ball.ann("inbox")
    journal = (await ball.ann("journal")).text
    assert journal.index("Marco loves Anna") < journal.index("Not there")
    assert "Marco and Dario: no Cups, Coins, Swords or Rods" in journal


async def test_none_of_these_never_cuts_a_recorded_strand_or_one_that_was_not_shown(ball):
    await ball.gm("points refill", amount=1)
    await record(ball, first="Marco", second="Anna", direction="mutual")
    grid = await sweep(ball, failing=[4])
    question = await asked(ball, grid)
    assert "Cups · Anna" not in question.options
    await record(ball, first="Marco", second="Carla", direction="mutual")
    ball.dice.load(10, 5)
    assert not (await (await grid.choose("Cups · Bruno")).press("Drama")).posts
    assert (await question.press("None of these")).options == ["Cups · Bruno"]
    assert sum(present for _, present, *_ in truth(ball)) == 2


async def test_a_sweep_that_needs_two_menus_is_answered_a_menu_at_a_time(ball):
    question = await asked(ball, await sweep(ball))
    assert len(question.controls(MENU)) == 2
    await question.choose("Cups · Tomas")
    assert "Cups · Tomas" not in question.options
    await question.press("None of these")
    assert [present for _, present, *_ in truth(ball)].count(0) == 27


async def test_under_ask_gm_always_what_is_recorded_waits_for_one_press(ball):
    await ball.gm("campaign settings", ask_gm="always")
    for other in ("Anna", "Bruno"):
        await record(ball, first="Marco", second=other, direction="mutual")
    grid = await sweep(ball, count=2, everyone=False, other="Bruno, Anna", suit="cups")
    assert "2 waiting" in grid
    assert pinged(await (await asked(ball, grid)).press("As recorded")) == [ball.ann.id]
    assert "2 found" in await grid.press("Refresh")


async def test_a_cell_has_its_dice_details_and_drama(ball):
    await ball.gm("campaign settings", ask_gm="never")
    await ball.gm("points refill", amount=3)
    await record(ball, first="Marco", second="Tomas", direction="mutual", flavor="lust")
    grid = await sweep(ball, failing=[0, 1])
    cell = await grid.choose("Cups · Tomas")
    assert offered(cell) == ["Flavor", "Age", "Importance"]
    load(ball, 25)
    assert "lust" in await cell.press("Flavor")
    ball.dice.load(10, 2)
    cell = await (await cell.press("Whole sweep")).choose("Cups · Anna")
    assert "= 15" in await cell.press("Drama die (3 left)")
    cell = await (await cell.press("Whole sweep")).choose("Coins · Anna")
    await ball.ann("roll", dice="d6")
    await refused(ball, cell.press("Drama"), "rolled since")


async def test_try_again_rolls_only_the_failures_under_the_retries_ruling(ball):
    grid = await sweep(ball, failing=[1, 26])
    ball.dice.load(*[9] * 5, *[1] * 5)
    again = await grid.press("Try again")
    assert (rolls(ball), row(again, "Anna"), row(again, "Tomas")) == (30, "⏳⏳⏳⏳", "⏳⏳❌⏳")
    assert [notice.content for notice in again.posts] == ["Gianina studies the strands."]
    assert "already looked for 2 strands" in await ball.gm.presses(again.posts[0], "Look")
    await ball.gm("campaign settings", retries="daily")
    await refused(ball, again.press("Try again"), "one try a game day")
    await refused(ball, sweep(ball), "one try a game day")
    await ball.gm("scene add", people="Francesca")
    assert "Left out: 28" in await sweep(ball, count=4)


async def test_the_panel_makes_a_sweep_with_a_scene_or_without(ball):
    panel = await (await ball.ann("readstrand", target="Marco")).press("Everyone here")
    await panel.press("All suits")
    assert rolls(ball) == 28
    await ball.gm("scene end")
    panel = await ball.ann("readstrand", target="Marco", everyone=True, suit="cups")
    await (await panel.choose("Anna", "Francesca", "Gianina")).press("Rods")
    assert rolls(ball) == 31


async def test_correct_void_and_undo_work_on_the_sweep_and_on_a_cell(ball):
    await ball.ann("character edit", mastery="clotho")
    grid = await sweep(ball, count=7, suit="cups")
    wrong = await (await asked(ball, grid)).choose("Anna")
    right = await (await wrong.press("Correct")).choose("Bruno")
    assert pinged(right) == [ball.ann.id]
    seen = await look(ball.ann, grid)
    assert (row(seen, "Anna"), row(seen, "Bruno")) == ("⬛", "✅")
    await right.press("Undo")

    cell = await (await look(ball.gm, grid)).choose("Carla")
    await (await cell.press("Correct")).press("It is there")
    await (await (await look(ball.gm, grid)).choose("Dario")).press("Void")
    seen = await look(ball.ann, grid)
    assert [row(seen, name) for name in GUESTS] == ["✅", "⬛", "✅", "🚫", "⬛"]

    voided = await (await look(ball.gm, grid)).press("Void")
    assert pinged(voided) == [ball.ann.id]
    assert "nothing yet" in await ball.ann("journal")
    await voided.press("Forget")
    assert truth(ball) == []


async def test_it_is_one_item_in_the_inbox_and_in_history(ball):
    await sweep(ball)
    for command in ("inbox", "strand pending"):
        assert (await ball.gm(command)).buttons == ["Answer 1"]
    await (await (await ball.gm("inbox")).press("Answer")).press("None")
    assert (await ball.ann("inbox")).buttons == ["Look 1"]
    assert "28 not there" in await (await ball.ann("history")).press("Look 1")
    assert "no rolls" in await ball.ben("history")


async def test_nothing_public_shows_its_size_or_how_it_went(ball):
    await ball.gm("campaign settings", ask_gm="never")

    async def public(**options):
        ids = [(await ball.ben("roll", dice="d6")).controls(2)[0]["custom_id"]]
        grid = await sweep(ball, **options)
        ids.append((await ball.ben("roll", dice="d6")).controls(2)[0]["custom_id"])
        before, after = (int(one.split(":")[1]) for one in ids)
        await refused(ball, look(ball.ben, grid), "You see nothing")
        return [(one.text, one.buttons) for one in grid.posts], after - before

    small = await public(
        count=2, failing=[0, 1], target="Anna", everyone=False, other="Bruno, Carla", suit="rods"
    )
    assert small == await public()
    assert small[0] == [("Gianina studies the strands.", ["Look"])]


async def test_the_largest_fits_in_one_transaction_and_a_fixed_number_of_statements(
    ball, monkeypatch
):
    statements, open_file = [], schema.open_file

    def traced(*arguments):
        raw = open_file(*arguments)
        raw.set_trace_callback(statements.append)
        return raw

    monkeypatch.setattr(schema, "open_file", traced)
    await ball.restart()

    async def counted(**options):
        statements.clear()
        grid = await sweep(ball, **options)
        assert sum(one.startswith("BEGIN") for one in statements) == 1
        return grid, len(statements)

    await ball.gm("calendar advance", amount="1 day")
    _, few = await counted()
    names = [f"{n:02}{'*' * 62}" for n in range(23)]
    await confirm(ball.gm("scene start", people=", ".join(names)))
    await ball.ann("familiarity", person="Marco", level="daily")
    grid, many = await counted(count=100)
    assert (many, len(grid.options), grid.message.attachments) == (few, 100, [])

    question = await asked(ball, grid)
    while "None of these" in question.buttons:
        values = [option["value"] for option in question.controls(MENU)[0]["options"]]
        control = question.controls(MENU)[0]["custom_id"]
        await ball.gm.actor.select(question.message, values, custom_id=control)
    for seen in (await look(ball.ann, grid), await look(ball.gm, grid)):
        assert ("100 found" in seen, seen.message.attachments) == (True, [])


@pytest.mark.parametrize("seed", range(4))
async def test_a_sweep_leaves_what_the_same_single_readings_leave(ball, seed):
    chance, others = Random(seed), [*GUESTS, "Gianina", "Tomas"]
    mastery, stats = chance.choice(["clotho", "lachesis", "atropos"]), f"rods 0, cups {seed + 1}"
    await ball.ann("character edit", mastery=mastery, stats=stats)
    await ball.gm("campaign settings", ask_gm=["unrecorded", "never", "always", "unrecorded"][seed])
    await ball.ann("familiarity", person="Marco", level=chance.choice(["daily", "weekly"]))
    for other, suit in chance.sample([(o, s) for o in others for s in SUITS], 12):
        pair = dict(
            zip(("first", "second"), chance.sample([other, "Marco"], 2), strict=True), suit=suit
        )
        if chance.random() < 0.3:
            await ball.gm("strand cut", **pair)
            continue
        await ball.gm(
            "strand set", **pair | chance.choice([{"direction": "forward"}, {"flavor": "hot"}])
        )
        if chance.random() < 0.6:
            await ball.gm("strand reveal", strega="Gianina", **pair)
            await ball.gm("calendar advance", amount=f"{chance.choice([1, 200])} days")
    if seed != 2:
        await ball.gm("scene remove", people="Marco")
    start = await exported(ball)

    async def left_by(*commands):
        ball.dice.seed(seed)
        for options in commands:
            await ball.ann("readstrand", target="Marco", **options)
        stored = json.loads(await exported(ball))
        for reading in stored["readings"]:
            del reading["sweep_id"]
        del stored["sweeps"]
        panels = [await ball.ann("readstrand", target="Marco", other=other) for other in others]
        journal = await pages(await ball.ann("journal"))
        await confirm(ball.gm("campaign import", file=("c.json", start)))
        return stored, journal, [panel.buttons for panel in panels]

    swept = await left_by({"everyone": True, "suit": "all"})
    assert len([one for one in swept[0]["readings"] if not one["revealed"]]) == 28
    assert swept == await left_by(*({"other": o, "suit": s} for o in others for s in SUITS))


async def test_one_familiarity_for_several_people_only_fills_in_those_unknown(ball):
    await ball.gm("scene remove", people="Anna")
    await ball.ann("familiarity", person="Anna", level="daily")
    grid = await sweep(
        ball, everyone=False, other="Anna, Francesca", suit="cups", familiarity="once"
    )
    assert "TN 35" in await (await look(ball.ann, grid)).choose("Francesca")
    assert "TN 20" in await grid.choose("Anna")


async def test_a_merge_in_mid_sweep_keeps_her_success_and_the_gms_tick(ball):
    grid = await sweep(ball, failing=[1], count=7, suit="cups")
    question = await asked(ball, grid)
    for old, kept in (("Anna", "Bruno"), ("Carla", "Dario")):
        await confirm(ball.gm("character merge", character=old, into=kept))
    ticked = await question.choose("Anna", "Dario")
    assert ticked.options == ["Cups with Bruno", "Cups with Dario"]
    seen = await look(ball.ann, grid)
    assert (row(seen, "Bruno"), row(seen, "Dario")) == ("✅", "✅")


@pytest.mark.parametrize(
    ("command", "options"), [("character delete", {}), ("character merge", {"into": "Marco"})]
)
async def test_she_is_pinged_when_the_last_question_goes_with_its_person(ball, command, options):
    await sweep(ball, count=3, everyone=False, other="Anna, Bruno, Carla", suit="cups")
    assert not (await record(ball, first="Marco", second="Anna", direction="mutual")).posts
    assert not (await confirm(ball.gm(command, character="Bruno", **options))).posts
    last = await confirm(ball.gm(command, character="Carla", **options))
    assert pinged(last) == [ball.ann.id]
    assert "her sweep of Marco" in await ball.ann("inbox")
    assert "1 found" in await ball.ann.presses(post(last, "Look"), "Look")


async def test_no_such_strand_after_a_tick_is_as_if_it_was_never_ticked(ball):
    grid = await sweep(ball, count=7, suit="cups")
    await (await (await asked(ball, grid)).choose("Anna")).press("No such strand")
    journal = await ball.ann("journal", person="Anna")
    assert ("Marco and Anna: no Cups" in journal, "−5 TN" in journal) == (True, False)


async def test_an_untick_reaches_her_earlier_sweep_and_names_another_strega(ball):
    await ball.ann("character edit", mastery="clotho")
    await second_strega(ball)
    await (await asked(ball, await sweep(ball, count=7, suit="cups"))).choose("Anna")
    await read(ball, by=ball.ben, target="Marco", other="Anna")
    second = await sweep(ball, count=7, suit="cups")

    unticked = await (await (await look(ball.gm, second)).press("Correct")).choose()
    assert "−5 TN" not in await ball.ann("journal")
    assert "The journal of Lucia says otherwise" in unticked
    assert "−5 TN" in await ball.ben("journal")
    await unticked.press("Correct Lucia's journal")
    assert "−5 TN" not in await ball.ben("journal")


async def test_a_failure_that_she_makes_good_singly_is_found_and_not_tried_again(ball):
    await record(ball, first="Marco", second="Anna", direction="forward")
    grid = await sweep(ball, failing=[0], count=7, suit="cups")
    await read(ball, target="Anna", other="Marco")
    seen = await look(ball.ann, grid)
    assert (row(seen, "Anna"), "Try again" in seen.buttons) == ("✅", False)
    assert "Marco loves Anna" in seen
    await refused(ball, grid.press("Try again"), "left to try again")


async def test_a_failure_says_so_if_her_journal_has_the_strand_and_only_then(ball):
    for guest in ("Anna", "Bruno"):
        await record(ball, first="Marco", second=guest)
    await read(ball, target="Marco", other="Anna")
    grid = await sweep(ball, failing=range(28))
    assert row(grid, "Anna") == row(grid, "Bruno") == "❌❌❌❌"
    assert "Cups with Anna. She missed it this time" in grid
    assert grid.text.count("missed it") == 1
