"""A roll made as an NPC shows the table its total or Lot and its outcome, and nothing more."""

import pytest

from tests.support.probes import confirm, refused

NO_LOT = 3, 4
CRIT = 4, 4
WITS_AND_PARRY = 9, 8, 1  # 3k2, for 17.
WORKING = ("3k2", "Wits", "Parry", "TN", "Prowess", "Training", "WEAL die")


@pytest.fixture
async def table(sorte):
    await sorte.gm("character create", name="Vito", stats="wits 2, parry 1, prowess 6", npc=True)
    return sorte


async def roll(game, *faces, dice="wits+parry", **options):
    """The GM's answer, and the table's card."""
    game.dice.load(*faces)
    own = await game.gm("roll", dice=dice, character="Vito", **options)
    (card,) = own.posts
    assert (own.private, card.private) == (True, False)
    return own, card.by(game.ann.actor)


async def cast(game, *faces, attribute="prowess", **options):
    game.dice.load(*faces)
    own = await game.gm("castlots", attribute=attribute, character="Vito", **options)
    (card,) = own.posts
    assert (own.private, card.private) == (True, False)
    return own, card.by(game.ann.actor)


def working_in(seen):
    return [word for word in WORKING if word in seen]


async def test_the_working_is_behind_look_until_reveal(table):
    own, card = await roll(table, *WITS_AND_PARRY, tn=15, label="the riposte")
    assert (card.text, card.buttons) == ("Vito rolls: total = 17 · Success · the riposte", ["Look"])
    await refused(table, card.press("Look"), "Only a GM")
    look = await table.gm.presses(card, "Look")
    for seen in (own, look):
        assert seen.private
        assert working_in(seen) == ["3k2", "Wits", "Parry", "TN"]

    revealed = await look.press("Reveal")
    assert revealed.posts == []
    assert working_in(card) == ["3k2", "Wits", "Parry", "TN"]
    assert "Wits + Parry: 17" in await table.ann("history")
    await refused(table, own.press("Reveal"), "already")


async def test_the_next_roll_after_a_reveal_is_the_gms_again(table):
    own, card = await roll(table, *WITS_AND_PARRY)
    await own.press("Reveal")
    table.dice.load(5, 4, 3)
    again = await table.gm.presses(card, "Again")
    assert again.private
    assert [post.text for post in again.posts] == ["Vito rolls: total = 9"]


async def test_a_drama_die_changes_only_the_total_and_outcome(table):
    await table.gm("points award", target="Vito", kind="drama", amount=2)
    own, card = await roll(table, *WITS_AND_PARRY, tn=20)
    assert card.text == "Vito rolls: total = 17 · Failure"
    table.dice.load(4)
    spent = await own.press("Drama")
    assert (spent.private, spent.posts, "Drama die 4" in spent) == (True, [], True)
    assert (card.text, card.buttons) == ("Vito rolls: total = 21 · Success", ["Look"])


async def test_an_unskilled_roll_looks_like_any_other(table):
    _, card = await roll(table, 9, 8, dice="wits", tn=15, unskilled=True)
    assert card.text == "Vito rolls: total = 17 · Failure"


async def test_a_macros_name_is_part_of_the_sheet(table):
    await table.gm("macro save", name="Poisoned blade", dice="wits+parry", character="Vito")
    own, card = await roll(table, *WITS_AND_PARRY, dice="Poisoned blade")
    assert "Poisoned blade" in own
    assert card.text == "Vito rolls: total = 17"
    assert "Poisoned" not in await table.ann("history")


async def test_several_rolls_in_one_show_a_total_each(table):
    _, card = await roll(table, *WITS_AND_PARRY, 3, 5, dice="wits+parry; 2#d6")
    assert card.text.splitlines() == ["Vito rolls", "• total = 17", "• total = 3, total = 5"]


async def test_a_check_shows_its_lot_and_outcome(table):
    own, card = await cast(table, *CRIT, difficulty=10)
    assert card.text == "Failure · CRIT: the WEAL benefits are heightened\nVito"
    assert card.buttons == ["Look"]
    assert "Rule of Fours" in own
    await own.press("Reveal")
    assert "Effective Training 6" in card


async def test_a_missing_discipline_is_noted_to_the_gm_alone(table):
    own, card = await cast(table, *NO_LOT, attribute="survival", difficulty=1)
    assert "has no Survival" in own
    assert card.text == "Failure · No lot: fate stays out of it\nVito"


async def test_resolving_and_shifts_change_only_the_outcome(table):
    await table.gm("alter", target="Vito", name="Claws", bonus="rending")
    own, card = await cast(table, *NO_LOT)
    assert (working_in(card), card.buttons) == ([], ["Resolve", "Look"])
    await refused(table, card.press("Resolve"), "Only a GM")
    await (await table.gm.presses(card, "Resolve")).fill(difficulty="7")
    assert card.text == "Failure · No lot: fate stays out of it\nVito"

    ticked = await (await own.press("Shifts")).choose("rending")
    assert (ticked.posts, "Effective Training 7" in ticked) == ([], True)
    assert card.text == "Success · No lot: fate stays out of it\nVito"
    assert card.buttons == ["Look"]


async def hand_over(game):
    await game.gm("character edit", character="Vito", player=game.ann.actor)
    assert game.sql("SELECT player_id FROM characters WHERE name = 'Vito'") == [(game.ann.id,)]


async def merge(game):
    await confirm(game.gm("character merge", character="Vito", into="Gianina"))
    assert not game.sql("SELECT * FROM characters WHERE name = 'Vito'")


async def delete(game):
    await confirm(game.gm("character delete", character="Vito"))
    assert not game.sql("SELECT * FROM characters WHERE name = 'Vito'")


async def export_and_import(game):
    [file] = (await game.gm("campaign export")).message.attachments
    game.sql("DELETE FROM rolls")
    imported = await confirm(game.gm("campaign import", file=(file.filename, await file.read())))
    assert "Imported" in imported


async def nothing(game):
    pass


@pytest.mark.parametrize("then", [nothing, hand_over, merge, delete, export_and_import])
async def test_history_and_luck_keep_the_secret_whatever_becomes_of_the_npc(table, then):
    await roll(table, *WITS_AND_PARRY, tn=15)
    await cast(table, *CRIT, difficulty=2)
    await then(table)
    history = await table.ann("history")
    assert "= 17 · Success" in history
    assert "Success · CRIT" in history
    assert working_in(history) == []
    assert "no public rolls" in await table.ann("luck")
    assert working_in(await table.gm("history")) == ["Wits", "Parry", "TN", "Prowess", "Training"]


@pytest.mark.parametrize("then", [hand_over, merge, delete])
async def test_the_buttons_keep_the_secret_whatever_becomes_of_the_npc(table, then):
    own, card = await roll(table, *WITS_AND_PARRY)
    await then(table)
    await refused(table, card.press("Look"), "Only a GM")
    (again,) = (await own.press("Again")).posts
    assert (working_in(again), again.buttons) == ([], ["Look"])


@pytest.mark.parametrize("then", [nothing, hand_over])
async def test_an_npcs_row_of_a_called_check(table, then):
    (card,) = (await table.gm("check", attribute="prowess", difficulty=5, who="Vito, Tomas")).posts
    table.dice.load(*NO_LOT, *CRIT)
    await table.gm.presses(card, "Roll the rest")
    await then(table)
    assert "Vito: Success · CRIT" in card
    for seen in (card, await table.ann("history"), await table.ann.presses(card, "Look")):
        assert "Training" not in seen
        assert "dice 4" not in seen
    assert "1 public roll" in await table.ann("luck")
    looked = await table.gm.presses(card, "Look")
    assert "WEAL die 4, WOE die 4, Effective Training 6" in looked


@pytest.mark.parametrize(
    ("command", "options"),
    [("character edit", {"unlisted": False}), ("character merge", {"into": "Marco"})],
)
async def test_a_roll_for_an_unlisted_npc_stays_nameless(table, command, options):
    await table.gm("character edit", character="Vito", unlisted=True)
    _, card = await roll(table, *WITS_AND_PARRY, label="lurking")
    before = card.text
    done = await table.gm(command, character="Vito", **options)
    if "Confirm" in done.buttons:
        await done.press("Confirm")
    name = options.get("into", "Vito")
    assert card.text == before
    assert name not in await table.ann("history")
    assert "lurking" in await table.ann("history")
    assert "lurking" not in await table.ann("history", character=name)
    assert "lurking" in await table.gm("history", character=name)
