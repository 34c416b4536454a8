"""Attacks from a fight's card. The sheets are in conftest.py."""

import pytest

from tests.attacks.test_attack import MARCO_ROLLS_17, TOMAS_ROLLS_12, TOMAS_ROLLS_20
from tests.support.attacks import attack_cards, latest, rolling
from tests.support.fights import at, card, press, start
from tests.support.nudges import follow_ups
from tests.support.probes import confirm, refused

LITTLE_HARM = (2, 1, 1, 1, 1, 9, 9)  # Tomas's damage, and Marco's Wound Check.


async def tomas_hits_marco(game):
    await rolling(game, TOMAS_ROLLS_20, card(game, game.ben).choose("Marco"))
    return latest(game)


async def test_a_hit_takes_three_presses_and_the_same_again_takes_one(armed):
    await start(armed, Tomas=(2, 2, 9), Marco=(5, 6), Gianina=(7, 8))
    panel = await press(armed.ben, "Attack")
    assert panel.buttons == ["Marco", "Gianina · 93%"]  # 4k2 misses TN 10 in 656 of 10,000.
    await rolling(armed, TOMAS_ROLLS_20, panel.press("Marco"))
    hit = latest(armed)
    assert at(armed, 1, 2, "Waiting for Marco")
    assert (card(armed).id < hit.id, hit.pinged) == (True, {armed.gm.id})
    for person, label in ((armed.ben, "Attack"), (armed.ben, "Act"), (armed.gm, "Next")):
        await refused(armed, card(armed, person).press(label), "yet to answer")
    assert "The fight" not in await armed.ben("inbox")

    await rolling(armed, LITTLE_HARM, hit.press("Take it"))
    assert (card(armed).id > hit.id, card(armed).pinged) == (True, {armed.ben.id})
    assert card(armed).buttons[0] == "Attack Marco · rapier"
    await rolling(armed, TOMAS_ROLLS_12, press(armed.ben, "Attack"))
    assert [seen.content.split(":")[0] for seen in attack_cards(armed)] == ["Hit", "Miss"]
    assert (at(armed, 1, 5, "Marco is up"), card(armed).pinged) == (True, {armed.gm.id})
    await refused(armed, armed.ben("attack", target="Marco"), "no action in this phase")


async def test_the_panel_sets_a_weapon_and_raises_and_the_weapon_is_remembered(armed):
    await start(armed, Tomas=(2, 2, 9), Gianina=(7, 8))
    panel = await card(armed, armed.ben).choose("With Raises")
    await panel.choose("With pistol (damage 4k3)")
    await panel.choose("2 Raises: TN +10")
    await rolling(armed, (1, 1, 1), panel.press("Gianina"))
    assert "TN 20 · 2 Raises · pistol" in latest(armed)
    assert card(armed).buttons[0].startswith("Attack Gianina · pistol · ")
    await rolling(armed, (1, 1, 1), armed.ben("attack", target="Gianina"))
    assert "TN 10 · pistol" in latest(armed)


@pytest.mark.parametrize(
    ("dice", "cost", "left"),
    [
        ((3, 4, 9), "the action of phase 3", "phases 4, 9"),
        ((1, 8, 9), "a held action", "phases 8, 9"),
        ((4, 8, 9), "the actions of phases 8 and 9, as an Interrupt", "phase 4"),
    ],
)
async def test_what_a_defence_costs_and_void_gives_back(armed, dice, cost, left):
    await start(armed, Tomas=dice, Marco=(3, 10))
    if dice[0] == 1:
        await press(armed.ben, "Hold")
    before = (await armed.gm("fight show")).text
    await rolling(armed, MARCO_ROLLS_17, armed.gm("attack", target="Tomas", character="Marco"))
    hit = latest(armed, armed.ben)
    assert f"Defending costs {cost}." in hit
    await rolling(armed, (9, 9, 1, 1), hit.press("Defend"))
    assert (f"cost {cost}" in hit, f"Tomas: {left}" in card(armed)) == (True, True)
    await armed.gm.presses(hit, "Void")
    assert (await armed.gm("fight show")).text == before


async def test_a_hero_who_cannot_pay_is_not_asked_and_an_npc_always_is(armed):
    await start(armed, Marco=(1, 1), Tomas=(2, 2, 2))
    await (await (await armed.gm("fight show")).press("Set dice")).fill(who=["2"], dice="2")
    panel = await press(armed.gm, "Attack")
    assert "%" in panel.buttons[0]
    await rolling(armed, (*MARCO_ROLLS_17, 2, 2, 1, 1, 9, 9, 9), panel.press("Tomas"))
    assert (latest(armed).pinged, "Take it" in latest(armed).buttons) == ({armed.ben.id}, False)
    await rolling(armed, (1, 1, 1), panel.press("Attack Tomas"))
    hit = await tomas_hits_marco(armed)
    assert hit.buttons[:2] == ["Defend", "Take it"]
    await refused(armed, hit.press("Defend"), "no action to defend with")


async def test_void_takes_back_a_new_round_whose_dice_then_stand(armed):
    await start(armed, Tomas=(1, 1, 1), Marco=(1, 1))
    await (await (await armed.gm("fight show")).press("Set dice")).fill(who=["4"], dice="")
    await press(armed.ben, "Act")
    await press(armed.ben, "Act")
    before = (await armed.gm("fight show")).text
    hit = await tomas_hits_marco(armed)
    await rolling(armed, (*LITTLE_HARM, 4, 5, 6, 7, 8), hit.press("Take it"))
    assert at(armed, 2, 4, "Tomas is up")
    await hit.press("Void")
    assert (await armed.gm("fight show")).text == before
    assert "Tomas: phases 4, 5, 6" in await press(armed.ben, "Act")


async def test_the_public_card_spends_nobody_elses_die(armed):
    await start(armed, Tomas=(2, 2, 2), Marco=(5, 6), Gianina=(7, 8))
    await rolling(armed, TOMAS_ROLLS_12, card(armed, armed.ben).choose("Marco"))
    for label in ("Attack", "Act", "Interrupt"):
        assert (await press(armed.gm, label)).private
    assert "no action in this phase" in await press(armed.ann, "Attack")
    assert "Tomas: phases 2, 2\n" in card(armed)
    copy = await armed.gm("fight show")
    stale = await armed.ben("fight show")
    await rolling(armed, TOMAS_ROLLS_12, copy.press("Attack Marco"))
    assert "had moved on" in await stale.press("Attack Marco")
    assert "Tomas: phase 2\n" in card(armed)


async def test_the_gm_alone_learns_that_an_npc_has_fallen(armed):
    await armed.gm("wound", target="Guards", amount=5)
    await start(armed, Tomas=(2, 2, 9), Guards=(5, 6), Marco=(7, 7))
    felled = await rolling(armed, TOMAS_ROLLS_20, armed.ben("attack", target="Guards"))
    assert len(follow_ups(felled, armed.gm)) == 1
    assert "Guards" in card(armed).options
    assert "still in the fight: Guards" in await armed.gm("inbox")
    hit = await tomas_hits_marco(armed)
    [aside, _card] = (await rolling(armed, (10, 9, 9, 1, 1, 1, 1, 1), hit.press("Take it"))).posts
    assert ("Knocked Out" in aside, "Knocked" in hit) == (True, False)
    await aside.press("Remove the fallen")
    assert "Also in the fight" not in card(armed)


@pytest.mark.parametrize(
    ("command", "options", "answerer"),
    [
        ("character edit", {"character": "Marco", "name": "Don Marco"}, "gm"),
        ("character merge", {"character": "Marco", "into": "Gianina"}, "ann"),
        ("character merge", {"character": "Marco", "into": "Tomas"}, None),
        ("character delete", {"character": "Marco"}, None),
        ("character delete", {"character": "Tomas"}, "gm"),
        ("fight remove", {"people": "Marco"}, "gm"),
        ("fight end", {}, "gm"),
        ("wound", {"target": "Marco", "amount": 90}, "gm"),
    ],
)
async def test_whatever_happens_meanwhile_nothing_is_stuck(armed, command, options, answerer):
    await start(armed, Tomas=(2, 2, 9), Marco=(5, 6), Gianina=(7, 8))
    hit = await tomas_hits_marco(armed)
    done = await armed.gm(command, **options)
    for label in {"Confirm", "Wound Check"}.intersection(done.buttons):
        await done.press(label)
    if answerer:
        await rolling(armed, LITTLE_HARM, getattr(armed, answerer).presses(hit, "Take it"))
        assert "3 Flesh Wounds" in hit
    assert "Take it" not in hit.buttons
    assert "Defend, or take it" not in await armed.gm("inbox")
    if command != "fight end":
        assert " is up" in card(armed)


async def test_an_attack_that_waits_is_exported_and_goes_on(armed):
    async def exported():
        [file] = (await armed.gm("campaign export")).message.attachments
        return await file.read()

    await start(armed, Tomas=(2, 3, 9), Marco=(5, 6))
    await rolling(armed, LITTLE_HARM, (await tomas_hits_marco(armed)).press("Take it"))
    await tomas_hits_marco(armed)
    first = await exported()
    await confirm(armed.gm("campaign delete"))
    for good, bad, why in (
        (b'"raises":0', b'"raises":-1', "could have called"),
        (b'"stage":"hit"', b'"stage":"landed"', "has harm once"),
    ):
        assert why in await armed.gm("campaign import", file=("c.json", first.replace(good, bad)))
    await confirm(armed.gm("campaign import", file=("c.json", first)))
    assert await exported() == first
    copy = await (await armed.gm("fight show")).press("Answer")
    await rolling(armed, LITTLE_HARM, copy.press("Take it"))
    assert ("Marco bears the 6 Flesh Wounds" in copy, "Wounds to Marco" in latest(armed)) == (
        True,
        True,
    )


async def test_an_attack_from_another_channel_is_still_part_of_the_fight(armed):
    await start(armed, Tomas=(2, 3, 9), Marco=(5, 6))
    aside = armed.ben.at(armed.guild.create_text_channel("aside"))
    answer = await rolling(armed, TOMAS_ROLLS_12, aside("attack", target="Marco"))
    assert (answer.private, f"Posted in <#{armed.channel.id}>" in answer) == (True, True)
    assert (latest(armed).content[:4], "Tomas: phases 3, 9" in card(armed)) == ("Miss", True)


async def test_a_crippled_defender_is_told_when_no_roll_could_be_enough(armed):
    await armed.gm("character edit", character="Tomas", stats="dramatic wounds 2")
    await start(armed, Tomas=(2, 2, 9), Gianina=(1, 8))
    hit = await rolling(armed, (10, 3, 9, 1), armed.ann("attack", target="Tomas"))
    assert ("= 22" in hit, "own dice can't roll that high" in hit) == (True, True)
