import re
from itertools import product

from tests.support.probes import confirm, refused, seed_alterances

LOTS = {
    (4, 4): "CRIT",
    (1, 1): "FUMBLE",
    (4, 1): "WASTE",
    (4, 2): "WEAL",
    (4, 3): "WEAL",
    (2, 1): "WOE",
    (3, 1): "WOE",
}
CRIT, FUMBLE, WASTE, WEAL, WOE, NO_LOT = (4, 4), (1, 1), (4, 1), (4, 2), (2, 1), (2, 2)


def lot(seen):
    return re.search("CRIT|FUMBLE|WASTE|WEAL|WOE|No lot", seen.content)[0]


def outcome(seen):
    return " ".join(re.findall("Success|Failure|Stalled", seen.content))


async def cast(game, dice, person=None, **options):
    game.dice.load(*dice)
    return await (person or game.ben)("castlots", **options)


async def alter_tomas(game):
    await game.gm(
        "alter",
        target="Tomas",
        name="Wolf Blood",
        bonus="tracking by scent",
        bonus_discipline="survival",
        penalty="calming horses",
    )


async def test_all_sixteen_lots_with_no_set_up(game):
    for weal, woe in product(range(1, 5), repeat=2):
        seen = await cast(game, (weal, woe), label="CRIT or FUMBLE")
        assert lot(seen) == LOTS.get((weal, woe), "No lot")
        assert re.search(rf"WEAL\D+{weal}\D+WOE\D+{woe}", seen.message.embeds[0].description)
        assert "Ben" in seen
        assert (seen.private, outcome(seen), seen.buttons) == (False, "", [])


async def test_checks_and_the_rule_of_fours(game):
    for dice, training, difficulty, attack, expected, by_fours in [
        (NO_LOT, 5, 4, False, "Success", False),
        (NO_LOT, 5, 5, False, "Success", False),
        (NO_LOT, 5, 6, False, "Failure", False),
        (WEAL, 2, 3, False, "Failure", False),
        (WOE, 3, 2, False, "Success", False),
        (WASTE, 9, 0, False, "Stalled", False),
        (WASTE, 0, 9, True, "Stalled", False),
        (CRIT, 2, 5, False, "Success", False),
        (CRIT, 2, 6, False, "Failure", True),
        (CRIT, 2, 6, True, "Success", False),
        (FUMBLE, 5, 2, False, "Failure", False),
        (FUMBLE, 6, 2, False, "Success", True),
        (FUMBLE, 6, 2, True, "Success", True),
        (NO_LOT, 0, 0, False, "Success", False),
    ]:
        seen = await cast(game, dice, attribute=str(training), difficulty=difficulty, attack=attack)
        assert (outcome(seen), "Rule of Fours" in seen) == (expected, by_fours), seen
        assert f"Effective Training {training}" in seen
        assert "Resolve" not in seen.buttons


async def test_the_attribute_is_a_stat_or_one_number(sorte):
    for typed, training in [(" PROWESS ", 4), ("+2", 2), ("３", 3), ("12.", 12)]:
        assert f"Effective Training {training}" in await sorte.ben("castlots", attribute=typed)
    assert await sorte.ben.types("castlots", "attribute", "sur") == ["survival"]
    for options, advice in [
        ({"attribute": "survivl"}, "survival"),
        ({"attribute": "3 4"}, "3 4"),
        ({"attribute": "2²"}, "2²"),
        ({"attribute": "9" * 5000}, "at most"),
        ({"difficulty": 3}, "attribute"),
        ({"attribute": "3", "shift": "nose"}, "no Tier Shifts"),
        ({"character": "Gianina"}, "GM"),
    ]:
        await refused(sorte, sorte.ben("castlots", **options), advice)


async def test_a_shift_applies_only_when_it_is_named(sorte):
    await alter_tomas(sorte)
    check = {"attribute": "survival", "difficulty": 4}
    plain = await cast(sorte, WOE, **check)
    assert (outcome(plain), plain.buttons) == ("Failure", ["Shifts"])
    assert "2 Tier Shifts" in plain
    (offered,) = await sorte.ben.types("castlots", "shift", "scent")
    shifted = await cast(sorte, WOE, shift=offered, **check)
    assert (lot(shifted), outcome(shifted)) == ("WOE", "Success")
    assert "Effective Training 4" in shifted

    # Only the penalty fits Prowess, so there the Alterance's name is enough.
    prowess = await cast(sorte, NO_LOT, attribute="prowess", shift="wolf blood")
    assert "Effective Training 3" in prowess
    assert "Press Shifts" not in prowess
    await refused(sorte, sorte.ben("castlots", shift="wolf blood", **check), "scent", "horses")
    await refused(sorte, sorte.ben("castlots", attribute="prowess", shift=offered), "Survival")
    assert "Survival 3" in await sorte.ben("character sheet")


async def test_ticking_works_it_out_again_with_the_same_dice(sorte):
    await alter_tomas(sorte)
    check = await cast(sorte, WEAL, attribute="survival", difficulty=4)
    sorte.dice.load(*FUMBLE)
    await refused(sorte, sorte.ann.presses(check, "Shifts"), "roller or a GM")
    panel = await check.press("Shifts")
    assert panel.private
    assert not (await panel.choose("scent")).posts
    assert (lot(check), outcome(check)) == ("WEAL", "Success")
    assert "Ben" in check

    await (await sorte.gm.presses(check, "Shifts")).choose("scent", "horses")
    assert (lot(check), outcome(check)) == ("WEAL", "Failure")
    assert "Marta" in check
    await refused(sorte, (await check.press("Shifts")).choose("scent"), "only a GM")
    await (await check.press("Shifts")).choose("horses")
    assert "Effective Training 2" in check
    await (await sorte.gm.presses(check, "Shifts")).choose()
    assert "Effective Training 3" in check
    assert sorte.dice.left == list(FUMBLE)


async def test_a_tick_can_be_undone_after_its_alterance_has_gone(sorte):
    await sorte.gm("alter", target="Tomas", name="Hound's Nose")
    check = await cast(sorte, NO_LOT, attribute="survival", difficulty=4, shift="hound")
    await confirm(sorte.gm("alterance remove", target="Tomas", alterance="hound"))
    await (await check.press("Shifts")).choose()
    assert (outcome(check), check.buttons) == ("Failure", [])


async def test_more_shifts_than_a_menu_holds(sorte):
    seed_alterances(sorte, 30, "Tomas", '[{"kind": "bonus", "text": "trick #"}]')
    check = await cast(sorte, NO_LOT, attribute="prowess", difficulty=11)
    assert "30 Tier Shifts" in check
    panel = await check.press("Shifts")
    await panel.choose(*(f"trick 0{n}" for n in range(1, 7)))
    assert (outcome(check), len(panel.options)) == ("Failure", 25)
    await (await panel.press("Next")).choose("trick 30")
    assert outcome(check) == "Success"
    assert "Effective Training 11" in check
    assert len(await sorte.ben.types("castlots", "shift")) == 25


async def test_resolve_hides_the_difficulty_and_locks_the_check(sorte):
    await alter_tomas(sorte)
    check = await cast(sorte, NO_LOT, attribute="survival")
    assert (outcome(check), check.buttons) == ("", ["Shifts", "Resolve"])
    panel = await check.press("Shifts")
    for person in (sorte.ben, sorte.admin):
        await refused(sorte, person.presses(check, "Resolve"), sorte.gm.mention)
    forms = [await sorte.gm.presses(check, "Resolve") for _ in range(2)]
    await refused(sorte, forms[0].fill(difficulty="hard"), "number")
    await forms[1].fill(difficulty="77")
    assert (outcome(check), check.buttons, check.private) == (
        "Failure",
        ["Shifts", "Resolve again"],
        False,
    )
    assert "77" not in check
    assert not re.search(r"\b77\b", (await sorte.ben("history")).text)
    await refused(sorte, check.press("Resolve"), "locked")
    await refused(sorte, panel.choose("scent"), "locked")


async def test_resolving_is_a_way_to_become_the_gm(game):
    check = await cast(game, NO_LOT, attribute="3")
    await (await game.admin.presses(check, "Resolve")).fill(difficulty="3")
    assert outcome(check) == "Success"
    assert game.sql("SELECT discord_id FROM gms") == [(game.admin.id,)]


async def test_an_npcs_check_does_not_name_its_alterance(sorte):
    await sorte.gm("alter", target="Marco", name="Hound's Nose")
    answer = await sorte.gm("castlots", attribute="3", shift="hound", character="Marco")
    (check,) = answer.posts
    assert (answer.private, "Effective Training 4" in answer) == (True, True)
    assert "Effective Training 4" not in check
    assert "Hound" not in check
    assert "scent" not in check


async def test_a_stale_panel_leaves_someone_elses_tick_alone(sorte):
    await sorte.gm("alter", target="Tomas", name="Gills", bonus="diving", penalty="running")
    check = await sorte.ben("castlots", attribute="survival", difficulty=3)
    bens, gms = await check.press("Shifts"), await sorte.gm.presses(check, "Shifts")
    await bens.choose("diving")
    await gms.choose("running")
    assert "Effective Training 3 (Survival 3, Gills +1, Gills −1)" in check
