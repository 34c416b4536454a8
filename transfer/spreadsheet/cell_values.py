"""One cell's value, however it was typed. A blank cell is None, which changes nothing."""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import lru_cache, partial
from typing import Any

from campaign.core import limits
from campaign.sorte.limits import OLDEST_STRAND
from rules.alterances import TIER_SHIFT, AlteranceType, EffectKind, Exposure, Onset
from rules.calendar import FIRST_DAY_OF_PLAY, YEAR, parse_date
from rules.errors import Refusal
from rules.keyboards import plain_keys
from rules.lots import Discipline
from rules.phrasing import series
from rules.stat_blocks.reading import parse_stats
from rules.stats import LARGEST_STAT
from rules.strands import Direction, Importance, Mastery, Suit
from rules.words import fold
from transfer.faults import shortened
from transfer.spreadsheet import stamps
from transfer.spreadsheet.columns import BEGAN, EFFECT, PAGE_FIELDS, STAMP, STAT, SURNAME
from transfer.spreadsheet.formats.lines import DateCell, Unreadable

_Reader = Callable[[str], Any]

_NO_NUMBER = ("-", "--", "?", "n/a", "na", "null")
_NO_CHOICE = ("", *_NO_NUMBER, "none", "unknown")
# Allows 3.0 and 3,00 but not 3.000, which might be three thousand.
_WHOLE = re.compile(r"'?(?P<sign>[+-]?) ?(?P<digits>\d{1,9})(?:[.,](?:0{0,2}|0{4,}))?")
_THOUSANDS = re.compile(r"[+-]?\d{1,3}[.,]\d{3}")
_EXPONENT = re.compile(r"[+-]?\d(?:\.\d+)?E[+-]\d\d", re.IGNORECASE)
_YEARS = re.compile(r"(?<=\d) ?(?:years?|yrs?|y)$", re.IGNORECASE)

# Cached, since a table repeats the same few names and words many times.
key_of = lru_cache(limits.CHARACTERS.most * 2)(fold)


def read(role: str, cell: str) -> Any:
    """The cell's value in a column with this role. Refuses one that does not belong there."""
    if isinstance(cell, DateCell) and role in PAGE_FIELDS:
        return cell.as_text
    if isinstance(cell, Unreadable):
        raise Refusal(cell)
    return _READERS[role](cell.strip())


def try_read(role: str, cell: str) -> Any:
    """Like `read`, with None for a cell that would be a fault."""
    try:
        return read(role, cell)
    except Refusal:
        return None


def is_blank(cell: str) -> bool:
    """Whether it is empty, or a word such as n/a."""
    return _choice_key(cell) in _NO_CHOICE


def is_placeholder(cell: str) -> bool:
    """Whether it says nothing, as a dash does. Among words, "none" and "unknown" say something."""
    return fold(cell) in ("", "-", "--", "–", "—", "?", "n/a")


def as_flavor(text: str) -> str:
    """Text that was not written to be a flavor, cut to fit."""
    line = limits.tidy(text[: limits.TEXT], "A flavor", 3 * limits.TEXT)  # NFC may lengthen it.
    return line if len(line) <= limits.LABEL else f"{line[: limits.LABEL - 1]}…"


def _whole_number(cell: str, least: int, most: int) -> int | None:
    typed = " ".join(plain_keys(cell).split())
    if typed.lower() in _NO_NUMBER:
        return None
    if _THOUSANDS.fullmatch(typed):
        raise Refusal(f"“{typed}” could be thousands or a decimal. Write only the digits.")
    if _EXPONENT.fullmatch(typed):
        typed = f"{float(typed):.15g}"
    match = _WHOLE.fullmatch(typed)
    if not match:
        raise Refusal(f"“{shortened(cell)}” is not a whole number.")
    number = int(match["sign"] + match["digits"])
    if not least <= number <= most:
        raise Refusal(f"{number:,} is outside {least:,} to {most:,}.")
    return number


def _age(cell: str) -> int | None:
    return _whole_number(_YEARS.sub("", cell), 0, OLDEST_STRAND)


def _date(cell: str) -> int | None:
    if is_blank(cell):
        return None
    text = shortened(cell)
    date = parse_date(text)
    if date != parse_date(text, today=FIRST_DAY_OF_PLAY + YEAR):
        raise Refusal(f"“{text}” has no year. Write a date such as 15 Tertius 1668.")
    return date


def _stats(cell: str) -> dict[str, int]:
    stats = parse_stats(limits.tidy(cell.replace("\n", ","), "A list of stats", 10 * limits.TEXT))
    return {limits.tidy_name(name, "A stat's name"): value for name, value in stats.items()}


def _surname(cell: str) -> str | None:
    return None if is_blank(cell) else limits.tidy_name(cell)


def _text(what: str, most: int) -> _Reader:
    return lambda cell: limits.tidy(cell, what, most) or None


def _choice(values_by_word: Mapping[str, object], offered: str) -> _Reader:
    def read_choice(cell: str) -> object:
        key = _choice_key(cell)
        if key not in values_by_word and not is_blank(cell):
            raise Refusal(f"“{shortened(cell)}” is not {offered}.")
        return values_by_word.get(key)

    return read_choice


def _member_of(enum: type[StrEnum], **other_words: StrEnum) -> _Reader:
    members = {member.value: member for member in enum}
    return _choice(members | other_words, offered=series(enum, "or"))


def _choice_key(cell: str) -> str:
    return key_of(cell[: limits.NAME]).removesuffix(".")


_YES = dict.fromkeys(("yes", "y", "true", "1", "1.0", "x", "on", "✓"), True)
_NO = dict.fromkeys(("no", "n", "false", "0", "0.0", "off"), False)
_yes_or_no = _choice(_YES | _NO, offered="yes or no")

_READERS: dict[str, _Reader] = {
    STAMP: stamps.read,
    # The cast.
    **dict.fromkeys(PAGE_FIELDS, str),  # Tidied and measured once a page's words are together.
    "name": limits.tidy_name,
    SURNAME: _surname,
    "mastery": _member_of(Mastery),
    "npc": _yes_or_no,
    "unlisted": _yes_or_no,
    "stats": _stats,
    STAT: partial(_whole_number, least=-LARGEST_STAT, most=LARGEST_STAT),
    # Strands.
    "first": limits.tidy_name,
    "second": limits.tidy_name,
    "suit": _member_of(
        Suit, staves=Suit.RODS, rod=Suit.RODS, cup=Suit.CUPS, coin=Suit.COINS, sword=Suit.SWORDS
    ),
    "direction": _member_of(
        Direction,
        forwards=Direction.FORWARD,
        directed=Direction.FORWARD,
        backwards=Direction.BACKWARD,
        undirected=Direction.MUTUAL,
        both=Direction.MUTUAL,
    ),
    "flavor": _text("A flavor", limits.LABEL),
    "age": _age,
    BEGAN: _date,
    "importance_first": _member_of(Importance),
    "importance_second": _member_of(Importance),
    "cut": _yes_or_no,
    # Alterances.
    "type": _member_of(AlteranceType),
    **dict.fromkeys((*EffectKind, EFFECT), _text("An effect", limits.TEXT)),
    **dict.fromkeys(TIER_SHIFT, _text("A scope", limits.LABEL)),
    "bonus_discipline": _member_of(Discipline),
    "penalty_discipline": _member_of(Discipline),
    "appearance": _text("An appearance", limits.TEXT),
    "target": limits.tidy_name,
    "exposure": _member_of(Exposure),
    "onset": _member_of(Onset),
    "announce": _yes_or_no,
}
