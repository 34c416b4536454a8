"""Who is in a fight, as people join, leave and fall."""

import pytest

from tests.support.fights import at, card, cards, press, spend, start
from tests.support.probes import confirm


async def test_a_fight_is_of_the_scene_or_else_the_party(duel):
    await duel.gm("fight start")
    assert ("Tomas:" in card(duel), "Marco" in card(duel)) == (True, False)
    await duel.gm("scene start", people="Marco, Francesca")
    preview = await duel.gm("fight start")
    assert "ends the fight" in preview
    started = await preview.press("Confirm")
    assert "No Panache on the sheet, so one action a round: Francesca" in started
    assert "Also in the fight: Francesca and Marco" in card(duel)
    await duel.gm("fight end")
    assert not cards(duel)
    await duel.gm("fight start", people="Guards, the party")
    assert "Also in the fight: Guards" in card(duel)


async def test_a_late_joiner_holds_the_dice_for_phases_gone_by(duel):
    await start(duel, Marco=(5, 9))
    duel.dice.load(4, 5, 6)
    await duel.gm("fight add", people="Tomas")
    assert "Tomas: phases 5, 6 · 1 held" in card(duel)
    assert at(duel, 1, 5, "Tomas is up")


async def test_nobody_is_added_twice(duel):
    await start(duel, Gianina=(1, 2))
    await duel.gm("fight add", people=f"Tomas, tomas, {duel.ben.mention}, Gianina")
    assert card(duel).text.count("Tomas:") == 1
    assert "Gianina: phases 1, 2" in card(duel)
    assert "in the fight already" in await duel.gm("fight add", people="Tomas")


@pytest.mark.parametrize("name", ["Il Ragno", "Someone New"])
async def test_an_unlisted_or_new_name_asks_first_and_throws_nothing_until_then(duel, name):
    await duel.gm("character create", name="Il Ragno", unlisted=True)
    await start(duel, Gianina=(1, 2))
    duel.dice.load(7)
    preview = await duel.gm("fight add", people=name)
    assert (name in preview, name in card(duel), duel.dice.left) == (True, False, [7])
    assert f"{name}: phase 7" in await preview.press("Confirm")
    assert name in card(duel)
    await preview.press("Undo")
    assert name not in card(duel)


async def test_removing_the_one_who_is_up_and_then_the_last(duel):
    await start(duel, Gianina=(2, 9), Tomas=(2, 3, 4))
    assert await duel.gm.types("fight remove", "people", "Tomas, ") == ["Tomas, Gianina"]
    assert "Not in the fight: Marco" in await duel.gm("fight remove", people="Marco, Tomas")
    await duel.gm("fight remove", people="Gianina")
    assert (at(duel, 1, 2, "Tomas is up"), card(duel).pinged) == (True, {duel.ben.id})
    await duel.gm("fight remove", people="Tomas")
    assert (at(duel, 1, 2, "Nobody is left"), card(duel).buttons) == (True, [])
    duel.dice.load(6)
    await duel.gm("fight add", people="Guards")
    assert at(duel, 1, 6, "Guards is up")


@pytest.mark.parametrize(
    ("command", "options", "up"),
    [
        ("character delete", {"character": "Marco"}, "Gianina"),
        ("character merge", {"character": "Marco", "into": "Gianina"}, "Gianina"),
        ("character merge", {"character": "Marco", "into": "Francesca"}, "Francesca"),
        ("character edit", {"character": "Marco", "name": "Il Ragno", "unlisted": True}, "Gianina"),
        ("character edit", {"character": "Marco", "name": "Don Marco"}, "Don Marco"),
    ],
)
async def test_the_card_follows_whatever_happens_to_the_one_who_is_up(duel, command, options, up):
    await start(duel, Gianina=(2, 3), Marco=(2, 9))
    done = await duel.gm(command, **options)
    if "Confirm" in done.buttons:
        await done.press("Confirm")
    assert at(duel, 1, 2, f"{up} is up")
    assert ("Ragno" in card(duel), card(duel).text.count("Gianina:")) == (False, 1)
    await done.press("Undo")
    assert at(duel, 1, 2, "Marco is up")


async def test_someone_knocked_out_loses_her_turns_until_she_is_healed(duel):
    await start(duel, Gianina=(2, 9), Guards=(2,))
    wound = await duel.gm("wound", target="Gianina", amount=70)
    duel.dice.load(5, 5)
    await duel.ann.presses(wound, "Wound Check")
    assert at(duel, 1, 2, "Guards is up")
    assert "Gianina: Knocked Out · 4 Dramatic Wounds" in card(duel)
    assert "Gianina is Knocked Out" in await press(duel.ann, "Act")
    duel.dice.load(6, 1, 7)
    await spend(duel)
    assert at(duel, 2, 6, "Guards is up")
    await duel.gm("wound", target="Guards", amount=6)
    assert "Nobody is left who can act" in await press(duel.gm, "Next")
    await duel.gm("heal", target="Gianina", dramatic=1)
    assert at(duel, 2, 6, "Gianina is up")


async def test_25_fit_and_26_do_not(duel):
    names = [f"Signore {number:02} {'della Casa ' * 4}Villanova" for number in range(23)]
    started = await confirm(duel.gm("fight start", people=", ".join([*names, "party"])))
    for shown in (started, card(duel)):
        assert all(name in shown for name in names)
        assert not shown.message.attachments
    assert "at most 25 people" in await duel.gm("fight add", people="Marco")


async def test_someone_who_joins_in_the_last_phase_is_called_in_it(duel):
    await start(duel, Guards=(10,))
    duel.dice.load(1, 2, 3)
    await duel.gm("fight add", people="Tomas")
    assert at(duel, 1, 10, "Tomas is up")


async def test_someone_unlisted_has_left_for_good(duel):
    await duel.gm("scene start", people="Marco")
    await start(duel, Gianina=(2, 3), Marco=(2, 9))
    await duel.gm("character edit", character="Marco", name="Il Ragno", unlisted=True)
    await duel.gm("character edit", character="Il Ragno", unlisted=False)
    assert "Ragno" not in card(duel)
    assert "Ragno" not in await duel.ann("scene show")


async def test_known_people_need_no_confirm_and_copies_leave_together(duel):
    assert "Confirm" not in (await duel.gm("fight start", people="party, Franc")).buttons
    await confirm(duel.gm("fight add", people="Marco x3"))
    await duel.gm("fight remove", people="Marco x3")
    assert ("Francesca" in card(duel), "Marco" in card(duel)) == (True, False)
