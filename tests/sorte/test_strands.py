"""/strand set, cut, list and reveal."""

from tests.support.sorte import (
    DETAILS,
    EVERYTHING,
    PAIR,
    offered,
    pinged,
    post,
    read,
    record,
    rolls,
    study,
    tn,
    truth,
)


async def test_either_order_is_one_strand_and_options_left_out_stay(sorte):
    assert (await record(sorte, **EVERYTHING)).private
    await record(sorte, first="Marco", second="Francesca", importance_first="very")
    listed = await sorte.gm("strand list")
    for fact in ("Francesca loves Marco", "romantic", "7 years", "three most", "very important"):
        assert fact in listed
    assert (listed.private, "less important" in listed, len(truth(sorte))) == (True, False, 1)


async def test_a_strand_set_after_a_cut_is_a_new_one(sorte):
    await record(sorte, **EVERYTHING)
    assert "romantic" in await sorte.gm("strand cut", **PAIR)  # So that a slip can be put right.
    assert truth(sorte) == [("cups", 0, None, None)]
    await record(sorte)
    assert truth(sorte) == [("cups", 1, None, None)]


async def test_a_new_name_becomes_an_unlisted_npc_after_a_question_if_it_is_close(sorte):
    await record(sorte, second="Vito")
    asked = await record(sorte, second="Marko", suit="rods")
    assert len(truth(sorte)) == 1
    assert "Marco" in await asked.press("Marco")
    await (await record(sorte, second="Marko")).press("Go on")
    assert sorte.sql("SELECT name FROM characters WHERE unlisted ORDER BY id") == [
        ("Vito",),
        ("Marko",),
    ]


async def test_refusals_change_nothing(sorte):
    for person in (sorte.ann, sorte.admin):
        for command in ("strand set", "strand cut"):
            assert (await person(command, **PAIR)).private
        await person("strand reveal", strega="Gianina", **PAIR)
    await record(sorte, first="Vito", second="vito")
    assert "200" in await record(sorte, second="Vito", flavor="x" * 201)
    await sorte.gm("strand reveal", strega="Tomas", **PAIR)
    assert "colour" in await sorte.gm("strand reveal", strega="Gianina", details="colour", **PAIR)
    assert truth(sorte) == sorte.sql("SELECT * FROM characters WHERE unlisted") == []


async def test_nobody_has_more_than_three_top_strands(sorte):
    for suit in ("cups", "coins", "swords"):
        await record(sorte, suit=suit, importance_second="top")
    fourth = {"first": "Marco", "second": "Tomas", "importance_first": "top"}
    assert "Marco" in await record(sorte, **fourth)
    assert len(truth(sorte)) == 3
    await record(sorte, importance_first="top", importance_second="top", flavor="lust")
    assert ("cups", 1, None, "lust") in truth(sorte)  # One of his three is no fourth.

    await record(sorte, first="Marco", second="Tomas")
    waiting = await study(await read(sorte, target="Marco", other="Tomas"), "Importance")
    asked = await sorte.gm.presses(post(waiting, "Answer"), "Answer")
    assert pinged(await asked.press("One of the three")) == []
    await sorte.gm("strand cut", **PAIR)
    assert pinged(await record(sorte, **fourth)) == [sorte.ann.id]


async def test_the_list_is_paged_and_says_who_knows_what(sorte):
    for second in ("Marco", "Tomas", "Vito"):
        for suit in ("cups", "coins", "swords"):
            await record(sorte, second=second, suit=suit, flavor=f"<{second} {suit}>")
    await study(await read(sorte), "Flavor")
    listed = await sorte.gm("strand list")
    first_page = listed.text
    assert "Gianina (flavor)" in first_page
    assert (first_page + (await listed.press("Next")).text).count(">") == 9
    his = await sorte.gm("strand list", person="Tomas")
    assert (his.text.count(">"), "Gianina" in his) == (3, False)


async def test_a_reveal_is_a_find_without_a_roll(sorte):
    await sorte.gm("campaign settings", retries="daily")
    await record(sorte, **EVERYTHING)
    revealed = await sorte.gm("strand reveal", strega="Gianina", details="flavor and age", **PAIR)
    ping = post(revealed, "Look")
    assert (revealed.private, ping.pinged, "Marco" in ping) == (True, {sorte.ann.id}, False)
    seen = await sorte.ann.presses(ping, "Look")
    assert ("romantic" in seen, "7 years" in seen, "loves" in seen) == (True, True, False)
    assert (offered(seen), rolls(sorte)) == (["Direction", "Importance"], 0)
    assert tn(await read(sorte, absent="other", familiarity="daily")) == 15


async def test_a_reveal_records_a_new_strand_but_never_a_cut_one(sorte):
    hidden = PAIR | {"second": "Vito"}
    revealed = await sorte.gm("strand reveal", strega="Gianina", details="all", **hidden)
    assert offered(await sorte.ann.presses(post(revealed, "Look"), "Look")) == DETAILS
    assert (await sorte.gm("strand pending")).buttons == []
    assert "Vito" in await sorte.ann.types("readstrand", "target")
    assert "Vito" not in await sorte.ben.types("readstrand", "target")

    await sorte.gm("strand cut", **PAIR)
    assert (await sorte.gm("strand reveal", strega="Gianina", **PAIR)).posts == []
    assert "Marco" not in await sorte.ann("journal")


async def test_a_set_that_leaves_a_question_open_says_so_and_offers_to_answer_it(sorte):
    await sorte.ann("character edit", mastery="atropos")
    sorte.dice.load(9, 9, 9, 9, 9)
    await sorte.ann("readstrand", target="Francesca", other="Marco", suit="cups")
    recorded = await sorte.gm(
        "strand set", first="Francesca", second="Marco", suit="cups", direction="mutual"
    )
    assert "Still waiting" in recorded
    assert list((await recorded.press("Describe")).fields) == ["flavor"]


async def test_a_reveal_to_the_party_or_a_list_is_one_change(sorte):
    await sorte.gm("character edit", character="Marco", mastery="atropos")
    shown = await sorte.gm("strand reveal", strega="party, Marco, Gianina", **PAIR)
    assert [line.split()[0] for line in shown.text.splitlines() if " sees " in line] == [
        "Gianina",
        "Marco",
    ]
    assert "Francesca" in await sorte.ann("journal")
    preview = await sorte.gm("undo")
    assert "showed 2 people Cups" in preview
    await preview.press("Confirm")
    assert "Tomas is no strega" in await sorte.gm("strand reveal", strega="Gianina, Tomas", **PAIR)
    assert not sorte.sql("SELECT * FROM readings")
