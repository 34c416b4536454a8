"""The hunt: one press for a detail of many finds, and one question for the GM."""

import json
from random import Random

import pytest

from tests.support.controls import Id, on
from tests.support.nudges import in_public
from tests.support.probes import at_once, confirm, exported, pages, refused
from tests.support.sorte import asked, fill_rows, look, pinged, post, read, record, rolls, study

GUESTS = ["Anna", "Bruno", "Carla", "Dario", "Elena"]
HIT, MISS = (10, 9, 9, 9, 1, 1), (9, 9, 9, 1, 1)  # 37 and 27, on 5k3.


@pytest.fixture
async def ball(sorte):
    """Cups join Marco to each of five guests, and nothing more is recorded of them."""
    await sorte.gm("character edit", character="Gianina", stats="coins 2")
    await confirm(sorte.gm("scene start", people=", ".join(["Marco", *GUESTS])))
    for guest in GUESTS:
        await record(sorte, first="Marco", second=guest)
    return sorte


def load(game, *throws):
    game.dice.left.clear()
    game.dice.load(*(face for throw in throws for face in throw))


async def sweep(game, others=GUESTS, suit="cups"):
    load(game, *[HIT] * len(others))
    return await game.ann("readstrand", target="Marco", other=", ".join(others), suit=suit)


async def hunt(seen, *throws, detail="Importance"):
    load(seen.game, *throws)
    return await seen.press(detail)


def ranks(game):
    """How much each of Marco's strands matters to him, from Anna's on."""
    return [
        rank
        for (rank,) in game.sql(
            "SELECT importance_first FROM strands ORDER BY suit DESC, second_id"
        )
    ]


async def test_five_finds_take_her_one_press_and_the_gm_two_and_a_form(ball):
    grid = await sweep(ball)
    assert "Importance · 5 finds · TN 35" in grid.buttons
    hunted = await hunt(grid, *[HIT] * 5)
    assert (rolls(ball), pinged(hunted), in_public(hunted)) == (10, [ball.gm.id], [])
    assert "5 successes" in hunted.content
    assert hunted.text.count("5k3 against TN 35") == 1
    assert (await ball.gm("inbox")).buttons == ["Answer 1"]

    question = await asked(ball, hunted)
    assert "Marco has 3 top places left" in question
    assert "for each, tell Gianina how much it matters to Marco" in question.content
    assert all(f"{number}. Cups with {guest}" in question for number, guest in enumerate(GUESTS, 1))
    form = await question.press("Describe them")
    answered = await fill_rows(form, "top", "less", "top", "very", "moderate")
    assert ranks(ball) == ["top", "less", "top", "very", "moderate"]
    assert (pinged(answered), in_public(answered)) == ([ball.ann.id], [])

    grid = await ball.ann.presses(post(answered, "Look"), "Look")
    assert "Cups with Bruno. To Marco it is less important." in grid
    assert not any(label.startswith("Importance") for label in grid.buttons)
    assert "She knows 2 of Marco's top 3" in await ball.ann("journal", person="Marco")

    await (await answered.choose("Bruno")).press("Very important")
    assert "To Marco it is very important" in await ball.ann("journal", person="Bruno")


@pytest.mark.parametrize("seed", range(4))
async def test_it_leaves_what_five_single_rolls_leave(ball, seed):
    chance = Random(seed)
    detail = ["Importance", "Importance", "Age", "Flavor"][seed]
    await ball.ann("character edit", stats="wits 4, cups 3")
    ask_gm = ["unrecorded", "always", "never", "unrecorded"][seed]
    for guest in chance.sample(GUESTS, 3):
        known = {"importance_first": chance.choice(["top", "less"]), "age": 3, "flavor": "lust"}
        await record(ball, first="Marco", second=guest, **known)
    ball.dice.load(*[9] * 35)
    await ball.ann("readstrand", target="Marco", other=", ".join(GUESTS), suit="cups")
    await ball.gm("strand cut", first="Marco", second=chance.choice(GUESTS), suit="cups")
    await ball.gm("campaign settings", ask_gm=ask_gm, details=["single", "cumulative"][seed % 2])
    start = await exported(ball)

    async def left_by(play):
        grid = await (await ball.ann("history")).press("Look 1")
        ball.dice.seed(seed)
        await play(grid)
        stored = json.loads(await exported(ball))
        journal = await pages(await ball.ann("journal"))
        questions = (await ball.gm("strand pending")).text
        await confirm(ball.gm("campaign import", file=("c.json", start)))
        return stored, journal, questions

    async def one_by_one(grid):
        for guest in GUESTS:
            await (await (await grid.choose(guest)).press(detail)).press("Whole sweep")

    at_one_press = await left_by(lambda grid: grid.press(detail))
    assert len([roll for roll in at_one_press[0]["rolls"] if roll["detail"]]) == 5
    assert at_one_press == await left_by(one_by_one)


async def test_it_rolls_once_and_only_for_open_finds_that_lack_it(ball):
    grid = await sweep(ball)
    cell = await (await look(ball.ann, grid)).choose("Anna")
    await study(cell, "Importance", 5)
    await (await (await look(ball.gm, grid)).choose("Bruno")).press("Void")
    stale = await look(ball.ann, grid)
    assert "Importance · 3 finds · TN 35" in stale.buttons
    assert not any("finds" in label for label in (await look(ball.gm, grid)).buttons)

    button = on(grid, Id.HUNT)
    await at_once(ball, button.use(), button.use())
    assert rolls(ball) == 5 + 1 + 3
    await refused(ball, stale.press("Importance"), "has had her try")
    await ball.gm("calendar advance", amount="1 day")
    await refused(ball, stale.press("Flavor"), "have closed")


async def test_her_journal_of_one_person_hunts_across_readings(ball):
    await ball.gm("points refill", amount=2)
    await sweep(ball, ["Anna", "Bruno"])
    await read(ball, target="Marco", other="Anna")  # Only the later find of a strand counts.
    await read(ball, target="Carla", other="Marco")
    await record(ball, first="Dario", second="Elena")
    await read(ball, target="Dario", other="Elena")
    assert not any("finds" in label for label in (await ball.ann("journal")).buttons)

    hunted = await hunt(await ball.ann("journal", person="Marco"), HIT, MISS, HIT)
    assert ("2 successes and 1 failure" in hunted, pinged(hunted)) == (True, [ball.gm.id])
    nudge = post(hunted, "Answer")
    ball.dice.load(8)
    rescued = await hunted.press("Drama die: Cups with Anna")
    assert ("3 successes" in rescued, rescued.posts) == (True, [])
    assert (await ball.gm("strand pending")).buttons == ["Answer 1"]

    question = await ball.gm.presses(nudge, "Answer")
    assert "Cups with Carla: how much it matters to Carla" in question
    answered = await fill_rows(await question.press("Describe"), "very", "less", "top")
    journal = await ball.ann.presses(post(answered, "Look"), "Look")
    assert "To Carla it is one of the three most important" in journal
    assert "answered" not in await ball.ann("inbox")


async def test_a_drama_die_goes_on_any_failure_until_she_rolls_something_else(ball):
    await ball.gm("points refill", amount=3)
    await record(ball, first="Marco", second="Anna", importance_first="top")
    hunted = await hunt(await sweep(ball), MISS, MISS, MISS, MISS, MISS)
    assert (hunted.posts, "three most important" in hunted) == ([], False)
    last = on(hunted, Id.HUNT_DRAMA)
    ball.dice.load(1)
    await last.use()
    assert "spent already" in (await last.use()).response.content
    ball.dice.load(8)
    await hunted.press("Drama die: Cups with Anna")
    assert "rolled 35\nTo Marco it is one of the three most important" in hunted
    await ball.ann("roll", dice="d6")
    await refused(ball, hunted.press("Drama die: Cups with Bruno"), "rolled since")
    assert ball.sql("SELECT sum(amount) FROM ledger WHERE kind = 'drama' AND roll_id") == [(-2,)]


async def test_the_top_three_hold_and_a_refused_form_comes_back(ball):
    await record(ball, first="Marco", second="Tomas", suit="rods", importance_first="top")
    question = await asked(ball, await hunt(await sweep(ball), *[HIT] * 5))
    assert "Marco has 2 top places left" in question
    too_many = fill_rows(await question.press("Describe"), "top", "top", "top", "less", "very")
    form = await (await refused(ball, too_many, "nobody has more than 3")).press("Try again")
    assert form.value(list(form.fields)[-1]) == ["Very important"]
    answered = await fill_rows(form, "top", "top", "less", "less", "very")
    assert ranks(ball) == [None, "top", "top", "less", "less", "very"]
    await answered.press("Undo")
    assert (ranks(ball).count(None), (await ball.gm("inbox")).buttons) == (6, ["Answer 1"])


async def test_more_than_five_rows_and_forms_that_have_gone_stale(ball):
    for guest in GUESTS[:2]:
        await record(ball, first="Marco", second=guest, suit="coins")
    await sweep(ball)
    await sweep(ball, GUESTS[:2], "coins")
    hunted = await hunt(await ball.ann("journal", person="Marco"), *[HIT] * 7)
    question, second_view = await asked(ball, hunted), await asked(ball, hunted)
    assert question.buttons == ["Describe 1–5", "Describe 6–7"]
    stale = await second_view.press("Describe 6–7")
    partly_stale = await second_view.press("Describe 1–5")

    await fill_rows(await question.press("Describe 6–7"), "less", "less")
    await refused(ball, fill_rows(stale, "top", "top"), "answered already")
    single = await question.choose("Cups with Anna")
    assert len(single.buttons) == 5
    await single.press("Very important")
    await confirm(ball.gm("character delete", character="Elena"))
    done = await fill_rows(partly_stale, *["moderate"] * 5)
    assert "settled meanwhile" in done
    assert ranks(ball) == ["very", "moderate", "moderate", "moderate", "less", "less"]
    await refused(ball, question.press("Describe"), "answered already")


async def test_under_ask_gm_always_the_record_is_one_press_and_a_top_place_can_move(ball):
    for guest, rank in zip(GUESTS, ["less", "top", "top", "top", "less"], strict=True):
        await record(ball, first="Marco", second=guest, importance_first=rank, age=2)
    grid = await sweep(ball)
    await ball.gm("strand cut", first="Marco", second="Elena", suit="cups")
    await ball.gm("campaign settings", ask_gm="always")
    hunted = await hunt(grid, *[HIT] * 5)
    assert ("important" in hunted, "gone" in hunted) == (False, False)

    question = await asked(ball, hunted)
    await fill_rows(await question.press("Describe"), "top", "very", "top", "top")
    assert ranks(ball) == ["top", "very", "top", "top", None]
    await hunt(hunted, *[HIT] * 5, detail="Age")
    question = await (await ball.gm("inbox")).press("Answer")
    await record(ball, first="Marco", second="Anna", age=9)
    assert "nothing was done" in await question.press("As recorded")
    await question.press("As recorded")
    assert (await ball.gm("strand pending")).buttons == []
    assert "about 9 years" in await ball.ann("journal", person="Anna")


async def test_an_atropos_ticks_are_described_in_one_form(ball):
    await ball.ann("character edit", mastery="atropos")
    ticked = await (await asked(ball, await sweep(ball, suit="coins"))).choose("Anna", "Carla")
    form = await ticked.press("Describe them")
    blank = fill_rows(form, "forward", "\N{ZERO WIDTH SPACE}", "mutual", "partners")
    form = await (await refused(ball, blank, "blank")).press("Try again")
    answered = await fill_rows(form, "forward", "a loan", "mutual", "partners")
    grid = await ball.ann.presses(post(answered, "Look"), "Look")
    assert "Marco owes or works for Anna. Its flavor: a loan." in grid
    assert "Marco and Carla owe or work for each other. Its flavor: partners." in grid


async def test_the_largest_hunt_fits_its_messages(sorte):
    await sorte.ann("character edit", stats="coins 2, swords 2, rods 2")
    await sorte.gm("campaign settings", details="cumulative")
    names = [f"{number:02}{'*' * 62}" for number in range(22)]
    await confirm(sorte.gm("scene start", people=", ".join(["Marco", *names])))
    load(sorte, *[HIT] * 96)
    grid = await sorte.ann("readstrand", target="Marco", everyone=True, suit="all")
    question = await asked(sorte, grid)
    assert question.controls(3)[0]["placeholder"] == "Tick those that exist (0)"
    while "None of these" in question.buttons:
        menu = question.controls(3)[0]
        values = [option["value"] for option in menu["options"]]
        await sorte.gm.actor.select(question.message, values, custom_id=menu["custom_id"])

    hunted = await hunt(await grid.press("Refresh"), *[HIT] * 96)
    question = await asked(sorte, hunted)
    assert ("96 successes" in hunted, "And 364 more" in question) == (True, True)
    answered = await fill_rows(
        await question.press("Describe 1–5"), "mutual", "*" * 200, "3", "top", "mutual"
    )
    for seen in (hunted, answered):
        assert seen.message.attachments == []
