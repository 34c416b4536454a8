"""An import keeps a cast's words, and shows them only to those whom the GM has chosen."""

import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.transfer.reports import faults, read, workbook
from tests.transfer.steps import another_server, bring_in, export, finish, offer, pages, pick
from transfer import reading
from transfer.spreadsheet.applying import planning
from transfer.spreadsheet.columns import PageField
from transfer.spreadsheet.snapshot import Person, Snapshot


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def only_person(data):
    [person] = read(data)["characters"]
    return person


async def test_thirty_npcs_keep_every_word_through_both_exports(game):
    notes = '=SUM(A1) owes @everyone\n```\n# "{number}" guilders, señor'
    rows = [
        [f"Courtier {number}", f"spy {number}", "Caligari", notes.format(number=number)]
        for number in range(30)
    ]
    table = as_csv([["Name", "Role", "House", "Notes"], *rows])
    preview = await offer(game, table)
    assert "Only GMs will see “Role”, “House” and “Notes”." in preview.content
    await preview.press("Confirm")
    expected = {
        name: ("", f"Role: {role}\nHouse: {house}\nNotes: {text}", "", None)
        for name, role, house, text in rows
    }
    assert pages(game) == expected
    assert "Nothing to change" in await offer(game, table)

    for format_ in ("json", "xlsx"):
        file = await export(game, format=format_)
        assert "Nothing to change" in await game.gm("campaign import", file=file)
        other = await another_server(game)
        await bring_in(other, file)
        assert pages(other) == expected


async def test_a_gms_notes_reach_a_player_only_if_he_chooses_so(sorte):
    table = "Name,About,Notes,Secret\nGianina,a widow,Doomed,A twin\n"
    done = await bring_in(sorte, table)
    assert pages(sorte)["Gianina"] == ("a widow", "Notes: Doomed\nA twin", "", None)
    for command in ("character sheet", "inbox", "history"):
        assert "Doomed" not in await sorte.ann(command)
    await done.press("Undo")
    assert pages(sorte)["Gianina"] == ("", "", "", None)

    panel = await (await offer(sorte, table)).press("Change")
    preview = await (await pick(panel, "Notes", "for their player")).press("Preview")
    assert "A character's own player will see “Notes”." in preview
    assert "Players will see “About” of any listed character" in preview
    await finish(preview)
    assert pages(sorte)["Gianina"] == ("a widow", "A twin", "Doomed", None)
    assert "Gianina" in str(await sorte.ben.types("character sheet", "character", "widow"))


async def test_a_changed_cell_replaces_its_own_line_and_the_preview_says_so(game):
    await bring_in(game, "Name,Role,House\nAda,spy,Caligari")
    game.sql("UPDATE characters SET secret = secret || char(10) || 'Typed on the page'")
    preview = await offer(game, "Name,Role,House,Secret\nAda,cook,,A twin")
    assert "Words that would be lost" in preview
    assert "From Ada's secret: “Role: spy”" in preview
    await finish(preview)
    assert pages(game)["Ada"][1] == "Role: cook\nHouse: Caligari\nTyped on the page\nA twin"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("name,arcana\nA,3", {"stats": {"arcana": 3}}),
        ("name,Arcana\nA,Proud", {"arcana_name": "Proud"}),
        ("name,Arcana\nA,None", {"arcana_name": "none"}),
        ("name,Arcana\nA,Proud\nA,2", {"arcana_name": "Proud", "stats": {"arcana": 2}}),
        ("name,arcana,Arcana\nA,2,Proud", {"arcana_name": "Proud", "stats": {"arcana": 2}}),
        ("name,Arcana\nA,Unknown", {}),
        ("name,secret\nA,3", {"stats": {"secret": 3}}),
        ("name,Player notes\nA,Limps", {"player_notes": "Limps"}),
        ("name,Role:,House,Father\nA,spy,-,unknown", {"secret": "Role: spy\nFather: unknown"}),
        ("name,Role\nA,spy\nA,cook\nA,spy", {"secret": "Role: spy\nRole: cook"}),
        ("name,,wits\nA,tall,1", {"secret": "tall", "stats": {"wits": 1}}),
        ("|name|notes|\n|---|---|\n|A|one<br>two|", {"secret": "notes: one\ntwo"}),
        (
            workbook(Cast=[["name", "Notes"], ["A", date(2026, 3, 1)]]),
            {"secret": "Notes: 2026-03-01"},
        ),
    ],
)
def test_where_a_cell_goes(table, expected):
    blank = {"name": "A", "mastery": None, "unlisted": True, "stats": {}}
    assert only_person(table) == blank | expected


@pytest.mark.parametrize(
    ("table", "column", "cause"),
    [
        (f"name,about\nA,{'x' * 501}", "about", "at most 500"),
        (f"name,Role,Notes\nA,{'x' * 1000},{'y' * 3000}", "Notes", "at most 4,000"),
        ("name,arcana\nA,Proud\nA,Rash", "arcana", "Proud and Rash"),
        ("name,arcana\nA,2.5", "arcana", "not a whole number"),
    ],
)
def test_words_that_do_not_fit_are_refused(table, column, cause):
    [fault] = faults(table)
    assert (fault["row"], fault["column"]) == (2, column)
    assert cause in fault["problem"]


LINES = st.lists(st.sampled_from(["a", "b", "Role: a", "Role: b", "Notes: a"]), max_size=4)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(old=LINES, role=LINES, secret=LINES, notes=LINES)
def test_no_line_is_lost_or_doubled_by_importing_again(old, role, secret, notes):
    cells = ["\n".join(lines) for lines in (role, secret, notes)]
    tables = reading.read(as_csv([["name", "Role", "secret", "Notes"], ["A", *cells]]).encode())
    before = Snapshot(cast={"a": Person("A", words={PageField.SECRET: "\n".join(old)})})
    once = planning.plan(tables, before)
    assert planning.plan(tables, once) == once

    lines = once.cast["a"].text(PageField.SECRET).splitlines()
    for heading, cell in zip(("Role: ", "", "Notes: "), cells, strict=True):
        assert not cell or set(f"{heading}{cell}".splitlines()) <= set(lines)
    assert {line for line in old if ":" not in line} <= set(lines)
