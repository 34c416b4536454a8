"""A player's pings of a GM: only those count that no GM has acted on."""

import pytest

from tests.support.nudges import follow_ups
from tests.support.sorte import read

pytestmark = pytest.mark.rates(pings_per_ten_minutes=2)


async def check(person):
    return await person("castlots", attribute="3")


async def test_one_too_many_waits_in_the_inbox_until_a_gm_acts_or_time_passes(sorte):
    gm = {sorte.gm.id}
    first, second, third = [await check(sorte.ann) for _ in range(3)]
    assert (first.pinged, second.pinged, third.pinged) == (gm, gm, set())
    assert "at most 2 times in ten minutes" in follow_ups(third, sorte.ann)[0]
    assert "3 things" in await sorte.gm("inbox")
    assert (await check(sorte.ben)).pinged == gm

    await (await sorte.gm.presses(first, "Resolve")).fill(difficulty="3")
    assert [(await check(sorte.ann)).pinged for _ in range(2)] == [gm, set()]
    await sorte.env.advance_time(601)
    assert (await check(sorte.ann)).pinged == gm


async def test_questions_have_a_count_of_their_own_which_the_table_cannot_see(sorte):
    readings = [await read(sorte, other=other) for other in ("Marco", "Tomas", "Gianina")]
    assert [len(follow_ups(reading, sorte.gm)) for reading in readings] == [1, 1, 0]
    assert "at most 2 times" in follow_ups(readings[2], sorte.ann)[0]
    assert (await check(sorte.ann)).pinged == {sorte.gm.id}

    answered = await (await follow_ups(readings[0], sorte.gm)[0].press("Answer")).press("It is")
    assert "Recorded" in answered
    assert len(follow_ups(await read(sorte, target="Marco", other="Tomas"), sorte.gm)) == 1


async def test_each_campaign_has_its_own_count(sorte):
    await sorte.gm("campaign create", name="One")
    other = sorte.guild.create_text_channel("next-door")
    await sorte.env.settle()
    await sorte.gm.at(other)("campaign create", name="Two")
    await sorte.gm.at(other)("campaign gm", who=sorte.gm.actor)
    for _ in range(3):
        await check(sorte.ann)
    assert (await check(sorte.ann.at(other))).pinged == {sorte.gm.id}


async def test_a_turn_in_a_fight_always_pings(sorte):
    for _ in range(3):
        await check(sorte.ann)
    sorte.dice.load(1, 2)
    (card,) = (await sorte.gm("fight start", people="Gianina, Marco")).posts
    moved = await sorte.ann.presses(card, "Act")
    assert moved.pinged == {sorte.gm.id}
