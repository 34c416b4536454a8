"""Finding the name that someone meant, from a part of it or a misspelling."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.phrasing import series
from rules.words import fold

_LEAST_LIKENESS = 70  # Out of 100.
_LONG_NAME = 8  # From this length, a name may have two slips in it.


def containing(names: Iterable[str], typed: str) -> list[str]:
    part = fold(typed)
    return [name for name in names if part in fold(name)]


def nearest(typed: str, names: Iterable[str], limit: int = 3) -> list[str]:
    """The names most like what was typed, best first, to offer after a typo."""
    matches = process.extract(
        typed,
        list(dict.fromkeys(names)),
        scorer=fuzz.WRatio,
        processor=fold,
        score_cutoff=_LEAST_LIKENESS,
        limit=limit,
    )
    return [name for name, _score, _index in matches]


def near_miss(typed: str, names: Iterable[str]) -> str | None:
    """The name that is a slip of the thumb away from what was typed, if there is one."""
    slips = 1 if len(typed) < _LONG_NAME else 2
    match = process.extractOne(
        typed, list(names), scorer=OSA.distance, processor=fold, score_cutoff=slips
    )
    return match[0] if match else None


def suggest(typed: str, names: Iterable[str]) -> str:
    """A sentence to append to a refusal, or nothing when no name is close."""
    close = nearest(typed, names)
    return f" Did you mean {series(close, 'or')}?" if close else ""
