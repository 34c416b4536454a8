"""Finding a strand: the TN, the discount, and what each mastery learns."""

import pytest

from tests.support.sorte import EVERYTHING, offered, read, record, rolls, second_strega, tn

DAILY = {"absent": "other", "familiarity": "daily"}


async def test_the_worked_example(sorte):
    await record(sorte)
    first = await read(sorte, 20, **DAILY)
    assert (tn(first), first.private) == (20, True)
    assert "Success" in first.content

    await sorte.restart()
    again = await read(sorte, 15, absent="other")
    assert tn(again) == 15
    assert "Success" in again.content
    assert tn(again) == 15
    assert "TN: she sees Marco daily (20) and found this strand today (−5)" in again
    assert "TN 20" not in again  # The steps before the last are bare numbers.
    assert tn(await read(sorte, 5)) == 15  # In the room, the discount doesn't make it 10.

    await sorte.gm("calendar advance", amount="365 days")
    assert tn(await read(sorte, 5, absent="other")) == 15
    await sorte.gm("calendar advance", amount="1 day")
    late = await read(sorte, 19, absent="other")
    assert tn(late) == 20
    assert "Failure" in late.content


async def test_every_row_of_the_table_with_and_without_the_discount(sorte):
    await record(sorte)
    await sorte.gm("character edit", character="Marco", stats="reputation 81")
    table = {"daily": 20, "weekly": 25, "rarely": 30, "once": 35, "never": 40}
    assert "Failure" in (await read(sorte, 14)).content
    for level, needed in table.items():
        missed = await read(sorte, needed - 1, absent="other", familiarity=level)
        assert (tn(missed), "Failure" in missed.content) == (needed, True)
    assert "Success" in (await read(sorte, 15)).content
    for level, needed in table.items():
        found = await read(sorte, needed - 5, absent="other", familiarity=level)
        assert (tn(found), "Success" in found.content) == (needed - 5, True)


async def test_an_absent_stranger_needs_a_reputation_above_80(sorte):
    await sorte.gm("character edit", character="Francesca", stats="reputation 99")
    refusals = [await read(sorte, absent="other", familiarity="never")]
    for reputation in (80, -90):
        await sorte.gm("character edit", character="Marco", stats=f"reputation {reputation}")
        refusals.append(await read(sorte, absent="other", familiarity="never"))
    assert len({refusal.text for refusal in refusals}) == 1  # His Reputation is the GM's secret.
    assert all(r.private and not r.posts and "80" in r for r in refusals)
    assert rolls(sorte) == 0
    assert tn(await read(sorte, absent="target", familiarity="never")) == 40


async def test_unskilled_adds_5_after_the_floor_and_no_die_explodes(sorte):
    await record(sorte, suit="coins")
    search = {"target": "Francesca", "other": "Marco", "suit": "coins"}
    for options, needed in (({}, 20), ({}, 20), (DAILY, 20), (DAILY | {"familiarity": "once"}, 35)):
        sorte.dice.load(10, 10, 1)
        seen = await sorte.ann("readstrand", **search | options)
        assert tn(seen) == needed
        assert "= 21" in seen


async def test_the_discount_belongs_to_one_strega_pair_and_suit(sorte):
    await sorte.ann("character edit", stats="rods 2")
    await second_strega(sorte)
    await record(sorte)
    await read(sorte)
    swapped = {"target": "Marco", "other": "Francesca", "absent": "target"}
    assert tn(await read(sorte, 5, **DAILY | swapped)) == 15
    assert tn(await read(sorte, 5, **DAILY, suit="rods")) == 20
    assert tn(await read(sorte, 5, **DAILY, target="Tomas")) == 20
    assert tn(await read(sorte, 5, **DAILY, by=sorte.ben)) == 20


async def test_only_a_find_earns_the_discount_and_only_her_journal_decides(sorte):
    pair = {"first": "Francesca", "second": "Marco", "suit": "cups"}
    await read(sorte)
    assert tn(await read(sorte, 5, **DAILY)) == 20  # Still waiting for the GM.
    await sorte.gm("strand cut", **pair)
    assert tn(await read(sorte, 5, **DAILY)) == 20  # A success on nothing.
    await record(sorte)
    assert tn(await read(sorte, **DAILY)) == 20
    await sorte.gm("strand cut", **pair)
    await read(sorte)
    assert tn(await read(sorte, 5, **DAILY)) == 15


async def test_each_find_starts_the_year_again_but_one_after_today_does_not_count(sorte):
    await record(sorte)
    await read(sorte)
    await sorte.gm("calendar advance", amount="300 days")
    await read(sorte)
    await sorte.gm("calendar advance", amount="300 days")
    assert tn(await read(sorte, 5, **DAILY)) == 15
    await sorte.gm("calendar advance", amount="-601 days")
    assert tn(await read(sorte, 5, **DAILY)) == 20


async def test_what_each_mastery_learns(sorte):
    await record(sorte, **EVERYTHING)
    for mastery, free in (("clotho", 0), ("lachesis", 1), ("atropos", 2)):
        await sorte.ann("character edit", mastery=mastery)
        seen = await read(sorte, target="Marco", other="Francesca")
        facts = ["Francesca loves Marco", "romantic", "7 years", "less important"]
        assert [fact for fact in facts if fact in seen] == facts[:free]
        assert offered(seen) == ["Direction", "Flavor", "Age", "Importance"][free:]


async def test_direction_reads_as_a_sentence_in_every_suit(sorte):
    await sorte.ann("character edit", mastery="lachesis", stats="coins 2, swords 2, staves 2")
    for suit, direction, sentence in (
        ("cups", "mutual", "Francesca and Marco love each other"),
        ("coins", "forward", "Francesca owes or works for Marco"),
        ("swords", "backward", "Marco is hostile to Francesca"),
        ("rods", "forward", "Francesca owes loyalty to Marco"),
    ):
        await record(sorte, suit=suit, direction=direction)
        assert sentence in await read(sorte, suit=suit)


async def test_she_may_be_one_of_the_two(sorte):
    await record(sorte, first="Gianina")
    assert tn(await read(sorte, target="Gianina", **DAILY)) == 20
    assert tn(await read(sorte, target=sorte.ann.mention, other=sorte.ben.mention)) == 15


async def test_impossible_searches_are_refused_and_change_nothing(sorte):
    await sorte.ann("character create", name="Witless", mastery="clotho")
    await sorte.ann("character use", character="Gianina")
    for by, options in (
        (sorte.ann, {"absent": "both"}),
        (sorte.ann, {"other": "Francesca"}),
        (sorte.ann, {"target": "Gianina", "absent": "target", "familiarity": "daily"}),
        (sorte.ann, {"character": "Witless"}),
        (sorte.ben, {"character": "Tomas"}),
        (sorte.ben, {"character": "Gianina"}),
    ):
        refusal = await read(sorte, by=by, **options)
        assert (refusal.private, refusal.posts, refusal.buttons) == (True, [], []), options
    assert rolls(sorte) == 0
    assert sorte.sql("SELECT * FROM acquaintances") == []


async def test_familiarity_is_asked_once_and_can_be_changed(sorte):
    asked = await read(sorte, 5, absent="other")
    assert (asked.private, len(asked.options), rolls(sorte)) == (True, 5, 0)
    assert tn(await asked.choose("Weekly")) == 25
    assert "TN: she sees Marco weekly" in await read(sorte, 5, absent="other")

    assert (await sorte.ann("familiarity", person="Marco", level="once")).private
    await sorte.ben("familiarity", person="Marco", level="daily", character="Gianina")
    assert tn(await read(sorte, 5, absent="other")) == 35
    await sorte.gm("familiarity", person="Marco", level="rarely", character="Gianina")
    assert tn(await read(sorte, 5, absent="other")) == 30


@pytest.mark.parametrize("total", [5, 45])
async def test_daily_retries_allow_one_try_at_a_strand_each_game_day(sorte, total):
    await sorte.gm("campaign settings", retries="daily")
    await record(sorte)
    first = await read(sorte, total)
    refused = await read(sorte, target="Marco", other="Francesca")
    assert (refused.posts, rolls(sorte)) == ([], 1)
    assert (await read(sorte, 5, other="Tomas")).posts

    await (await sorte.gm.presses(first.posts[0], "Look")).press("Void")
    assert (await read(sorte, 5)).posts
    assert not (await read(sorte, 5)).posts
    await sorte.gm("calendar advance", amount="1 day")
    assert (await read(sorte, 5)).posts
