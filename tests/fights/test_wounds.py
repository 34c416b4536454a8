"""Gianina has Brawn 2 and Resolve 2, so she rolls 2k2, is Crippled at 2 and is out at 4."""

import pytest

from tests.support.probes import confirm


async def checked(game, amount, *faces, target="Gianina", **options):
    wound = await game.gm("wound", target=target, amount=amount, **options)
    game.dice.load(*faces)
    return await (game.ann if target == "Gianina" else game.gm).presses(wound, "Wound Check")


async def sheet(game):
    return (await game.ann("character sheet")).text


async def test_a_wound_pings_her_and_one_message_holds_the_check(duel):
    wound = await duel.gm("wound", target="Gianina", amount=12)
    assert (wound.private, wound.pinged) == (False, {duel.ann.id})
    assert "Wound Check: 2k2 against TN 12" in wound
    assert "Only that character's player" in await duel.ben.presses(wound, "Wound Check")
    assert "Flesh Wounds: 0 → 12" in await duel.ann("inbox")
    duel.dice.load(6, 6)
    check = await duel.ann.presses(wound, "Wound Check")
    assert (check.id, check.posts, check.buttons) == (wound.id, [], [])
    assert "Success" in check
    more = await duel.ann("wound", target="Gianina", amount=5)
    assert ("which makes 17" in more, more.pinged) == (True, set())
    assert "Flesh" not in duel.sql("SELECT stats FROM characters")[0][0].title()


@pytest.mark.parametrize(
    ("flesh", "firearm", "state"),
    [
        (10, False, "10 Flesh Wounds"),
        (11, False, "1 Dramatic Wound"),
        (29, False, "1 Dramatic Wound"),
        (30, False, "Crippled · 2 Dramatic Wounds"),
        (19, True, "1 Dramatic Wound"),
        (20, True, "Crippled · 2 Dramatic Wounds"),
        (39, True, "Crippled · 3 Dramatic Wounds"),
        (40, True, "Knocked Out · 4 Dramatic Wounds"),
    ],
)
async def test_a_check_that_totals_10(duel, flesh, firearm, state):
    assert (await checked(duel, flesh, 6, 4, firearm=firearm)).text.endswith(f"Now: {state}")
    assert f"Wounds\n{state}\n" in f"{await sheet(duel)}\n"
    assert state in await duel.gm("party")
    assert state not in await duel.ben("party")


async def test_one_check_covers_two_wounds_and_a_firearm_counts(duel):
    await duel.ann("wound", target="Gianina", amount=10, firearm=True)
    assert "takes 2 Dramatic Wounds" in await checked(duel, 10, 6, 4)


async def test_drama_dice_rework_it(duel):
    await duel.gm("points refill", amount=5)
    check = await checked(duel, 30, 5, 5)
    duel.dice.load(1)
    assert (await check.press("Drama")).text.endswith("Now: 1 Dramatic Wound")
    await duel.gm("wound", target="Gianina", amount=3)
    duel.dice.load(10, 9)
    assert "Success" in await check.press("Drama")
    assert check.buttons == []
    assert "Wounds\n33 Flesh Wounds · owes a Wound Check" in await sheet(duel)
    assert "3 Drama dice" in await sheet(duel)


@pytest.mark.parametrize(
    ("healed", "left"),
    [
        ({"dramatic": 1}, "1 Dramatic Wound · 3 Flesh Wounds · owes a Wound Check"),
        ({}, "Crippled · 2 Dramatic Wounds"),
    ],
)
async def test_a_drama_die_does_not_rework_what_has_been_healed(duel, healed, left):
    await duel.gm("points refill", amount=5)
    await checked(duel, 10, 4, 5)
    check = await checked(duel, 10, 4, 5)
    await duel.gm("wound", target="Gianina", amount=3)
    await duel.gm("heal", target="Gianina", **healed)
    assert "wounds have changed since that Wound Check" in await check.press("Drama")
    assert f"Wounds\n{left}\n" in f"{await sheet(duel)}\n"
    assert "5 Drama dice" in await sheet(duel)


async def test_an_unhurt_hero_stays_so_until_the_healing_is_undone(duel):
    await duel.gm("points refill", amount=5)
    check = await checked(duel, 10, 4, 5)
    await duel.gm("heal", target="Gianina", dramatic=1)
    assert "can no longer rework it" in await check.press("Drama")
    assert "Wounds" not in await sheet(duel)
    await confirm(duel.gm("undo"))
    duel.dice.load(1)
    assert (await check.press("Drama")).text.endswith("Now: 10 Flesh Wounds")


async def test_a_drama_die_fells_no_brutes_of_an_npc_who_has_become_a_squad(duel):
    await duel.gm("points award", target="Marco", kind="drama")
    check = await checked(duel, 5, 1, 1, target="Marco")
    await duel.gm("character edit", character="Marco", stats="brutes 6")
    assert "can no longer rework it" in await check.press("Drama")
    assert "a squad of 6 brutes" in await duel.gm("character sheet", character="Marco")


async def test_a_drama_die_does_not_rework_wounds_that_a_merge_dropped(duel):
    await duel.gm("points award", target="Marco", kind="drama")
    await checked(duel, 10, 4, 5)
    check = await checked(duel, 5, 1, 1, target="Marco")
    await confirm(duel.gm("character merge", character="Marco", into="Gianina"))
    assert "can no longer rework it" in await check.press("Drama")
    assert "Wounds\n1 Dramatic Wound\n" in f"{await sheet(duel)}\n"


async def test_nobody_is_offered_to_add_drama_to_a_check_that_takes_none(duel):
    await duel.gm("points refill", amount=5)
    await checked(duel, 10, 4, 5)
    assert "Add a Drama die" in await duel.ann("points spend", kind="drama")
    await duel.gm("heal", target="Gianina", dramatic=1)
    assert "spends 1 Drama die" in await duel.ann("points spend", kind="drama")
    await checked(duel, 10, 5, 5)
    assert "spends 1 Drama die" in await duel.ann("points spend", kind="drama")


async def test_but_only_until_her_next_roll(duel):
    await duel.gm("points refill", amount=5)
    check = await checked(duel, 12, 5, 5)
    await duel.ann("roll", dice="d6")
    assert "rolled since" in await check.press("Drama")
    assert "1 Dramatic Wound" in await sheet(duel)


@pytest.mark.parametrize(
    ("stats", "missing"),
    [("wits 1", "Brawn and Resolve"), ("brawn 2", "Resolve"), ("brawn 0, resolve 2", "Brawn")],
)
async def test_a_sheet_without_the_traits_is_asked_for_them_and_loses_nothing(duel, stats, missing):
    await duel.gm("character edit", character="Francesca", stats=stats)
    wound = await duel.gm("wound", target="Francesca", amount=12)
    for answer in (wound, await wound.press("Wound Check")):
        assert f"needs Francesca's {missing}. Use /character edit" in answer
    await duel.gm("character edit", character="Francesca", stats="brawn 2, resolve 2")
    assert "against TN 12" in await wound.press("Wound Check")


async def test_a_henchman_is_out_at_resolve(duel):
    await duel.gm("character edit", character="Marco", stats="resolve 2, henchman 1")
    assert "Knocked Out" not in await checked(duel, 5, 1, 1, target="Marco")
    assert "Marco is Knocked Out" in await checked(duel, 5, 1, 1, target="Marco")


async def test_a_brute_squad_loses_brutes_and_makes_no_check(duel):
    felled = await duel.gm("wound", target="Guards", amount=2)
    assert ("4 brutes, which rolls 4k1" in felled, felled.buttons) == (True, ["Undo"])
    assert "loses 4 brutes.\nNow: Knocked Out" in await duel.gm("wound", target="Guards", amount=9)
    assert "no brute left" in await duel.gm("wound", target="Guards", amount=1)
    assert "a squad of 6 brutes" in await duel.gm("heal", target="Guards")


async def test_healing(duel):
    await checked(duel, 30, 5, 5)
    wound = await duel.ann("wound", target="Gianina", amount=9)
    for options, left in (
        ({"flesh": 4}, "Crippled · 2 Dramatic Wounds · 5 Flesh Wounds · owes a Wound Check"),
        ({"dramatic": 1}, "1 Dramatic Wound · 5 Flesh Wounds · owes a Wound Check"),
        ({}, "1 Dramatic Wound"),
    ):
        assert f"Now: {left}." in await duel.ann("heal", target="Gianina", **options)
    assert "owes no Wound Check" in await wound.press("Wound Check")
    assert "add dramatic: 1" in await duel.ann("heal", target="Gianina")
    assert "heals 1 Dramatic Wound" in await duel.ann("heal", target="Gianina", dramatic=7)


@pytest.mark.parametrize("target", ["Tomas", "Marco"])
async def test_a_player_wounds_and_heals_only_her_own(duel, target):
    assert "Only that character's" in await duel.ann("wound", target=target, amount=3)
    assert "Only that character's" in await duel.ann("heal", target=target)


async def test_a_mistaken_wound_is_undone_by_a_gm_and_a_throw_by_nobody(duel):
    await duel.ann("wound", target="Gianina", amount=120)
    assert "Ask a GM" in await duel.ann("undo")
    await (await (await duel.gm("undo")).choose("wounded")).press("Confirm")
    assert "Wounds" not in await sheet(duel)
    await checked(duel, 12, 1, 1)
    assert "Gianina has since made a roll that rests on it" in await duel.gm("undo")


async def test_a_merge_keeps_the_wounds_of_the_one_who_has_some(duel):
    await duel.gm("wound", target="Francesca", amount=1)
    await duel.gm("heal", target="Francesca")
    await duel.gm("wound", target="Marco", amount=7)
    await confirm(duel.gm("character merge", character="Marco", into="Francesca"))
    assert "7 Flesh Wounds" in await duel.gm("character sheet", character="Francesca")


async def test_a_crippled_heros_tens_do_not_explode_and_she_is_told_why(duel):
    await duel.gm("points refill", amount=1)
    duel.dice.load(10, 4)
    before = await duel.ann("roll", dice="1k1")
    assert "= 14" in before
    await checked(duel, 30, 5, 5)
    duel.dice.load(10)
    roll = await before.press("Again")
    assert ("= 10" in roll, "Crippled, so no explosions" in roll) == (True, True)
    duel.dice.load(10, 3)
    assert "= 23" in await roll.press("Drama")
    duel.dice.load(10, 10)
    assert (await duel.ann("roll", dice="1k1; 1k1")).text.count("Crippled") == 2
    duel.dice.load(10, 2)
    assert "= 12" in await duel.ann("roll", dice="1k1", explode=True)
    odds = await duel.ann("odds", dice="1k1", tn=11)
    assert ("0.0%" in odds.content, "Crippled" in odds) == (True, True)
    assert "= 13" in await checked(duel, 5, 10, 2, 1)

    await duel.ann("heal", target="Gianina", dramatic=1)
    duel.dice.load(10, 5)
    assert "= 15" in await roll.press("Again")


async def test_her_readings_follow_too(duel):
    await checked(duel, 30, 5, 5)
    pair = {"target": "Marco", "other": "Francesca"}
    assert "Crippled" in await duel.ann("readstrand", **pair)
    duel.dice.load(10, 1, 1, 1, 1)
    reading = await duel.ann("readstrand", suit="cups", **pair)
    assert ("= 12" in reading, "Crippled" in reading) == (True, True)
    assert "Crippled" in await duel.ann("readstrand", suit="all", **pair)


async def test_a_crippled_npcs_public_roll_does_not_say_so(duel):
    await checked(duel, 5, 1, 1, target="Marco")
    duel.dice.load(10)
    roll = await duel.gm("roll", dice="1k1", character="Marco")
    assert "= 10" in roll
    for shown in (roll, await duel.ann("history")):
        assert "Crippled" not in shown
        assert "explo" not in shown
    await duel.gm("character use", character="Marco")
    odds = await duel.gm("odds", dice="1k1")
    assert (odds.private, "Crippled" in odds) == (True, True)


async def test_healing_away_an_owed_check_is_said_and_logged(duel):
    await duel.gm("wound", target="Tomas", amount=50)
    assert "without the Wound Check that was owed" in await duel.ben("heal", target="Tomas")
    assert "Flesh Wounds 50 → 0" in await duel.gm("history", character="Tomas")


async def test_the_party_and_a_list_are_wounded_and_healed_as_one_change(duel):
    npcs = await duel.gm("wound", target="party, Marco and Guards", amount=2)
    [heroes] = npcs.posts
    assert (npcs.private, "Guards loses 2 brutes" in npcs, "Marco" in heroes) == (True, True, False)
    assert heroes.pinged == {duel.ann.id, duel.ben.id}
    assert heroes.buttons == ["Wound Check: Gianina", "Wound Check: Tomas"]
    [news] = (await npcs.press("Undo")).posts
    assert news.text.endswith("dealt wounds.")
    await duel.gm("wound", target="Tomas, Marco", amount=5)
    assert "Only that character's" in await duel.ben("heal", target="party")
    healed = await duel.gm("heal", target="party")
    assert ("Tomas heals 5" in healed, "Gianina" in healed) == (True, False)
    assert "None of them" in await duel.gm("heal", target="party")
    assert "nobody called “Nemo”" in await duel.gm("heal", target="Marco, Nemo")
    assert duel.sql("SELECT sum(flesh) FROM wounds") == [(5,)]
