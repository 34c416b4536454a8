"""Rolling from a sheet: autocomplete, a Knack alone, unskilled rolls, and Brute Squads."""

import pytest

from tests.support.probes import refused

FENCER = "brawn 2, finesse 3, wits 2, resolve 2, panache 1, attack (fencing) 3, parry (fencing) 1"
FRENCH = "Gaillardise 1, Esprit 4, Panache 3, Détermination 1, Escrime 2"


@pytest.fixture
async def fencers(sorte):
    """Tomas is a fencer, Marco a better one, and the Guards are six brutes of Threat 2."""
    await sorte.ben("character edit", stats=FENCER)
    await sorte.gm("character edit", character="Marco", stats="finesse 5, attack (fencing) 4")
    await sorte.gm("character create", name="Guards", stats="brutes 6, threat rating 2", npc=True)
    return sorte


@pytest.mark.parametrize("command", ["roll", "odds", "macro save"])
async def test_a_few_letters_offer_the_pools_with_the_usual_trait_first(fencers, command):
    offered = await fencers.ben.types(command, "dice", "fen")
    assert offered[:2] == [
        "Finesse + Attack (Fencing) · 6k3",
        "Wits + Parry (Fencing) · 3k2",
    ]


async def test_what_is_typed_comes_first_if_it_may_be_a_roll_of_its_own(fencers):
    await fencers.ben("macro save", name="Big Parry", dice="7k4")
    for typed in ("wits; parry", "parry", "5k3", "wits+1k0"):
        assert (await fencers.ben.types("roll", "dice", typed))[0] == typed


async def test_every_offer_rolls_the_pool_that_it_shows(fencers):
    offered = await fencers.ben.types("roll", "dice", "parry")
    assert len(offered) == 6  # One for each Trait, and the text as typed.
    for offer in offered[:5]:
        pool = offer.partition(" · ")[2]
        assert f"Tomas rolls {pool} =" in await fencers.ben("roll", dice=offer)


async def test_an_empty_box_offers_the_latest_pools_as_they_now_are_and_then_macros(fencers):
    ben = fencers.ben
    await ben("macro save", name="Lunge", dice="7k4")
    for dice in ("resolve", "attack fencing+panache", "2d6+brawn", "resolve"):
        await ben("roll", dice=dice)
    await ben("character edit", stats="panache 2")
    offered = await ben.types("roll", "dice")
    assert offered[:3] == ["Resolve · 2k2", "Panache + Attack (Fencing) · 5k2", "Lunge"]
    await ben("character edit", remove_stat="panache")
    assert (await ben.types("roll", "dice"))[:2] == ["Resolve · 2k2", "Lunge"]


async def test_a_player_is_offered_nothing_of_another_sheet_or_of_the_gms_rolls(fencers):
    for character in ("Marco", "Tomas", "Nobody"):
        assert await fencers.ann.types("roll", "dice", "fen", character=character) == ["fen"]
        assert await fencers.ann.types("roll", "dice", character=character) == []
    offered = await fencers.gm.types("roll", "dice", "fen", character="Marco")
    assert "Finesse + Attack (Fencing) · 9k5" in offered

    before = await fencers.ben.types("roll", "dice")
    await fencers.gm("roll", dice="resolve+parry fencing", character="Tomas", visibility="secret")
    assert await fencers.ben.types("roll", "dice") == before


async def test_a_macro_saved_from_an_offer_follows_the_sheet(fencers):
    ben = fencers.ben
    await ben("macro save", name="Lunge", dice="Finesse + Attack (Fencing) · 6k3")
    await ben("character edit", stats="finesse 4")
    assert "6k3" not in await ben("macro list")
    assert "rolls 7k4" in await ben("roll", dice="lunge")


async def test_a_knack_alone_asks_for_its_trait_with_the_usual_or_the_last_first(fencers):
    ben = fencers.ben
    asked = await refused(fencers, ben("roll", dice="attack fencing", tn=15), "Which Trait")
    assert asked.buttons[0] == "Finesse · 6k3"
    assert len(asked.buttons) == 5
    fencers.dice.load(1, 2, 3, 9)
    rolled = await asked.press("Panache · 4k1")
    assert not rolled.private
    assert "Tomas rolls 4k1 = 9 · Failure · TN 15" in rolled

    again = await ben("roll", dice="attack fencing")
    assert again.buttons[:2] == ["Panache · 4k1", "Finesse · 6k3"]
    assert (await ben("roll", dice="parry fencing")).buttons[0] == "Wits · 3k2"
    await ben("character edit", remove_stat="panache")
    await refused(fencers, again.press("Panache"), "rolled with a Trait")


async def test_a_knack_that_the_sheet_lacks_is_rolled_unskilled_on_one_press(fencers):
    ben = fencers.ben
    asked = await refused(fencers, ben("roll", dice="finesse+stealth", tn=10), "no Knack", "3k3")
    assert asked.buttons == ["Roll unskilled"]
    fencers.dice.load(10, 2, 2, 10, 2, 2)
    pressed = await asked.press("Roll unskilled")
    typed = await ben("roll", dice="finesse+stealth", tn=10, unskilled=True)
    for rolled in (pressed, typed):
        assert "Tomas rolls 3k3 = 14 · Failure · TN 15" in rolled
        assert not rolled.private


async def test_one_answer_is_never_taken_for_several_rolls(fencers):
    for dice in ("attack fencing; wits+parry fencing", "wits+stealth; finesse+attack fencing"):
        answer = await refused(fencers, fencers.ben("roll", dice=dice))
        assert answer.buttons == []


async def test_a_squad_rolls_as_it_now_stands(fencers):
    gm = fencers.gm
    first = await gm("roll", dice="brutes+threat+1k0", character="Guards")
    assert "rolls 7k2" in first
    await gm("wound", target="Guards", amount=2)
    assert "rolls 4k2" in await gm("roll", dice="brutes+threat", character="Guards")
    offered = await gm.types("roll", "dice", "bru", character="Guards")
    assert offered == ["Brutes + Threat Rating · 4k2", "bru"]
    second = await first.press("Again")
    assert "rolls 5k2" in second
    assert "Brutes 4, Threat 2" in second
    await gm("wound", target="Guards", amount=4)
    await refused(fencers, second.press("Again"), "No brute")


async def test_a_squad_with_no_threat_says_so_to_the_gm_alone(fencers):
    gm = fencers.gm
    await gm("character edit", character="Guards", remove_stat="threat rating")
    started = await gm("fight start", people="Tomas, Guards")
    assert "no Threat on its sheet" in started
    assert ["Threat" in card for card in started.posts] == [False]
    await refused(fencers, gm("roll", dice="brutes", character="Guards"), "Threat")


async def test_odds_agree_with_each_kind_of_pool(fencers):
    ben = fencers.ben
    gm = fencers.gm

    async def in_numbers(dice, **options):
        return (await ben("odds", dice=dice, tn=15, **options)).content

    offer = await ben("odds", dice="Finesse + Attack (Fencing) · 6k3", tn=15)
    assert offer.content == await in_numbers("6k3")
    assert "TN 15 97." in offer.content  # The published figure is 97%.
    lone_knack = await (await ben("odds", dice="parry fencing", tn=15)).press("Wits")
    assert lone_knack.content == await in_numbers("3k2")
    lacked = await (await ben("odds", dice="wits+stealth", tn=15)).press("Show the odds unskilled")
    assert lacked.content == await in_numbers("2k2", unskilled=True)
    assert "TN 20 1.0%" in lacked.content  # Only two tens make 20.

    await gm("character use", character="Guards")
    await gm("wound", target="Guards", amount=2)
    squad = await gm("odds", dice="brutes+threat", tn=15)
    assert squad.content == await in_numbers("4k2")
    assert squad.private


async def test_a_french_sheet_works_in_every_rule(sorte):
    ben = sorte.ben
    gm = sorte.gm
    await ben("character edit", stats=FRENCH)
    assert "), but the sheet lacks Finesse" in await gm("points refill")
    assert "rolls 6k4" in await ben("roll", dice="escrime+esprit")

    wound = await ben("wound", target="Tomas", amount=9)
    assert "Wound Check: 1k1 against TN 9" in wound
    sorte.dice.load(2)
    assert "Crippled" in await wound.press("Wound Check")
    sorte.dice.load(10, 1, 1, 1)
    assert "rolls 4k4 = 13" in await ben("roll", dice="wits")

    await gm("character edit", character="Marco", stats="Donaire 2")
    sorte.dice.load(4, 7)
    started = await gm("fight start", people="Marco")
    assert "phases 4, 7" in started
    assert "No Panache" not in started


async def test_a_french_strega_reads_with_her_own_dice(sorte):
    ben = sorte.ben
    await ben("character create", name="Odile", stats="Esprit 4, Coupes 2", mastery="clotho")
    await sorte.gm("character edit", character="Marco", stats="Reputación 90")
    reading = {"target": "Francesca", "other": "Marco", "suit": "cups", "absent": "other"}
    read = await ben("readstrand", **reading, familiarity="never")
    assert "TN 40" in read  # Marco is famous.
    assert "6k4" in read
    assert "Esprit 4, Coupes 2" in read
