import re

import pytest

from rules.dice import Dice
from rules.errors import Refusal
from rules.notation import parse
from rules.roll_and_keep import Pool


@pytest.mark.parametrize(
    "text",
    [
        "5k3+2",
        "5K3+2",
        " 5 k 3 + 2 ",
        "5g3+2",
        "5 keep 3 +2",
        "2+5k3",
        "5k3+3−1",
        "5k3+3 – 1",
        "5k3+2. ",
        "5k3+2,",
        "5k3 ➕ 2",
        "５ｋ３＋２",
        "٥k٣+٢",
        "\u200e5k3\u00a0\u200b+2\u200b",
    ],
)
def test_ways_to_type_one_pool(text):
    expression = parse(text)
    assert (expression.pool, expression.modifier, expression.label) == (Pool(5, 3), 2, "")


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("D20", [Dice(1, 20, 1)]),
        ("d%", [Dice(1, 100, 1)]),
        ("d1000", [Dice(1, 1000, 1)]),
        ("4d6kh3", [Dice(4, 6, 3)]),
        ("4 d 6 k 3", [Dice(4, 6, 3)]),
        ("4d6dl1", [Dice(4, 6, 3)]),
        ("4d6dh1", [Dice(4, 6, 3, lowest=True)]),
        ("4d6kh5", [Dice(4, 6, 4)]),
        ("2d20kl1", [Dice(2, 20, 1, lowest=True)]),
        ("2d20kh", [Dice(2, 20, 1)]),
        ("2d6-d4", [Dice(2, 6, 2), Dice(1, 4, 1, sign=-1)]),
    ],
)
def test_ordinary_dice(text, dice):
    assert list(parse(text).dice) == dice


@pytest.mark.parametrize(
    "tail", ["tn20", " TN 20", ", tn: 20", " vs. 20", " against 20", ">=20", " ≥ 20", " dc 20 hide"]
)
def test_a_tn_may_follow_the_dice(tail):
    assert parse(f"5k3{tail}").tn == 20


@pytest.mark.parametrize(
    "label",
    [
        "keep watch",
        "keep watch for 2 hours",
        "drop the rope",
        "raise the alarm",
        "press the advantage",
        "take advantage of Marco",
        "dodge the exploding barrel",
        "disarm",
        "half-elf lore",
        "vs Marco",
        "attack guard 2",
        "D’Arco — again",
        "(parry)",
        "**x** parry\\",
        "@everyone",
        "<@&123>",
        "🧙\u200d♀️",
    ],
)
@pytest.mark.parametrize("dice", ["5k3 ", "5k3. ", "2d6, ", "d20+1: "])
def test_trailing_words_are_a_label(dice, label):
    expression = parse(dice + label)
    bare = parse(dice.rstrip(".,: "))
    assert expression.label == label
    assert (expression.pool, expression.dice, expression.tn) == (bare.pool, bare.dice, None)


@pytest.mark.parametrize(
    "words",
    [
        *("parry +2", "parry -2", "(+2)", "plus two", "* 2", "× 2", "/2", "half", "doubled"),
        *(
            "parry d6",
            "and d6",
            "to hit, 2d6 damage",
            "fire + 1d4 cold",
            "then 3k2",
            "parry + wits",
        ),
        *("drop lowest", "drop the lowest", "keep three", "keep top 3", "best 3", "attack kh3"),
        *("reroll ones", "exploding", "no explosions", "explode on 6", "!"),
        *("adv", "(adv)", "adv stealth", "stealth with advantage", "parry unskilled"),
        *("x3", "attack x3", "twice", "three times", "#3", "# 3"),
        *("raises", "raise parry", "with 2 raises", "free raise", "dice", "kept", "drama"),
        *("parry tn 20", "(tn 20)", "tn twenty", "difficulty 20", "parry vs 20", "vs 2 guards"),
    ],
)
def test_words_that_ask_for_another_roll_are_never_a_label(words):
    with pytest.raises(Refusal, match=re.escape(f"“{words}” after “4d6+1”")):
        parse(f"4d6+1 {words}")


@pytest.mark.parametrize("label", ["Longsword +1", "2 guards", "keep 2", "2*3*4 **x** parry\\"])
def test_anything_after_a_hash_is_a_label(label):
    expression = parse(f"5k3 # {label}")
    assert (expression.pool, expression.modifier, expression.label) == (Pool(5, 3), 0, label)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "Say which dice"),
        (" \u200b", "Say which dice"),
        ("5k3+", "missing after “5k3+”"),
        ("5k", "“5k”"),
        ("5k3k2", "“k2” after “5k3”"),
        ("5k3 2", "“2” after “5k3”"),
        ("2d6²", "“2d6²”"),
        ("2d6+1.5", "“.5” after “2d6+1”"),
        ("2d6+1,000", "“,000” after “2d6+1”"),
        ("5k3 tn 20 +2", "“+2” after “5k3 tn 20”"),
        ("5k3 tn 20 tn 25", "“tn 25” after"),
        ("5k3+1k1", "6k4"),
        ("5k3-1k0", "subtracted"),
        ("5k3+d6", "don't mix"),
        ("0k0", "rolls no dice"),
        ("3k0", "keeps no dice"),
        ("0d6", "no dice"),
        ("4d6dl4", "no dice"),
        ("d0", "1,000 sides"),
        ("d1001", "1,000 sides"),
        ("0#d6", "1 to 20"),
        ("21#d6", "1 to 20"),
        ("d6+10001", "10,000"),
    ],
)
def test_a_refusal_says_what_went_wrong(text, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        parse(text)


def test_an_expression_is_at_most_200_characters():
    longest = "5k3 " + "a" * 196
    assert parse(longest).pool == Pool(5, 3)
    with pytest.raises(Refusal, match="200 characters"):
        parse(longest + "a")
