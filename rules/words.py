"""When two typed words are the same name: the key by which names are compared and stored.

Migration 0005 imports `fold` and `distinct` from this path, and every database holds keys that
`fold` made. So neither may move, and a change to what `fold` returns needs a new migration.
"""

import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import count

import regex

from rules.keyboards import APOSTROPHES, DASHES

# Unicode has no rule that makes these alike, but keyboards and phones swap them.
_LOOKALIKES = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'")
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys("“”„", '"')
    | {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"}
)
# Only the accents of Latin, Greek and Cyrillic: in other scripts a mark makes another letter.
_SPACES_AND_ACCENTS = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\s\N{BRAILLE PATTERN BLANK}"
    r"\p{InCombiningDiacriticalMarks}]+"
)
_DIGITS_AS_LETTERS = str.maketrans("0123456789", "abcdefghij")


@lru_cache(maxsize=1_024)  # One command folds the same few names many times.
def fold(text: str) -> str:
    """What is left of a name once case, accents, spacing and the style of quotes are gone.

    It is Unicode's NFKC_Casefold, less those.
    """
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_LOOKALIKES))
    caseless = decomposed.upper().casefold()  # By way of upper case, which joins the Turkish i's.
    return _SPACES_AND_ACCENTS.sub("", caseless.translate(_LOOKALIKES))


def distinct(name: str, taken: Container[str], longest: int) -> str:
    """The name, or else "name (b)", so that it is visible and its key is not among those taken.

    It gets a letter because a stat's name can't hold a digit.
    """
    if not fold(name):
        name = "unnamed"
    candidate = name
    numbers = count(1)
    while fold(candidate) in taken:
        letters = str(next(numbers)).translate(_DIGITS_AS_LETTERS)
        ending = f" ({letters})"
        candidate = name[: longest - len(ending)].rstrip() + ending
    return candidate
