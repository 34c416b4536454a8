"""Two rounds of a brawl, counting what people must do and what the channel is left with."""

import re
from random import Random

import pytest

from tests.support.attacks import attack_cards, latest
from tests.support.fights import card

HERO = (
    "brawn 2, finesse 3, wits 2, resolve 3, panache 3, attack (fencing) 2, parry (fencing) 2, "
    "rapier 2k2"
)
# Everyone can last two rounds, so that all of their 15 actions a round are played.
HENCHMAN = HERO.replace("resolve 3, panache 3", "resolve 20, panache 2, henchman 1")
SQUAD = "brutes 30, threat 1"


@pytest.mark.rates(commands_per_minute=1_000)
@pytest.mark.parametrize("defends", [0, 0.5], ids=["taking every hit", "defending half"])
async def test_thirty_actions(game, defends):
    gm, chance = game.gm, Random(0)
    players = {"Anna": game.ann, "Bruno": game.ben}
    players |= {"Carla": game.join("Cat"), "Dario": game.join("Dan")}
    await gm("campaign gm", who=gm.actor)
    for name, player in players.items():
        await player("character create", name=name, stats=HERO)
    await gm("character create", name="Rocco", stats=HENCHMAN, npc=True)
    await gm("character create", name="Guards", stats=SQUAD, npc=True)
    earlier = public_messages(game)

    await gm("fight start", people="party, Rocco, Guards")
    steps = 1
    while card(game).content.startswith(("Round 1", "Round 2")):
        up = re.search(r"(\w+) is up", card(game).content)[1]
        if up not in players:  # The GM picks any hero.
            panel = await card(game).press("Attack")
            await panel.press(chance.choice(list(players)))
            steps += 2
        elif card(game).buttons[0] == "Attack":
            await card(game, players[up]).choose("Rocco" if up < "C" else "Guards")
            steps += 1
        else:
            await card(game, players[up]).press("Attack")
            steps += 1
        while "Take it" in (hit := latest(game)).buttons:
            defender = players.get(re.search(r"attacks (\w+)", hit.content)[1], gm)
            label = "Defend" if "Defend" in hit.buttons and chance.random() < defends else "Take it"
            answer = await defender.presses(hit, label)
            steps += 1
            if answer.private:  # The NPC had nothing to pay with.
                await defender.presses(hit, "Take it")
                steps += 1

    [(defences,)] = game.sql("SELECT count(defence_id) FROM attacks")
    attacks = len(attack_cards(game))
    messages = public_messages(game) - earlier
    print(f"{attacks} attacks, {defences} defences: {steps} steps, {messages} messages")
    paid = game.sql("SELECT defence_cost FROM attacks WHERE defence_id")
    assert attacks + defences + sum(len(re.findall(r"\d,\d", cost)) for (cost,) in paid) == 30
    assert steps <= 60
    assert messages == attacks + 1 <= 35


def public_messages(game):
    return sum(not message.flags.ephemeral for message in game.channel.history())
