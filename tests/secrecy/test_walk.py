"""No marker reaches anyone but a GM, by any command, autocomplete, button, menu or form."""

import sys
from unittest.mock import patch

import pytest

from campaign.inbox import listing as inbox
from tests.secrecy.secrets import MARKERS, OF_THE_WORLD, a_gms_hunt, markers, plant
from tests.secrecy.walk import GMsWalk, Walk, on_screen, public_messages
from tests.support.controls import Id
from tests.support.game import Person


@pytest.fixture
async def game_of_secrets(sorte, monkeypatch):
    await plant(sorte)
    # Every roll fails, since a success would earn a secret fairly.
    monkeypatch.setattr(sorte.dice, "randint", lambda lowest, _highest: lowest)
    for name, module in list(sys.modules.items()):
        if name.startswith(("campaign.", "cogs.")) and hasattr(module, "PAGE"):
            monkeypatch.setattr(module, "PAGE", 2)  # So that every list has a Next.
    monkeypatch.setattr(inbox, "PAGE", 5)  # So that each kind of item is within one Next.
    return sorte


async def page_with(person, command, control):
    """The walk turns only a few pages of a list."""
    page = await person(command)
    while f'"{control}:' not in on_screen(page.stored):
        await page.press("Next")
    return page


async def another_player(game):
    return game.ben


async def an_admin(game):
    return game.admin


async def another_campaigns_gm(game):
    greta = game.join("Greta").at(game.guild.create_text_channel("next-door"))
    await game.admin.at(greta.channel)("campaign create", name="Castille")
    await game.admin.at(greta.channel)("campaign gm", who=greta.actor)
    return await _with_namesakes(greta)


async def another_campaigns_gm_at_this_table(game):
    return (await another_campaigns_gm(game)).at(game.channel)


async def the_gm_on_another_server(game):
    marta = game.gm.actor.user
    guild = game.env.create_guild("Elsewhere", owner=marta)
    elsewhere = Person(game, guild.add_member(marta), guild.create_text_channel("table"))
    await game.env.settle()
    return await _with_namesakes(elsewhere)


async def _with_namesakes(gm):
    for name in ("Gianina", "Francesca", "Marco"):
        await gm("character create", name=name, stats="wits 3", mastery="clotho", npc=True)
    return gm


@pytest.mark.rates(commands_per_minute=10_000)
@pytest.mark.parametrize(
    "outsider",
    [
        another_player,
        an_admin,
        another_campaigns_gm,
        another_campaigns_gm_at_this_table,
        the_gm_on_another_server,
    ],
)
async def test_no_secret_reaches(game_of_secrets, outsider):
    game = game_of_secrets
    posted, person = public_messages(game), await outsider(game)
    guild = person.actor.guild
    bystander = Person(game, guild.add_member(game.env.create_user("bystander")), person.channel)
    with Walk(person, bystander) as walk:
        await walk.buttons(posted if person.channel is game.channel else [])
        await walk.commands()
    assert walk.seen | walk.in_files == {}
    assert markers(" ".join(map(on_screen, public_messages(game)))) == set()


@pytest.mark.rates(commands_per_minute=10_000)
async def test_the_same_walk_shows_a_gm_every_secret_and_a_former_gm_none(game_of_secrets):
    game = game_of_secrets
    hana = game.join("Hana")
    await game.gm("campaign gm", who=hana.actor)
    await game.gm("character create", name="Pia", npc=True)
    await hana("help")
    handed = await game.gm("character edit", character="Pia", player=hana.actor, stats="wits 2")
    await game.gm("points award", target="Pia", kind="drama")
    called = await hana("check", attribute="wits", who="Pia, Francesca", difficulty=15)
    await called.press("Roll the rest")
    private = [
        *handed.posts,  # Her nudge.
        called,
        *await a_gms_hunt(game, hana),
        await hana("strand pending"),  # While there are enough questions for a Next.
        await page_with(hana, "inbox", Id.SHEET_OPEN),
        await page_with(hana, "inbox", Id.FIGHT_SHOW),
        await page_with(hana, "history", Id.SWEEP_LOOK),
    ]
    await hana("character use", character="Nonna")  # Only a strega is offered Read strands.
    private.append(await hana("character sheet", character="Marco"))
    assert "Read strands" in private[-1].buttons
    await hana("character use", character="Pia")
    own_effects = await hana("alter", target="Marco", name="Hound's Nose", bonus="xqnpcscope")
    await hana("character create", name="Rocco", npc=True)
    for bearer in ("Rocco", "Francesca"):  # Enough copies for a second page.
        await hana("alter", target=bearer, name="Hound's Nose", bonus="xqnpcscope")
    designed = await (await hana("alterance design", name="Hound's Nose")).press("Save")
    await hana("strand set", first="Francesca", second="Tomas", suit="cups")
    with patch.object(game.dice, "randint", lambda _lowest, _highest: 9):
        await game.ann("readstrand", target="Francesca", other="Tomas", suit="cups")
    blocked_undo = await hana("undo")
    unclear = await hana("campaign import", file=("ties.csv", b"from,to,type\nPia,Marco,foe"))
    with GMsWalk(hana, game.join("Bystander")) as walk:
        panels = [seen.stored for seen in (own_effects, designed, unclear, blocked_undo, *private)]
        await walk.buttons([*public_messages(game), *panels])
        await walk.commands()
    assert MARKERS - walk.seen.keys() == set()
    assert "xqflavor" in walk.in_files
    unreached = sorted(map(str, set(Id) - walk.pressed))
    assert not unreached, f"plant something that leads to {unreached}"
    assert walk.pressed - set(Id) == set(), "no cog handles these"
    assert walk.once_deposed == {}
    assert {m: trail for m, trail in walk.in_public.items() if m in OF_THE_WORLD} == {}
