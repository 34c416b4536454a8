"""A person's Arcana, which `Character.arcana` records."""

from dataclasses import dataclass
from typing import ClassVar

from campaign.core import words
from campaign.core.models import Character
from rules.errors import Refusal
from rules.strands import ARCANA, Arcana

NO_ARCANA = ""


@dataclass(frozen=True)
class ArcanaView:
    """The truth for a GM, or what a strega saw."""

    person: str
    name: str | None  # `NO_ARCANA` if they have none, and None if that is not known.

    # The rest lets a list hold it among `StrandView`s.
    suit: ClassVar[Arcana] = ARCANA

    @property
    def first(self) -> str:
        return self.person

    @property
    def second(self) -> str:
        return self.person

    @property
    def present(self) -> bool:
        return bool(self.name)


def view(person: Character) -> ArcanaView:
    return ArcanaView(person.name, person.arcana)


def tidy(typed: str) -> str:
    name = words.read_arcana(typed)
    if name is None:
        raise Refusal("Name their Virtue or Hubris, or write none.")
    return name
