"""An evening's play, and its end."""

from tests.support import fights
from tests.support.sorte import read, record, share, study

TRAITS = "brawn 2, finesse 2, resolve 2, panache 2"


async def an_evening(game):
    """Gianina shares one find and keeps another. Tomas is hurt, and the Thae changes both."""
    gm = game.gm
    await gm("character edit", character="Gianina", stats=TRAITS)
    await gm("character edit", character="Tomas", stats=f"{TRAITS}, wits 2")
    await gm("scene start", name="The ball", people="Francesca, Marco")
    await record(game, direction="forward", flavor="romantic")
    await share(await study(await read(game), "Direction"))
    await record(game, second="Tomas")
    await read(game, other="Tomas")
    await gm("calendar advance", amount="2 days")
    game.dice.left.clear()
    await fights.start(game, Tomas=(1, 2), Marco=(3,))
    game.dice.load(1, 1)
    await (await game.ben("wound", target="Tomas", amount=15)).press("Wound Check")
    await gm("fight end")
    await gm("alter", target="Tomas", name="Gills", bonus="diving")
    await gm("alter", target="Gianina", name="Horns", grants="goring", announce=False)
    await gm("points award", target="party", kind="drama")


async def end_session(gm, **fields):
    """One command, one press and one form."""
    return await (await (await gm("recap")).press("End session")).fill(**fields)


def card_of(ended):
    (card,) = (post for post in ended.posts if not post.private)
    return card
