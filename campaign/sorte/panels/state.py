"""What has been chosen on a panel so far, and the searches that it comes to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import lookup
from campaign.sorte.limits import SWEEP_LIMIT
from campaign.sorte.readings.searches import Search, search_for
from rules.errors import Refusal
from rules.strands import Absent, Familiarity, Suit
from rules.words import fold

Named = int | str
"""A character's id, or a stranger's name. That is not looked up until the strega rolls, so the
panel can't show whether it is an unlisted NPC's."""


class AllSuits(StrEnum):
    ALL = "all"


@dataclass(frozen=True, kw_only=True)
class PanelState:
    strega_id: int
    target_id: Named
    other_id: Named
    others: tuple[Named, ...] | None = None  # In the place of `other_id`, for a sweep.
    absent: Absent | None = None  # None leaves it to the scene.
    familiarity: Familiarity | None = None  # Given, and not yet remembered for anyone.
    suit: Suit | AllSuits | None = None
    shown_at: datetime | None = None
    shown_absent: tuple[Absent, ...] | None = None

    @property
    def is_sweep(self) -> bool:
        return self.others is not None

    @property
    def people(self) -> tuple[Named, ...]:
        """Whom the target is read against."""
        return (self.other_id,) if self.others is None else self.others

    def with_others(self, others: Sequence[Named]) -> "PanelState":
        """Each once, and without the target."""
        distinct = {_identity(person): person for person in others}
        distinct.pop(_identity(self.target_id), None)
        SWEEP_LIMIT.check(len(distinct))
        return replace(self, others=tuple(distinct.values()))


@dataclass(frozen=True)
class Cast:
    """The characters whom a panel names."""

    strega: Character
    target: Character
    others: list[Character]


def named(person: Character | str) -> Named:
    return person if isinstance(person, str) else person.id


def stand_in(name: str) -> Character:
    """For a stranger, until the strega rolls. It is never stored."""
    return Character(id=0, name=name, key=fold(name), stats={})


def cast_of(
    ctx: Context,
    state: PanelState,
    stranger: Callable[[str], Character] = stand_in,
    found: Iterable[Character | str] = (),
) -> Cast:
    """`found` are those whom this action has already looked up."""
    by_id = {person.id: person for person in found if isinstance(person, Character)}

    def character(person: Named) -> Character:
        if isinstance(person, str):
            return stranger(person)
        return by_id.get(person) or lookup.find(ctx, person)

    return Cast(
        strega=character(state.strega_id),
        target=character(state.target_id),
        others=[character(person) for person in state.people],
    )


def searches_of(cast: Cast, claimed: Absent | None, here: Sequence[Character]) -> list[Search]:
    if not cast.others:
        raise Refusal("Choose the people to read them against.")
    searches = []
    for other in cast.others:
        absent = claimed
        if other is cast.strega and claimed is Absent.OTHER and len(cast.others) > 1:
            absent = None  # "The others are absent" never includes the strega herself.
        searches.append(search_for(cast.strega, cast.target, other, absent, here))
    return searches


def _identity(person: Named) -> Named:
    return fold(person) if isinstance(person, str) else person
