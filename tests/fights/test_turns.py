"""The order of a fight: phases, ties, and spending dice."""

from tests.support.fights import at, card, press, spend, start


async def test_a_round_goes_by_phases_and_then_rolls_afresh(duel):
    gm, ann = duel.gm, duel.ann
    await start(duel, Gianina=(7, 3), Marco=(3, 9))
    assert at(duel, 1, 3, "Marco is up")
    assert "Gianina: phases 3, 7" in card(duel)
    assert (await spend(duel)).pinged == {ann.id}
    assert at(duel, 1, 3, "Gianina is up")
    assert "Gianina: phase 7" in await press(ann, "Act")
    assert at(duel, 1, 7, "Gianina is up")
    done = await press(ann, "Act")
    assert ("no dice left" in done, done.pinged) == (True, {gm.id})
    assert at(duel, 1, 9, "Marco is up")
    duel.dice.load(10, 2, 5, 6)
    assert "Gianina: phases 2, 10" in await spend(duel)
    assert at(duel, 2, 2, "Gianina is up")


async def test_equal_sums_go_to_the_higher_panache(duel):
    await start(duel, Gianina=(2, 8), Tomas=(2, 4, 4))
    assert at(duel, 1, 2, "Tomas is up")


async def test_tied_combatants_keep_their_order_and_either_may_be_first(duel):
    firsts = set()
    for _ in range(8):
        await start(duel, Gianina=(2, 8), Marco=(2, 8), Tomas=(9, 9, 9))
        first = card(duel).content.split("\n")[1].split()[0]
        await press(duel.ben, "Interrupt")
        await duel.restart()
        assert f"{first} is up" in await duel.gm("fight show")
        assert at(duel, 1, 2, first)
        firsts.add(first)
        await duel.gm("fight end")
    assert firsts == {"Gianina", "Marco"}


async def test_a_held_action_is_spent_in_a_later_phase_and_counts_as_that_phase(duel):
    await start(duel, Gianina=(1, 6), Marco=(5, 6))
    assert "Gianina: phase 6 · 1 held" in await press(duel.ann, "Hold")
    assert at(duel, 1, 5, "Marco is up")
    await spend(duel)
    assert at(duel, 1, 6, "Gianina is up")  # 12 against 6.
    await press(duel.ann, "Act")
    assert at(duel, 1, 6, "Marco is up")
    assert "Gianina: no dice left" in await press(duel.ann, "Act")
    assert at(duel, 1, 6, "Marco is up")


async def test_next_holds_for_someone_who_is_away_until_the_dice_are_lost(duel):
    await start(duel, Gianina=(1, 1))
    assert "Gianina: phases 10, 10" in await press(duel.gm, "Next")
    assert at(duel, 1, 10, "Gianina is up. Dice not spent in this phase are lost")
    duel.dice.load(4, 5)
    assert (await press(duel.gm, "Next")).text.endswith("Gianina: phases 4, 5")
    assert at(duel, 2, 4, "Gianina")


async def test_what_she_cannot_pay_for_is_refused_in_private(duel):
    await start(duel, Marco=(1, 2), Tomas=(4, 6, 9))
    for label, why in (("Act", "no action in this phase, and none held"), ("Hold", "to hold")):
        assert why in await press(duel.ben, label)
    assert "Tomas: phase 4" in await press(duel.ben, "Interrupt")
    refused = await press(duel.ben, "Interrupt")
    assert (refused.private, "fewer than 2 dice" in refused) == (True, True)
    assert "no character in this fight" in await press(duel.ann, "Act")
    assert "Only a GM" in await press(duel.ben, "Next")
    assert at(duel, 1, 1, "Marco is up")


async def test_a_player_with_two_characters_is_asked_only_when_neither_is_up(duel):
    await duel.gm("character edit", character="Marco", player=duel.ann.actor)
    await start(duel, Gianina=(8, 9), Marco=(7, 7), Guards=(1,))
    asked = await press(duel.ann, "Interrupt")
    await asked.press("Gianina")
    await press(duel.gm, "Next")
    assert "Marco: phase 7" in await press(duel.ann, "Act")
    assert "Gianina: no dice left" in card(duel)


async def test_a_gm_sets_dice_for_surprise_or_for_a_throw_at_the_table(duel):
    panel = await start(duel, Gianina=(3, 9), Tomas=(3, 4, 5), Marco=(6, 7))
    await (await panel.press("Set dice")).fill(who=["1", "2"], dice="")
    assert (at(duel, 1, 6, "Marco is up"), card(duel).text.count("no dice left")) == (True, 2)
    for typed, why in (("2, 11", "“11” is no phase"), ("1 " * 11, "more than 10 actions")):
        assert why in await (await panel.press("Set dice")).fill(who=["1"], dice=typed)
    await (await panel.press("Set dice")).fill(who=["1"], dice="8;2 Held")
    assert at(duel, 1, 2, "Gianina is up")
    assert "Gianina: phases 2, 8 · 1 held" in card(duel)
    await panel.press("Undo")
    assert at(duel, 1, 6, "Marco is up")
