"""What waits for the caller. A feature declares its sources in its `inbox.py`."""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from campaign.core.context import Context
from campaign.core.features import Registry

ItemBuilder = Callable[[], object]
"""Makes one item, which its feature's cog words. It is called only if the item is on the page."""
Source = Callable[[Context], Iterable[ItemBuilder]]


class Section(IntEnum):
    """The inbox's order."""

    QUESTIONS = auto()  # A player is waiting for a GM.
    CHECKS = auto()
    DECISIONS = auto()  # For a GM, with nobody waiting.
    TURNS = auto()
    CALLS = auto()
    CHOICES = auto()  # For a player, with nobody waiting.
    NEWS = auto()
    WAITING_FOR_OTHERS = auto()  # For a GM to keep an eye on.
    SEEN_AT_A_GLANCE = auto()  # These leave once shown. Being last, they move nothing else.


class _Declared(NamedTuple):
    section: Section
    source: Source


_SOURCES: Registry[_Declared] = Registry("inbox")


def source(section: Section) -> Callable[[Source], Source]:
    def declare(function: Source) -> Source:
        _SOURCES.add(_Declared(section, function))
        return function

    return declare


def waiting(ctx: Context) -> Iterator[ItemBuilder]:
    in_order = sorted(_SOURCES, key=lambda declared: (declared.section, declared.source.__module__))
    for declared in in_order:
        yield from declared.source(ctx)


def is_empty(ctx: Context) -> bool:
    """Whether nothing waits for the caller, whatever waits for others."""
    own = (declared for declared in _SOURCES if declared.section is not Section.WAITING_FOR_OTHERS)
    return not any(True for declared in own for _ in declared.source(ctx))
