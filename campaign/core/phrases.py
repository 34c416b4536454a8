"""What the logs store of something that happened: a code and values, and no English.

A feature declares the words for each code in its `change_kinds.py`, with named blanks. A blank may
say what it holds: `{bearer:person}`. A value that is text shows as it is, whatever its blank, which
is how the logs of earlier versions still read.
"""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from string import Formatter
from typing import Any

from campaign.core.features import Registry
from campaign.core.settings import Games
from rules.phrasing import briefly, signed
from rules.points import Points
from rules.stat_names import titled


@dataclass(frozen=True)
class Phrase:
    kind: str
    values: tuple[Any, ...] = ()  # As JSON holds them, in the order of their wording's blanks.


@dataclass(frozen=True)
class Wording:
    kind: str  # It is stored, so it never changes.
    text: str
    order: tuple[str, ...] = ()  # Of the stored values, if not that of the blanks in the text.

    @cached_property
    def blanks(self) -> dict[str, str]:
        """What each blank holds, by name, in stored order."""
        in_text = {name: holds or "" for _, name, holds, _ in Formatter().parse(self.text) if name}
        return {name: in_text[name] for name in self.order or in_text}

    def text_for(self, _values: Mapping[str, Any]) -> str:
        return self.text

    def of(self, **values: object) -> Phrase:
        assert values.keys() == self.blanks.keys(), self.kind
        return Phrase(self.kind, tuple(_as_json(values[name]) for name in self.blanks))


WORDINGS: Registry[Wording] = Registry("change_kinds")


def wording(kind: str, text: str) -> Wording:
    return WORDINGS.add(Wording(kind, text))


@cache
def by_kind() -> dict[str, Wording]:
    return {declared.kind: declared for declared in WORDINGS}


def values_of(phrase: Phrase) -> dict[str, Any]:
    return dict(zip(by_kind()[phrase.kind].blanks, phrase.values, strict=True))


def in_words(phrase: Phrase, mark: Callable[[str], str] = str, text: str | None = None) -> str:
    """`mark` is applied to each value. `text` is another wording, with some of the same blanks."""
    declared = by_kind()[phrase.kind]
    values = values_of(phrase)
    words = []
    for literal, name, _, _ in Formatter().parse(text or declared.text_for(values)):
        words.append(literal)
        if name:
            words.append(mark(_value_in_words(declared.blanks[name], values[name])))
    return "".join(words)


def renaming(phrase: Phrase, new_name: Callable[[str], str]) -> Phrase:
    """The same phrase, with `new_name` applied to each person in it."""
    blanks = by_kind()[phrase.kind].blanks.values()
    values = []
    for holds, value in zip(blanks, phrase.values, strict=True):
        if holds == "person":
            values.append(new_name(value))
        elif holds == "people" and isinstance(value, list):
            values.append(_as_json([new_name(name) for name in value]))
        elif holds == "phrases" and isinstance(value, list):
            values.append(_as_json([renaming(part, new_name) for part in _phrases(value)]))
        else:
            values.append(value)
    return Phrase(phrase.kind, tuple(values))


def _value_in_words(holds: str, value: Any) -> str:
    if value is None:
        return "none"
    if isinstance(value, str):
        return _TEXT_IN_WORDS.get(holds, str)(value)
    return _IN_WORDS.get(holds, str)(value)


def _phrases(stored: list[dict[str, Any]]) -> list[Phrase]:
    return [Phrase(part["kind"], tuple(part["values"])) for part in stored]


def _as_json(value: object) -> Any:
    if isinstance(value, Phrase):
        return asdict(value) | {"values": list(value.values)}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return str(value) if isinstance(value, str) else value  # An enum is stored as its value.


_TEXT_IN_WORDS: dict[str, Callable[[str], str]] = {"term": str.title, "stat": titled}
_IN_WORDS: dict[str, Callable[[Any], str]] = {
    "people": briefly,
    "list": ", ".join,
    "signed": signed,
    "points": lambda kind_and_amount: Points(kind_and_amount[0]).worded(kind_and_amount[1]),
    "date": lambda games_and_date: Games(games_and_date[0]).date(games_and_date[1]),
    "phrases": lambda parts: ", ".join(map(in_words, _phrases(parts))),
}
