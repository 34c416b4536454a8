"""What is made of a table that is not in our own format, before anything is asked."""

import pytest

from tests.transfer.reports import faults, problem, read, workbook
from transfer.checking import check


def asked(text):
    report, importable = check(text.encode())
    assert not importable
    assert report["faults"]
    [table] = report["tables"]
    assert table["import_would_ask"]
    return table


def ties(data):
    columns = ("first", "second", "suit", "direction")
    return [tuple(strand[column] for column in columns) for strand in read(data)["strands"]]


@pytest.mark.parametrize(
    ("text", "holds", "roles"),
    [
        ("d100;Mutation;Description\n1;Gills;Swims", "alterances", [None, "name", "effect"]),
        ("Roll,Name,Description\n1,Gills,Swims", "alterances", [None, "name", "effect"]),
        (
            "Mutation,Benefit,Drawback,Kind\nGills,Swims,Dries out,Physical",
            "alterances",
            ["name", "grants", "worsens", None],
        ),
        ("Name,Target,Type\nAda,Bo,rival", "strands", ["first", "second", "suit"]),
        ("Name,Relation,Of\nAda,rival,Bo\nBo,son,Cy", "strands", ["first", "suit", "second"]),
        (
            "Source,Target,Type,Id,Label,Weight\nAda,Bo,Undirected,0,rival,1.5",
            "strands",
            ["first", "second", "direction", None, "suit", None],
        ),
        ("Character A\tCharacter B\tBond\nAda\tBo\tex", "strands", ["first", "second", "suit"]),
        ("Ada|Bo|ex\nBo|Cy|ex", "strands", ["first", "second", "suit"]),
        ("Our heroes\nNo.;Who;Wits\n1;Ada;3", "cast", ["id", "name", "stat"]),
        ("Name,Reputation\nAda,feared\nBo,loved", "cast", ["name", "secret"]),
        ("Name,Type\nAda,Good\nBo,Evil", "alterances", ["name", "type"]),
        ("Who,Sort\nAda,Person\nBo,Ghost", "cast", ["name", "secret"]),
        ("Ada,Person\nBo,Person", "cast", ["name", "secret"]),
        ("Name,Ada,Bo\nAda,0,1\nBo,1,0", "cast", ["name", "stat", "stat"]),
        ("Name,Colour,Smell\nRose,red,sweet", "cast", ["name", "secret", "secret"]),
        ("name,type,effect\nHorns,gift,gores", "alterances", ["name", "type", "effect"]),
        ("from,to,type,source\nAda,Bo,ex,a book", "strands", ["first", "second", "suit", None]),
        (":START_ID,:END_ID,:TYPE\nAda,Bo,EX", "strands", ["first", "second", "suit"]),
        ("Name,Age,Height\nAda,30,1.7\nBo,31,1.8", "cast", ["name", "stat", "secret"]),
    ],
)
def test_an_unclear_table_has_a_first_guess(text, holds, roles):
    table = asked(text)
    assert (table["holds"], [column["read_as"] for column in table["columns"]]) == (holds, roles)


def test_check_names_the_words_that_it_would_ask_about():
    text = "From,To,Type\nA,B,cups\nA,C,ex-wife\nA,D,Sworn enemy\nA,E,ward\nA,F,swrods"
    words = {"ex-wife": "cups", "Sworn enemy": "swords", "ward": None, "swrods": "swords"}
    assert asked(text)["words"] == words
    [fault] = faults(text)
    assert (fault["row"], fault["column"]) == (3, "Type")
    assert all(word in fault["problem"] for word in words)


@pytest.mark.parametrize(
    "text",
    [
        "Label,Type,Tags\nAda,Person,a|b\nBo,Person,",
        "Id,Name,Role\n1,Ada,Spy\n2,Bo,Cook",
        "Character\nCharacter,Spouse,Home\nAda,Bo,Avalon\nBo,Ada,Avalon",
        "NPC,Home\nAda,Avalon\nBo,Eisen",
        "Name,Home,Wits\n,,-\nAda,Avalon,\n,The north,\nBo,Eisen,",
        ",Name,Nation\n0,Ada,Avalon\n1,Bo,Eisen",
    ],
)
def test_a_cast_by_other_headings(text):
    report = read(text)
    stats_by_name = {person["name"]: person["stats"] for person in report["characters"]}
    assert stats_by_name == {"Ada": {}, "Bo": {}}


def test_beside_our_own_headings_others_are_no_aliases():
    [ada] = read("name,roll,label\nAda,2,3")["characters"]
    assert ada["stats"] == {"roll": 2, "label": 3}
    [horns] = read("name,grants,effect,description\nHorns,gores,loud,long")["catalogue"]
    assert [effect["text"] for effect in horns["effects"]] == ["gores"]
    assert horns["appearance"] == ""
    assert read("name,target,source\nHound's Nose,Ada,a well")["grants"][0]["target"] == "Ada"


def test_a_number_is_never_silently_a_name():
    assert "is an id" in faults("source,target,suit\nAda,2,cups")[0]["problem"]
    for text in ("first,second,suit\n1,2,cups", "source,target,suit\nn1,n2,cups"):
        assert "Is it an id?" in " ".join(read(text)["notes"])


def test_ids_of_any_shape():
    nodes = [["Id", "Label"], ["ada-x", "Ada"], [2, "Bo"], ["Bo", "Cy"]]
    edges = [["From", "To", "Suit"], ["Ada-X", "2.0", "cups"]]
    assert ties(workbook(Nodes=nodes, Edges=edges)) == [("Ada", "Bo", "cups", "forward")]


def test_an_id_that_two_people_share_names_neither():
    nodes = [["Id", "Label"], [1, "Ada"], [1, "Bo"], [2, "Cy"]]
    assert "“1” is an id" in problem(workbook(N=nodes, E=[["From", "To", "Suit"], [1, 2, "cups"]]))


def test_with_no_labels_the_ids_are_the_names():
    assert asked("Id,Label\nAda,\nBo,")["columns"][0] == {"heading": "Id", "read_as": "name"}


def test_kumus_directions_and_lists_of_people():
    text = "From,To,Type,Direction\nA,B | C,cups,directed\nB,C,rods,undirected\nC,C,rods,"
    assert ties(text) == [
        ("A", "B", "cups", "forward"),
        ("A", "C", "cups", "forward"),
        ("B", "C", "rods", "mutual"),
    ]
    assert "themselves: 1 row" in read(text)["notes"][0]


def test_several_rows_of_one_tie_make_one_strand():
    [strand] = read("From,To,Suit,Flavor\nA,B,cups,wife\nB,A,cups,husband")["strands"]
    assert strand["flavor"] == "wife, husband"


def test_a_column_has_one_fault_which_names_its_other_rows():
    found = faults("name,wits,brawn\nA,x,1\nB,2.5,y\nC,1,1\nD,z,1")
    assert [(fault["column"], fault["row"], fault["other_rows"]) for fault in found] == [
        ("wits", 2, [3, 5]),
        ("brawn", 3, []),
    ]


def test_totals_under_strands_are_left_out():
    assert ties("From,To,Suit,Age\nA,B,cups,3\nTotal,,,3") == [("A", "B", "cups", "forward")]


def test_a_lone_row_is_quoted_in_its_refusal():
    assert "“Who”, “Where”" in problem("Who,Where")
