"""/check: one card for the party."""

import json

import pytest

from tests.secrecy.walk import on_screen, public_messages
from tests.support.probes import confirm, refused
from tests.support.sorte import DAY, pinged

NO_LOT, WEAL = (3, 4), (4, 2)


async def call(game, **options):
    answer = await game.gm("check", **{"attribute": "survival"} | options)
    assert answer.private
    return answer.posts[0]


async def cast(person, card, dice=NO_LOT):
    person.game.dice.load(*dice)
    return await person.presses(card, "Cast")


def cards(game):
    return [message for message in public_messages(game) if "Check" in message.content]


async def test_one_card_pings_the_party_and_each_press_fills_in_a_row(sorte):
    card = await call(sorte, difficulty=3, label="the trail")
    assert card.pinged == {sorte.ann.id, sorte.ben.id}
    await cast(sorte.ben, card, WEAL)
    await refused(sorte, sorte.ben.presses(card, "Cast"), "already")
    await refused(sorte, sorte.admin.presses(card, "Cast"), "not called")
    await sorte.env.advance_time(DAY)
    await sorte.restart()
    await cast(sorte.ann, card)
    assert "Tomas: Success · WEAL" in card
    assert "Gianina: Failure · No lot" in card  # A Discipline that is not on the sheet is 0.
    assert (len(cards(sorte)), card.buttons) == (1, ["Look"])


@pytest.mark.parametrize("shown", [False, True])
async def test_the_difficulty_is_a_secret_unless_it_is_shown(sorte, shown):
    card = await call(sorte, difficulty=777, show_difficulty=shown)
    seen = [await sorte.ben("inbox"), await cast(sorte.ben, card)]
    seen += [
        await sorte.ben.presses(card, "Look"),
        await sorte.ben("history"),
        await sorte.ann("history"),
    ]
    assert ["777" in one for one in seen] == [shown] * len(seen)
    assert "777" in await sorte.gm.presses(card, "Look")


async def test_she_ticks_shifts_before_she_casts_and_afterwards_only_a_gm_can(sorte):
    await sorte.gm("alter", target="Tomas", name="Nose", bonus="tracking")
    card = await call(sorte, difficulty=4)
    early = await sorte.ben.presses(card, "Shifts")
    picker = await (await sorte.ben.presses(card, "Shifts")).choose("tracking")
    sorte.dice.load(*NO_LOT)
    assert "Effective Training 4" in await picker.press("Cast")
    assert "Tomas: Success" in card
    await refused(sorte, early.choose("tracking"), "only a GM")
    await (await sorte.gm.presses(card, "Shifts")).choose()
    assert "Tomas: Failure" in card


async def test_with_no_difficulty_the_gm_is_told_and_resolves_every_row_at_once(sorte):
    card = await call(sorte)
    assert pinged(await cast(sorte.ben, card)) == []
    assert pinged(await cast(sorte.ann, card)) == [sorte.gm.id]
    assert "Success" not in card
    await (await (await sorte.gm("inbox")).press("Resolve 1")).fill(difficulty="2")
    assert ("Tomas: Success" in card, "Gianina: Failure" in card) == (True, True)
    assert "nothing is waiting" in await sorte.gm("inbox")


async def test_the_party_is_who_is_in_the_scene_and_the_gm_rolls_the_rest(sorte):
    await sorte.gm("scene start", people="Marco")
    await sorte.gm("scene remove", people="Gianina")
    card = await call(sorte, difficulty=1)
    assert ("Gianina" in card, "Marco" in card) == (False, False)
    await refused(sorte, sorte.ben.presses(card, "Roll the rest"), "Only a GM")
    sorte.dice.load(*NO_LOT)
    assert "Tomas: Success" in await card.press("Roll the rest")


async def test_secret_shows_each_only_her_own_row_and_blind_shows_the_table_nothing(sorte):
    card = await call(sorte, difficulty=3, visibility="secret")
    (own,) = (await cast(sorte.ben, card)).posts
    assert (own.private, "Success" in own) == (True, True)
    for other in (card, await sorte.ann.presses(card, "Look"), await sorte.ann("history")):
        assert "Success" not in other

    sorte.dice.load(*NO_LOT, *WEAL)
    blind = await sorte.gm("check", attribute="prowess", difficulty=3, visibility="blind")
    assert (blind.posts, "Tomas: Success · WEAL" in blind) == ([], True)
    assert "Prowess" not in await sorte.ben("history")


async def test_an_opposed_check_hides_the_opponents_training_and_an_unlisted_name(sorte):
    await sorte.gm("character create", name="Xqspy", stats="subterfuge 77", unlisted=True)
    card = await call(sorte, who="Tomas", against="Xqspy", their_attribute="subterfuge")
    await cast(sorte.ben, card)
    assert "Tomas: Failure" in card
    screens = [card, await sorte.ben.presses(card, "Look"), await sorte.ben("history")]
    assert not any(word in seen for seen in screens for word in ("Xqspy", "Difficulty 77"))
    assert "Xqspy" not in on_screen(card.stored)


async def test_the_gm_is_reminded_of_capabilities_and_thresholds(sorte):
    await sorte.gm("alter", target="Tomas", name="Eyes", grants="see in the dark", bonus="spotting")
    answer = await sorte.gm("check", attribute="intuition")
    assert ("see in the dark" in answer, "spotting" in answer) == (True, False)
    assert "dark" not in answer.posts[0]


async def test_it_is_undone_until_someone_has_cast_and_survives_an_export(sorte):
    await (await sorte.gm("check", attribute="survival")).press("Undo")
    assert "nothing is waiting" in await sorte.ben("inbox")
    await cast(sorte.ben, await call(sorte, difficulty=3))
    assert "Tomas has since made a roll" in await sorte.gm("undo")
    [file] = (await sorte.gm("campaign export")).message.attachments
    await confirm(sorte.gm("campaign delete"))
    await confirm(sorte.gm("campaign import", file=("c.json", await file.read())))
    sorte.dice.load(*NO_LOT)
    assert "Failure" in await (await sorte.ann("inbox")).press("Cast")
    assert len(json.loads(await file.read())["calls"]) == 2


async def test_25_fit(sorte):
    names = [f"{n:02}{'_' * 62}" for n in range(25)]
    for name in names:
        await sorte.gm("character create", name=name, npc=True)
    card = await call(sorte, who=", ".join(names), difficulty=0, label="x" * 200)
    await card.press("Roll the rest")
    assert "yet to cast" not in card
    assert not card.message.attachments
    await refused(
        sorte, sorte.gm("check", attribute="survival", who=", ".join([*names, "Tomas"])), "25"
    )


async def test_history_shows_others_no_more_of_a_row_than_its_card_did(sorte):
    await sorte.gm("character edit", character="Marco", stats="survival 66")
    await (await call(sorte, who="Marco, Tomas", difficulty=44)).press("Roll the rest")
    history = await sorte.ben("history")
    assert ("Survival 66" in history, "Survival 3" in history) == (False, True)
    assert "Difficulty 44" in await sorte.gm("history")


async def test_an_undo_takes_back_the_card(sorte):
    answer = await sorte.gm("check", attribute="survival")
    (card,) = answer.posts
    await answer.press("Undo")
    assert ("taken back" in card, card.buttons) == (True, [])


@pytest.mark.parametrize(
    ("shown", "hint"), [(True, "The card shows it to everyone."), (False, "Only GMs see it.")]
)
async def test_the_resolve_form_says_who_will_see_the_difficulty(sorte, shown, hint):
    called = await sorte.gm("check", attribute="survival", who="Tomas", show_difficulty=shown)
    (card,) = called.posts
    form = await sorte.gm.presses(card, "Resolve")
    assert form.result.modal["components"][0]["description"].endswith(hint)
    await form.fill(difficulty="7")
    assert ("Difficulty 7" in card) == shown
