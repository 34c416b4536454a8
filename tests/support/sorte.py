"""Reading strands with dice that fall as the test needs."""

import re

HOUR = 60 * 60
DAY = 24 * HOUR
DETAILS = ["Direction", "Flavor", "Age", "Importance"]
PAIR = {"first": "Francesca", "second": "Marco", "suit": "cups"}
SEARCH = {"target": "Francesca", "other": "Marco", "suit": "cups"}
EVERYTHING = {
    "direction": "forward",
    "flavor": "romantic",
    "age": 7,
    "importance_first": "top",
    "importance_second": "less",
}


def load(game, total):
    """Make the next 5k3, which is Gianina's Cups, come to `total`."""
    second = 2 if total % 10 == 2 else 1  # No exploding die stops on a ten.
    tens, rest = divmod(total - second - 1, 10)
    game.dice.left.clear()
    game.dice.load(*[10] * tens, rest, second, 1, 1, 1)


async def record(game, **options):
    return await game.gm("strand set", **PAIR | options)


async def read(game, total=45, by=None, **options):
    """Gianina looks for Cups between Francesca and Marco, unless told otherwise."""
    load(game, total)
    given = {name: value for name, value in (SEARCH | options).items() if value is not None}
    return await (by or game.ann)("readstrand", **given)


async def study(seen, detail, total=45):
    load(seen.game, total)
    return await seen.press(detail)


async def look(person, reading):
    """Press Look on the notice that a reading left."""
    return await person.presses(post(reading, "Look"), "Look")


async def second_strega(game, mastery="clotho"):
    await game.ben("character create", name="Lucia", stats="wits 3, cups 2", mastery=mastery)


def post(seen, button):
    """The one message with this button that appeared with an answer."""
    (found,) = (one for one in seen.posts if button in one.buttons)
    return found


def pinged(seen):
    return [who for one in seen.posts for who in one.pinged]


def tn(seen):
    """The TN with which the latest roll's working ends."""
    return int(re.findall(r"TN (\d+)", seen.text)[-1])


def label(seen, start):
    (found,) = (button for button in seen.buttons if button.startswith(start))
    return found


def offered(seen):
    """The details for which she can roll."""
    return [d for d in DETAILS if any(button.startswith(d) for button in seen.buttons)]


def rolls(game):
    return game.sql("SELECT count(*) FROM rolls")[0][0]


def truth(game):
    return game.sql("SELECT suit, present, direction, flavor FROM strands ORDER BY suit")


async def asked(game, reading):
    """The GM presses Answer on the question that a reading raised."""
    return await game.gm.presses(post(reading, "Answer"), "Answer")


async def share(seen):
    """Press Share, and then Confirm."""
    return await (await seen.press("Share")).press("Confirm")


async def fill_rows(form, *values):
    """Answer a form's rows from the top."""
    return await form.fill(**dict(zip(form.fields, values, strict=True)))
