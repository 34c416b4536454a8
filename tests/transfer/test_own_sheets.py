"""Tables that were made for something else, through the real bot."""

import json

import pytest

from tests.support.probes import confirm
from tests.transfer.reports import workbook
from tests.transfer.steps import cast, catalogue, finish, offer, pick, strands

TIES = (
    "Source,Target,Type\nAda,Bo,married\nAda,Cy,rival\nBo,Cy,confessor\nCy,Di,Rival\nDi,Ada,knows"
)
NODES = [["Id", "Label"], [1, "Ada"], [2, "Bo"], [3, "Cy"]]
EDGES = [["Source", "Target", "Suit"], [1, 2, "cups"], [3, 1, "swords"]]
MUTATIONS = "Roll,Name,Effect\n1-2,Gills,Breathes water\n3,Brittle Bones,Falls hurt more"


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


async def test_a_column_of_text_is_left_out_and_the_preview_says_so(game):
    preview = await offer(game, "Name,Nation,Wits,Sailing\nAda,Avalon,3,\nBo,Eisen,2,1")
    assert "Only GMs will see “Nation”" in preview
    await finish(preview)
    assert cast(game) == {"Ada": {"wits": 3}, "Bo": {"wits": 2, "sailing": 1}}


async def test_a_cast_may_have_a_type(game):
    await finish(await offer(game, "Name,Type\nAda,Villain\nBo,Hero"))
    assert (cast(game), catalogue(game)) == ({"Ada": {}, "Bo": {}}, {})


@pytest.mark.parametrize("header", ["Source,Target,Type", "From,To,Suit"])
async def test_the_usual_headers_are_strands(game, header):
    await finish(await offer(game, f"{header}\nAda,Bo,Cups\nBo,Cy,staves"))
    assert strands(game) == {("Ada", "Bo", "cups", None), ("Bo", "Cy", "rods", None)}


async def test_the_gm_picks_a_suit_or_none_for_each_word_and_it_becomes_the_flavor(game):
    panel = await offer(game, TIES)
    assert panel.private
    assert "Source · Target · Type\nAda · Bo · married" in panel
    assert "Left out: confessor, knows" in panel
    await pick(panel, "Coins", "confessor")
    await game.restart()
    await pick(panel, "Rods", "confessor")  # One press mends the slip.
    assert "Coins (commerce): none" in panel
    assert "no suit: “knows” (1 row)" in await panel.press("Preview")
    assert cast(game) == {}
    await finish(panel)
    assert strands(game) == {
        ("Ada", "Bo", "cups", "married"),
        ("Ada", "Cy", "swords", "rival"),
        ("Bo", "Cy", "rods", "confessor"),
        ("Cy", "Di", "swords", "Rival"),
    }


async def test_the_preview_leads_back_to_the_choices_as_they_were(game):
    panel = await offer(game, TIES)
    await pick(panel, "Rods", "confessor")
    await pick(panel, "Swords", "Leave out: rival")
    await (await panel.press("Preview")).press("Change")
    assert "loyalty): confessor" in panel
    await pick(panel, "Coins", "everything else")
    await finish(panel)
    assert {(suit, flavor) for *_, suit, flavor in strands(game)} == {
        *(("cups", "married"), ("rods", "confessor")),
        ("coins", "knows"),
    }


async def test_a_list_with_no_suits_is_given_one(game):
    panel = await offer(game, "Source,Target,Type,Weight\nAda,Bo,Directed,3\nBo,Ada,Directed,1")
    assert "Every row is left out" in await panel.press("Preview")
    await pick(await panel.press("Change"), "Swords", "every row")
    await finish(panel)
    assert game.sql("SELECT suit, direction, flavor FROM strands") == [("swords", "mutual", None)]


async def test_words_past_one_menu_are_on_further_pages(game):
    rows = [f"Ada,Guest {n},word {n}" for n in range(30)]
    panel = await offer(game, "\n".join(["from,to,type", *rows]))
    await pick(panel, "Cups", "word 0")
    await pick(await panel.press("More words"), "Cups", "word 29")
    await finish(panel)
    assert {flavor for *_, flavor in strands(game)} == {"word 0", "word 29"}


BY_ID = {("Ada", "Bo", "cups", None), ("Ada", "Cy", "swords", None)}


async def test_ids_in_one_workbook(game):
    await finish(await game.gm("campaign import", file=("a.xlsx", workbook(E=EDGES, N=NODES))))
    assert (cast(game), strands(game)) == ({"Ada": {}, "Bo": {}, "Cy": {}}, BY_ID)


async def test_ids_wait_for_a_cast_that_is_asked_about(game):
    nodes = [[*row, rank] for row, rank in zip(NODES, ["Rank", 0.5, 0.25, 0.25], strict=True)]
    await finish(await game.gm("campaign import", file=("a.xlsx", workbook(E=EDGES, N=nodes))))
    assert (cast(game), strands(game)) == ({"Ada": {}, "Bo": {}, "Cy": {}}, BY_ID)


async def test_ids_in_two_files(game):
    too_soon = await offer(game, as_csv(EDGES))
    assert "“1” is an id" in too_soon
    assert "Confirm" not in too_soon.buttons

    await finish(await game.gm("campaign import", file=("nodes.csv", as_csv(NODES).encode())))
    await game.restart()
    assert "“4” is an id" in await offer(game, as_csv([*EDGES, [1, 4, "rods"]]))
    preview = await offer(game, as_csv(EDGES))
    assert "as in nodes.csv" in preview
    await finish(preview)
    assert (cast(game), strands(game)) == ({"Ada": {}, "Bo": {}, "Cy": {}}, BY_ID)


async def test_ids_stay_with_their_campaign_and_the_choices_with_theirs(game):
    await game.gm("campaign create", name="First")
    await finish(await offer(game, as_csv(NODES)))
    second = game.gm.at(game.guild.create_text_channel("second"))
    await second("campaign create", name="Second")
    assert "is an id" in await second("campaign import", file=("e.csv", as_csv(EDGES).encode()))

    untied = game.gm.at(game.guild.create_text_channel("lobby"))
    asked = await untied("campaign import", file=("ties.csv", TIES.encode()))
    await finish(await asked.choose("Second"))
    assert "married" in await second("strand list")
    assert "married" not in await game.gm("strand list")


async def test_a_random_table_is_asked_about(game):
    panel = await offer(game, MUTATIONS)
    assert "Roll → left out\n1-2 · 3" in panel
    assert "It holds characters" in panel.options
    await pick(panel, "It holds", "characters")
    await pick(panel, "It holds", "Alterances")
    await pick(await panel.press("Next"), "Aberration", "Brittle Bones")
    await finish(panel)
    assert cast(game) == {}
    assert catalogue(game) == {
        "Gills": ("gift", [("grants", "Breathes water")]),
        "Brittle Bones": ("aberration", [("worsens", "Falls hurt more")]),
    }


async def test_a_tables_own_words_for_types(game):
    panel = await offer(game, "Name,Type,Effect\nGills,Beneficial,Swims\nRot,Nasty,Smells")
    await pick(panel, "Aberration", "Nasty")
    await finish(panel)
    assert {name: type_ for name, (type_, _) in catalogue(game).items()} == {
        "Gills": "gift",
        "Rot": "aberration",
    }


async def test_a_wrong_column_costs_one_press(sorte):
    panel = await offer(sorte, "Qui,Lien,Avec,Depuis\nAda,amant,Bo,3\nBo,valet,Cy,10")
    before = panel.text
    await pick(panel, "Lien", "first person")
    assert "Qui → suit" in panel
    await pick(panel, "Lien", "suit")
    assert panel.text == before

    await pick(await panel.press("More columns"), "Depuis", "age")
    await pick(await panel.press("Next"), "Cups", "amant")
    assert "Ada and Bo, Cups: flavor amant, age 3" in await panel.press("Preview")


async def test_a_table_cannot_go_on_without_its_names(game):
    panel = await offer(game, "Wer;Land\nAda;Avalon\nBo;Eisen")
    await pick(panel, "Wer", "left out")
    assert "Choose the column for the name" in panel
    assert "Preview" not in panel.buttons


async def test_a_top_row_that_is_data_is_not_lost(game):
    panel = await offer(game, "Ada,Avalon\nBo,Eisen")
    await finish(await panel.press("Top row is data"))
    assert cast(game).keys() == {"Ada", "Bo"}


async def test_each_unclear_sheet_has_its_turn(game):
    book = workbook(
        People=[["Who", "Wits"], ["Ada", 3]],
        Places=[["Town", "Ruler"], ["Dionna", "Bo"]],
    )
    panel = await game.gm("campaign import", file=("a.xlsx", book))
    assert "Sheet Places" in await panel.press("Next sheet")
    await finish(await pick(panel, "It holds", "Leave"))
    assert cast(game) == {"Ada": {"wits": 3}}


async def test_a_refusal_has_the_headings_one_fault_a_column_and_a_way_on(game):
    rows = "".join(f"Guard {n},feared,2\n" for n in range(200))
    refusal = await offer(game, f"Name,Reputation,Wits\n{rows}Ada,10,2")
    assert "has 1 fault" in refusal
    assert "row 2, column reputation" in refusal
    assert "189 more" in refusal
    assert "Name, Reputation, Wits" in refusal
    await finish(await pick(await refusal.press("Change"), "Reputation", "left out"))
    assert cast(game)["Guard 199"] == {"wits": 2}


async def test_a_files_text_stays_text_and_fits(game):
    odd = "**@everyone** [a](https://b.c) " + "\N{GRINNING FACE}" * 150
    header = ",".join(["from", "to", "type", *(f"{odd}{n}" for n in range(30))])
    panel = await offer(game, f"{header}\nAda,Bo,{','.join([odd] * 31)}")
    for seen in (panel.text, (await panel.press("Columns")).text):
        assert r"\*\*\@everyone" in seen
    assert not panel.pinged
    assert not panel.message.attachments


@pytest.mark.parametrize(
    ("text", "cast"),
    [
        ("| Name | Wits |\n|:---|---:|\n| Vito | 3 |", {"Vito": {"wits": 3}}),
        ("Name | Nation\n--- | ---\nVito | Vodacce", {"Vito": {}}),
        ("Name,Wits\nVito,3\nAnna,?", {"Vito": {"wits": 3}, "Anna": {}}),
        (
            "First name,Last name,Wits\nVito,Rossi,3\nVito,Bianchi,2\n,Orsini,\nBo,-,",
            {"Vito Rossi": {"wits": 3}, "Vito Bianchi": {"wits": 2}, "Orsini": {}, "Bo": {}},
        ),
        ("Name,Surname\nVito Rossi,Rossi\nRossina,Rossi", {"Vito Rossi": {}, "Rossina Rossi": {}}),
    ],
)
async def test_a_cast_as_people_keep_one(game, text, cast):
    await confirm(game.gm("campaign import", file=("cast.csv", text.encode())))
    stored = game.sql("SELECT name, stats FROM characters")
    assert {name: json.loads(stats) for name, stats in stored} == cast


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,Vito,Anna\nBrawn,3,2\nWits,2,4", "transpose"),
        ("From,To,Suit\nOdile,Bastian,cups\nOdille,Rocco,rods", "If you meant Odile"),
        ("From,To,Suit\nOdile Roux,Bastian,cups\nOdile,Rocco,rods", "If you meant Odile Roux"),
    ],
)
async def test_the_preview_warns_of_what_may_not_be_meant(game, text, warning):
    assert warning in await game.gm("campaign import", file=("table.csv", text.encode()))
