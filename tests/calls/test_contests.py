"""/check against: each side rolls against 5 × the other's Trait."""

import pytest

from tests.calls.playing import FIFTEEN_ON_5K3, call, export_and_import, press
from tests.secrecy.walk import on_screen
from tests.support.probes import confirm, refused

# Gianina rolls 5k3 against TN 20, and Marco 5k4 against TN 15.
DUEL_OF_WITS = {"who": "Gianina", "against": "Marco", "their_attribute": "wits+gossip"}
GIANINA = {15: FIFTEEN_ON_5K3, 19: (9, 9, 1, 1, 1), 20: (8, 7, 5, 1, 1), 24: (9, 8, 7, 1, 1)}
MARCO = {14: (5, 4, 3, 2, 1), 16: (4, 4, 4, 4, 1), 20: (5, 5, 5, 5, 1), 22: (7, 5, 5, 5, 1)}


@pytest.mark.parametrize(
    ("gianinas", "marcos", "verdict"),
    [
        (20, 14, "Gianina wins."),
        (19, 16, "Marco wins."),  # A lone success beats a higher total.
        (24, 22, "Gianina wins."),
        (20, 22, "Marco wins."),
        (15, 14, "the contest goes on"),
        (20, 20, "the contest goes on"),
    ],
)
async def test_who_wins(court, gianinas, marcos, verdict):
    card = await call(court, **DUEL_OF_WITS)
    await press(court.ann, card, "Roll", *GIANINA[gianinas], *MARCO[marcos])
    assert verdict in card.content.splitlines()[0]


async def test_it_follows_a_drama_die_on_either_side(court):
    await court.gm("points award", target="Marco", kind="drama", amount=1)
    card = await call(court, **DUEL_OF_WITS)
    await press(court.ann, card, "Roll", *GIANINA[15], *MARCO[16])
    await press(court.ann, card, "Drama die", 5)
    assert "Gianina wins." in card
    await press(court.gm, await card.press("Look"), "Drama die (1 left) · Marco", 9)
    assert ("Marco wins." in card, "Marco: rolled 25" in card) == (True, True)
    assert card.text.count("1 Drama die") == 1


@pytest.mark.parametrize("visibility", ["public", "secret"])
async def test_an_npcs_side_shows_nothing_of_its_sheet(court, visibility):
    await court.gm("character create", name="Xqspy", stats="panache 7, lying 1", unlisted=True)
    options = {"against": "Xqspy", "their_attribute": "panache+lying", "visibility": visibility}
    card = await call(court, who="Gianina", **options)
    seen = [await court.ann("inbox")]
    seen += (await press(court.ann, card, "Roll", *GIANINA[24], *[3] * 8)).posts
    own = await court.ann.presses(card, "Look")
    assert "The opponent wins." in own
    assert ("The opponent: rolled 21 · Success" in card) == (visibility == "public")
    history = await court.ann("history")
    assert "Ann" not in history  # Ann pressed, but the roll is the NPC's.
    for screen in (card, own, history, *seen, await court.ben("history")):
        for secret in ("Xqspy", "Panache", "Lying", "8k7", "TN"):
            assert secret not in on_screen(screen.stored)
    for_gm = await card.press("Look")
    assert "= 24 · Failure · TN 35" in for_gm
    assert "Xqspy: 8k7 = 21 · Success · TN 15" in for_gm


async def test_an_npc_who_is_handed_to_a_player_keeps_its_roll_secret(court):
    card = await call(court, **DUEL_OF_WITS)
    await press(court.ann, card, "Roll", *GIANINA[15], *MARCO[16])
    await court.gm("character edit", character="Marco", player=court.ben.actor)
    for screen in (card, await court.ben.presses(card, "Look")):
        assert ("Marco: rolled 16" in screen, "TN" in screen) == (True, False)


async def test_the_gm_can_reveal_the_npcs_pool(court):
    card = await call(court, **DUEL_OF_WITS)
    await press(court.ann, card, "Roll", *GIANINA[15], *MARCO[16])
    assert "Reveal" not in (await court.ann.presses(card, "Look")).buttons
    assert "Reveal" not in (await (await card.press("Look")).press("Reveal")).buttons
    assert "5k4 = 16 · Success" in card
    assert "Wits + Gossip: 16 · Success" in await court.ann("history")


async def test_two_heroes(court):
    card = await call(court, who="Gianina", against="Tomas")
    assert card.pinged == {court.ann.id, court.ben.id}
    await press(court.ann, card, "Roll", 4, 3, 3, 1, 1)
    assert "wins" not in card
    await press(court.ben, await court.ben("inbox"), "Roll", 10, 9)
    assert "Gianina: 5k3 = 10 · Success · TN 10" in card
    assert "Tomas: 2k2 = 19 · Failure · TN 20 · unskilled" in card
    assert "Gianina wins." in card
    await press(court.ben, card, "Drama die", 1)
    assert "Tomas wins." in card


async def test_two_heroes_in_secret_each_learn_only_the_winner(court):
    card = await call(court, who="Gianina", against="Tomas", visibility="secret")
    await press(court.gm, card, "Roll the rest", *GIANINA[15], 1, 1)
    own = await court.ben.presses(card, "Look")
    assert ("Gianina wins." in own, "5k3" in own, "wins" in card) == (True, False, False)


async def test_one_opponent_rolls_once_against_the_party(court):
    card = await call(court, attribute="wits", against="Marco")
    await press(court.ben, card, "Roll", 1, 1, 5, 4, 3, 2)  # Marco's 14 meets TN 10, but not 15.
    await press(court.ann, card, "Roll", 1, 1, 1)
    assert "Marco wins against Tomas." in card
    assert "For Gianina, the contest goes on." in card


async def test_a_squads_threat_stands_for_its_trait(court):
    await court.gm("character create", name="Guards", stats="brutes 3, threat 2", npc=True)
    card = await call(court, attribute="brawn", who="Tomas", against="Guards")
    await press(court.ben, card, "Roll", 4, 3, 3, 7, 7, 1)
    assert "Tomas wins." in card
    assert "Guards: 3k2 = 14 · Failure · TN 15" in await card.press("Look")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"difficulty": 15}, "the other's Trait"),
        ({"show_difficulty": True}, "the other's Trait"),
        ({"their_attribute": "prowess"}, "a Trait"),
        ({"their_attribute": "panache"}, "Marco can't roll Panache"),
        ({"who": "Marco"}, "themselves"),
    ],
)
async def test_what_is_no_contest_is_refused(court, options, words):
    await refused(court, court.gm("check", attribute="wits", against="Marco", **options), words)


async def test_a_player_is_not_told_why_the_npc_cannot_roll(court):
    card = await call(court, **DUEL_OF_WITS)
    court.sql("UPDATE characters SET stats = '{}' WHERE name = 'Marco'")
    await press(court.ann, card, "Roll", *GIANINA[20])
    assert "Marco: yet to roll" in card
    await refused(court, card.press("Roll the rest"), "Marco", "no Wits")


async def test_the_opponent_is_merged_deleted_and_brought_back(court):
    await court.gm("character create", name="Vito", stats="wits 1", npc=True)
    card = await call(court, **DUEL_OF_WITS)
    await press(court.ann, card, "Roll", *GIANINA[15], *MARCO[16])
    await confirm(court.gm("character merge", character="Marco", into="Vito"))
    assert "Vito wins." in card
    deleted = await confirm(court.gm("character delete", character="Vito"))
    assert ("The opponent is gone." in card, "5k3 = 15 · Failure" in card) == (True, True)
    await deleted.press("Undo")
    assert "Vito wins." in card


async def test_it_goes_on_after_an_export(court):
    await call(court, **DUEL_OF_WITS)
    await export_and_import(court)
    own = await press(court.ann, await court.ann("inbox"), "Roll", *GIANINA[15], *MARCO[16])
    assert ("Marco wins." in own, "TN" in own) == (True, False)
    await export_and_import(court)
    assert "Wits + Gossip: 16 · Success · TN 15" in await court.gm("history")
