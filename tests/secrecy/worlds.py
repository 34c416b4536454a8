"""Playing the same steps in two worlds, one with a secret and one without."""

import re
import sqlite3
from contextlib import closing, contextmanager

from tests.secrecy.walk import on_screen


def whole(seen):
    """An answer and its posts, less nudges of the GM, without ids, fingerprints or times."""
    gm_alone = {seen.game.gm.id}
    shown = [seen, *(post for post in seen.posts if not (post.private and post.pinged == gm_alone))]
    here = [message for message in shown if message.channel_id == seen.channel_id]
    screens = [(on_screen(message.stored), message.private, message.pinged) for message in here]
    return re.sub(r'([:#/]|"(?:value|id)": ")[0-9a-f]+\b', r"\1", str(screens))


@contextmanager
def then_rolled_back(game):
    """Afterwards, the server's file is as it was."""
    with closing(sqlite3.connect(game.file)) as live, closing(sqlite3.connect(":memory:")) as saved:
        live.backup(saved)
        yield
        saved.backup(live)


async def in_both_worlds(game, secret, play):
    """Check that `play` yields the same answers after `secret` as without it. Returns their text.

    The game is left in the world with the secret.
    """

    async def answers():
        return [(whole(seen), seen.text) async for seen in play()]

    with then_rolled_back(game):
        without = await answers()
    await secret()
    with_secret = await answers()
    for (screen, _), (expected, _) in zip(with_secret, without, strict=True):
        assert screen == expected, f"With the secret: {screen}\nWithout it: {expected}"
    return [text for _, text in with_secret]
