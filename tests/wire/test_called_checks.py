"""Presses on one card at the same moment, and a card that Discord holds up."""

import asyncio
from dataclasses import replace

import pytest

from benchmarks.campaign_rows import PLAYER_IDS
from benchmarks.wire.users import User
from tests.wire.tables import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_presses_at_once_all_count_once_and_leave_the_card_complete(running, table):
    await table.gm.run("check", attribute="prowess", difficulty=3, label="together")
    card = await table.gm.channel.shows("yet to cast")
    players = [User(running, table.server_id, player) for player in PLAYER_IDS]
    running.rest.fail("respond", 429)  # Holds up the first edit, which must not land last.
    presses = await asyncio.gather(*(player.press(card, "Cast") for player in players * 2))
    for press in presses:
        await press.acknowledged()
    await table.settle()
    await eventually(lambda: "yet to cast" not in card.text)
    await asyncio.gather(*(press.shows() for press in presses))
    assert "yet to cast" not in card.text
    assert table.labels() == ["together"] * len(players)


async def test_a_card_that_waits_out_a_rate_limit_holds_up_no_other(running, table):
    hero = f"<@{table.ann.id}>"
    cards = []
    for position in range(3):
        gm = replace(table.gm, position=position)
        await gm.run("check", attribute="prowess", who=hero)
        cards.append(await gm.channel.shows("yet to cast"))
    await table.settle()
    older, held_up, newer = cards
    running.rest.rate_limited.add(held_up.id)

    await (await table.gm.run("character edit", character=hero, name="Tancredi")).shows()
    await eventually(lambda: "Tancredi" in older.text and "Tancredi" in newer.text)
    await table.ann.press(older, "Cast")
    await eventually(lambda: "yet to cast" not in older.text)
    assert "Tancredi" not in held_up.text
