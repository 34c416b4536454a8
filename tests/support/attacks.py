"""Finding an attack's card, and loading its dice."""

from tests.support.game import Seen

OUTCOMES = ("Hit:", "Miss:", "Defended:", "Void:")


def attack_cards(game, person=None):
    actor, channel = (person or game.gm).actor, game.channel
    stored = game.env.backend.messages[channel.id]
    messages = (Seen(game, actor, channel.id, message_id) for message_id in sorted(stored))
    return [seen for seen in messages if not seen.private and seen.content.startswith(OUTCOMES)]


def latest(game, person=None):
    return attack_cards(game, person)[-1]


async def rolling(game, faces, action):
    """Do something that must throw exactly these faces."""
    game.dice.load(*faces)
    answer = await action
    assert not game.dice.left, answer
    return answer
