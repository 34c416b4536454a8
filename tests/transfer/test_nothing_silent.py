"""An import keeps all that a file says, or asks, or says what it has passed over."""

import pytest

from tests.transfer.reports import workbook
from tests.transfer.steps import (
    another_server,
    bring_in,
    cast,
    catalogue,
    export,
    finish,
    offer,
    pick,
    strands,
)


@pytest.mark.parametrize("heading", ["No.", "#", "Id", "Nº", "Entry"])
async def test_a_column_that_counts_the_rows_is_an_id(game, heading):
    preview = await offer(game, f"{heading},Name,Wits\n1,Ada,3\n2,Bo,2\n3,Cy,1")
    assert "is read as ids" in preview
    await finish(preview)
    assert cast(game) == {"Ada": {"wits": 3}, "Bo": {"wits": 2}, "Cy": {"wits": 1}}
    await finish(await offer(game, "From,To,Suit\n1,3,cups"))
    assert strands(game) == {("Ada", "Cy", "cups", None)}


@pytest.mark.parametrize(
    ("text", "stat"),
    [("Name,Sailing\nA,1\nB,2\nC,3", "sailing"), ("Wits,Name\n1,A\n2,B\n3,C", "wits")],
)
async def test_a_stat_may_happen_to_count_the_rows(game, text, stat):
    await finish(await offer(game, text))
    assert cast(game) == {"A": {stat: 1}, "B": {stat: 2}, "C": {stat: 3}}


async def test_head_and_tail_are_asked_about_as_strands(game):
    panel = await offer(game, "head,tail,relation,label\nAda,Bo,child,son\nBo,Cy,child,son")
    assert "Which suit" in panel
    await finish(panel)
    assert cast(game).keys() == {"Ada", "Bo", "Cy"}
    assert strands(game) == {("Ada", "Bo", "cups", "child"), ("Bo", "Cy", "cups", "child")}


async def test_a_list_of_mutations_is_asked_about_as_alterances(game):
    panel = await offer(game, "name,type,effect_text,points\nLong Claws,physical,Cuts rope,2")
    assert "Is this a table of Alterances" in panel
    await finish(await pick(await panel.press("Next"), "Gift", "physical"))
    assert cast(game) == {}
    assert catalogue(game) == {"Long Claws": ("gift", [("grants", "Cuts rope")])}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("one,other,how,label\nAda,Bo,child,son", "unusual for a list of characters"),
        ("name,school,casting,cost\nFireball,fire,slow,2", "unusual for a list of characters"),
        ("Name,Ada,Bo\nAda,0,1\nBo,1,0", "a grid of who knows whom"),
        ("Who,Ada,Bo\nAda,0,1\nBo,1,0", "a grid of who knows whom"),
    ],
)
async def test_a_guess_that_leaves_most_of_a_file_unexplained_is_a_question(game, text, reason):
    panel = await offer(game, text)
    assert reason in panel
    assert "Confirm" not in panel.buttons


async def test_namesakes_with_their_own_ids_are_two_people(game):
    nodes = [["Id", "Name", "Wits"], [1, "René", 2], [2, "rene", 3], [3, "Ada", 1]]
    edges = [["From", "To", "Suit"], [1, 3, "cups"], [2, 3, "swords"]]
    file = ("a.xlsx", workbook(Nodes=nodes, Edges=edges))
    preview = await game.gm("campaign import", file=file)
    assert "get a letter: rene (b)" in preview
    await finish(preview)
    assert cast(game) == {"René": {"wits": 2}, "rene (b)": {"wits": 3}, "Ada": {"wits": 1}}
    assert strands(game) == {("Ada", "René", "cups", None), ("Ada", "rene (b)", "swords", None)}
    assert "Nothing to change" in await game.gm("campaign import", file=file)


async def test_namesakes_with_no_ids_are_one_person_and_the_preview_says_so(game):
    preview = await offer(game, "Name,Wits,Brawn\nRené,2,\nRene,,3")
    assert "are one character: René" in preview
    await finish(preview)
    assert cast(game) == {"René": {"wits": 2, "brawn": 3}}


async def test_two_spellings_in_a_list_of_ties_are_pointed_out(game):
    preview = await offer(game, "From,To,Suit\nRene,Ada,cups\nRené,Bo,rods")
    assert "I read “René” as Rene" in preview


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('# Our cast, "so far\nname,wits\nMarco,3\n# Lucia,2\n#Vito,1', "rows 1, 4 and 5"),
        ("# name,wits\nMarco,3\n# dead", "row 3"),
        ("# name, wits\nname,wits\nMarco,3", "row 1"),
        ("## Cast\n| Name | Wits |\n|---|---|\n| Marco | 3 |", "row 1"),
    ],
)
async def test_a_comment_is_left_out(game, text, rows):
    preview = await offer(game, text)
    assert f"for starting with #: {rows}." in preview
    await finish(preview)
    assert cast(game) == {"Marco": {"wits": 3}}


async def test_a_name_that_starts_with_a_hash_can_be_quoted(game):
    await finish(await offer(game, 'name\n"#Vito"\n#1 fan'))
    assert cast(game).keys() == {"#Vito", "#1 fan"}


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("**Marco**", "Marco"),
        ("_Marco_ Rossi", "Marco Rossi"),
        ("[Marco](npcs/marco.md)", "Marco"),
        (r"[[npcs/marco\|Marco]]", "Marco"),
        ("`Marco`", "Marco"),
        ("snake_case_name", "snake_case_name"),
    ],
)
async def test_a_markdown_table_is_read_as_it_shows(game, cell, name):
    await finish(await offer(game, f"| **Name** | **Wits** |\n|---|---|\n| {cell} | **3** |"))
    assert cast(game) == {name: {"wits": 3}}


async def test_a_strand_that_begins_after_today_keeps_its_own_date(game):
    await game.gm("calendar set", date="15 Tertius 1670")
    await bring_in(game, "first,second,suit,age\nAda,Bo,cups,0")
    await game.gm("calendar set", date="1 Primus 1668")
    file = await export(game, format="xlsx")
    assert "Nothing to change" in await game.gm("campaign import", file=file)

    other = await another_server(game)
    preview = await other.gm("campaign import", file=file)
    assert "begins 15 Tertius 1670" in preview
    await preview.press("Confirm")
    two_years_two_months_and_two_weeks = 2 * 365 + 2 * 30 + 14
    assert other.sql("SELECT born_day FROM strands") == [(two_years_two_months_and_two_weeks,)]
