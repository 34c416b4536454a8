"""A called Check tells whoever must act next."""

from tests.calls.playing import FIFTEEN_ON_5K3, call, press
from tests.support.nudges import dms, everyone_leaves, follow_ups, in_public
from tests.support.probes import refused
from tests.support.sorte import HOUR

NO_LOT, CRIT = (3, 4), (4, 4)


async def test_the_last_row_nudges_the_gm_with_the_tally(sorte):
    card = await call(sorte, attribute="survival", difficulty=4)
    assert card.buttons == ["Cast", "Roll the rest", "Look"]  # Nobody has a Tier Shift.
    assert (await press(sorte.ann, card, "Cast", *CRIT)).posts == []
    assert "Gianina: Failure · CRIT" in card
    assert "Rule of Fours" in card
    last = await press(sorte.ben, card, "Cast", *CRIT)
    (nudge,) = follow_ups(last, sorte.gm)
    assert "1 success and 1 failure, with 2 CRIT." in nudge
    assert in_public(last) == []
    assert "1 success and 1 failure" in await sorte.gm("inbox")
    assert "nothing is waiting" in await sorte.gm("inbox")


async def test_the_gms_answer_offers_a_nudge_and_a_change_of_difficulty(sorte):
    called = await sorte.gm("check", attribute="survival", difficulty=4)
    assert called.buttons == ["Roll the rest", "Change Difficulty", "Nudge", "Undo"]
    assert "Survival Check\nThe GM is waiting for you." in await sorte.ben("inbox")
    await press(sorte.ann, called.posts[0], "Cast", *CRIT)
    (ping,) = (await called.press("Nudge")).posts
    assert ping.pinged == {sorte.ben.id}
    assert "Resolve again" in (await sorte.gm.presses(called.posts[0], "Look")).buttons


async def test_a_secret_checks_dm_has_no_tally_and_a_blind_one_tells_no_player(sorte):
    card = await call(sorte, attribute="survival", who="Tomas", difficulty=3, visibility="secret")
    await everyone_leaves(sorte)
    await press(sorte.ben, card, "Cast", *CRIT)
    (dm,) = dms(sorte.gm)
    assert "Every player has cast." in dm
    assert not any(word in dm for word in ("success", "CRIT", "Tomas"))

    blind = await sorte.gm("check", attribute="survival", visibility="blind")
    assert (await (await blind.press("Resolve")).fill(difficulty="3")).posts == []
    assert "nothing is waiting" in await sorte.ben("inbox")


async def test_nudge_pings_only_those_who_have_yet_to_roll_and_once_an_hour(court):
    card = await call(court, who="party, Marco")
    await press(court.ann, card, "Roll", *FIFTEEN_ON_5K3)
    inbox = await court.gm("inbox")
    assert "waits for Tomas" in inbox
    (ping,) = (await inbox.press("Nudge")).posts
    assert (ping.private, ping.pinged) == (False, {court.ben.id})
    await court.restart()
    await refused(court, inbox.press("Nudge"), "less than an hour")
    await court.env.advance_time(HOUR)
    assert len((await inbox.press("Nudge")).posts) == 1

    own = await press(court.ben, ping, "Roll", 1, 1)
    assert (own.private, "Tomas: 2k2 = 2" in card, ping.buttons) == (True, True, ["Roll"])
    await refused(court, inbox.press("Nudge"), "nobody to nudge")
    (nudge,) = follow_ups(own, court.gm)
    resolved = await (await nudge.press("Resolve")).fill(difficulty="15")
    (told,) = follow_ups(resolved, court.ben)
    assert "Failure" in await told.press("Look")
    assert len(dms(court.ann)) == 1
    assert (await court.gm("inbox")).buttons == ["Roll the rest 1"]


async def test_shifts_comes_and_goes_with_the_sheet(sorte):
    card = await call(sorte, attribute="survival")
    granted = await sorte.gm("alter", target="Tomas", name="Nose", bonus="tracking")
    assert "Shifts" in card.buttons
    await granted.press("Undo")
    assert "Shifts" not in card.buttons
