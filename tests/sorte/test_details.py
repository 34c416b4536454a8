"""After a find: detail rolls, Drama dice, and how long it stays open."""

from tests.support.sorte import (
    DETAILS,
    EVERYTHING,
    HOUR,
    PAIR,
    label,
    look,
    offered,
    pinged,
    read,
    record,
    rolls,
    study,
    tn,
)

TABLE = {
    "Direction": (20, "Francesca loves Marco"),
    "Flavor": (25, "romantic"),
    "Age": (30, "7 years"),
    "Importance": (35, "three most important"),
}


def learned(seen):
    return [detail for detail, (_, fact) in TABLE.items() if fact in seen.content]


def drama_dice(game):
    return game.sql("SELECT sum(amount) FROM ledger WHERE kind = 'drama'")[0][0]


async def test_every_row_of_the_table_whatever_the_distance_or_discount(sorte):
    await record(sorte, **EVERYTHING)
    await read(sorte)
    for detail, (needed, _) in TABLE.items():
        for total, outcome, facts in ((needed - 1, "Failure", []), (needed, "Success", [detail])):
            found = await read(sorte, absent="other", familiarity="rarely")
            assert f"TN {needed}" in label(found, detail)
            assert "%" in label(found, detail)
            seen = await study(found, detail, total)
            assert (tn(seen), learned(seen), seen.private, seen.posts) == (needed, facts, True, [])
            assert outcome in seen.content
            assert offered(seen) == [other for other in DETAILS if other != detail]


async def test_a_detail_roll_shows_what_is_new_and_one_line_of_working(sorte):
    await record(sorte, direction="forward", age=7)
    reading = await study(await read(sorte, 31), "Direction")
    seen = await study(reading, "Age", 33)
    assert seen.text.splitlines() == [
        "Success. It is about 7 years old.",
        "-# 5k3 (10+10+10+1, 1, 1, ~~1~~, ~~1~~) = 33 against TN 30 · 2 Raises",
        "Cups between Francesca and Marco",
        "Francesca loves Marco.",
    ]
    waiting = await study(seen, "Importance")
    assert waiting.content.startswith(
        "Success. The GM has been asked how much it matters to Francesca.\n"
    )


async def test_unskilled_details_are_5_harder(sorte):
    await record(sorte, suit="rods", **EVERYTHING)
    sorte.dice.load(9, 9, 9, 10, 10, 4)
    found = await sorte.ann("readstrand", target="Francesca", other="Marco", suit="rods")
    for detail, (needed, _) in TABLE.items():
        assert f"TN {needed + 5}" in label(found, detail)
    seen = await found.press("Direction")
    assert ("Failure" in seen.content, "= 24" in seen) == (True, True)


async def test_details_need_a_find(sorte):
    assert offered(await read(sorte)) == []  # Waiting for the GM.
    await sorte.gm("strand cut", **PAIR)
    assert offered(await read(sorte)) == []
    await record(sorte)
    assert offered(await read(sorte, 14)) == []


async def test_a_second_view_of_the_find_gives_no_second_try(sorte):
    await record(sorte, **EVERYTHING)
    found = await read(sorte)
    second_view = await look(sorte.ann, found)
    await study(found, "Flavor", 5)
    assert learned(await study(second_view, "Flavor")) == []
    assert rolls(sorte) == 2


async def test_importance_is_the_targets(sorte):
    await record(sorte, **EVERYTHING)
    seen = await study(await read(sorte, target="Marco", other="Francesca"), "Importance")
    assert ("less important" in seen, learned(seen)) == (True, [])
    for rank, words in (("very", "very important"), ("moderate", "moderately important")):
        await record(sorte, importance_first=rank)
        assert words in await study(await read(sorte), "Importance")


async def test_cumulative_details_give_the_cheaper_ones_too(sorte):
    await sorte.gm("campaign settings", details="cumulative")
    await record(sorte, **EVERYTHING)
    for place, detail in enumerate(DETAILS, 1):
        seen = await study(await read(sorte), detail)
        assert (learned(seen), offered(seen)) == (DETAILS[:place], DETAILS[place:])


async def test_age_grows_with_the_calendar(sorte):
    await record(sorte, age=7)
    await sorte.gm("calendar advance", amount="364 days")
    assert "7 years" in await study(await read(sorte), "Age")
    await record(sorte, age=7, flavor="lust")  # Saying it again doesn't move the anniversary.
    await sorte.gm("calendar advance", amount="1 day")
    assert "8 years" in await study(await read(sorte), "Age")


async def test_at_manual_pace_a_find_is_open_until_the_date_changes(sorte):
    await record(sorte, **EVERYTHING)
    found = await read(sorte)
    await sorte.env.advance_time(72 * HOUR)
    assert learned(await study(found, "Direction")) == ["Direction"]
    for amount in ("1 day", "-1 day"):  # Putting the date back doesn't open it again.
        await sorte.gm("calendar advance", amount=amount)
        assert learned(await study(found, "Flavor")) == []
    assert offered(await look(sorte.ann, found)) == []
    assert rolls(sorte) == 2


async def test_at_real_time_pace_it_is_open_for_24_hours_or_until_the_gm_moves_the_date(sorte):
    await record(sorte, **EVERYTHING)
    await sorte.gm("calendar pace", pace="realtime")
    await sorte.env.advance_time(20 * HOUR)
    found = await read(sorte)
    await sorte.env.advance_time(23.9 * HOUR)
    assert "2 Primus" in await sorte.ann("calendar show")
    assert offered(await look(sorte.ann, found)) == DETAILS
    await sorte.env.advance_time(0.2 * HOUR)
    assert learned(await study(found, "Flavor")) == []

    found = await read(sorte)
    await sorte.gm("calendar advance", amount="1 day")
    assert learned(await study(found, "Flavor")) == []


async def test_a_strand_cut_while_she_studies_it_is_gone(sorte):
    await record(sorte, **EVERYTHING)
    found = await read(sorte)
    await sorte.gm("strand cut", **PAIR)
    assert "gone" not in await study(found, "Age", 5)  # A failure tells her nothing.
    seen = await study(found, "Flavor")
    assert ("gone" in seen, learned(seen), offered(seen)) == (True, [], [])
    assert "sees Cups" not in await seen.press("Share")


async def test_drama_dice_rescue_a_search_and_a_detail(sorte):
    await record(sorte, **EVERYTHING)
    assert "Drama" not in (await read(sorte, 12)).buttons
    await sorte.gm("points award", target="Gianina", kind="drama", amount=4)
    seen = await read(sorte, 12)
    sorte.dice.load(2, 1)
    assert "Failure" in (await seen.press("Drama")).content
    rescued = await seen.press("Drama")
    assert ("Success" in rescued.content, "= 15" in rescued) == (True, True)
    assert (offered(rescued), rescued.posts, "Drama" in rescued.buttons) == (DETAILS, [], False)

    await study(seen, "Age", 15)
    sorte.dice.load(10, 5)
    assert learned(await seen.press("Drama")) == ["Age"]
    assert drama_dice(sorte) == 1
    assert tn(await read(sorte, 5, absent="other", familiarity="daily")) == 15


async def test_a_drama_die_goes_once_on_her_latest_roll_and_may_raise_a_question(sorte):
    await sorte.gm("points award", target="Gianina", kind="drama", amount=3)
    earlier, latest = await read(sorte, 12), await read(sorte, 12)
    second_view = await look(sorte.ann, latest)
    await earlier.press("Drama")
    sorte.dice.load(1, 9)
    await latest.press("Drama")
    await second_view.press("Drama")
    assert drama_dice(sorte) == 2
    assert pinged(await latest.press("Drama")) == [sorte.gm.id]


async def test_void_gives_back_the_drama_dice(sorte):
    await record(sorte, **EVERYTHING)
    await sorte.gm("points award", target="Gianina", kind="drama", amount=2)
    seen = await read(sorte, 12)
    sorte.dice.load(9)
    await seen.press("Drama")
    await study(seen, "Flavor", 24)
    await seen.press("Drama")
    assert drama_dice(sorte) == 0
    await (await look(sorte.gm, seen)).press("Void")
    assert drama_dice(sorte) == 2
