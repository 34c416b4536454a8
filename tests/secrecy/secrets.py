"""A campaign with a marker word in every secret field."""

import re
from unittest.mock import patch

from tests.support import fights
from tests.support.sorte import PAIR, post, read, record, share, study

# Only a GM may see these, and no command of a GM's may show them to the table by the way.
OF_THE_WORLD = {
    *("xqunlisted", "xqnamed", "xqflavor", "xqjournal"),
    "xqnpcweapon",
    *("xqnpcgift", "xqnpcscope", "xqnpclooks", "xqnpcreason"),
    *("xqabout", "xqsecret", "xqherosecret", "xqnpcnotes", "xqnpcarcana"),
    *("xqreadarcana", "xqhuntflavor"),
}
MARKERS = OF_THE_WORLD | {
    *("xqnpcstat", "xqstat", "xqmacro", "xqnpcmacro", "xqreason"),
    *("xqgradual", "xqgradualscope", "xqgraduallooks", "xqquiet", "xqquietscope"),
    *("xqcatalogue", "xqcataloguetext", "xqsecretlabel", "xqblindlabel"),
    *("xqtell", "xqnotes", "xqarcana"),
}
# Secret names start with these words, so that a nosy player can try for a partial match.
BARON, HIDDEN = "Baron", "Hidden"
UNLISTED, NEAR_MISS = f"{BARON} Xqunlisted", f"{BARON} Xqunlistd"


def markers(text):
    return MARKERS & set(re.findall(r"xq[a-z]+", text.lower()))


async def plant(game):
    """Ben is a strega too, with an open find, so that he has every button that a player can."""
    await game.gm("campaign create", name="Vodacce")
    for amount in (1, 2):
        await game.gm("points refill", amount=amount)
    await _first_session(game)
    await _people(game)
    await _strands(game)
    await _alterances(game)
    await _rolls(game)
    await _sweeps(game)
    await _arcana_and_hunts(game)
    await _party(game)
    await _attacks(game)
    await _fight(game)
    await _slips(game)


async def _first_session(game):
    """Its card leads to the recap of the second, which holds the secrets."""
    await (await (await game.gm("recap")).press("End session")).fill(summary="A start")


async def _people(game):
    gm, ann = game.gm, game.ann
    await game.ben("character edit", stats="wits 3, cups 2", mastery="clotho")
    await ann("character edit", stats=f"prowess 3, {HIDDEN} xqstat 2")
    await gm("character edit", character="Francesca", stats=f"prowess 2, {HIDDEN} xqnpcstat 4")
    await gm("character create", name=UNLISTED, stats="prowess 5", unlisted=True)
    await ann("character edit", notes=f"{HIDDEN} xqnotes", arcana="xqarcana")
    await gm("character edit", character=UNLISTED, about=f"{HIDDEN} xqabout")
    await gm("character edit", character="Tomas", secret=f"{HIDDEN} xqherosecret")
    of_francesca = {"secret": f"{HIDDEN} xqsecret", "notes": f"{HIDDEN} xqnpcnotes"}
    await gm("character edit", character="Francesca", arcana="xqnpcarcana", **of_francesca)
    for name in (f"{HIDDEN} xqmacro", "spot", "duel"):
        await ann("macro save", name=name, dice="5k3")
    await gm("macro save", name=f"{HIDDEN} xqnpcmacro", dice="4k2", character="Francesca")
    await gm("points award", target="Francesca", reason="xqnpcreason")


async def _strands(game):
    await record(game, flavor="xqjournal")
    reading = await read(game)
    await share(reading)  # Before she learns its flavor.
    await study(reading, "Flavor")
    await record(game, flavor="xqflavor", direction="forward")
    await record(game, second=UNLISTED, flavor="xqflavor")
    await record(game, second="Lady Xqnamed")
    await study(await read(game, by=game.ben), "Age")
    await game.gm("strand reveal", strega="Gianina", **PAIR | {"second": "Lady Xqnamed"})
    assert post(await read(game, target="Lady Xqnamed"), "Answer")
    assert post(await read(game, other="Tomas"), "Answer")
    await read(game, 5, other="Lady Xqnamed")


async def _alterances(game):
    async def alter(target, word, **options):
        granted = await game.gm("alter", target=target, name=f"{HIDDEN} {word}", **options)
        assert word in granted

    await alter("Francesca", "xqnpcgift", bonus="xqnpcscope", appearance="xqnpclooks")
    await alter(
        "Tomas", "xqgradual", bonus="xqgradualscope", appearance="xqgraduallooks", onset="gradual"
    )
    await alter("Gianina", "xqquiet", bonus="xqquietscope", penalty="dancing", announce=False)
    await game.gm("points award", target="Gianina", alterance="xqquiet", reason="xqreason")
    await alter("Marco", "xqcatalogue", grants="xqcataloguetext")
    await (await game.gm("alterance remove", target="Marco", alterance=HIDDEN)).press("Confirm")
    # These are no secret. They make her sheet and her shifts run to a second page.
    for number in range(6):
        effects = dict.fromkeys(("bonus", "penalty", "grants", "removes"), f"{number}" * 200)
        await game.gm("alter", target="Gianina", name=f"Mark {number}", announce=False, **effects)
    # A public card has a Shifts button only for a shift that the table has heard of.
    await game.gm("alter", target="Gianina", name="Fins", bonus="swimming")


async def _rolls(game):
    gm, ann = game.gm, game.ann
    await ann("roll", dice="5k3", label="xqsecretlabel", visibility="secret")
    await gm("castlots", attribute="3", label="xqblindlabel", visibility="blind")
    for roll in (
        await ann("castlots", attribute="prowess", shift="xqquietscope"),
        await gm("castlots", attribute="prowess", character="Francesca", shift="xqnpcgift"),
        await gm("castlots", attribute="prowess", character=UNLISTED),
        await gm("roll", dice="5k3", character=UNLISTED),
    ):
        assert not all(seen.private for seen in (roll, *roll.posts))
    await read(game, 5, other="Lady Xqnamed")


async def _slips(game):
    """What fills the undo log and the inboxes, and leads to their buttons."""
    gm = game.gm
    search = {"target": "Tomas", "other": "Lady Xqnamed", "absent": "nobody"}
    question = await gm.presses(post(await read(game, **search), "Answer"), "Answer")
    await (await question.press("No such strand")).press("Correct")
    await gm("character edit", character="Francesca", mastery="clotho", stats="wits 3, cups 2")
    await gm("strand reveal", strega="Francesca", **PAIR)
    await gm("character edit", character="Tomas", stats="resolve 2")
    await (await record(game, second=UNLISTED, suit="rods", flavor="xqflavor")).press("Undo")
    await gm("alterance edit", target="Tomas", alterance=HIDDEN, penalty="xqgradualscope")
    await record(game, suit="coins")
    await read(game, suit="coins")  # Undoing that record would void it.
    await read(game, 5, other="Lady Xqnamed", absent="nobody")


async def _sweeps(game):
    """One that is partly answered, partly waiting and partly failed, in a scene."""
    await game.gm("scene start", people="Francesca, Marco")
    game.dice.load(*[9] * 11, *[1] * 3)
    swept = await game.ann(
        "readstrand", target="Marco", other="Lady Xqnamed", suit="all", absent="nobody"
    )
    await (await game.gm.presses(post(swept, "Answer"), "Answer")).choose("Cups")
    game.dice.load(*[9] * 14)
    assert post(await game.ann("readstrand", target="Tomas", other="Marco", suit="all"), "Answer")


async def _arcana_and_hunts(game):
    """Gianina has read an Arcana that has since changed, and hunted. Both streghe wait."""
    gm, ann = game.gm, game.ann
    for name in ("Quarry", "Hound", "Hare"):
        await gm("character create", name=name, npc=True)

    async def succeeding(action):
        with patch.object(game.dice, "randint", lambda _lowest, _highest: 9):
            return await action

    in_sight = {"absent": "nobody"}
    await gm("character edit", character="Quarry", arcana="xqreadarcana")
    seen = await succeeding(ann("readstrand", target="Quarry", suit="arcana", **in_sight))
    assert "xqreadarcana" in seen
    await gm("character edit", character="Quarry", arcana="xqnpcarcana")
    asked = await succeeding(game.ben("readstrand", target="Hare", suit="arcana", **in_sight))
    assert post(asked, "Answer")

    for other in ("Hound", "Hare"):
        await record(game, first="Quarry", second=other, flavor="xqhuntflavor")
    sweep = {"target": "Quarry", "other": "Hound, Hare", "suit": "cups", **in_sight}
    await succeeding(game.ben("readstrand", **sweep))
    grid = await succeeding(ann("readstrand", **sweep))
    assert "xqhuntflavor" in await succeeding(grid.press("Flavor"))
    assert post(await succeeding(grid.press("Direction")), "Answer")


async def a_gms_hunt(game, gm):
    """The screens from which every control of a hunt or an Arcana can be reached."""
    await gm("character create", name="Nonna", stats="wits 3, cups 2", mastery="clotho", npc=True)
    await gm("points award", target="Nonna", kind="drama")
    in_sight = {"character": "Nonna", "absent": "nobody"}
    with patch.object(game.dice, "randint", lambda _lowest, _highest: 9):
        arcana = await gm("readstrand", target="Hare", suit="arcana", **in_sight)
        grid = await gm("readstrand", target="Quarry", other="Hound, Hare", suit="cups", **in_sight)
        await record(game, first="Fox", second="Nonna")
        found = await gm("readstrand", target="Fox", other="Nonna", suit="cups", **in_sight)
        one_choice = await (await found.press("Direction")).press("Answer")
        await gm("campaign settings", ask_gm="always")
        question = await (await grid.press("Flavor")).press("Answer")
        await gm("campaign settings", ask_gm="unrecorded")
    panel = await gm("readstrand", target="Quarry", other="Hound, Hare", **in_sight)
    return [panel, grid, question, one_choice, await arcana.press("Answer")]


async def _party(game):
    gm = game.gm
    await game.ann("alterance describe", alterance="xqquiet", appearance="xqtell", tell=True)
    await gm("expose", who="party", intense=True, reason="xqnpcreason")
    await gm("alter", target="Marco", name=f"{HIDDEN} xqcatalogue", due="0 days")
    await gm("check", attribute="prowess", who="party", against=UNLISTED)
    await gm("check", attribute="prowess", who=f"Gianina, Tomas, {UNLISTED}", visibility="secret")


async def _attacks(game):
    """Outside the fight, one NPC has missed, and another's hit waits for Tomas."""
    gm = game.gm
    for name, face in (("Marco", 1), ("Francesca", 9)):
        sheet = f"brawn 1, finesse 1, attack 1, {HIDDEN} xqnpcweapon 2k2"
        await gm("character edit", character=name, stats=sheet)
        await gm("points award", target=name, kind="drama")
        game.dice.load(face, face)
        await gm("attack", target="Tomas", character=name)


async def _fight(game):
    """An NPC is up, one has fallen and one has been unlisted. Everyone has dice to spend."""
    gm = game.gm
    await gm("character create", name="Leaver", npc=True)
    for name in ("Gianina", "Tomas", "Marco"):
        await gm("character edit", character=name, stats="brawn 1, resolve 9, panache 3")
    await fights.start(game, Gianina=(1, 2, 2), Tomas=(1, 2, 2), Marco=(1, 9, 9), Leaver=(1,))
    await gm("character edit", character="Leaver", name="Xqunlisted Leaver", unlisted=True)
    await gm("character create", name="Mob", stats="brutes 1, threat 1", npc=True)
    game.dice.load(9)
    await gm("fight add", people="Mob")
    await gm("wound", target="Mob, Marco", amount=50)
    await gm("wound", target="Tomas", amount=50)
