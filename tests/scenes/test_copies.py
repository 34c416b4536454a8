"""Guard x3, in a scene and in a fight."""

import json

import pytest

from tests.support.probes import confirm, refused, tables

SHEET = {"brawn": 2, "resolve": 2, "panache": 1}
THREE = {"Guard 1": SHEET, "Guard 2": SHEET, "Guard 3": SHEET}


@pytest.fixture
async def guarded(sorte):
    stats = "brawn 2, resolve 2, panache 1"
    await sorte.gm("character create", name="Guard", stats=stats, unlisted=True)
    return sorte


def guards_in(game, table):
    rows = game.sql(
        f"SELECT name, stats FROM characters JOIN {table} ON characters.id = character_id "
        "WHERE name LIKE 'Guard%'"
    )
    return {name: json.loads(stats) for name, stats in rows}


@pytest.mark.parametrize(("place", "table"), [("scene", "presences"), ("fight", "combatants")])
async def test_copies_come_after_a_preview_and_go_with_undo(guarded, place, table):
    gm = guarded.gm
    await gm("macro save", name="Halberd", dice="brawn+3k2", character="Guard")
    cast = tables(guarded)["characters"]
    preview = await refused(
        guarded,
        gm(f"{place} start", people="Tomas, Guard x3"),
        "New, each with a copy of Guard's sheet: Guard 1, Guard 2 and Guard 3",
    )
    started = await preview.press("Confirm")
    assert guards_in(guarded, table) == THREE
    assert "Guard 3" in started.posts[0]
    assert guarded.sql("SELECT unlisted FROM characters WHERE name = 'Guard'") == [(1,)]
    assert "brawn+3k2" in await gm("macro list", character="Guard 2")

    added = await confirm(gm(f"{place} add", people="Guard x2"))
    assert guards_in(guarded, table) == THREE | {"Guard 4": SHEET, "Guard 5": SHEET}
    await added.press("Undo")
    await started.press("Undo")
    assert tables(guarded)["characters"] == cast
    assert len(tables(guarded)["macros"]) == 1


async def test_the_ways_to_write_it(guarded):
    for typed in ("guard X3", "Guard×3", "Guard × 3", "Guard x 3", "Guard (x3)", "3x Guard"):
        preview = await guarded.gm("scene start", people=typed)
        assert "Guard's sheet: Guard 1, Guard 2 and Guard 3" in preview, typed
    assert "New NPCs: Felix 2" in await guarded.gm("scene start", people="Felix 2")
    assert await guarded.gm.types("scene start", "people", "Guard x3") == ["Guard x3"]


async def test_a_scenes_guards_are_its_fights_but_the_hurt_and_the_changed_are_left_alone(guarded):
    gm = guarded.gm
    await confirm(gm("scene start", people="Guard x3"))
    await gm("wound", target="Guard 1", amount=5)
    await gm("character edit", character="Guard 2", stats="brawn 4")
    preview = await gm("fight start", people="Guard x3")
    assert "Left out, being hurt or no longer a copy: Guard 1 and Guard 2" in preview
    await preview.press("Confirm")
    assert guards_in(guarded, "combatants").keys() == {"Guard 3", "Guard 4", "Guard 5"}
    assert guards_in(guarded, "presences")["Guard 2"]["brawn"] == 4


async def test_one_who_is_also_named_is_not_counted_twice(guarded):
    await confirm(guarded.gm("scene start", people="Guard x1, Guard 1, Guard x1"))
    assert guards_in(guarded, "presences").keys() == {"Guard 1", "Guard 2", "Guard 3"}


async def test_with_no_original_the_sheets_are_blank_and_the_preview_says_so(sorte):
    await sorte.gm("character create", name="Guards", stats="brutes 6", npc=True)
    preview = await sorte.gm("scene start", people="guard x2")
    assert "blank sheets, since nobody is called Guard (did you mean Guards?)" in preview
    await preview.press("Confirm")
    assert guards_in(sorte, "presences") == {"Guard 1": {}, "Guard 2": {}}
    assert sorte.sql("SELECT id FROM characters WHERE name = 'Guard'") == []


async def test_a_character_who_is_really_called_that_is_meant(guarded):
    await guarded.gm("character create", name="Guard x3", npc=True)
    await guarded.gm("scene start", people="guard x3")
    assert guards_in(guarded, "presences") == {"Guard x3": {}}


async def test_what_cannot_be_copied_is_refused(guarded):
    for typed, why in {
        "Guard x0": "from 1",
        "Guard x999": "at most 25 people",
        "Guard x20, Thug x20": "at most 25 people",
        f"Guard x{'9' * 5000}": "at most 64 characters",
        "Tomas x2": "a player's character",
        "@ben x2": "names a member",
        "party x2": "all the players' characters",
    }.items():
        await refused(guarded, guarded.gm("fight start", people=typed), why)
    await refused(guarded, guarded.ann("scene start", people="Guard x3"), "Only a GM")


async def test_a_name_given_three_times_offers_copies(guarded):
    asked = await guarded.gm("fight start", people="Guard, Tomas, Guard, guard, Tomas")
    assert asked.buttons == ["Guard x3", "Just one"]
    started = await confirm(asked.press("Guard x3"))
    assert guards_in(guarded, "combatants") == THREE
    assert "Tomas is named 2 times" in started


async def test_copies_leave_as_they_came(guarded):
    gm = guarded.gm
    await confirm(gm("scene start", people="Guard x3, Marco"))
    await refused(guarded, gm("scene remove", people="Guard x4"), "has 3 numbered copies of Guard")
    left = await gm("scene remove", people="guard x2, Marco")
    assert "Guard 1, Guard 2 and Marco leave" in left.posts[0]
    assert guards_in(guarded, "presences").keys() == {"Guard 3"}
