"""The words on a person's page, as they are stored."""

import json

import regex

from campaign.core import limits
from campaign.core.limits import Capacity
from rules.words import fold

LONGEST_ABOUT = 500
LONGEST_TEXT = 4_000  # Of the secret, and of the notes. It is what a form's box holds.
NO_ARCANA = "none"

_WORD = regex.compile(r"\w+")
_SECRET = Capacity("A secret", LONGEST_TEXT, "characters")
_NOTES = Capacity("A sheet", LONGEST_TEXT, "characters of notes")


def tidy_about(text: str) -> str:
    return limits.tidy(text, "The about line", LONGEST_ABOUT)


def searchable(text: str) -> list[str]:
    """Its words, each folded as a name is."""
    return [fold(word) for word in _WORD.findall(text)]


def about_key(about: str) -> str:
    """Its words as a JSON list, from which triggers fill the index that a search uses."""
    distinct = sorted(set(searchable(about)))
    return json.dumps(distinct, ensure_ascii=False) if distinct else ""


def tidy_secret(text: str) -> str:
    return _tidy_lines(text, "A secret", _SECRET)


def tidy_notes(text: str) -> str:
    return _tidy_lines(text, "A note", _NOTES)


def tidy_arcana(text: str) -> str:
    """A stored name. It is empty for someone who is known to have no Arcana."""
    name = limits.tidy(text, "An Arcana's name", limits.NAME)
    return "" if fold(name) == NO_ARCANA else name


def read_arcana(typed: str) -> str | None:
    """As people write it: a name, "none", or nothing if it is not recorded."""
    return tidy_arcana(typed) if fold(typed) else None


def arcana_as_typed(arcana: str | None) -> str:
    """What `read_arcana` reads back as this."""
    if arcana is None:
        return ""
    return arcana or NO_ARCANA


def _tidy_lines(text: str, what: str, capacity: Capacity) -> str:
    """Tidy lines, none of them blank."""
    lines = (limits.tidy(line, what, capacity.most) for line in text.splitlines())
    tidied = "\n".join(filter(None, lines))
    capacity.check(len(tidied))
    return tidied
