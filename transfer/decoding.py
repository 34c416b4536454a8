"""From bytes to text."""

import re
from itertools import islice
from typing import NamedTuple

from transfer.faults import BadFile

_WORD = re.compile(r'[^\s,;|"]{1,40}')
_WORDS_SEARCHED = 100
_WORDS_SHOWN = 8


class Decoded(NamedTuple):
    text: str
    warning: str  # Empty unless the encoding was a guess.


def decode(data: bytes) -> Decoded:
    from bs4 import UnicodeDammit  # Only workers decode files, so the bot need not hold it.

    decoder = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoder.unicode_markup or ""
    if not text.strip():
        raise BadFile.because("The file is empty.")
    if "\0" in text or decoder.contains_replacement_characters:
        raise BadFile.because(
            "That is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark. "
            "Save it as CSV UTF-8 or xlsx."
        )
    encoding = str(decoder.original_encoding)
    if encoding.startswith("utf"):
        return Decoded(text, warning="")
    warning = (
        f"The file is not Unicode, so I read it as {encoding.title()}. "
        f"If these look wrong, save it as UTF-8: {', '.join(_accented_words(text))}"
    )
    return Decoded(text, warning)


def _accented_words(text: str) -> list[str]:
    """The first few words that a wrong encoding would garble."""
    accented = (word[0] for word in _WORD.finditer(text) if not word[0].isascii())
    different = dict.fromkeys(islice(accented, _WORDS_SEARCHED))
    return list(different)[:_WORDS_SHOWN]
