"""/check with a Trait: everyone rolls and keeps, on one card."""

import json

import pytest

from tests.calls.playing import FIFTEEN_ON_5K3, call, export_and_import, press
from tests.secrecy.walk import on_screen
from tests.support.nudges import in_public
from tests.support.probes import confirm, refused
from tests.support.sorte import pinged


async def test_it_is_one_command_one_message_and_a_press_each(court):
    card = await call(court, difficulty=15, show_difficulty=True)
    assert "Wits + Etiquette · TN 15" in card
    assert card.pinged == {court.ann.id, court.ben.id}
    assert card.buttons == ["Roll", "Roll the rest", "Look"]
    assert not (await press(court.ann, card, "Roll", *FIFTEEN_ON_5K3)).posts
    await refused(court, court.ann.presses(card, "Roll"), "rolled already")
    await court.restart()
    last = await press(court.ben, card, "Roll", 10, 9)  # Unskilled: no explosion.
    assert in_public(last) == []
    assert "Gianina: 5k3 = 15 · Success" in card
    assert "Tomas: 2k2 = 19 · Failure · TN 20 · unskilled" in card


async def test_a_trait_alone_is_not_unskilled(court):
    card = await call(court, attribute="Verstand", who="Tomas", difficulty=15)
    await press(court.ben, card, "Roll", 10, 1, 4)
    assert card.text.endswith("Tomas: 2k2 = 15 · Success")


@pytest.mark.parametrize(
    "typed", ["Etiquette + WITS", "wits+etiq", "esprit+étiquette", "Wits + Etiquette · 9k9"]
)
async def test_ways_to_type_it(court, typed):
    card = await call(court, attribute=typed, who="Gianina")
    assert "5k3 = 15" in await press(court.ann, card, "Roll", *FIFTEEN_ON_5K3)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"attribute": "wits+brawn"}, "one Knack"),
        ({"attribute": "wits+etiquette+gossip"}, "one Knack"),
        ({"attribute": "wits+2"}, "one Knack"),
        ({"attribute": "wits+"}, "one Knack"),
        ({"attribute": "wits+etiquette tn 15"}, "difficulty"),
        ({"attribute": "wits+reputation"}, "never a pool"),
        ({"attribute": "wits", "attack": True}, "Cast Lots"),
        ({"attribute": "brawn"}, "Gianina can't roll Brawn"),
    ],
)
async def test_what_cannot_be_called_is_refused(court, options, words):
    await refused(court, court.gm("check", **options), words)


async def test_a_misspelt_knack_is_asked_about_and_one_that_nobody_has_is_unskilled(court):
    question = await court.gm("check", attribute="wits+etiqette", who="Gianina")
    (card,) = (await question.press("Etiquette")).posts
    assert "5k3" in await press(court.ann, card, "Roll", *FIFTEEN_ON_5K3)
    card = await call(court, attribute="wits+sailing", who="Gianina")
    assert "3k3 = 6 · unskilled" in await press(court.ann, card, "Roll", 1, 2, 3)


async def test_a_french_sheet_a_crippled_hero_and_a_brute_squad(court):
    french = "dextérité 3, attaque (escrime) 1, détermination 1, gaillardise 1"
    await court.gm("character edit", character="Tomas", stats=french)
    await court.gm("character create", name="Guards", stats="brutes 6, threat 2", npc=True)
    await court.gm("wound", target="Guards", amount=2)
    court.sql(
        "INSERT INTO wounds (character_id, flesh, dramatic) "
        "SELECT id, 0, 1 FROM characters WHERE name = 'Tomas'"
    )
    card = await call(court, attribute="finesse+attack fencing", who="Tomas, Guards", difficulty=15)
    await press(court.gm, card, "Roll the rest", 8, 7, 1, 1, 10, 2, 2, 1)
    assert "Tomas: 4k3 = 14 · Failure · Crippled" in card
    assert "Guards: rolled 15 · Success" in card
    assert "Guards: 4k2 = 15" in await court.gm.presses(card, "Look")


async def test_a_trait_that_has_left_the_sheet_is_named(court):
    await court.gm("character edit", character="Gianina", stats="brawn 2")
    card = await call(court, attribute="brawn", who="Gianina")
    court.sql("UPDATE characters SET stats = json_remove(stats, '$.brawn')")
    await refused(court, court.ann.presses(card, "Roll"), "Gianina", "no Brawn")
    await refused(court, card.press("Roll the rest"), "Gianina", "no Brawn")


async def test_a_drama_die_from_the_card_from_look_and_from_points_spend(court):
    card = await call(court, difficulty=20)
    await press(court.ann, card, "Roll", *FIFTEEN_ON_5K3)
    await refused(court, court.ben.presses(card, "Drama die"), "Roll first")
    await press(court.ben, card, "Roll", 9, 9)
    await press(court.ann, card, "Drama die", 4)
    assert "Gianina: 5k3 = 19 · Failure · 1 Drama die" in card

    own, stale = [await court.ann.presses(card, "Look") for _ in range(2)]
    assert "= 20 · Success" in await press(court.ann, own, "Drama die (1 left)", 1)
    assert "Gianina: 5k3 = 20 · Success · 2 Drama dice" in card
    await refused(court, stale.press("Drama die"), "spent already")
    await refused(court, court.ann.presses(card, "Drama die"), "Drama")

    offer = await court.ben("points spend", kind="drama")
    await press(court.ben, offer, "Add it", 10, 1)  # It explodes, even on an unskilled roll.
    assert "Tomas: 2k2 = 29 · Success" in card


async def test_a_double_tap_on_the_card_spends_one_and_two_players_may_press_at_once(court):
    card = await call(court, difficulty=20)
    await card.press("Roll the rest")
    before = card.stored.components
    await court.ann.presses(card, "Drama die")
    card.stored.components = before
    await refused(court, court.ann.presses(card, "Drama die"), "just been spent")
    await court.ben.presses(card, "Drama die")
    assert card.text.count("1 Drama die") == 2


async def test_a_player_with_two_heroes_is_asked_whose_drama_die(court):
    await court.gm("character edit", character="Tomas", player=court.ann.actor)
    card = await call(court, who="Gianina, Tomas", difficulty=20)
    await press(court.ann, card, "Roll", *FIFTEEN_ON_5K3, 2, 2)
    await press(court.ann, await court.ann.presses(card, "Drama die"), "Tomas", 3)
    assert ("Tomas: 2k2 = 7" in card, "Gianina: 5k3 = 15" in card) == (True, True)


@pytest.mark.parametrize("visibility", ["public", "secret"])
async def test_a_hidden_tn_is_hidden_everywhere(court, visibility):
    card = await call(court, difficulty=771, visibility=visibility)
    seen = [await court.ben("inbox")]
    seen += (await press(court.ben, card, "Roll", 2, 3)).posts
    own = [await court.ben.presses(card, "Look"), await court.ben("history")]
    assert all(" 5 · Failure" in screen for screen in own)
    for screen in (card, *seen, *own, await court.ann("history")):
        assert "TN 77" not in on_screen(screen.stored)
    for screen in (await court.gm.presses(card, "Look"), await court.gm("history")):
        assert "TN 776" in screen


async def test_the_tn_is_given_afterwards(court):
    card = await call(court)
    assert pinged(await press(court.ann, card, "Roll", *FIFTEEN_ON_5K3)) == []
    assert pinged(await press(court.ben, card, "Roll", 9, 9)) == [court.gm.id]
    assert ("Success" in card, "give the TN" in card) == (False, True)
    form = await (await court.gm("inbox")).press("Resolve 1")
    assert "whole number" in await form.fill(difficulty="hard")
    await (await card.press("Resolve")).fill(difficulty="TN 15")
    assert ("= 15 · Success" in card, "= 18 · Failure" in card) == (True, True)
    assert "TN" not in card
    assert "nothing is waiting" in await court.gm("inbox")


async def test_secret_shows_each_their_own_row_and_tells_them_of_the_ruling(court):
    card = await call(court, visibility="secret")
    (own,) = (await press(court.ann, card, "Roll", *FIFTEEN_ON_5K3)).posts
    await press(court.ann, own, "Drama die", 2)
    await (await card.press("Resolve")).fill(difficulty="17")
    assert "5k3 = 17 · Success" in await (await court.ann("inbox")).press("Look")
    others = card, await court.ben.presses(card, "Look"), await court.ben("history")
    assert not any("5k3" in screen or "Drama" in on_screen(screen.stored) for screen in others)


async def test_blind_rolls_for_all_unseen(court):
    court.dice.load(*FIFTEEN_ON_5K3, 1, 1)
    answer = await court.gm("check", attribute="wits+etiquette", difficulty=15, visibility="blind")
    assert (answer.posts, "Gianina: 5k3 = 15 · Success" in answer) == ([], True)
    assert "no rolls" in await court.ann("history")


async def test_luck_counts_the_heroes_dice_and_not_an_npcs(court):
    await (await call(court, who="Gianina, Tomas, Marco", difficulty=5)).press("Roll the rest")
    assert "2 public rolls" in await court.ann("luck")


async def test_the_game_is_settled_by_the_call(court):
    rolled = await call(court, attribute="wits", who="Tomas", difficulty=3)
    await court.gm("campaign settings", games="lots")
    cast = await call(court, attribute="wits", who="Tomas", difficulty=3)
    assert "2k2 = 11" in await press(court.ben, rolled, "Roll", 5, 6)
    await court.gm("campaign settings", games="sorte")
    assert "Tomas: Failure · No lot" in await press(court.ben, cast, "Cast", 3, 4)


async def test_a_check_on_wits_in_an_older_export_is_cast_lots(court):
    await call(court, attribute="wits", who="Tomas", difficulty=3)
    [file] = (await court.gm("campaign export")).message.attachments
    exported = json.loads(await file.read())
    del exported["called_checks"][0]["roll_and_keep"]
    await confirm(court.gm("campaign delete"))
    await confirm(court.gm("campaign import", file=("c.json", json.dumps(exported).encode())))
    assert "No lot" in await press(court.ben, await court.ben("inbox"), "Cast", 3, 4)


async def test_undo_export_rename_and_forgetme(court):
    answer = await court.gm("check", attribute="wits+etiquette")
    await answer.press("Undo")
    assert "taken back" in answer.posts[0]

    card = await call(court, difficulty=15)
    await press(court.ann, card, "Roll", *FIFTEEN_ON_5K3)
    assert "Gianina has since made a roll" in await court.gm("undo")
    await court.gm("character edit", character="Gianina", name="Nina")
    assert "Nina: 5k3 = 15" in card
    await confirm(court.ann("forgetme"))
    assert "5k3 = 15 · Success" in card

    await export_and_import(court)
    await refused(court, court.ben.presses(card, "Roll"))
    own = await press(court.ben, await court.ben("inbox"), "Roll", 10, 10)
    assert "2k2 = 20 · Success" in own


async def test_autocomplete_offers_traits_and_the_partys_knacks(court):
    gm = court.gm
    assert {"Wits", "prowess", "Wits + Etiquette"} <= {*await gm.types("check", "attribute")}
    assert await gm.types("check", "attribute", "eti") == ["Wits + Etiquette"]
    assert await gm.types("check", "attribute", "panache+et") == ["Panache + Etiquette"]
    assert await court.ben.types("check", "attribute", "eti") == []
    await gm("campaign settings", games="lots")
    assert "Wits" not in await gm.types("check", "attribute")


async def test_25_fit(court):
    names = [f"{n:02}{'_' * 62}" for n in range(25)]
    for name in names:
        await court.gm("character create", name=name, stats="wits 5", npc=True)
    card = await call(court, who=", ".join(names), difficulty=15, label="x" * 200)
    await card.press("Roll the rest")
    assert card.text.count("rolled") == 25
    assert (await card.press("Look")).private
