"""How much a campaign holds, and the one place that tidies and measures typed text."""

import unicodedata

from rules.errors import Refusal
from rules.words import fold

NAME = 64
LABEL = 200
TEXT = 1_000

CAMPAIGNS = 50
CHARACTERS = 5_000
STRANDS = 50_000
CATALOGUE = 10_000
STATS = 100
ALTERANCES = 50
EFFECTS = 10
MACROS = 100
OLDEST_STRAND = 10_000
SUGGESTIONS = 25


def tidy(text: str | None, what: str, most: int) -> str:
    """Text as it is stored: on one line, without control characters, and within its limit."""
    line = " ".join((text or "").split())
    if not line.isprintable():
        kept = "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs"))
        line = " ".join(kept.split())
    line = unicodedata.normalize("NFC", line)  # Some keyboards send an accent by itself.
    if len(line) > most:
        raise Refusal(f"{what} is at most {most:,} characters, and that one has {len(line):,}.")
    return line if fold(line) else ""  # Invisible marks alone are no text.


def tidy_name(text: str, what: str = "A name") -> str:
    name = tidy(text, what, NAME)
    if not name:
        raise Refusal(f"{what} can't be blank.")
    return name


def check_count(count: int, most: int, holder: str, things: str) -> None:
    if count > most:
        raise Refusal(f"{holder} holds at most {most:,} {things}.")
