"""Reading a dice expression. Anything unclear is refused, with the place where it went wrong."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.dice import Dice
from rules.errors import Refusal
from rules.roll_and_keep import Pool
from rules.words import plain_keys

MOST_CHARACTERS = 200
MOST_DICE = 200
MOST_SIDES = 1_000
MOST_REPEATS = 20
LARGEST_NUMBER = 10_000
EXAMPLES = "Try 5k3, 7k4+5, wits+cups, 2d6+3 or 4d6kh3."
AS_A_LABEL = "If it is only a label, put # before it."


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{text})", re.IGNORECASE)


_REPEATS = _pattern(r"(\d+)\s*#")
_SIGN = _pattern(r"([+-])")
_POOL = _pattern(r"(\d+)\s*(?:keep|k|g)\s*(\d+)")
_DICE = _pattern(r"(\d*)\s*d\s*(\d+|%)(?:\s*([kd][hl]|k)(?:\s*(\d+)|(?!\w)))?(?!\w)")
_NUMBER = _pattern(r"(\d+)(?!\w)")
# A stat may be called "side-step" or "attack (fencing)".
_WORD = r"(?!(?:tn|vs|dc|against)\.?\s*\d|tn\b)[^\W\d_](?:[\w'’]|-(?!d[\d%])[^\W\d_])*"
_WORDS = _pattern(rf"{_WORD}(?:\s+{_WORD}|\s*\([^\d()]+\))*")
# The 2 in "vs 2 guards" is no TN.
_TN = _pattern(r",?\s*(?:(?:tn|dc|>=|≥)[\s:=]*|(?:vs\.?|against)\s*(?!\d+\s+\w))(\d+)(?!\w)")
_MARKED_LABEL = _pattern(r"#(?![\s\d]*$)")  # "5k3 #3" may be a repeat, written backwards.
_LABEL = re.compile(r"""\s*:\s*(?=\D)|[,.;]?\s+(?=[^\W\d]|["“'‘(\[@<*_`~|]\D|[^\x00-\u2bff])""")

_COUNT = r"(?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten)(?:s|es)?\b)"
_END = r"\W*$"
_DIFFERENT_DICE = re.compile(
    "|".join(
        (
            # More arithmetic, or more dice.
            r"\+[\s(]*\w|[-*×/÷^<>=≥]\s*\d|\b(?:plus|minus)\b|^(?:and|add)\s*\d",
            r"\b\d*d[\d%]|\b\d+[kg]\d|^(?:[kd][hl]?|[re])\s*(?:\d|$)",
            r"^(?:dic?e|kept|unkept)\b|\b(?:drama|extra|bonus) dic?e\b",
            rf"\b(?:half|halved|doubled?|drama)(?: damage)?{_END}",
            # Keeping, rerolling and exploding.
            rf"\b(?:keep|drop|take)\s*(?:the )?(?:{_COUNT}|(?:high|low)(?:est)?\b|best|worst)",
            rf"\b(?:highest|lowest|best|worst|top|bottom) (?:of )?{_COUNT}|\bk[hl]\d*\b",
            rf"\bre-?roll|\bexplo[ds]\w*(?:{_END}| (?:on\b|dice|{_COUNT}))",
            r"(?<!the )\b(?:adv|dis|disadv|advantage|disadvantage)\b(?! of\b)|\bunskilled\b",
            # Repeats, Raises and TNs. "Raise the alarm" asks for nothing.
            rf"\b(?:x|times|repeat)\s*\d|\dx\b|^x$|{_COUNT}\s*times\b|\btwice\b",
            r"\braises?\b(?! (?:the|an?|my|his|her|their|our|your)\b)",
            rf"\btn\b|\b(?:tn|dc|difficulty)\W*{_COUNT}",
            r"^(?:vs|against)\W*\d|\b(?:vs|against|target)\W*\d+(?!\d|\s+\w)",
        )
    ),
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Stat:
    """Words that stand for a number on the sheet."""

    name: str
    sign: int = 1


@dataclass(frozen=True, slots=True)
class Expression:
    pool: Pool | None
    dice: tuple[Dice, ...]
    stats: tuple[Stat, ...]
    modifier: int
    repeats: int
    tn: int | None
    label: str


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = plain_keys(typed)
        self.place = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.place)
        if match:
            self.place = match.end()
        return match

    def stuck(self, advice: str = EXAMPLES) -> Refusal:
        done, rest = self.typed[: self.place].strip(), self.typed[self.place :].strip()
        if not rest:
            return Refusal(f"Something is missing after “{done}”. {advice}")
        where = f" after “{done}”" if done else ""
        return Refusal(f"I can't read “{rest}”{where}. {advice}")


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"A dice expression is at most {MOST_CHARACTERS} characters.")
    if not plain_keys(text).strip():
        raise Refusal(f"Say which dice to roll. {EXAMPLES}")
    reader = _Reader(text.strip())
    repeats = int(match[1]) if (match := reader.take(_REPEATS)) else 1
    if not 1 <= repeats <= MOST_REPEATS:
        raise Refusal(f"A roll repeats 1 to {MOST_REPEATS} times.")

    terms: list[Pool | Dice | Stat | int] = []
    while (sign := reader.take(_SIGN)) or not terms:
        terms.append(_term(reader, -1 if sign and sign[1] == "-" else 1))
    tn = _bounded(int(match[1])) if (match := reader.take(_TN)) else None

    pools = [term for term in terms if isinstance(term, Pool)]
    dice = tuple(term for term in terms if isinstance(term, Dice))
    if len(pools) > 1:
        whole = Pool(sum(pool.rolled for pool in pools), sum(pool.kept for pool in pools))
        raise Refusal(f"Write Roll & Keep dice as one pool, such as {whole}.")
    if pools and dice:
        raise Refusal("Roll & Keep dice and ordinary dice don't mix. Roll them separately.")
    stats = tuple(term for term in terms if isinstance(term, Stat))
    modifier = _bounded(sum(term for term in terms if isinstance(term, int)))
    return Expression(
        pools[0] if pools else None, dice, stats, modifier, repeats, tn, _label(reader)
    )


def _term(reader: _Reader, sign: int) -> Pool | Dice | Stat | int:
    if match := reader.take(_POOL):
        if sign < 0:
            raise Refusal("A Roll & Keep pool can't be subtracted. Write the smaller pool instead.")
        return Pool(int(match[1]), int(match[2]))
    if match := reader.take(_DICE):
        return _dice(match, sign)
    if match := reader.take(_NUMBER):
        return sign * int(match[1])
    if match := reader.take(_WORDS):
        return Stat(match[0].strip(), sign)
    raise reader.stuck()


def _dice(match: re.Match[str], sign: int) -> Dice:
    count = int(match[1] or 1)
    sides = 100 if match[2] == "%" else int(match[2])
    mode, number = (match[3] or "").lower(), int(match[4] or 1)
    keep = count - number if mode.startswith("d") else min(number, count) if mode else count
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has 1 to {MOST_SIDES:,} sides.")
    if keep < 1:
        raise Refusal(f"{match[0].strip()} leaves no dice to add up. Roll and keep at least one.")
    return Dice(count, sides, keep, mode in ("kl", "dh"), sign)


def _label(reader: _Reader) -> str:
    if reader.text[reader.place :].strip() in ("", ".", ","):  # Phones add these by themselves.
        return ""
    if reader.take(_MARKED_LABEL):
        return reader.typed[reader.place :].strip()
    start = _LABEL.match(reader.text, reader.place)
    if not start or asks_for_other_dice(reader.text[start.end() :]):
        raise reader.stuck(f"{EXAMPLES} {AS_A_LABEL}")
    return reader.typed[start.end() :].strip()


def asks_for_other_dice(words: str) -> bool:
    """Whether these words would change the roll, so that as a label they would mislead."""
    return _DIFFERENT_DICE.search(words.strip()) is not None


def _bounded(number: int) -> int:
    if abs(number) > LARGEST_NUMBER:
        raise Refusal(f"A number in a roll is at most {LARGEST_NUMBER:,}.")
    return number
