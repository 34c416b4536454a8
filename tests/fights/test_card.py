"""A fight's one card: where it is, who sees what, and what it outlasts."""

from tests.support.controls import Id, on
from tests.support.fights import at, card, press, spend, start
from tests.support.probes import confirm


async def test_the_card_moves_to_the_foot_only_when_the_turn_passes(duel):
    await start(duel, Gianina=(2, 2), Tomas=(3, 4, 5))
    first = card(duel).id
    assert (await press(duel.ann, "Act")).id == first
    assert (await press(duel.ben, "Interrupt")).id == first
    roll = await duel.ann("roll", dice="5k3")
    assert (await press(duel.ann, "Act")).id > roll.id


async def test_the_gm_plays_npcs_in_private(duel):
    await start(duel, Gianina=(2, 3), Marco=(5, 6), Guards=(1,))
    panel = await duel.gm("fight show")
    assert (panel.private, "Marco: phases 5, 6" in panel) == (True, True)
    await panel.press("Hold")
    assert "Guards: 1 held · a squad of 6 brutes, which rolls 6k1 and is hit at TN 10" in panel
    assert (await (await duel.gm("fight show")).press("Strike")).buttons == ["Gianina", "Guards"]
    await on(panel, Id.FIGHT_ACT_AS).use()
    assert "Guards: no dice left" in panel
    asked = await panel.press("Interrupt")
    assert (asked.private, asked.buttons) == (True, ["Marco"])
    assert "Marco: no dice left" in await asked.press("Marco")
    assert at(duel, 1, 2, "Gianina is up")


async def test_players_see_nothing_of_an_npcs_dice_or_wounds(duel):
    async def seen_by_ann():
        copy, public = await duel.ann("fight show"), card(duel)
        sheet, party = await duel.ann("character sheet", character="Marco"), await duel.ann("party")
        history = await duel.ann("history", character="Marco")
        return [
            (one.text, one.buttons, one.options) for one in (copy, public, sheet, party, history)
        ]

    await start(duel, Gianina=(1, 2), Marco=(9, 9), Guards=(5,))
    before = await seen_by_ann()
    await duel.gm("fight end")
    await start(duel, Gianina=(1, 2), Marco=(1, 1), Guards=(1,))
    shown = card(duel).stored.components
    wound = await duel.gm("wound", target="Marco", amount=30)
    duel.dice.load(1, 1)
    check = await wound.press("Wound Check")
    felled = await duel.gm("wound", target="Guards", amount=6)
    assert "Marco is Knocked Out" in check
    assert all(one.private and not one.posts for one in (wound, check, felled))
    assert await seen_by_ann() == before
    assert card(duel).stored.components == shown


async def test_a_press_on_an_old_copy_does_nothing_and_shows_the_fight_as_it_is(duel):
    await start(duel, Gianina=(2, 2), Marco=(3, 4))
    hers, his = await duel.ann("fight show"), await duel.gm("fight show")
    await press(duel.ann, "Act")
    for copy, label in ((hers, "Act"), (his, "Next")):
        assert "had moved on" in await copy.press(label)
        assert "Gianina: phase 2" in copy
    assert "Gianina: no dice left" in await hers.press("Act")


async def test_whoever_is_up_finds_it_in_her_inbox(duel):
    await start(duel, Gianina=(2, 9), Marco=(3, 4))
    assert "The fight" not in await duel.gm("inbox")
    assert "The fight" not in await duel.ben("inbox")
    await (await (await duel.ann("inbox")).press("Fight")).press("Act")
    assert "The fight" not in await duel.ann("inbox")
    assert "Marco: phases 3, 4" in await (await duel.gm("inbox")).press("Fight")


async def test_a_gm_reaches_the_fight_from_another_channel_and_a_player_does_not(duel):
    await start(duel, Marco=(2, 9), Gianina=(2, 3))
    screen = duel.guild.create_text_channel("screen")
    assert "no fight here" in await duel.ann.at(screen)("fight show")
    await (await duel.gm.at(screen)("fight show")).press("Act")
    assert at(duel, 1, 2, "Gianina is up")


async def test_it_survives_a_restart_and_an_export_and_import(duel):
    await start(duel, Gianina=(2, 9), Marco=(2, 2), Guards=(4,))
    await press(duel.ann, "Hold")
    await duel.gm("wound", target="Tomas", amount=12, firearm=True)
    before = (await duel.gm("fight show")).text
    await duel.restart()
    [file] = (await duel.gm("campaign export")).message.attachments
    await spend(duel)
    await duel.gm("heal", target="Tomas")
    await confirm(duel.gm("campaign import", file=("c.json", await file.read())))
    assert (await duel.gm("fight show")).text == before
    await spend(duel)
    assert at(duel, 1, 2, "Marco is up")
    duel.dice.load(1, 1, 1)
    assert "Failure" in await (await duel.ben("character sheet")).press("Wound Check")


async def test_the_gms_old_copy_passes_over_nobody_once_the_fight_has_moved_on(duel):
    panel = await start(duel, Gianina=(2, 9), Marco=(3, 4))
    await press(duel.ann, "Act")
    assert "had moved on" in await panel.press("Next")
    assert at(duel, 1, 3, "Marco is up")


async def test_the_card_forgets_a_member_and_ends_with_the_campaign(duel):
    await duel.ann("character edit", name="Ann")
    await start(duel, Ann=(2, 9))
    await confirm(duel.ann("forgetme"))
    last = card(duel)
    assert "Ann" not in last
    assert duel.sql("SELECT * FROM members WHERE id = ?", duel.ann.id) == []
    await confirm(duel.gm("campaign delete"))
    assert last.text == "The fight is over."


async def test_a_copy_of_the_campaign_does_not_double_the_card(duel):
    await duel.gm("campaign create", name="Vodacce")
    await start(duel, Gianina=(2, 9))
    [file] = (await duel.gm("campaign export")).message.attachments
    north = duel.gm.at(duel.guild.create_text_channel("north"))
    await north("campaign create", name="Copy")
    preview = await north("campaign import", file=("c.json", await file.read()))
    assert "A fight is left out" in preview
    await preview.press("Confirm")
    assert at(duel, 1, 2, "Gianina is up")


async def test_from_the_gms_channel_whatever_is_for_players_goes_to_the_table(duel):
    screen = duel.guild.create_text_channel("screen")
    await duel.gm("campaign settings", gm_channel=screen)
    gm = duel.gm.at(screen)
    assert "Start it at the table" in await gm("fight start")
    await start(duel, Gianina=(2, 9))
    wound = await gm("wound", target="Gianina", amount=30)
    duel.dice.load(5, 5)
    check = await (await gm("fight show")).press("Wound Check")
    for answer, text in ((wound, "30 Flesh Wounds"), (check, "2 Dramatic Wounds")):
        [post] = answer.posts
        assert (answer.private, post.channel_id, text in post) == (True, duel.channel.id, True)
    assert "Dramatic Wounds: 0 → 2" in await duel.ann("inbox")
