import pytest

from rules.errors import Refusal
from rules.roll_and_keep import Pool
from rules.strands import (
    SEEN_AT_ONCE,
    Detail,
    Details,
    Direction,
    Familiarity,
    Suit,
    arcana_target,
    days_since_find,
    detail_target,
    details_earned,
    direction_sentence,
    finding_target,
)

SKILLED = Pool(5, 3)
UNSKILLED = Pool(3, 3, unskilled=True)


@pytest.mark.parametrize(
    ("familiarity", "tn", "discounted"),
    [
        (None, 15, 15),
        (Familiarity.DAILY, 20, 15),
        (Familiarity.WEEKLY, 25, 20),
        (Familiarity.RARELY, 30, 25),
        (Familiarity.ONCE, 35, 30),
        (Familiarity.NEVER, 40, 35),
    ],
)
def test_tn_table_with_the_unskilled_penalty_after_the_floor(familiarity, tn, discounted):
    assert finding_target(SKILLED, familiarity, 81).tn == tn
    assert finding_target(SKILLED, familiarity, 81, found_days_ago=12).tn == discounted
    assert finding_target(UNSKILLED, familiarity, 81).tn == tn + 5
    assert finding_target(UNSKILLED, familiarity, 81, found_days_ago=12).tn == discounted + 5


@pytest.mark.parametrize("reputation", [80, 0, -81, None])
def test_a_stranger_needs_reputation_above_80(reputation):
    with pytest.raises(Refusal, match="above 80"):
        finding_target(SKILLED, Familiarity.NEVER, reputation, found_days_ago=1)


def test_reputation_matters_only_for_a_stranger():
    assert finding_target(SKILLED, Familiarity.ONCE, None).tn == 35


@pytest.mark.parametrize(("days_ago", "tn"), [(0, 15), (365, 15), (366, 20), (-1, 20)])
def test_the_discount_lasts_365_days(days_ago, tn):
    assert finding_target(SKILLED, Familiarity.DAILY, found_days_ago=days_ago).tn == tn


@pytest.mark.parametrize(
    ("finds", "days"),
    [([], None), ([1000], 0), ([635], 365), ([634], None), ([1001], None), ([700, 1001, 990], 10)],
)
def test_the_latest_past_find_starts_the_year(finds, days):
    assert days_since_find(finds, today=1000) == days


def test_the_working_names_each_step():
    steps = finding_target(UNSKILLED, Familiarity.DAILY, found_days_ago=12).steps
    assert [(step.reason, step.amount, step.count) for step in steps] == [
        ("daily", 20, 0),
        ("found_before", -5, 12),
        ("unskilled", 5, 0),
    ]


@pytest.mark.parametrize(
    ("detail", "tn", "cumulative"),
    [
        ("direction", 20, ("direction",)),
        ("flavor", 25, ("direction", "flavor")),
        ("age", 30, ("direction", "flavor", "age")),
        ("importance", 35, ("direction", "flavor", "age", "importance")),
    ],
)
def test_detail_table(detail, tn, cumulative):
    assert detail_target(SKILLED, Detail(detail)).tn == tn
    assert detail_target(UNSKILLED, Detail(detail)).tn == tn + 5
    assert details_earned(Detail(detail), Details.SINGLE) == (detail,)
    assert details_earned(Detail(detail), Details.CUMULATIVE) == cumulative


def test_what_each_mastery_sees_at_once():
    assert SEEN_AT_ONCE == {
        "clotho": (),
        "lachesis": ("direction",),
        "atropos": ("direction", "flavor"),
    }


@pytest.mark.parametrize(
    ("suit", "verb"),
    [
        (Suit.CUPS, "loves"),
        (Suit.COINS, "owes or works for"),
        (Suit.SWORDS, "is hostile to"),
        (Suit.RODS, "owes loyalty to"),
    ],
)
def test_direction_reads_as_a_sentence(suit, verb):
    assert direction_sentence(suit, Direction.FORWARD, "Ana", "Bo") == f"Ana {verb} Bo"
    assert direction_sentence(suit, Direction.BACKWARD, "Ana", "Bo") == f"Bo {verb} Ana"
    assert direction_sentence(suit, Direction.MUTUAL, "Ana", "Bo").startswith("Ana and Bo ")


def test_naming_the_pair_the_other_way_round_flips_the_direction():
    assert {way: way.flipped() for way in Direction} == {
        "forward": "backward",
        "backward": "forward",
        "mutual": "mutual",
    }


def test_an_arcana_is_tn_15_and_20_unskilled():
    assert arcana_target(SKILLED).tn == 15
    assert arcana_target(UNSKILLED).tn == 20
