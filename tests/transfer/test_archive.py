"""The JSON export: its layout, its packing, and what editing it by hand cannot do."""

import gzip
import json
from contextlib import closing
from dataclasses import replace
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest
from pydantic import TypeAdapter

from campaign.core import limits
from rules.errors import Refusal
from rules.rolls import Rolled, RollRequest, plan
from tests.transfer.reports import faults, problem, read
from transfer import reading
from transfer.archive import dumping, packing, roll_validation, sections
from transfer.archive.records import VERSION
from transfer.archive.staging import STAGED

EXPORT, LATEST = (
    (Path(__file__).parents[1] / f"fixtures/v{n}/campaign.json").read_text(encoding="utf-8")
    for n in (1, VERSION)
)
THROW = "rolls.0.dice.throws.0"


def edited(path, value):
    export = json.loads(EXPORT)
    *way, last = (int(step) if step.isdigit() else step for step in path.split("."))
    reduce(getitem, way, export)[last] = value
    return json.dumps(export)


def test_every_column_is_exported_or_left_out_on_purpose():
    exported = {s.table.name: s for s in (sections.CAMPAIGN, *sections.LISTS.values())}
    for section in exported.values():
        missing = {column.name for column in section.table.c} - section.record.model_fields.keys()
        where_posted = (
            {"channel_id", "message_id"}
            if section.name in ("rolls", "alterances", "called_checks")
            else set()
        )
        assert missing <= {"id", "campaign_id", "key", "about_key", "nudged_at"} | where_posted


def test_layout_makes_no_difference():
    export = json.loads(EXPORT)
    for text in (json.dumps(export), json.dumps(export, indent=400, sort_keys=True)):
        assert read(text) == read(EXPORT)
    assert read(gzip.compress(EXPORT.encode("utf-16"))) == read(EXPORT)


def test_a_strand_may_be_written_from_either_end():
    strand = json.loads(EXPORT)["strands"][1] | {"first_id": 4, "second_id": 3}
    strand |= {"direction": "forward", "importance_first": "top", "importance_second": "less"}
    assert read(edited("strands.1", strand)) == read(EXPORT)


def top_strands(count):
    suits = ("cups", "coins", "swords", "rods")[:count]
    return [{"first_id": 1, "second_id": 2, "suit": s, "importance_second": "top"} for s in suits]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", VERSION + 1, "newer Moirai"),
        ("format", "other", "not a campaign"),
        ("gms", [{"discord_id": "1"}], "nothing called “gms”"),
        ("campaign.gms", ["1"], "Extra inputs"),
        ("campaign.day", 9_000_000, "calendar runs"),
        ("campaign.portent_cost", 0, "greater than or equal to 1"),
        ("campaign.day_set_at", "0001-01-01T00:00:00+14:00", "greater than"),
        ("campaign.gm_channel", 2**63, "less than"),
        ("characters.4.name", " MÁRCO ", "repeats an earlier one"),
        ("characters.4.id", 4, "repeats an earlier one"),
        ("characters.4.name", "x" * 65, "at most 64"),
        ("characters.4.name", "\u200b", "blank"),
        ("characters.0.unlisted", True, "Only an NPC"),
        ("characters.0.player_id", "5", "not among the players"),
        ("characters.0.stats", {"Rods": 1, "staves": 2}, "two spellings"),
        ("characters.0.stats", {"wits": 10**9}, "less than or equal to 9999"),
        ("strands.0.second_id", 99, "not among the characters"),
        ("strands.0.second_id", 2, "two different people"),
        ("strands.0.flavor", "hot", "cut strand"),
        ("strands", top_strands(4), "Tomás would have 4 top strands"),
        ("macros", [{"character_id": 1, "name": f"m{n}", "dice": "d6"} for n in range(101)], "101"),
        ("alterances.0.type", "aberration", "An Aberration has no benefit"),
        ("catalogue.0.effects.1.discipline", "prowess", "Only a Tier Shift"),
        ("readings.0.absent", "both", "never both"),
        ("glimpses.0.value", "sideways", "no direction"),
        ("glimpses.1.detail", "age", "no age"),
        ("ledger.0.amount", 1, "below zero"),
        ("ledger.3.roll_id", 1, "something spent"),
        ("rolls.0.dice", None, "either dice or lots"),
        ("rolls.0.visibility", "public", "is secret"),
        ("rolls.0.dice.plan.target", None, "against a TN"),
        ("rolls.0.dice.plan.target.steps", [], "Nobody could have called"),
        ("rolls.0.dice.plan.pool.kept", 0, "keeps no dice"),
        ("rolls.0.dice.plan.repeats", 10**9, "Nobody could have called"),
        ("rolls.4.dice.plan.dice.0.sides", 0, "Nobody could have called"),
        ("rolls.0.dice.plan.sources", ["\ud800"], "Nobody could have called"),
        ("rolls.0.dice.plan.sources", [{"kind": "stat", "amount": 10**30}], "Nobody could have"),
        ("rolls.0.dice.plan.target.steps.0.count", 10**30, "Nobody could have called"),
        ("rolls.0.dice.throws", [], "could not have come"),
        (f"{THROW}.modifier", 50, "could not have come"),
        (f"{THROW}.handfuls.0.dice.0.faces", [11], "could not have come"),
        (f"{THROW}.handfuls.0.dice.0.faces", [10], "could not have come"),
        (f"{THROW}.handfuls.0.dice.4.kept", True, "could not have come"),
        ("rolls.3.lots.cast.weal", 5, "Nobody could have cast"),
        ("rolls.3.lots.difficulty", None, "Nobody could have cast"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_an_edit_cannot_break_a_rule(path, value, cause):
    assert cause in problem(edited(path, value))


def test_a_fault_names_its_record_and_field():
    [fault] = faults(edited("strands.2.flavor", "x" * 201))
    assert (fault["section"], fault["row"], fault["column"]) == ("strands", 3, "flavor")


def test_broken_json_is_placed_by_line():
    assert "line 13" in problem(EXPORT.replace('"Il Ragno"', "Il Ragno", 1))
    assert "cut short" in problem(EXPORT[:-3])
    assert "twice" in problem(EXPORT.replace('"day":12', '"day":12,"day":13'))
    assert "missing" in problem(EXPORT[: EXPORT.index(',\n"edits"')] + "}")


def test_too_many_characters(monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", replace(limits.CHARACTERS, most=4))
    assert "at most 4 characters, and this makes 5" in problem(EXPORT)


@pytest.mark.parametrize(
    "dice",
    ["5k3", "14k12+5", "2k5", "200k200", "20#10k3", "d%", "2d20kl1-1d4-3", "4d6dl1", "1d1+wits"],
)
def test_whatever_can_be_rolled_is_accepted(dice):
    stored = TypeAdapter(Rolled)
    for seed in range(5):
        rolled = plan(RollRequest(dice, tn=-10_000), {"wits": 3}).roll(Random(seed))
        assert roll_validation.check_dice(stored.validate_json(stored.dump_json(rolled))) == rolled


@pytest.fixture(scope="module")
def records():
    with closing(reading.read(LATEST.encode())) as staged:
        return list(dumping.dump(staged.sql, STAGED))


def test_an_export_is_plain_until_it_must_be_gzipped(records):
    size = len(LATEST.encode())
    assert packing.pack(records, size) == ([LATEST.encode()], "json")
    [packed], extension = packing.pack(records, size - 1)
    assert (gzip.decompress(packed), extension) == (LATEST.encode(), "json.gz")


def test_parts_keep_within_the_unpacked_limit_too(records, monkeypatch):
    monkeypatch.setattr(packing, "LARGEST_UNPACKED", 8_000)
    parts, _ = packing.pack(records, 2**20)
    assert all(len(gzip.decompress(part)) <= 8_000 for part in parts)
    assert [read(part)["number"] for part in parts] == [*range(1, len(parts) + 1)] != [1]
    with closing(reading.read_parts(parts)) as staged:
        assert list(dumping.dump(staged.sql, STAGED)) == records


def test_there_is_a_last_part(records):
    with pytest.raises(Refusal, match="more than 10 files"):
        packing.pack(records, 1_200)
