"""What the bot and the drawing subprocess say to each other."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass
from typing import Self

from cogs.picture.web import Line
from rules.strands import Direction, Suit


@dataclass(frozen=True)
class Job:
    """A picture to draw. The centre, if there is one, is the first of `people`."""

    title: str = ""
    subtitle: str = ""
    caption: str = ""
    people: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    centred: bool = False

    def encode(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def decode(cls, message: bytes) -> Self:
        fields = json.loads(message)
        lines = tuple(_line(**line) for line in fields["lines"])
        return cls(**fields | {"people": tuple(fields["people"]), "lines": lines})


@dataclass(frozen=True)
class Drawing:
    """The finished picture, and the letters in it that no installed font could draw."""

    png: bytes
    undrawable: frozenset[str]

    @property
    def lacks_latin(self) -> bool:
        return any(letter.isascii() for letter in self.undrawable)

    def encode(self) -> bytes:
        return json.dumps([b64encode(self.png).decode(), sorted(self.undrawable)]).encode()

    @classmethod
    def decode(cls, message: bytes) -> Self:
        png, undrawable = json.loads(message)
        return cls(b64decode(png), frozenset(undrawable))


def _line(first: str, second: str, suit: str, direction: str | None) -> Line:
    return Line(first, second, Suit(suit), Direction(direction) if direction else None)
