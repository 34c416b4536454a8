"""What a character earns and spends: Story Points, what they buy, Drama dice and XP."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from rules.phrasing import counted
from rules.roll_and_keep import Trait
from rules.sheets import Stats
from rules.stat_names import Count

CONVERSION_COST = 1  # Ruling: the Story Points that a Development Point or a Portent costs.


class Points(StrEnum):
    STORY = "story"
    DEVELOPMENT = "development"
    PORTENT = "portent"
    DRAMA = "drama"
    XP = "xp"

    def worded(self, amount: int) -> str:
        singular, plural = _NAMES[self]
        return counted(amount, singular, plural)


_NAMES = {
    Points.STORY: ("Story Point", "Story Points"),
    Points.DEVELOPMENT: ("Development Point", "Development Points"),
    Points.PORTENT: ("Portent", "Portents"),
    Points.DRAMA: ("Drama die", "Drama dice"),
    Points.XP: ("XP", "XP"),
}
POINTS_BY_COUNT = {
    Count.STORY_POINTS: Points.STORY,
    Count.DEVELOPMENT_POINTS: Points.DEVELOPMENT,
    Count.PORTENTS: Points.PORTENT,
    Count.DRAMA_DICE: Points.DRAMA,
    Count.XP: Points.XP,
}


class StartingDrama(NamedTuple):
    dice: int | None
    """None with no Trait to go by."""
    lacking: tuple[Trait, ...]
    """Any of these might be lower, so whoever is given the dice must be told of them."""


def starting_drama(stats: Mapping[str, int]) -> StartingDrama:
    """A hero starts a story with as many Drama dice as their lowest Trait."""
    sheet = Stats.of(stats)
    ranks = [max(sheet.rank(trait), 0) for trait in sheet.traits]
    lacking = tuple(trait for trait in Trait if trait not in sheet.traits)
    return StartingDrama(min(ranks, default=None), lacking)


def xp_for(unspent_drama: int) -> int:
    """At the end of a story, each unspent Drama die becomes 1 XP."""
    return unspent_drama


def balance_after(held: int, amount: int, *, resets: bool) -> int:
    return amount if resets else held + amount
