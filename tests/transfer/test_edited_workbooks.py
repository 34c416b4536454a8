"""An exported workbook's rows are known by their hidden ids, so that an edit makes no twin."""

import io
import json

import openpyxl
import pytest

from tests.transfer.reports import workbook
from tests.transfer.steps import (
    another_server,
    attached,
    bring_in,
    cast,
    catalogue,
    export,
    finish,
    pages,
    strands,
)

START = workbook(
    Cast=[
        ["name", "mastery", "wits", "stats", "about", "secret", "player_notes", "arcana_name"],
        ["Rene", "clotho", 3, "notes 2", "@a priest", "One\nTwo", "Limps", "none"],
        ["Ada", None, 2],
    ],
    Strands=[
        ["first", "second", "suit", "direction", "flavor", "age", "importance_first"],
        ["Rene", "Ada", "cups", "forward", "lust", 2, "top"],
    ],
    Catalogue=[["name", "grants", "appearance"], ["Epee Arm", "a blade", "steel"]],
)


class Book:
    """An exported workbook, open in a spreadsheet."""

    def __init__(self, data):
        self.book = openpyxl.load_workbook(io.BytesIO(data))

    def _row(self, title, first_cell):
        header, *rows = self.book[title].iter_rows()
        row = next(row for row in rows if row[0].value == first_cell)
        return {heading.value: cell for heading, cell in zip(header, row, strict=True)}

    def edit(self, title, first_cell, **values):
        row = self._row(title, first_cell)
        for heading, value in values.items():
            row[heading].value = value
        return self

    def copy(self, title, first_cell, **values):
        row = {heading: cell.value for heading, cell in self._row(title, first_cell).items()}
        self.book[title].append(list((row | values).values()))
        return self

    @property
    def file(self):
        self.book.save(saved := io.BytesIO())
        return "edited.xlsx", saved.getvalue()


@pytest.fixture
async def book(game):
    await bring_in(game, ("a.xlsx", START))
    _, data = await export(game, format="xlsx")
    return Book(data)


async def preview(game, book):
    return await game.gm("campaign import", file=book.file)


async def changes_nothing(game, book):
    answer = await preview(game, book)
    return answer.text == "Nothing to change: the campaign has all of that already."


async def test_an_unedited_workbook_hides_its_ids_and_changes_nothing(game, book):
    sheet = book.book["Cast"]
    assert (sheet["B1"].value, sheet.column_dimensions["B"].hidden) == ("moirai_id", True)
    assert {cell.data_type for row in sheet.iter_rows() for cell in row} == {"s", "n"}
    assert await changes_nothing(game, book)


async def test_a_new_name_and_a_new_suit_are_edits(game, book):
    ids = game.sql("SELECT id FROM characters ORDER BY id")
    await game.gm("calendar advance", amount="100 days")
    book.edit("Cast", "Rene", name="Zeno").edit("Strands", "Ada", suit="swords")
    shown = await preview(game, book)
    assert "Rene → Zeno" in shown
    assert "Any player who knows Rene will see the name Zeno." in shown
    done = await shown.press("Confirm")
    assert game.sql("SELECT id FROM characters ORDER BY id") == ids
    assert cast(game) == {"Zeno": {"wits": 3, "notes": 2}, "Ada": {"wits": 2}}
    there = game.sql("SELECT suit, flavor, born_day FROM strands WHERE present")
    assert there == [("swords", "lust", -2 * 365)]
    assert await changes_nothing(game, book)

    again = await bring_in(game, book.edit("Cast", "Zeno", name="Abel").file)
    assert cast(game).keys() == {"Abel", "Ada"}
    await again.press("Undo")
    await done.press("Undo")
    assert strands(game) == {("Ada", "Rene", "cups", "lust")}


async def test_cleared_cells_and_mended_accents_are_applied(game, book):
    book.edit("Cast", "Rene", name="René", wits=None, stats=None, mastery=None)
    book.edit("Cast", "René", about=None, secret="One", arcana_name=None)
    book.edit("Strands", "Ada", flavor=None, age=None, importance_second=None)
    book.edit("Catalogue", "Epee Arm", name="Épée Arm", appearance=None)
    shown = await preview(game, book)
    assert "From Rene's secret: “Two”" in shown
    await finish(shown)
    assert cast(game) == {"René": {}, "Ada": {"wits": 2}}
    assert pages(game)["René"] == ("", "One", "Limps", None)
    assert game.sql("SELECT count(mastery) FROM characters") == [(0,)]
    details = "flavor, born_day, importance_first, importance_second, direction IS NULL"
    assert game.sql(f"SELECT {details} FROM strands") == [(None, None, None, None, 0)]
    assert catalogue(game) == {"Épée Arm": ("gift", [("grants", "a blade")])}
    assert game.sql("SELECT suggestion FROM catalogue") == [("",)]
    assert await changes_nothing(game, book)


async def test_an_old_workbook_undoes_no_newer_name_or_words(game, book):
    await game.gm("character edit", character="Rene", name="Zeno")
    await game.gm("character edit", character="Ada", mastery="atropos")
    game.sql("UPDATE characters SET notes = 'Newer'")
    book.book["Cast"].delete_cols(
        next(cell.column for cell in book.book["Cast"][1] if cell.value == "secret")
    )
    shown = await preview(game, book.edit("Cast", "Rene", wits=4))
    assert "these stay: Ada's mastery" in shown
    assert "so they stay: Ada's notes and Zeno's notes" in shown
    await finish(shown)
    assert cast(game) == {"Zeno": {"wits": 4, "notes": 2}, "Ada": {"wits": 2}}
    assert pages(game)["Zeno"] == ("@a priest", "One\nTwo", "Newer", "")
    assert strands(game) == {("Ada", "Zeno", "cups", "lust")}


async def test_a_copied_row_is_something_new(game, book):
    book.copy("Cast", "Ada", name="Bo").copy("Strands", "Ada", suit="coins", importance_second=None)
    await bring_in(game, book.copy("Strands", "Ada", first="Bo").file)
    assert cast(game).keys() == {"Rene", "Ada", "Bo"}
    assert {strand[:3] for strand in strands(game)} == {
        ("Ada", "Rene", "cups"),
        ("Ada", "Rene", "coins"),
        ("Bo", "Rene", "cups"),
    }
    assert game.sql("SELECT min(present) FROM strands") == [(1,)]

    shown = await preview(game, book.edit("Cast", "Ada", name="Cy"))
    assert "copies of Ada's, so none is a rename" in shown
    await finish(shown)
    assert cast(game).keys() == {"Rene", "Ada", "Bo", "Cy"}


async def test_a_rename_to_a_name_that_is_taken_is_refused(game, book):
    await bring_in(game, "name\nBo")
    for name, cause in (("bo", "is taken"), ("<@12>", "mention"), ("Party", "can't be")):
        edited = Book(book.file[1]).edit("Cast", "Ada", name=name)
        assert cause in await preview(game, edited)


async def test_another_servers_workbook_renames_and_clears_nothing(game, book):
    other = await another_server(game)
    await bring_in(other, ("a.xlsx", START))
    assert other.sql("SELECT id, name FROM characters") == game.sql(
        "SELECT id, name FROM characters"
    )
    book.edit("Cast", "Ada", name="Bo").edit("Cast", "Rene", wits=None, secret=None, name="René")
    shown = await preview(other, book)
    assert "does not rename Ada" in shown
    assert "these stay: Rene's wits 3" in shown
    assert "I read “René” as Rene" in shown
    await finish(shown)
    assert cast(other).keys() == {"Rene", "Ada", "Bo"}
    assert pages(other)["Rene"] == pages(game)["Rene"]


async def test_an_id_that_has_become_someone_elses_is_not_trusted(game, book):
    game.sql("UPDATE characters SET name = 'Bo', key = 'bo' WHERE name = 'Ada'")  # As by a restore.
    await bring_in(game, book.edit("Cast", "Ada", name="Cy", wits=5).file)
    assert cast(game)["Bo"] == {"wits": 2}


async def test_an_import_raises_a_strands_versions_as_the_command_does(game, book):
    other = await another_server(game)
    await bring_in(other, ("a.xlsx", START))
    for flavor in ("spite", "pity"):
        change = f"first,second,suit,flavor,importance_first\nAda,Rene,cups,{flavor},"
        await bring_in(game, f"{change}{'less' if flavor == 'spite' else 'very'}")
    pair = {"first": "Ada", "second": "Rene", "suit": "cups"}
    await other.gm("strand set", flavor="spite", importance_first="less", **pair)
    await other.gm("strand set", flavor="pity", importance_first="very", **pair)
    [(versions,)] = game.sql("SELECT versions FROM strands")
    assert json.loads(versions) == {"flavor": 3, "importance_second": 2}
    assert other.sql("SELECT versions FROM strands") == [(versions,)]


@pytest.mark.parametrize(
    ("games", "titles", "foreign"),
    [
        ("lots", ["Cast"], {"mastery", "arcana_name", "wits", "cups", "strands"}),
        ("sorte", ["Cast", "Strands"], {"prowess", "alterances"}),
    ],
)
async def test_files_and_the_panel_name_only_the_game_that_is_played(game, games, titles, foreign):
    await game.gm("campaign settings", games=games)
    offered = await game.gm("campaign import")
    panel = await game.gm("campaign import", file=("a.csv", b"Who,Sort\nAda,Ghost"))
    said = " ".join([offered.text, panel.text, *panel.options]).lower()
    assert not [word for word in foreign if word in said]
    for _, data in (*await attached(offered), await export(game, format="xlsx")):
        book = openpyxl.load_workbook(io.BytesIO(data))
        assert book.sheetnames[: len(titles)] == titles
        assert len(book.sheetnames) == 2
        assert foreign.isdisjoint(cell.value for cell in book["Cast"][1])
