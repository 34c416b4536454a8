"""End session."""

import json

import pytest

from tests.recap.playing import an_evening, card_of, end_session
from tests.support.probes import BOOKKEEPING, at_once, confirm, refused, tables


def campaign(game):
    stored = tables(game, but=(*BOOKKEEPING, "changes", "notices", "cards", "unread"))
    return {table: set(rows) for table, rows in stored.items()}


async def test_one_form_ends_an_evening_for_four_heroes_and_one_undo_takes_it_back(sorte):
    gm = sorte.gm
    await an_evening(sorte)
    for name in ("Carla", "Dino"):
        await sorte.join(name)("character create", name=name, stats="wits 3")
    await gm("points award", target="Dino", kind="drama", amount=4)
    before = campaign(sorte)
    ended = await end_session(gm, summary="A duel at the ball", xp="3", ends_story="yes")
    card = card_of(ended)
    assert ended.private
    assert "Dino: 4 XP for unspent Drama dice, refilled to 3" in ended
    for words in ("Session 1\n", "A duel at the ball", "The story ends here", "Francesca loves"):
        assert words in card
    assert "Horns" not in card
    # Gianina and Tomas began with 2 Drama dice, their lowest Trait, and were given 1.
    for name, xp, drama in (("Gianina", 6, 2), ("Tomas", 6, 2), ("Carla", 3, 3), ("Dino", 7, 3)):
        assert f"{drama} Drama dice, {xp} XP" in await gm("points show", character=name)
    assert "no scene" in await gm("scene show")
    assert "Horns" in await sorte.ann.presses(card, "My recap")

    await ended.press("Undo")
    assert campaign(sorte) == before
    assert (card.text, card.buttons) == (
        "The end of this session has been taken back, with its awards.",
        [],
    )
    assert "Session 1 so far" in await gm("recap")


async def test_each_session_keeps_its_own_through_a_restart_and_an_export(sorte):
    gm = sorte.gm
    await an_evening(sorte)
    first = await end_session(gm, summary="The first", story="1")
    await sorte.restart()
    recap = await sorte.ben("recap")
    assert "nothing to tell since session 1 ended" in recap
    assert "The ball" in await recap.press("Session 1")
    await gm("scene start", name="The docks", people="Marco")
    await gm("calendar advance", amount="1 week")
    await gm("points award", target="Tomas", kind="xp")
    second = card_of(await end_session(gm, summary="The second"))
    assert second.text.splitlines() == [
        *("Session 2", "3 Primus 1668 to 10 Primus 1668", "The second"),
        *("Scenes: The docks", "Awards", "• Tomas: +1 XP"),
    ]
    assert "ended session 2. Undo that first" in await first.press("Undo")
    await refused(sorte, gm("recap", session=4), "Session 3 is under way")

    told = [(await sorte.ann("recap", session=number)).text for number in (1, 2, 3)]
    (file,) = (await gm("campaign export")).message.attachments
    export = await file.read()
    assert [session["summary"] for session in json.loads(export)["sessions"]] == [
        *("The first", "The second")
    ]
    await confirm(gm("campaign delete"))
    await confirm(gm("campaign import", file=("campaign.json", export)))
    assert [(await sorte.ann("recap", session=number)).text for number in (1, 2, 3)] == told


async def test_two_gms_end_it_once_and_a_slip_loses_nothing(sorte):
    await sorte.gm("campaign gm", who=sorte.admin.actor)
    assert "End session" not in (await sorte.ann("recap")).buttons
    slip = await end_session(sorte.gm, summary="Kept", xp="three")
    assert "“three”" in slip
    forms = [await slip.press("Try again"), await (await sorte.admin("recap")).press("End session")]
    assert forms[0].value("summary") == "Kept"
    late = await sorte.gm("recap")
    values = {"xp": "3"}
    await at_once(sorte, *(form.actor.submit_modal(form.result, values) for form in forms))
    assert sorte.sql("SELECT number FROM sessions") == [(1,)]
    assert "3 XP" in await sorte.ben("points show")
    await refused(sorte, late.press("End session"), "ended already")


@pytest.mark.parametrize(
    ("games", "fields"),
    [("sorte", ["summary", "xp", "ends_story"]), ("lots", ["summary", "story"])],
)
async def test_the_form_asks_only_what_the_game_has(sorte, games, fields):
    await sorte.gm("campaign settings", games=games)
    assert list((await (await sorte.gm("recap")).press("End session")).fields) == fields


async def test_from_the_gms_channel_the_recap_goes_to_the_scene(sorte):
    screen = sorte.guild.create_text_channel("screen")
    await sorte.gm("campaign settings", gm_channel=screen)
    await sorte.gm("scene start", people="Marco")
    assert card_of(await end_session(sorte.gm.at(screen))).channel_id == sorte.channel.id
    assert "players can't see" in await end_session(sorte.gm.at(screen))
