"""Tables as people save them."""

import codecs
import gzip
import unicodedata
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.alterances.limits import ALTERANCE_LIMIT
from campaign.core import limits
from campaign.sorte.truth.state import CUT, StrandState
from rules.alterances import AlteranceType, Design, Effect, EffectKind
from rules.strands import Suit
from rules.words import fold
from tests.transfer.reports import faults, problem, read, workbook, zipped
from transfer import reading
from transfer.checking import check
from transfer.spreadsheet import workbooks
from transfer.spreadsheet.applying import planning
from transfer.spreadsheet.snapshot import Person, Snapshot

CLEAN = "first,second,suit,age,importance_first\nRenée d’Été,Marco,rods,3,top\nMarco,Zoë,cups,,\n"
STRAND = "first,second,suit,direction,age\n"


def test_a_clean_table():
    report = read(CLEAN)
    assert [(person["name"], person["unlisted"]) for person in report["characters"]] == [
        ("Marco", True),
        ("Renée d’Été", True),
        ("Zoë", True),
    ]
    assert report["strands"][0] == {
        "first": "Marco",
        "second": "Renée d’Été",
        "suit": "rods",
        "cut": False,
        "direction": None,
        "flavor": None,
        "age": 3,
        "importance_first": None,
        "importance_second": "top",
    }


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "headings as words": CLEAN.replace("importance_first", "Importance First"),
    "columns reversed": "\n".join(",".join(row.split(",")[::-1]) for row in CLEAN.splitlines()),
    "a title": "Name\nOur strands;;\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,,\n\n"),
    "many blank lines first": "\n" * 50 + (" " * 100 + "\n") * 45 + CLEAN,
    "3.0": CLEAN.replace("3", "3.0"),
    "3 years": CLEAN.replace("3", "3 years"),
    "Staves": CLEAN.replace("rods", "STAVES"),
    "pasted twice": CLEAN * 2,
    "from a chat": f"```csv\n{CLEAN}```",
    "gzipped": gzip.compress(CLEAN.encode(), mtime=0),
    "zipped": zipped({"strands.csv": CLEAN}),
    "a workbook": workbook(Web=[["Strands"], [], *(r.split(",") for r in CLEAN.splitlines())]),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_is_saved_it_reads_the_same(way):
    assert read(SAVED[way]) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "row", "column", "cause"),
    [
        ("name,wits\nA,2.5", 2, "wits", "not a whole number"),
        ("name;wits\n\nA;1.000", 3, "wits", "thousands or a decimal"),
        ("name,wits\nA,10000", 2, "wits", "outside"),
        ("name,sailing\nA,1\nB,2\nC,two", 4, "sailing", "not a whole number"),
        ("name,wits\n,2", 2, "name", "blank"),
        (f"name\n{'x' * 65}", 2, "name", "at most 64"),
        ("name,wits\nRossi,2,3", 2, "C", "no heading"),
        ("name,rods,Staves\nA,1,2", 1, "rods", "twice"),
        ("name,wits,stats\nA,1,wits 2", 2, "stats", "twice"),
        ("name,wits\nMarco,1\nmárco,2", 3, "wits", "Row 2"),
        ('name,wits\n"A,1\nB,2', 2, None, "quotation mark"),
        ("name,wits,bonus\nA,1,2", 1, None, "mix"),
        ("first,second,flavor\nA,B,hot", None, "suit", "missing"),
        ("first,second,suit,importance\nA,B,cups,top", 1, "importance", "importance_first or"),
        (STRAND + "Marco,marco,cups", 2, "second", "two different people"),
        (STRAND + "A,B,cups,forward\nB,A,cups,forward", 3, "direction", "disagrees"),
        ("first,second,suit,age,began\nA,B,cups,1,2 Primus 1668", 2, "began", "not both"),
        ("first,second,suit,began\nA,B,cups,2 Primus", 2, "began", "no year"),
        (STRAND + "A,B,cups,,-1", 2, "age", "outside"),
        ("name,type,penalty\nLimp,gift,running", 2, "type", "A Gift has no drawback"),
        ("name,type,bonus_discipline\nLimp,gift,prowess", 2, "bonus", "narrow scope"),
        ("target,name\nA,Hounds Nose", 2, "type", "Did you mean Hound's Nose"),
        ("name,type,onset\nHorns,gift,gradual", 2, "onset", "needs a target"),
    ],
)
def test_a_fault_has_its_place_and_cause(text, row, column, cause):
    [fault] = faults(text)
    assert (fault["row"], fault["column"]) == (row, column)
    assert cause in fault["problem"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old xls"),
        (b"name,wits\nMa\0rco,3", "not text"),
        (CLEAN.encode("utf-16-le"), "UTF-16 with a byte-order mark"),
        (codecs.BOM_UTF8 + b" \n", "empty"),
        (b"Marco,3\nLucia,2", "no header"),
    ],
)
def test_an_unclear_file_is_not_guessed_at(data, cause):
    assert cause in problem(data)


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        ("name\nRenée\n".encode() + "Zoë".encode("cp1252"), "RenÃ©e, Zoë"),
        ("name\nМарко".encode("cp1251"), "Ìàðêî"),
        ("name\nRenée".encode("cp850"), "Ren‚e"),
        ("name\nRenée".encode("mac_roman"), "RenŽe"),
    ],
)
def test_a_guessed_encoding_is_named_with_the_words_that_it_affects(data, shown):
    warning = check(data)[0]["warning"]
    assert "Windows-1252" in warning
    assert warning.endswith(shown)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_very_short_file_is_not_taken_for_another_encoding(encoding):
    names = ["Ñ", "Zoë", "œ€", "½", "ÀÉÎÕÜ x", "B"]
    if encoding != "cp1252":
        names += ["مريم", "李小龙"]
    for name in names:
        for text in (f"name\n{name}", f"name\n{name}\n"):
            report, _ = check(text.encode(encoding))
            assert [person["name"] for person in report["characters"]] == [name]
            assert bool(report["warning"]) == (encoding == "cp1252" and not name.isascii())


@pytest.mark.parametrize(
    ("cell", "cause"), [("=1+1", "no saved result"), ("#REF!", "error"), (date(2020, 3, 1), "date")]
)
def test_a_workbook_cell_with_no_usable_value_is_a_fault(cell, cause):
    [fault] = faults(workbook(Cast=[["name", "wits"], ["A", 1], [cell, 2]]))
    assert (fault["section"], fault["row"], fault["column"]) == ("Cast", 3, "name")
    assert cause in fault["problem"]


def test_what_is_passed_over_is_noted():
    cast = [["Lucia", 1], ["name", "wtis", "notes"], ["A", 1], ["B", 2], ["Total", 3]]
    report = read(workbook(Cast=cast, Plans=[["Kill Marco"]]))
    assert [person["name"] for person in report["characters"]] == ["A", "B"]
    notes = " ".join(report["notes"])
    for passed_over in ("Row 1 is above", "mean wits", "“notes”", "Row 5 holds totals", "“Plans”"):
        assert passed_over in notes


def test_the_limits_hold():
    cast = "name\n" + "".join(f"Guard {n}\n" for n in range(limits.CHARACTERS.most))
    assert len(read(cast)["characters"]) == limits.CHARACTERS.most
    assert "at most 5,000 characters" in problem(cast + "One more")
    stats = ",".join(f"skill {n}" for n in range(limits.STATS.most + 1))
    assert "at most 100 stats" in problem(f"name,{stats}\nA{',1' * (limits.STATS.most + 1)}")
    grants = "".join(f"A,Horn {n},gift\n" for n in range(ALTERANCE_LIMIT.most + 1))
    assert "at most 50 Alterances" in problem("target,name,type\n" + grants)


def awkward_campaign():
    names = ["=SUM(A1)", "#N/A", "007", "name", "_x0041_", "Odd\uffff", "-", "TRUE"]
    stats = {"name": 1, "type": 2, "notes": 3, "skill 2": 4, "=luck": -5}
    cast = {fold(name): Person(name, stats=stats) for name in names}
    for letter in "abcdefghijklmnopqrstuvwxyz":  # More stats in all than a sheet has columns.
        cast[letter] = Person(letter, stats={f"{letter} {other}": 1 for other in "abcdefghijkl"})
    strands = {
        ("a", "b", Suit.CUPS): StrandState(flavor="@SUM(1)", born_day=-400),
        ("a", "c", Suit.CUPS): StrandState(flavor="_x000D_\ufffe", born_day=-365 * 10_001),
        ("a", "d", Suit.CUPS): StrandState(born_day=900),
        ("a", "e", Suit.CUPS): CUT,
    }
    twice = (Effect(EffectKind.GRANTS, "flight"), Effect(EffectKind.GRANTS, "song"))
    unsorted = (Effect(EffectKind.EASES, "falls"), Effect(EffectKind.BONUS, "leaps"))
    catalogue = {
        "wings": Design("Wings", AlteranceType.GIFT, twice),
        "legs": Design("Legs", AlteranceType.GIFT, unsorted, "+2 inches"),
    }
    return Snapshot(30, cast, strands, catalogue)


def test_a_workbook_of_awkward_things_changes_nothing():
    campaign = awkward_campaign()
    [data] = workbooks.of_campaign(campaign, 2**20)
    assert planning.plan(reading.read(data), campaign) == campaign
    assert {person["name"] for person in read(data)["characters"]} == {
        person.name for person in campaign.cast.values()
    }


def test_a_workbook_that_is_too_large_becomes_several():
    campaign = awkward_campaign()
    [whole] = workbooks.of_campaign(campaign, 2**20)
    books = workbooks.of_campaign(campaign, len(whole) - 50)  # Its timestamp varies its size.
    assert len(books) == 2
    assert sum(len(reading.read(book).cast) for book in books) == len(campaign.cast)


@settings(max_examples=150, deadline=None)
@given(
    st.sampled_from([b"", b"name,wits,stats\n", STRAND.encode(), b"target,name,bonus\n", b"{"]),
    st.binary(max_size=40) | st.text('ab1-,;"\n\r cups', max_size=40).map(str.encode),
)
def test_any_bytes_give_a_report(start, rest):
    report, importable = check(start + rest)
    assert importable == ("faults" not in report)
