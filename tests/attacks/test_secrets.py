"""In a fight, a player learns nothing of an NPC but hits, misses and whose turn it is."""

import pytest

from tests.secrecy.worlds import in_both_worlds
from tests.support.attacks import latest
from tests.support.fights import start


async def a_better_swordsman(game):
    await game.gm("character edit", character="Marco", stats="brawn 5, wits 4, parry (fencing) 4")
    await game.gm("points award", target="Marco", kind="drama")
    await game.gm("character edit", character="Guards", stats="threat 4")


async def at_deaths_door(game):
    await game.gm("character edit", character="Marco", stats="dramatic wounds 1")
    await game.gm("wound", target="Marco, Guards", amount=5)


async def with_no_die_to_defend(game):
    form = await (await game.gm("fight show")).press("Set dice")
    await form.fill(who=["4"], dice="9")


@pytest.mark.rates(commands_per_minute=1_000)
@pytest.mark.parametrize("secret", [a_better_swordsman, at_deaths_door, with_no_die_to_defend])
async def test_the_table_sees_the_same(armed, monkeypatch, secret):
    ben = armed.ben
    await armed.gm("points refill", amount=2)
    await start(armed, Tomas=(2, 2, 2), Gianina=(3, 4), Marco=(8, 9), Guards=(8, 9))

    def every_die_shows(face):
        monkeypatch.setattr(armed.dice, "randint", lambda _lowest, _highest: face)

    async def play():
        yield await (await ben("fight show")).press("Attack")
        every_die_shows(1)
        yield await ben("attack", target="Marco", raises=1)
        yield await ben.presses(latest(armed), "Look")
        every_die_shows(9)
        await ben("character edit", stats="finesse 4")
        yield await ben("attack", target="Guards", raises=2)
        yield await ben("attack", target="Marco")
        await latest(armed).press("Take it")
        yield latest(armed)
        for command in ("fight show", "inbox", "history", "luck", "party"):
            yield await ben(command)

    seen = await in_both_worlds(armed, lambda: secret(armed), play)
    assert [text.split(":")[0] for text in (seen[1], seen[3], seen[5])] == ["Miss", "Hit", "Hit"]
    assert "Gianina is up" in seen[6]
