"""Presses on a fight's card, or an attack's, at the same moment."""

import asyncio
from dataclasses import replace

import pytest

from benchmarks import stored
from benchmarks.campaign_rows import DUELLISTS, PLAYER_IDS
from tests.wire.tables import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_two_presses_of_next_at_once_move_on_once_and_leave_one_card(running, table):
    gm = table.gm
    await gm.run("fight start", people="party")
    card = await gm.channel.shows("is up")
    running.rest.fail("respond", 429)  # Holds up the first answer.
    presses = await asyncio.gather(gm.press(card, "Next"), gm.press(card, "Next"))
    answers = await asyncio.gather(*(press.shows() for press in presses))
    await eventually(lambda: card.deleted)
    await table.settle()
    assert sorted("had moved on" in answer.text for answer in answers) == [False, True]
    assert stored.rows(table.file, "SELECT count(*) FROM changes WHERE kind = 'fight_next'") == [
        (1,)
    ]
    assert len([post for post in gm.channel.posts if not post.deleted]) == 1


async def test_a_press_on_a_card_that_has_just_been_deleted_is_answered(table):
    gm = table.gm
    await gm.run("fight start", people="party")
    card = await gm.channel.shows("is up")
    await table.settle()
    card.deleted = True
    press = await gm.press(card, "Next")
    assert (await press.shows("Round 1")).private
    assert (await gm.channel.shows("Round 1", skip=1)).button("Next")


async def test_two_presses_at_once_attack_once_and_answer_once(running, table):
    gm = table.gm
    names = [table.player.knows.names[person_id - 1] for person_id in DUELLISTS]
    for name in names:  # So that every attack hits, and its defender has dice to pay with.
        sheet = "passive defence 0, panache 5"
        await (await gm.run("character edit", character=name, stats=sheet)).shows()
    await gm.run("fight start", people=", ".join(names))
    card = await gm.channel.shows("is up")
    place = 0 if f"{names[0]}** is up" in card.text else 1
    attacker, defender = (replace(gm, id=PLAYER_IDS[DUELLISTS[n] - 1]) for n in (place, 1 - place))

    async def at_once(message, *presses):
        running.rest.fail("respond", 429)  # Holds up the first answer.
        sent = await asyncio.gather(*(user.press(message, label) for user, label in presses))
        return await asyncio.gather(*(exchange.shows() for exchange in sent))

    panel = await (await attacker.press(card, "Attack")).shows()
    await at_once(panel, *[(attacker, names[1 - place])] * 2)
    hit = await gm.channel.shows("defend, or take it?")
    answers = await at_once(hit, (defender, "Take it"), (gm, "Take it"))
    await eventually(lambda: card.deleted)  # The fight's card moves after the answers.
    await table.settle()
    assert sorted("answered already" in answer.text for answer in answers) == [False, True]
    assert table.labels() == ["Attack", "Damage", "Wound Check"]
    assert ("Wound Check" in hit.text, hit.button("Take it")) == (True, None)
    assert len([post for post in gm.channel.posts if not post.deleted]) == 2
