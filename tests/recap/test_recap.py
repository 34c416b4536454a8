"""/recap tells each person what they know, and Share what the table does."""

from textwrap import wrap

from tests.recap.playing import an_evening, card_of, end_session
from tests.support import fights
from tests.support.nudges import private_thread
from tests.support.probes import confirm, refused, seed_npcs
from tests.support.sorte import DAY, look, read, record, share

FOR_THE_TABLE = """Session 1 so far
1 Primus 1668 to 3 Primus 1668
Scenes: The ball
First met: Francesca · Marco
Gianina saw
• Francesca loves Marco (Cups)
Fights: with Marco
Wounds taken: Tomas 1 Dramatic and 15 Flesh
Alterances: Tomas gained Gills
Awards
• Gianina and Tomas: +1 Drama die"""
ONLY_GIANINAS = """The table does not know this:*
Gianina saw
• Cups between Francesca and Tomas
Alterances: Gianina gained Horns"""


async def test_an_evening_as_each_person_and_the_table_know_it(sorte):
    assert "nothing to tell yet" in await sorte.ann("recap")
    await an_evening(sorte)
    bens = await sorte.ben("recap")
    assert (bens.private, bens.text, bens.buttons) == (True, FOR_THE_TABLE, ["Share"])
    for person in (sorte.ann, sorte.gm):
        recap = await person("recap")
        assert recap.text.startswith(FOR_THE_TABLE)
        assert recap.text.endswith(ONLY_GIANINAS)
        shared = await recap.press("Share")
        assert (shared.private, shared.text) == (False, FOR_THE_TABLE)
        await refused(sorte, recap.press("Share"), "already")
    page = await bens.choose("Marco")
    assert page.private
    assert page.content.startswith("Marco")

    await sorte.gm("points award", target="Tomas", kind="xp")
    outdated = await bens.press("Share")
    assert outdated.private
    assert "has changed since you saw it" in outdated
    assert "+1 XP" in await outdated.press("Share")


async def test_a_recap_and_its_card_follow_what_is_mended_later(sorte):
    gm = sorte.gm
    await sorte.ann("character edit", mastery="lachesis")
    await gm("scene start", name="The ball", people="Francesca, Marco")
    await record(sorte, direction="forward")
    reading = await read(sorte)
    await share(reading)
    await gm("alter", target="Tomas", name="Gills", bonus="diving")
    await gm("points award", target="Tomas", amount=7)
    card = card_of(await end_session(gm))
    await gm("character create", name="Vito", npc=True)
    await gm("scene start", people="Vito")
    second_card = card_of(await end_session(gm))
    assert "First met: Vito" in second_card

    async def says(*words, not_=()):
        for seen in (card, await sorte.ben("recap", session=1)):
            assert all(word in seen for word in words), seen
            assert not any(word in seen for word in not_), seen

    await says("Francesca loves Marco", "+7 Story Points", "Gills")
    correcting = await (await look(gm, reading)).press("Correct")
    await correcting.press("Marco loves Francesca")
    await says("Marco loves Francesca")
    await (await (await gm("undo")).choose("7 Story Points")).press("Confirm")
    await gm("alterance edit", target="Tomas", alterance="Gills", name="Fins")
    await says("Tomas gained Fins", not_=["Story Point"])
    await gm("character edit", character="Francesca", name="Lucia")
    await confirm(gm("character merge", character="Marco", into="Vito"))
    await says("Vito loves Lucia", not_=["Marco", "Francesca"])
    assert "First met" not in second_card
    await gm("character edit", character="Lucia", name="Spy", unlisted=True)
    assert "Spy" not in card
    assert "Spy" not in await sorte.admin("recap", session=1)
    await confirm(sorte.ben("forgetme"))
    assert "Fins" not in card


async def test_what_was_quiet_or_played_apart_is_not_the_tables(sorte):
    gm = sorte.gm
    await gm("alter", target="Tomas", name="Horns", grants="goring", onset="gradual")
    before = (await sorte.ann("recap")).text
    assert "Tomas showed strange signs" in before
    assert "Horns" not in await sorte.ben("recap")
    assert "Tomas showed signs of Horns" in await gm("recap")

    await gm("alterance advance", target="Tomas", alterance="Horns", announce=False)
    await gm("points award", target="Tomas", alterance="Horns", amount=4)
    await gm("alter", target="Marco", name="Gills", bonus="diving")
    await gm("wound", target="Marco", amount=9)
    apart = gm.at(await private_thread(sorte))
    await apart("scene start", name="The crypt", people="Tomas, Marco")
    await apart("fight start", people="Tomas, Marco")
    await apart("wound", target="Tomas", amount=6)
    await apart("points award", target="Tomas", kind="xp")
    assert (await sorte.ann("recap")).text == before
    bens = await sorte.ben("recap")
    for words in ("gained Horns", "+4 Story Points, +1 XP", "with Marco", "6 Flesh"):
        assert words in bens
    assert "Gills" not in bens
    sorte.env.backend.add_thread_member(apart.channel.id, sorte.ben.id)
    assert "The crypt" in await sorte.ben.at(apart.channel)("recap")
    assert "Marco gained Gills" in await gm("recap")
    assert (await bens.press("Share")).text == before


async def test_a_drama_die_and_an_undo_take_wounds_back_and_healing_does_not(sorte):
    await sorte.ben("character edit", stats="brawn 1, resolve 2")
    await sorte.gm("points refill", amount=1)
    sorte.dice.load(2, 9)
    failed = await (await sorte.ben("wound", target="Tomas", amount=10)).press("Wound Check")
    assert "Tomas 1 Dramatic and 10 Flesh" in await sorte.ann("recap")
    await failed.press("Drama die")
    await sorte.ben("heal", target="Tomas")
    await sorte.gm("wound", target="Tomas", amount=3)
    await confirm(sorte.gm("undo"))
    await fights.start(sorte, Tomas=(1,), Marco=(3,))
    await confirm(sorte.gm("undo"))
    assert (await sorte.ann("recap")).text.splitlines()[2:] == ["Wounds taken: Tomas 10 Flesh"]


async def test_a_crowded_evening_fits_a_phone_and_can_be_shown_whole(sorte):
    await an_evening(sorte)
    seed_npcs(sorte, 12)
    names = [f"Extra {number:04}" for number in range(1, 13)]
    await sorte.gm("scene start", name="The masquerade at the palazzo", people=", ".join(names))
    for name in names:
        await sorte.gm("strand reveal", strega="Gianina", **await recorded(sorte, name))
    recap = await sorte.ann("recap")
    assert sum(len(wrap(line, 37)) for line in recap.text.splitlines()) <= 24
    assert "more" in recap
    await recap.press("Show all")
    assert all(f"Cups between Francesca and {name}" in recap for name in names)
    assert "more" not in recap


async def recorded(game, name):
    await record(game, second=name)
    return {"first": "Francesca", "second": name, "suit": "cups"}


async def test_the_first_recap_of_an_old_campaign_tells_of_its_last_month_of_play(sorte):
    for amount, days in ((5, 40), (2, 90)):
        await sorte.gm("points award", target="Tomas", amount=amount)
        await sorte.ben("roll", dice="d6")
        await sorte.env.advance_time(days * DAY)
    recap = await sorte.ann("recap")
    assert "Tomas: +2 Story Points" in recap
    assert "goes back to" in recap
