"""An attack outside a fight, from the roll to the Wound Check. The sheets are in conftest.py."""

from tests.support.attacks import attack_cards, latest, rolling
from tests.support.nudges import dms, everyone_leaves, follow_ups
from tests.support.probes import confirm, refused

TOMAS_ROLLS_20 = (10, 1, 9, 1, 1)
TOMAS_ROLLS_12 = (6, 6, 1, 1)
MARCO_ROLLS_17 = (9, 8, 1)


async def marco_hits_tomas(game, **options):
    attacking = game.gm("attack", target="Tomas", character="Marco", **options)
    await rolling(game, MARCO_ROLLS_17, attacking)
    return latest(game, game.ben)


async def test_a_hit_on_an_npc_is_one_message_that_keeps_its_secrets(armed):
    hit = await rolling(armed, TOMAS_ROLLS_20, armed.ben("attack", target="Marco"))
    assert (hit.private, hit.posts, hit.pinged) == (False, [], {armed.gm.id})
    assert hit.content.startswith("Hit: Tomas attacks Marco.\n-# Attack 4k2")
    assert hit.buttons == ["Defend", "Take it", "Look", "Void"]
    for label in hit.buttons:
        await refused(armed, hit.press(label), "GM")
    await refused(armed, armed.ben("attack", target="Marco"), "has yet to be answered")
    assert "Hit: Tomas attacks Marco" in await armed.gm("inbox")
    await armed.restart()

    taken = await rolling(armed, (7, 6, 1, 1, 1, 5, 5), armed.gm.presses(hit, "Take it"))
    assert hit.content.startswith("Hit: Tomas deals 13 Flesh Wounds to Marco.")
    assert "Damage 5k2" in hit
    [aside] = taken.posts
    assert (aside.private, "Marco takes 1 Dramatic Wound" in aside) == (True, True)
    for public in (hit, await armed.ben("history")):
        assert not any(word in public for word in ("TN", "Wound Check", "Dramatic", "Crippled"))
    assert "TN 20" in await armed.gm.presses(hit, "Look")
    assert [card.id for card in attack_cards(armed)] == [hit.id]
    assert "Marco" not in await armed.gm("inbox")
    assert "2 public rolls" in await armed.ben("luck")


async def test_a_hero_defends_on_a_tie_and_sees_only_the_npcs_total(armed):
    hit = await marco_hits_tomas(armed)
    assert (hit.pinged, "Attack = 17\n" in hit) == ({armed.ben.id}, True)
    assert not any(word in hit for word in ("3k2", "fencing", "TN"))
    await refused(armed, armed.ann.presses(hit, "Defend"), "Only the defender's player")
    copy = await (await armed.ben("inbox")).press("Answer")
    await rolling(armed, (9, 8, 1, 1), copy.press("Defend"))
    assert hit.content.startswith("Defended: Tomas turns aside a hit from Marco.")
    await (await armed.gm.presses(hit, "Look")).press("Reveal")
    assert "Attack 3k2" in hit


async def test_drama_dice_go_on_a_failed_defence_and_a_failed_wound_check(armed):
    await armed.gm("points refill", amount=3)
    hit = await marco_hits_tomas(armed)
    await rolling(armed, (5, 5, 1, 1), hit.press("Defend"))
    assert hit.buttons[:2] == ["Drama die (3 left)", "Take it"]
    await armed.restart()
    await rolling(armed, (6,), hit.press("Drama"))
    await rolling(armed, (9, 9, 1, 1, 5, 5, 5), hit.press("Take it"))
    assert "Tomas takes 1 Dramatic Wound" in hit
    await armed.restart()
    await rolling(armed, (3,), hit.press("Drama"))
    assert "Tomas bears the 18 Flesh Wounds" in hit

    voided = await armed.gm.presses(hit, "Void")
    assert ("2 Drama dice" in voided, "Tomas now: unhurt" in voided) == (True, True)
    assert (hit.content.startswith("Void"), hit.buttons) == (True, [])
    assert "3 Drama dice" in await armed.ben("character sheet")
    await voided.press("Undo")
    assert "18 Flesh Wounds" in hit
    assert "18 Flesh Wounds" in await armed.ben("character sheet")


async def test_a_drama_die_turns_a_miss_into_a_hit_and_the_defender_hears_once(armed):
    await armed.gm("points refill", amount=3)
    miss = await rolling(armed, TOMAS_ROLLS_12, armed.ben("attack", target="Marco"))
    assert (miss.content.startswith("Miss"), miss.pinged) == (True, set())
    await everyone_leaves(armed)
    await rolling(armed, (7,), miss.press("Drama"))
    assert (miss.content.startswith("Miss"), dms(armed.gm)) == (True, [])
    asked = await armed.ben("points spend", kind="drama")
    added = await rolling(armed, (1,), asked.press("Add it"))
    assert (miss.content.startswith("Hit"), "TN" in added) == (True, False)
    [message] = dms(armed.gm)
    assert "waits for your answer" in message


async def test_a_failed_defence_that_the_gm_pressed_for_a_player_nudges_them(armed):
    await armed.gm("points refill", amount=1)
    hit = await marco_hits_tomas(armed)
    pressed = await rolling(armed, (1, 1, 1, 1), armed.gm.presses(hit, "Defend"))
    [nudge] = follow_ups(pressed, armed.ben)
    await rolling(armed, (10, 9), (await nudge.press("Answer")).press("Drama"))
    assert hit.content.startswith("Defended")


async def test_an_npcs_failed_defence_waits_for_its_drama_die_unseen(armed):
    await armed.gm("points award", target="Marco", kind="drama")
    hit = await rolling(armed, TOMAS_ROLLS_20, armed.ben("attack", target="Marco"))
    before = (hit.text, hit.buttons, (await armed.ben("history")).text)
    [aside] = (await rolling(armed, (9, 9, 1, 1, 1), armed.gm.presses(hit, "Defend"))).posts
    assert (hit.text, hit.buttons, (await armed.ben("history")).text) == before
    await rolling(armed, (2,), aside.press("Drama"))
    assert ("Defended" in hit, "Active Defence = 20" in hit) == (True, True)


async def test_squads_fall_at_once_and_land_a_hit_for_each_five(armed):
    await rolling(
        armed, (9, 9, 1, 1, 1, 1), armed.gm("attack", target="Gianina", character="Guards")
    )
    await rolling(armed, (6, 6), latest(armed, armed.ann).press("Take it"))
    assert "deals 12 Flesh Wounds to Gianina" in latest(armed)
    await armed.gm("wound", target="Guards", amount=5)
    hit = await rolling(armed, TOMAS_ROLLS_20, armed.ben("attack", target="Guards", raises=1))
    assert ("hard enough to fell 2 brutes" in hit, hit.pinged) == (True, set())
    assert "no brute is standing" in await armed.gm.presses(hit, "Look")
    assert "a squad of 1 brute" in await armed.gm.presses(hit, "Void")


async def test_weapons_raises_and_a_gms_tn(armed):
    attacking = armed.ben("attack", target="Gianina", weapon="pist", raises=1)
    hit = await rolling(armed, (8, 7, 1), attacking)
    assert "= 15 · TN 15 · 1 Raise · pistol" in hit
    await rolling(armed, (9, 9, 4, 1, 1, 1, 1), armed.ann.presses(hit, "Take it"))
    assert ("3 Dramatic Wounds" in hit, "Crippled" in hit) == (True, True)  # Missed by 20.
    assert "don't explode, except on Wound Checks" in hit
    attacking = armed.gm("attack", target="Tomas", character="Marco", tn=18)
    answer = await rolling(armed, MARCO_ROLLS_17, attacking)
    assert (answer.private, "TN 18" in answer, "18" in latest(armed)) == (True, True, False)
    assert (await armed.ben.types("attack", "weapon"))[:4] == ["rapier", "pistol", "fists", "knife"]


async def test_what_is_refused(armed):
    ben, gm = armed.ben, armed.gm
    await refused(armed, ben("attack", target="Tomas"), "both attacker and target")
    await refused(armed, ben("attack", target="Marco", tn=5), "Only a GM")
    await refused(armed, ben("attack", target="Marco", weapon="cannon"), "rapier, pistol or fists")
    await refused(armed, ben("attack", target="Tomas", character="Marco"), "Only that character's")
    await refused(armed, gm("attack", target="Tomas", character="Francesca"), "Francesca's Finesse")
    await refused(armed, gm("attack", target="Tomas", character="Guards", weapon="bow"), "Squad")


async def test_the_command_that_mends_a_bare_sheet_works_as_shown(armed):
    stats = "finesse 2, brawn 2, wits 2, resolve 2, panache 2"
    attacking = armed.gm("attack", target="Tomas", character="Francesca")
    await refused(armed, attacking, f"/character edit character: Francesca stats: {stats}")
    await armed.gm("character edit", character="Francesca", stats=stats)
    attacking = armed.gm("attack", target="Tomas", character="Francesca")
    assert "Miss" in await rolling(armed, (1, 1), attacking)


async def test_a_sheet_without_brawn_keeps_its_wounds_and_the_gm_is_told(armed):
    hit = await rolling(armed, TOMAS_ROLLS_12, armed.ben("attack", target="Francesca"))
    await refused(armed, armed.gm.presses(hit, "Defend"), "Francesca's Wits")
    [aside] = (await rolling(armed, (2, 2, 1, 1, 1), armed.gm.presses(hit, "Take it"))).posts
    assert ("Brawn and Resolve" in aside, aside.buttons) == (True, ["Wound Check"])
    assert ("Brawn" in hit, hit.buttons) == (False, ["Look", "Void"])


async def test_void_leaves_other_wounds_and_refuses_what_it_cannot_tell_apart(armed):
    await armed.gm("wound", target="Tomas", amount=4, firearm=True)
    hit = await marco_hits_tomas(armed)
    await rolling(armed, (5, 5, 1, 1, 1, 1, 1), hit.press("Take it"))
    assert "2 Dramatic Wounds" in hit  # The check covers the shot too.
    await armed.gm.presses(hit, "Void")
    assert armed.sql("SELECT flesh, dramatic, owed FROM wounds") == [(4, 0, "firearm")]

    hit = await marco_hits_tomas(armed)
    await rolling(armed, (2, 1, 1, 1, 9, 9, 9), hit.press("Take it"))
    healed = await armed.gm("heal", target="Tomas")
    await refused(armed, armed.gm.presses(hit, "Void"), "has since been healed")
    await confirm(armed.gm("undo"))
    await armed.gm("wound", target="Tomas", amount=5)
    await armed.gm.presses(hit, "Void")
    assert "heals 7" in healed
    assert armed.sql("SELECT flesh, dramatic, owed FROM wounds") == [(9, 0, "other")]


async def test_the_card_follows_names_and_names_nobody_unlisted(armed):
    hit = await marco_hits_tomas(armed)
    await armed.gm("character edit", character="Marco", name="Don Marco")
    assert "Don Marco attacks" in hit
    await armed.gm("character edit", character="Don Marco", name="Il Ragno", unlisted=True)
    await rolling(armed, (1, 1, 1, 1, 9, 9, 9), hit.press("Take it"))
    assert "someone deals 2 Flesh Wounds to Tomas" in hit
    assert "Ragno" not in await armed.ben("history")
    await confirm(armed.ben("character delete", character="Tomas"))
    assert "Tomas" not in hit
