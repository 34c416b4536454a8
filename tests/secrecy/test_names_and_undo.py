"""A player who names, deletes or undoes a hero gets the same answers, whatever the GM hides."""

from functools import partial

import pytest

from tests.secrecy.worlds import in_both_worlds
from tests.support.controls import Id, on
from tests.support.game import BUTTON
from tests.support.probes import confirm, refused, tables
from tests.support.sorte import read, record

pytestmark = pytest.mark.rates(commands_per_minute=1000)


async def expose(game, name):
    await game.gm("expose", who=name, reason="the well")


async def strand(game, name):
    await record(game, second=name)


async def quiet_grant(game, name):
    await game.gm("alter", target=name, name="Gills", bonus="diving", announce=False)


async def reading(game, name):
    await read(game, 5, other=name)


async def familiarity(game, name):
    await game.ann("familiarity", person=name, level="daily")


SECRETS = {
    expose: "exposures",
    strand: "strands",
    quiet_grant: "alterances",
    reading: "readings",
}


def cast(game):
    return dict(game.sql("SELECT name, player_id FROM characters"))


def unlisted(game, name):
    return partial(game.gm, "character create", name=name, unlisted=True)


async def undo(person):
    preview = await person("undo")
    yield preview
    yield await preview.press("Confirm")
    yield await person("character list")


@pytest.mark.parametrize("secret", [*SECRETS, familiarity])
async def test_undoing_a_new_hero(sorte, secret):
    ben = sorte.ben
    sheet = await ben("character create", name="Rocco", stats="wits 2")

    async def play():
        async for seen in undo(ben):
            yield seen
        yield await ben("character sheet")
        yield await ben("character sheet", character="Rocco")
        yield await ben("history")
        yield await ben("character create", name="Rocco")

    _, undone, listed, active, *_ = await in_both_worlds(
        sorte, partial(secret, sorte, "Rocco"), play
    )
    assert "Undone" in undone
    assert "Rocco" not in listed
    assert active.startswith("Tomas")
    assert cast(sorte)["Rocco (retired)"] is None
    if secret in SECRETS:
        assert len(tables(sorte)[SECRETS[secret]]) == 1
    await refused(sorte, sheet.press("Share"), "deleted")


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("roll", {"dice": "wits"}, "Rocco has since made a roll"),
        ("macro save", {"name": "spot", "dice": "wits"}, "saved the macro"),
    ],
)
async def test_her_own_obstacle_is_named_whatever_else_rests_on_the_hero(
    sorte, secret, command, options, reason
):
    await sorte.ben("character create", name="Rocco", stats="wits 2")
    await sorte.ben(command, **options)

    async def play():
        yield await (await sorte.ben("undo")).choose("made Rocco")

    [answer] = await in_both_worlds(sorte, partial(secret, sorte, "Rocco"), play)
    assert reason in answer
    assert len(tables(sorte)[SECRETS[secret]]) == 1


@pytest.mark.parametrize("secret", [expose, strand])
async def test_deleting_a_hero_and_taking_the_name_that_he_would_retire_under(sorte, secret):
    ben = sorte.ben

    async def play():
        preview = await ben("character delete", character="Tomas")
        yield preview
        yield await preview.press("Confirm")
        yield await ben("character create", name="Tomas (retired)")
        yield await (await ben("undo")).choose("deleted Tomas")
        async for seen in undo(ben):
            yield seen
        yield await sorte.ann("character edit", name="Tomas (retired)")
        async for seen in undo(ben):
            yield seen

    await in_both_worlds(sorte, partial(secret, sorte, "Tomas"), play)
    assert (cast(sorte)["Tomas"], cast(sorte)["Tomas (retired)"]) == (ben.id, sorte.ann.id)
    assert len(tables(sorte)[SECRETS[secret]]) == 1


@pytest.mark.parametrize("visibility", ["public", "secret"])
async def test_the_old_rolls_of_a_deleted_hero(sorte, visibility):
    ben = sorte.ben
    await sorte.gm("alter", target="Tomas", name="Claws", bonus="climbing")
    await sorte.gm("points refill", amount=2)

    async def play():
        sorte.dice.load(2, 2, 5, 5, 5, 5)
        check = await ben("castlots", attribute="survival", visibility=visibility)
        roll = await ben("roll", dice="1k1", visibility=visibility)
        await roll.press("Drama")
        old_buttons = [on(check, Id.SHIFTS), on(roll, Id.DRAMA), on(roll, Id.AGAIN)]
        await confirm(ben("character delete", character="Tomas"))
        yield check
        yield roll
        for button in old_buttons:
            yield await sorte.watch(ben.actor, button.use())
        yield await ben("history")
        yield await confirm((await ben("undo")).choose("deleted Tomas"))
        yield await ben("history", character="Tomas")
        sorte.dice.left.clear()

    *_, history = await in_both_worlds(sorte, partial(strand, sorte, "Tomas"), play)
    assert "Survival 3" in history


async def test_the_old_readings_of_a_deleted_strega(sorte):
    ann = sorte.ann
    await sorte.gm("points refill", amount=2)

    async def play():
        failed = await read(sorte, 5)
        await read(sorte, other="Tomas")
        await confirm(ann("character delete", character="Gianina"))
        yield await failed.press("Drama")
        yield await failed.press("Read another")
        yield await sorte.gm("inbox")  # An answer to her question would block her undo.
        yield await confirm(ann("undo"))
        yield await ann("journal")

    *_, inbox, _, journal = await in_both_worlds(sorte, partial(expose, sorte, "Gianina"), play)
    assert "nothing is waiting" in inbox
    assert "Francesca and Tomas" in journal


async def test_someone_who_only_knew_a_deleted_hero_loses_him_either_way(sorte):
    await familiarity(sorte, "Tomas")

    async def play():
        await confirm(sorte.ben("character delete", character="Tomas"))
        yield await sorte.ann("character list")
        yield await sorte.ann("readstrand", target="Marco")

    await in_both_worlds(sorte, partial(strand, sorte, "Tomas"), play)


@pytest.mark.parametrize("command", ["character create", "character edit"])
async def test_a_hero_takes_an_unlisted_name_and_undo_gives_it_back(sorte, command):
    casts = []

    async def play():
        yield await sorte.ben(command, name="Ottavio")
        yield await sorte.ben("character list")
        yield await sorte.ben("inbox")
        casts.append(cast(sorte))
        async for seen in undo(sorte.ben):
            yield seen

    await in_both_worlds(sorte, unlisted(sorte, "Ottávio"), play)
    assert (casts[1]["Ottavio"], casts[1]["Ottávio (b)"]) == (sorte.ben.id, None)
    assert set(cast(sorte)) == {"Gianina", "Tomas", "Francesca", "Marco", "Ottávio"}


async def test_she_can_undo_after_the_gm_has_renamed_the_lettered_npc(sorte):
    async def play():
        yield await sorte.ben("character create", name="Ottavio")
        if "Ottavio (b)" in cast(sorte):
            assert "Ottavio → Ottavio (b)" in await sorte.gm("history")
            await sorte.gm("character edit", character="Ottavio (b)", name="Ubaldo")
            await quiet_grant(sorte, "Ubaldo")
        async for seen in undo(sorte.ben):
            yield seen

    await in_both_worlds(sorte, unlisted(sorte, "Ottavio"), play)
    assert set(cast(sorte)) == {"Gianina", "Tomas", "Francesca", "Marco", "Ubaldo"}


@pytest.mark.parametrize("how", ["rename", "delete"])
async def test_undo_takes_back_a_name_that_an_unlisted_npc_has_since_been_given(sorte, how):
    if how == "rename":
        await sorte.ben("character edit", name="Rocco")
    else:
        await confirm(sorte.ben("character delete", character="Tomas"))
    await in_both_worlds(sorte, unlisted(sorte, "Tomas"), partial(undo, sorte.ben))
    assert (cast(sorte)["Tomas"], cast(sorte)["Tomas (b)"]) == (sorte.ben.id, None)


async def test_the_strega_form_takes_an_unlisted_name(sorte):
    async def play():
        form = await (await sorte.ben("readstrand", target="Marco")).press("Make")
        yield await form.fill(name="Lucia", mastery="clotho", wits="3", knacks="cups 2")
        yield await sorte.ben("character list")

    await in_both_worlds(sorte, unlisted(sorte, "Lucia"), play)
    assert (cast(sorte)["Lucia"], cast(sorte)["Lucia (b)"]) == (sorte.ben.id, None)


@pytest.mark.parametrize("by", ["gm", "ann"])
async def test_a_members_automatic_character_takes_an_unlisted_name(sorte, by):
    carl = sorte.join("Carl")

    async def play():
        if by == "gm":
            await sorte.gm("points award", target=carl.mention)
        else:
            yield await sorte.ann("familiarity", person=carl.mention, level="daily")
        yield await carl("character sheet")

    await in_both_worlds(sorte, unlisted(sorte, "Carl"), play)
    assert (cast(sorte)["Carl"], cast(sorte)["Carl (b)"]) == (carl.id, None)


async def test_undoing_the_naming_of_a_stranger_whom_the_gm_has_since_used(sorte):
    async def play():
        yield await (await sorte.ann("familiarity", person="Ottavio", level="once")).press("Go on")
        await quiet_grant(sorte, "Ottavio")
        async for seen in undo(sorte.ann):
            yield seen

    await in_both_worlds(sorte, unlisted(sorte, "Ottavio"), play)


async def test_a_name_is_still_taken_for_someone_who_knows_its_bearer(sorte):
    await unlisted(sorte, "Ottavio")()
    await (await sorte.ann("familiarity", person="Ottavio", level="once")).press("Go on")
    for person in (sorte.ann, sorte.gm):
        await refused(sorte, person("character create", name="Ottavio"), "taken")


async def test_the_gm_alone_hears_once_that_an_npc_was_lettered(sorte):
    await unlisted(sorte, "Ottavio")()
    made = await sorte.ben("character create", name="Ottavio")
    [nudge] = made.posts
    assert (nudge.private, nudge.pinged) == (True, {sorte.gm.id})
    assert "NPC Ottavio. The NPC is now Ottavio (b)." in await sorte.gm.presses(nudge, "Inbox")
    assert "nothing is waiting" in await sorte.gm("inbox")
    assert "nothing is waiting" in await sorte.ben("inbox")

    await made.press("Undo")
    await (await sorte.ben("character create", name="Ottavio")).press("Undo")
    assert "has since got it back" in await sorte.gm("inbox")


async def test_a_players_undo_buttons_do_not_count_the_gms_changes(sorte):
    async def undo_id(reputation):
        edited = await sorte.ann("character edit", stats=f"reputation {reputation}")
        [undo] = [button for button in edited.controls(BUTTON) if button["label"] == "Undo"]
        return int(undo["custom_id"].removeprefix("undo:"))

    first = await undo_id(1)
    second = await undo_id(2)
    await unlisted(sorte, "Ottavio")()
    assert await undo_id(3) - second == second - first
