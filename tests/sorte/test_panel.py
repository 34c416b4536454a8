"""The panel that /readstrand opens, and the form that makes a strega."""

import pytest

from tests.support.probes import refused
from tests.support.sorte import PAIR, SEARCH, label, load, post, read, record, rolls, tn

SUITS = ["Cups", "Coins", "Swords", "Rods"]
STREGA = {"name": "Lucia", "mastery": "lachesis", "wits": "3", "knacks": "cups 2"}


def suits(panel):
    return [suit for suit in SUITS if any(b.startswith(suit) for b in panel.buttons)]


async def test_a_target_alone_opens_a_panel_on_which_one_press_rolls(sorte):
    panel = await sorte.ann("readstrand", target=sorte.ben.mention)
    assert (panel.private, panel.posts, suits(panel)) == (True, [], SUITS)
    assert all(part in label(panel, "Cups") for part in ("5k3", "TN 15", "%"))
    # Three plain dice make 20 or more in 283 of 1,000 throws.
    assert all(part in label(panel, "Swords") for part in ("3k3", "TN 20", "28%"))

    await sorte.restart()
    load(sorte, 14)
    seen = await panel.press("Cups")
    assert all(word in seen.content for word in ("Failure", "Tomas", "Gianina"))
    assert (seen.private, suits(seen), rolls(sorte)) == (True, [], 1)
    assert not post(seen, "Look").private


async def test_the_buttons_follow_her_choices(sorte):
    await record(sorte)
    await read(sorte)
    panel = await sorte.ann("readstrand", target="Francesca")
    await panel.choose("Marco")
    await panel.choose("Marco is absent")
    assert "TN" not in label(panel, "Cups")
    await panel.choose("rarely")
    assert "TN 25" in label(panel, "Cups")  # 30, less the discount.
    assert "TN 35" in label(panel, "Rods")  # 30, and unskilled.
    await panel.choose("never")
    await refused(sorte, panel.press("Cups"), "Reputation")
    await panel.choose("weekly")
    assert tn(await panel.press("Cups")) == 20

    remembered = await sorte.ann("readstrand", target="Marco", absent="target")
    assert "TN 25" in label(remembered, "Cups")


async def test_one_persons_familiarity_never_passes_to_another(sorte):
    panel = await sorte.ann(
        "readstrand", target="Francesca", other="Marco", absent="other", familiarity="daily"
    )
    await panel.choose("Tomas")
    asked = await panel.press("Cups")
    assert ("Tomas" in asked, rolls(sorte)) == (True, 0)
    assert tn(await asked.choose("Once")) == 35
    await panel.press("Cups")
    assert rolls(sorte) == 1


async def test_a_new_name_leaves_no_old_panel_that_rolls_for_it(sorte):
    old = await sorte.ann("readstrand", target="Francesca")
    asked = await (await old.press("Type")).fill(name="Vito")
    new = await asked.press("Go on")
    assert "Vito" in new
    assert "Vito" not in await old.press("Cups")
    assert rolls(sorte) == 0
    assert "Vito" in (await new.press("Cups")).content


async def test_it_offers_no_choice_that_it_would_refuse(sorte):
    of_herself = await sorte.ann("readstrand", target="Gianina")
    assert (suits(of_herself), "Gianina is absent" in of_herself.options) == (SUITS, False)
    assert "Gianina is absent" not in (await sorte.ann("readstrand", target="Marco")).options
    panel = await sorte.ann("readstrand", target="Marco", absent="other")
    assert "TN 15" in label(await panel.choose("Gianina"), "Cups")
    await sorte.gm("campaign settings", retries="daily")
    await read(sorte, 5)
    panel = await sorte.ann("readstrand", target="Marco", other="Francesca")
    assert (suits(panel), len(panel.buttons)) == (SUITS[1:], len(panel.controls(2)))


async def test_a_panel_about_someone_deleted_says_so(sorte):
    panel = await sorte.ann("readstrand", target="Marco")
    await (await sorte.gm("character delete", character="Marco")).press("Confirm")
    assert "deleted" in await panel.press("Cups")
    assert rolls(sorte) == 0


async def test_one_form_makes_a_strega_and_the_reading_goes_on(sorte):
    await record(sorte, direction="backward")
    offer = await sorte.ben("readstrand", **SEARCH)
    for slip in ({"wits": "x"}, {"wits": "0"}, {"knacks": "cusp 2"}, {"name": "Gianina"}):
        refusal = await (await offer.press("Make")).fill(**STREGA | slip)
        assert refusal.private
        assert sorte.sql("SELECT name FROM characters WHERE mastery NOT NULL") == [("Gianina",)]
    form = await offer.press("Make")
    await sorte.restart()
    load(sorte, 15)
    assert "Marco loves Francesca" in await form.fill(**STREGA)
    assert "Lucia" in await sorte.ben("character sheet")


async def test_her_strega_is_used_when_the_active_character_is_none(sorte):
    await record(sorte)
    await sorte.ann("character create", name="Maid")
    assert "Gianina" in post(await read(sorte), "Look")
    for command in ("journal", "web"):
        assert "Gianina" in await sorte.ann(command)
    await sorte.ann("character create", name="Vera", stats="wits 2", mastery="clotho")
    await sorte.ann("character use", character="Maid")
    assert (await read(sorte)).buttons == ["Gianina", "Vera"]


async def test_an_empty_server_reaches_an_answered_reading_in_one_command(game):
    offer = await game.ann("readstrand", target=game.ben.mention, other="@ann", suit="cups")
    form = await offer.press("Make")
    load(game, 15)
    waiting = await form.fill(**STREGA | {"name": "Ann"})
    assert game.owner.id in game.env.backend.dm_channels

    (asked,) = (await game.gm.presses(post(waiting, "Look"), "Look")).posts
    answered = await asked.press("Ben loves Ann")
    assert "Ben loves Ann" in await game.ann.presses(post(answered, "Look"), "Look")
    assert game.sql("SELECT discord_id FROM gms") == [(game.gm.id,)]


async def test_a_newcomer_who_names_herself_plays_the_strega_that_she_makes(game):
    offer = await game.ann("readstrand", target=game.ann.mention)
    panel = await (await offer.press("Make")).fill(**STREGA)
    assert "Lucia" in panel
    assert game.sql("SELECT name FROM characters") == [("Lucia",)]


async def test_the_strega_form_never_alters_a_character_whom_the_member_plays(sorte):
    await sorte.ben("character edit", stats="wits 5")
    form = await (await sorte.ben("readstrand", target="Marco")).press("Make my strega")
    assert not form.value("name")
    refusal = await refused(sorte, form.fill(name="Tomas", mastery="clotho", wits="2"), "taken")
    panel = await (await refusal.press("Try again")).fill(name="Vera", mastery="clotho", wits="2")
    assert "Vera is now your active character" in panel
    sheet = await sorte.ben("character sheet", character="Tomas")
    assert ("Wits 5" in sheet, "strega" in sheet) == (True, False)


async def test_a_failure_is_tried_again_with_one_press(sorte):
    failed = await read(sorte, 5, absent="other", familiarity="weekly")
    load(sorte, 25)
    again = await failed.press("Try again")
    assert ("Success" in again, tn(again), rolls(sorte)) == (True, 25, 2)
    await sorte.gm("campaign settings", retries="daily")
    assert "Try again" not in (await read(sorte, 5, other="Tomas")).buttons


async def test_it_remembers_the_other_person_and_who_was_absent(sorte):
    reading = await read(sorte, 5, absent="other", familiarity="weekly")
    for panel in (
        await reading.press("Read another"),
        await sorte.ann("readstrand", target="Francesca"),
    ):
        assert "between Francesca and Marco" in panel
        assert "TN 25" in label(panel, "Cups")


async def test_it_shows_nothing_of_an_unlisted_name_or_a_reputation(sorte):
    await sorte.gm("character create", name="Otto di Rossi", stats="reputation 99", unlisted=True)

    async def panel(name):
        asked = await sorte.ann("readstrand", target=name, absent="target", familiarity="never")
        shown = await asked.press("Go on")
        return shown, repr((shown, shown.options)).replace(name.split()[0].title(), "X")

    (famous, first), (nobody, second) = await panel("otto di rossi"), await panel("ugo di rossi")
    assert first == second
    assert "Rossi" not in await sorte.ann("character list")
    await refused(sorte, nobody.press("Cups"), "Reputation")
    assert tn(await famous.press("Cups")) == 40


async def test_finding_a_strand_again_shows_what_she_knew_of_it(sorte):
    await record(sorte, direction="forward", flavor="lust")
    await sorte.gm("strand reveal", strega="Gianina", details="direction", **PAIR)
    again = await read(sorte, target="Marco", other="Francesca")
    assert "She already knew\nFrancesca loves Marco" in again
    assert "lust" not in again


@pytest.mark.parametrize("given", ["in the command", "before the absence", "in the menu"])
async def test_a_familiarity_is_remembered_without_a_roll(sorte, given):
    pair = {"target": "Francesca", "other": "Marco"}
    if given == "in the command":
        await sorte.ann("readstrand", **pair, absent="other", familiarity="daily")
    elif given == "before the absence":
        await (await sorte.ann("readstrand", **pair, familiarity="daily")).choose("Marco is absent")
    else:
        await (await sorte.ann("readstrand", **pair, absent="other")).choose("daily")
    assert tn(await read(sorte, absent="other")) == 20
