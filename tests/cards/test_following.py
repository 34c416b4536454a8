"""Every kind of public card follows its people, however old it is, and comes back if deleted."""

import discord
import pytest

from tests.support.game import Seen
from tests.support.nudges import in_public
from tests.support.probes import confirm


async def fight(game, hero):
    return in_public(await game.gm("fight start", people=hero))[0]


async def called_check(game, hero):
    return in_public(await game.gm("check", attribute="prowess", who=hero))[0]


async def announcement(game, hero):
    return in_public(await game.gm("alter", target=hero, name="Hound's Nose"))[0]


async def signs(game, hero):
    return in_public(await game.gm("alter", target=hero, name="Hound's Nose", onset="gradual"))[0]


async def waiting_check(game, hero):
    return await game.ben("castlots", attribute="prowess", character=hero)


async def revealed_roll(game, hero):
    hidden = await game.ben("roll", dice="d6", character=hero, visibility="secret")
    return await hidden.press("Reveal")


every_kind = pytest.mark.parametrize(
    "post", [fight, called_check, announcement, signs, waiting_check, revealed_roll]
)


def latest_naming(game, name):
    """A fight's card moves when the turn changes hands."""
    messages = game.env.backend.messages[game.channel.id]
    every = (Seen(game, game.gm.actor, game.channel.id, id_) for id_ in reversed(messages))
    return next(seen for seen in every if not seen.private and name in seen)


def edits(game):
    return sum(
        entry.method == "PATCH" and "/channels/" in entry.path for entry in game.env.http_requests
    )


@every_kind
async def test_a_rename_and_its_undo(sorte, post):
    card = await post(sorte, "Tomas")
    await sorte.restart()
    renamed = await sorte.gm("character edit", character="Tomas", name="Tancredi")
    assert ("Tancredi" in card, "Tomas" in card, in_public(renamed)) == (True, False, [])
    await renamed.press("Undo")
    assert ("Tancredi" in card, "Tomas" in card) == (False, True)


@pytest.mark.parametrize("post", [fight, called_check, announcement, signs])
async def test_a_hand_over(sorte, post):
    assert sorte.ben.mention in await post(sorte, "Tomas")
    await sorte.gm("character edit", character="Tomas", player=sorte.ann.actor)
    card = latest_naming(sorte, "Tomas")
    assert (sorte.ann.mention in card, sorte.ben.mention in card) == (True, False)


@every_kind
async def test_a_merge(sorte, post):
    await post(sorte, "Tomas")
    await sorte.gm("character edit", character="Tomas", npc=True)
    card = latest_naming(sorte, "Tomas")
    await confirm(sorte.gm("character merge", character="Tomas", into="Marco"))
    assert latest_naming(sorte, "Marco")
    assert card.gone or "Tomas" not in card


@every_kind
async def test_forgetme(sorte, post):
    await sorte.ben("character edit", name="Ben")
    await post(sorte, "Ben")
    await confirm(sorte.ben("forgetme"))
    card = latest_naming(sorte, "Forgotten")
    assert ("Ben" in card, sorte.ben.mention in card) == (False, False)


@every_kind
async def test_a_deleted_card_comes_back_without_a_ping(sorte, post):
    card = await post(sorte, "Tomas")
    sorte.env.backend.delete_message(card.channel_id, card.id)
    (again,) = in_public(await sorte.gm("character edit", character="Tomas", name="Tancredi"))
    assert ("Tancredi" in again, again.pinged) == (True, set())
    assert in_public(await sorte.gm("character edit", character="Tancredi", name="Tino")) == []
    assert "Tino" in again


async def test_old_cards_follow_and_other_peoples_are_left_alone(sorte):
    his = [await called_check(sorte, "Tomas") for _ in range(12)]
    await called_check(sorte, "Gianina")
    await sorte.gm("character edit", character="Tomas", stats="wits 2")
    await sorte.gm("character edit", character="Marco", name="Marcello")
    assert edits(sorte) == 0
    await sorte.gm("character edit", character="Tomas", name="Tancredi")
    assert all("Tancredi" in card for card in his)
    assert edits(sorte) == len(his)


async def test_both_announcements_of_a_gradual_alterance_follow_it(sorte):
    which = {"target": "Tomas", "alterance": "Hound's Nose"}
    first = await signs(sorte, "Tomas")
    (second,) = in_public(await sorte.gm("alterance advance", **which))
    assert (first.buttons, second.buttons) == ([], ["Describe"])

    removed = await confirm(sorte.gm("alterance remove", **which))
    assert [(card.text, card.buttons) for card in (first, second)] == [
        ("This has been taken back.", [])
    ] * 2
    await removed.press("Undo")
    assert ("Strange signs" in first, "Hound's Nose" in second) == (True, True)


async def test_an_announcement_shows_no_later_secret_of_a_bearer_who_is_now_an_npc(sorte):
    card = await announcement(sorte, "Tomas")
    await sorte.gm("character edit", character="Tomas", npc=True)
    before = edits(sorte)
    await sorte.gm("alterance edit", target="Tomas", alterance="Hound's Nose", grants="flight")
    assert (card.text, edits(sorte)) == ("The Thae changes Tomas.", before)


async def test_an_edit_of_an_announcement_claims_no_ping(sorte):
    await announcement(sorte, "Tomas")
    edit = await sorte.gm("alterance edit", target="Tomas", alterance="Hound", grants="flight")
    assert f"Told {sorte.ben.mention} in `/inbox`, with no ping." in edit


async def test_a_card_that_cannot_be_edited_is_posted_again_only_if_it_is_in_play(sorte):
    card = await called_check(sorte, "Tomas, Gianina")
    sorte.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    assert in_public(await sorte.gm("character edit", character="Tomas", name="Tino")) == []
    own_view = await sorte.ben.presses(card, "Look")
    (again,) = in_public(await own_view.press("Cast"))
    assert "Tino: yet to cast" not in again
    assert "Gianina: yet to cast" in again


async def test_where_the_bot_cannot_look_a_card_is_edited_while_its_token_lasts(sorte):
    bot = sorte.env.bot.get_guild(sorte.guild.id).me
    hidden = sorte.guild.create_text_channel(
        "hidden", overwrites={bot: discord.PermissionOverwrite(view_channel=False)}
    )
    await sorte.env.settle()
    gm = sorte.gm.at(hidden)
    called = await gm("check", attribute="prowess", who="Tomas")
    card, advice = called.posts
    assert (advice.private, "Give me View Channel here" in advice) == (True, True)
    assert (await gm("character edit", character="Tomas", name="Tino")).posts == []
    assert "Tino: yet to cast" in card

    await sorte.env.advance_time(15 * 60)
    (again,) = in_public(await called.by(gm.actor).press("Roll the rest"))
    assert "yet to cast" not in again
    assert edits(sorte) == 0, "Discord had said that it would refuse"
