"""Wounds and points have one home, however they are given."""

from tests.characters.test_characters import stats
from tests.support.probes import refused

TRAITS = "brawn 3, finesse 3, wits 2, resolve 2, panache 3"


async def test_flesh_wounds_typed_as_a_stat_are_the_ones_that_wound_adds_to(sorte):
    await sorte.ann("character create", name="Vera", stats=f"{TRAITS}, flesh wounds 12")
    assert "TN 17" in await sorte.gm("wound", target="Vera", amount=5)
    assert "flesh wounds" not in stats(sorte, "Vera")
    assert "Flesh Wounds 17 → 14" in await sorte.ann("character edit", stats="FW -= 3")
    assert "14 → 0" in await sorte.ann("character edit", remove_stat="flesh wounds")
    assert "Wound Check" not in await sorte.ann("character sheet")


async def test_lowering_wounds_closes_the_last_wound_check(sorte):
    await sorte.ann("character create", name="Vera", stats=TRAITS)
    wounded = await sorte.ann("wound", target="Vera", amount=10)
    sorte.dice.load(1, 1, 1)
    await wounded.press("Wound Check")
    assert sorte.sql("SELECT dramatic, check_id IS NULL FROM wounds") == [(1, 0)]
    await sorte.ann("character edit", stats="dramatic wounds 0")
    assert sorte.sql("SELECT dramatic, check_id IS NULL FROM wounds") == [(0, 1)]


async def test_only_a_gm_gives_points_and_the_rest_is_kept(sorte):
    made = await sorte.ann("character create", name="Vera", stats="wits 3, xp 40, drama dice 9")
    assert "XP: left at 0, not 40. Only a GM" in made
    assert stats(sorte, "Vera") == {"wits": 3}
    assert sorte.sql("SELECT * FROM ledger WHERE amount IN (40, 9)") == []

    await sorte.gm("character edit", character="Vera", stats="Experience 4, Drama dice 2")
    await sorte.gm("points award", target="Vera", kind="xp", amount=3)
    assert "7 XP" in await sorte.ann("points show")
    assert any("Drama" in label for label in (await sorte.ann("roll", dice="wits")).buttons)


async def test_points_that_a_player_takes_off_are_spent(sorte):
    await sorte.gm("character edit", character="Gianina", stats="xp 5")
    spent = await sorte.ann("character edit", stats="xp -= 2")
    assert "XP 5 → 3" in spent
    await spent.press("Undo")
    assert "3 XP" in await sorte.ann("points show")


async def test_a_hero_with_five_traits_starts_with_drama_dice_once(sorte):
    made = await sorte.ann("character create", name="Vera", stats=TRAITS)
    assert "Points\n2 Drama dice" in made
    await made.press("Undo")
    assert sorte.sql("SELECT * FROM characters WHERE name = 'Vera'") == []

    await sorte.ann("character create", name="Vera", stats=f"{TRAITS}, drama dice 1")
    await sorte.ann("character edit", remove_stat="wits")
    assert "Points\n1 Drama die" in await (await sorte.ann("character edit", stats="wits 5")).press(
        "Sheet"
    )
    assert "Drama" not in await sorte.gm("character create", name="Spy", stats=TRAITS, npc=True)


async def test_a_count_is_never_below_zero(sorte):
    await refused(sorte, sorte.gm("character edit", character="Tomas", stats="xp -= 1"), "below 0")
