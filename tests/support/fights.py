"""Finding a fight's card, which moves as the turn passes."""

from tests.support.game import Seen


def cards(game, person=None):
    actor, channel = (person or game.gm).actor, game.channel
    stored = game.env.backend.messages[channel.id]
    every = (Seen(game, actor, channel.id, message_id) for message_id in sorted(stored))
    return [one for one in every if not one.private and one.content.startswith("Round ")]


def card(game, person=None):
    [only] = cards(game, person)
    return only


def at(game, round_, phase, up):
    return card(game).content.startswith(f"Round {round_} · Phase {phase}\n{up}")


async def press(person, label):
    """Gives a private answer if there is one, and else the card as it then stands."""
    answer = await card(person.game, person).press(label)
    return answer if not answer.gone and answer.private else card(person.game, person)


async def start(game, **faces):
    """Each keyword is someone in the fight, with their initiative dice."""
    game.dice.load(*(face for dice in faces.values() for face in dice))
    started = await game.gm("fight start", people=", ".join(faces))
    assert not game.dice.left
    return started


async def spend(game, label="Act"):
    """The GM presses this in their private view. Gives the card as it then stands."""
    await (await game.gm("fight show")).press(label)
    return card(game)
