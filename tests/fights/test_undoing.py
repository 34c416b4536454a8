"""Taking back a move in a fight, but never a throw."""

from campaign.core import changes
from tests.support.fights import at, card, cards, press, start
from tests.support.probes import confirm


async def test_a_mistaken_next_is_undone_and_its_dice_wait_for_the_next_one(duel):
    await start(duel, Gianina=(10, 10))
    duel.dice.load(3, 8)
    await press(duel.gm, "Next")
    await confirm(duel.gm("undo"))
    assert at(duel, 1, 10, "Gianina is up")
    duel.dice.load(1, 1)
    assert "Gianina: phases 3, 8" in await press(duel.gm, "Next")
    await press(duel.gm, "Next")
    await press(duel.gm, "Next")
    assert "Gianina: phases 1, 1" in await press(duel.gm, "Next")


async def test_undoing_the_start_is_no_way_to_roll_again(duel):
    await (await start(duel, Gianina=(9, 10))).press("Undo")
    assert not cards(duel)
    await duel.gm("character edit", character="Gianina", stats="panache 3")
    duel.dice.load(1)
    await duel.gm("fight start", people="Gianina")
    assert "Gianina: phases 1, 9, 10" in card(duel)


async def test_a_player_takes_back_a_hold_but_not_a_spend(duel):
    await start(duel, Gianina=(2, 9))
    await press(duel.ann, "Hold")
    await confirm(duel.ann("undo"))
    await press(duel.ann, "Act")
    assert "Ask a GM" in await duel.ann("undo")
    await (await (await duel.gm("undo")).choose("spent an action")).press("Confirm")
    assert "Gianina: phases 2, 9" in card(duel)


async def test_an_end_is_undone(duel):
    await start(duel, Gianina=(2, 9))
    copy, last = await duel.ann("fight show"), card(duel)
    ended = await duel.gm("fight end")
    assert [post.text for post in ended.posts] == ["The fight is over, in round 1."]
    assert (last.text, last.buttons) == ("The fight is over.", [])
    assert "That fight is over" in await copy.press("Act")
    await ended.press("Undo")
    assert at(duel, 1, 2, "Gianina is up")


async def test_undoing_an_npcs_move_does_not_say_what_it_was(duel):
    panel = await start(duel, Gianina=(2, 2), Marco=(3, 4))
    done = await (await panel.press("Interrupt")).press("Marco")
    [news] = (await done.press("Undo")).posts
    assert news.text == "Undone: Marta made a move in the fight."


async def test_an_edit_stands_once_she_has_rolled_initiative_on_it(duel):
    await duel.ann("character edit", stats="panache 9")
    await duel.gm("fight start")
    assert "Gianina has since made a roll" in await duel.ann("undo")


async def test_a_long_fight_leaves_earlier_changes_within_reach(duel, monkeypatch):
    monkeypatch.setattr(changes, "MOST_KEPT", 3)
    deleted = await confirm(duel.gm("character delete", character="Francesca"))
    await start(duel, Gianina=(2, 9))
    for _ in range(4):
        await press(duel.gm, "Next")
    assert "Undone" in await deleted.press("Undo")
    assert duel.sql("SELECT count(*) FROM changes WHERE kind = 'fight_next'") == [(3,)]
