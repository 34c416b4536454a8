"""The shift of an unannounced Alterance changes a public Check's outcome, and leaves no sign."""

import pytest

NO_LOT = 3, 4


@pytest.fixture
async def table(sorte):
    await sorte.gm("alter", target="Tomas", name="Gills", bonus="diving", announce=False)
    return sorte


async def cast(game, **options):
    game.dice.load(*NO_LOT)
    return await game.ben("castlots", attribute="survival", **options)


def on_screen(card):
    return card.text, card.buttons, card.stored.edited_timestamp


async def test_a_secret_tick_that_changes_no_outcome_leaves_the_card_untouched(table):
    card = await cast(table, difficulty=2)
    (offer,) = card.posts
    before = on_screen(card)
    panel = await (await offer.press("Shifts")).choose("diving")
    assert (offer.private, panel.private, panel.posts) == (True, True, [])
    assert "Effective Training 4 (Survival 3, Gills +1)" in panel
    assert on_screen(card) == before


async def test_a_secret_tick_changes_nothing_but_the_outcome(table):
    card = await cast(table, difficulty=4)
    text, buttons, _ = on_screen(card)
    assert text.startswith("Failure")
    await (await card.posts[0].press("Shifts")).choose("diving")
    assert (card.text, card.buttons) == (text.replace("Failure", "Success"), buttons)


async def test_a_secret_shift_that_is_named_shows_only_in_private(table):
    unshifted = await cast(table, difficulty=2)
    own = await cast(table, difficulty=2, shift="diving")
    (card,) = own.posts
    assert (own.private, "Gills +1" in own, own.buttons) == (True, True, ["Shifts"])
    assert (card.text, card.buttons) == (unshifted.text, unshifted.buttons)
    for person in (table.ben, table.gm):
        assert "Effective Training 4 (Survival 3, Gills +1)" in await person("history")
    others = await table.ann("history")
    assert others.text.count("Effective Training 3 (Survival 3) against") == 2


async def test_a_called_check_offers_it_in_private_and_its_card_does_not_show_it(table):
    called = await table.gm("check", attribute="survival", difficulty=4)
    (card,) = called.posts
    assert "Shifts" not in [*card.buttons, *card.text.split()]
    picker = await table.ben.presses(card, "Cast")
    assert (picker.private, "Tomas: yet to cast" in card) == (True, True)
    table.dice.load(*NO_LOT)
    await (await picker.choose("diving")).press("Cast")
    assert ("Tomas: Success" in card, "Gills" in card) == (True, False)


async def test_an_announced_shift_shows_beside_a_secret_one(table):
    await table.gm("alter", target="Tomas", name="Fins", bonus="swimming")
    card = await cast(table, difficulty=5)
    await (await card.press("Shifts")).choose("diving", "swimming")
    assert "Effective Training 4 (Survival 3, Fins +1)" in card
    assert card.content.startswith("Success")


async def test_a_revealed_check_keeps_its_secret_shift(table):
    own = await cast(table, difficulty=4, shift="diving", visibility="secret")
    notice = own.posts[0]
    for seen in (await own.press("Reveal"), await table.ann.presses(notice, "Look")):
        assert "Effective Training 3 (Survival 3) against" in seen
        assert seen.buttons == []


async def test_a_gms_secret_tick_on_a_called_check_is_no_correction(table):
    own = await table.gm("check", attribute="survival", difficulty=2, who="Tomas")
    (card,) = own.posts
    table.dice.load(*NO_LOT)
    await (await table.ben.presses(card, "Cast")).press("Cast")
    before = on_screen(card)
    await (await own.press("Shifts")).choose("diving")
    assert on_screen(card) == before
    assert "Effective Training 4, Gills +1" in await table.ben.presses(card, "Look")
