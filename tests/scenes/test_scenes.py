"""/scene, and absence following from who is here."""

import pytest

from tests.support.probes import confirm, refused, thread_in
from tests.support.sorte import label, load, look, read, record, tn


async def start(game, people="Francesca", **options):
    started = await game.gm("scene start", people=people, **options)
    return await started.press("Confirm") if "Confirm" in started.buttons else started


async def here(person):
    return (await person("scene show")).options


async def test_the_gm_sees_it_privately_and_confirm_lists_everyone_and_posts_it(sorte):
    await record(sorte, second="Ottavio")
    await sorte.ann("character create", name="Maid")
    typed = {"name": "The ball", "people": "fran, ottavio, Marko"}
    preview = await refused(
        sorte, sorte.gm("scene start", **typed), "Unlisted until now: Ottavio", "did you mean Marco"
    )
    started = await preview.press("Confirm")
    (card,) = started.posts
    assert (started.private, card.private) == (True, False)
    assert card.options == ["Francesca", "Maid", "Marko", "Ottavio", "Tomas"]
    assert "Ottavio" in await sorte.ben("character list")

    await started.press("Undo")
    assert "Ottavio" not in await sorte.ben("character list")
    assert "Marko" not in await sorte.gm("character list")
    await refused(sorte, sorte.ben("scene show"), "no scene")


@pytest.mark.parametrize(
    "typed",
    [
        "Marco,Vito, the Elder",
        "Marco and Vito, the Elder",
        "@ben · Ben · plays Tomas, Marco, {ann} Vito, the Elder",
        " marco ; vito, the elder, ",
        "Vito, the Elder, and Marco, Tomas, Tomas",
        "Marco\nVito, the Elder, {ann} {ben}",
    ],
)
async def test_a_list_as_people_type_it(sorte, typed):
    await sorte.gm("character create", name="Vito, the Elder", npc=True)
    await start(sorte, typed.format(ann=sorte.ann.mention, ben=sorte.ben.mention))
    assert await here(sorte.ann) == ["Gianina", "Marco", "Tomas", "Vito, the Elder"]


async def test_people_come_and_go_and_only_a_secret_name_asks_first(sorte):
    await start(sorte)
    await record(sorte, second="Ottavio")
    assert "Marco joins" in (await sorte.gm("scene add", people="Marco")).posts[0]
    asked = await refused(sorte, sorte.gm("scene add", people="Ottavio"), "Unlisted")
    await asked.press("Confirm")
    assert "leave" in (await sorte.gm("scene remove", people="Marco and Francesca, Tomas")).posts[0]
    assert await here(sorte.ben) == ["Gianina", "Ottavio"]
    await refused(sorte, sorte.gm("scene remove", people="Marco"), "Not in the scene: Marco")
    for command in ("scene add", "scene remove", "scene start"):
        await refused(sorte, sorte.ann(command, people="Ottavio"), "Only a GM")


async def test_a_scene_of_known_people_starts_at_once_and_says_what_it_ended(sorte):
    await sorte.gm("scene start", name="The ball", people="Marco")
    started = await sorte.gm("scene start", people="Francesca")
    assert (started.buttons, "That ended The ball" in started) == (["Undo"], True)
    await refused(sorte, sorte.gm("scene start", people="Marc"), "Marco")  # Only a guess.


async def test_it_holds_25(sorte):
    await start(sorte, ", ".join(f"Guest {n}" for n in range(23)))
    assert len(await here(sorte.ann)) == 25
    await refused(sorte, sorte.gm("scene add", people="Marco"), "at most 25")
    assert "The scene is full" in await sorte.ben("character create", name="Lucia")


async def test_someone_unlisted_again_has_left_and_a_merge_keeps_their_place(sorte):
    await start(sorte, "Francesca, Vito")
    await sorte.gm("character edit", character="Francesca", unlisted=True)
    await confirm(sorte.gm("character merge", character="Vito", into="Marco"))
    assert await here(sorte.ann) == ["Gianina", "Marco", "Tomas"]


async def test_a_thread_has_its_own_scene_or_else_its_parents(sorte):
    await start(sorte)
    thread = await thread_in(sorte, sorte.channel)
    assert "Francesca" in await here(sorte.ann.at(thread))
    await sorte.gm.at(thread)("scene start", people="Marco")
    assert await here(sorte.ann.at(thread)) == ["Gianina", "Marco", "Tomas"]
    assert await here(sorte.ann) == ["Francesca", "Gianina", "Tomas"]


async def test_moving_the_date_offers_to_end_it(sorte):
    assert (await sorte.gm("calendar advance", amount="1 day")).buttons == []
    await start(sorte)
    moved = await sorte.gm("calendar advance", amount="1 day")
    await refused(sorte, sorte.ann.presses(moved, "End"), "Only a GM")
    assert "over" in (await moved.press("End")).posts[0]
    await refused(sorte, sorte.ann("scene show"), "no scene")


async def test_absence_follows_from_who_is_here(sorte):
    await start(sorte)
    await sorte.ann("familiarity", person="Marco", level="weekly")
    assert tn(await read(sorte, 5)) == 25
    assert tn(await read(sorte, 5, target="Marco", other="Francesca")) == 25
    assert tn(await read(sorte, 5, other="Tomas")) == 15
    await sorte.gm("scene remove", people="Francesca")
    await refused(sorte, read(sorte), "Neither Francesca nor Marco")
    await sorte.gm("scene remove", people="Gianina")
    assert tn(await read(sorte, 5)) == 15  # The scene is nothing to a strega who is not in it.


async def test_the_gms_look_flags_a_claim_against_the_scene_as_it_was(sorte):
    await start(sorte)
    claimed, honest = await read(sorte, absent="nobody"), await read(sorte, other="Tomas")
    await sorte.gm("scene end")
    assert tn(claimed) == 15
    assert "the scene had Marco absent" in await look(sorte.gm, claimed)
    assert "contradicts" not in await look(sorte.gm, honest)


async def test_those_here_come_first_and_the_card_starts_a_reading(sorte):
    (card,) = (await start(sorte, "Marco")).posts
    assert await sorte.ann.types("readstrand", "target") == [
        "Gianina",
        "Marco",
        "Tomas",
        "Francesca",
    ]
    assert await sorte.ann.types("readstrand", "other", "Marco, t") == ["Marco, Tomas"]
    panel = await card.by(sorte.ann.actor).choose("Marco")
    assert (panel.private, card.private) == (True, False)
    assert panel.options[:3] == [
        f"Other person: {name}" for name in ("Gianina", "Tomas", "Francesca")
    ]
    assert "TN 15" in label(panel, "Cups")
    assert "How often does she see Francesca" in await panel.choose("Francesca")


async def test_try_again_follows_the_scene_as_it_now_is(sorte):
    await start(sorte)
    failed = await read(sorte, 5, familiarity="once")
    await sorte.gm("scene add", people="Marco")
    load(sorte, 5)
    assert (tn(failed), tn(await failed.press("Try again"))) == (35, 15)


async def test_part_of_a_name_moves_nobody_unasked(sorte):
    await start(sorte)
    await refused(sorte, sorte.gm("scene remove", people="Nina"), "Not in the scene: Nina")
    assert (
        "Confirm" in (await refused(sorte, sorte.gm("scene add", people="Marc"), "Marco")).buttons
    )


async def test_a_panel_is_shown_again_if_the_scene_has_changed_its_tn(sorte):
    await start(sorte, "Francesca, Marco")
    await sorte.ann("familiarity", person="Marco", level="daily")
    panel = await sorte.ann("readstrand", target="Francesca", other="Marco")
    await sorte.gm("scene remove", people="Marco")
    assert "TN 20" in label(await refused(sorte, panel.press("Cups"), "nothing was rolled"), "Cups")


async def test_a_mistyped_or_described_name_is_put_right_with_one_press(sorte):
    await sorte.gm("character create", name="Beatrice", npc=True, about="an old nun")
    preview = await sorte.gm("scene start", people="Marko, nun, Ottavio")
    assert preview.buttons == ["Confirm", "I meant Marco", "I meant Beatrice", "Cancel"]
    preview = await preview.press("I meant Marco")
    preview = await preview.press("I meant Beatrice")
    assert "New NPCs: Ottavio\n" in preview
    await preview.press("Confirm")
    await (await sorte.gm("scene add", people="Francesco")).press("I meant Francesca")
    assert await here(sorte.gm) == ["Beatrice", "Francesca", "Gianina", "Marco", "Ottavio", "Tomas"]

    fight = await (await sorte.gm("fight start", people="Marko, Marco")).press("I meant Marco")
    assert ("The fight is on" in fight, fight.text.count("Marco:")) == (True, 1)
    fight = await (await sorte.gm("fight add", people="nun")).press("I meant Beatrice")
    assert "Beatrice:" in fight
    cast = await sorte.gm("character list")
    assert not any(slip in cast for slip in ("Marko", "Nun", "Francesco"))
