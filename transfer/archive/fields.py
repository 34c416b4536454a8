"""The kinds of value that the export format is made of."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, Field, PlainSerializer

from campaign.characters.limits import tidy_weapons
from campaign.core import limits, words
from rules.errors import Refusal
from rules.fights import PHASES
from rules.stats import LARGEST_STAT, canonical
from rules.weapons import Weapon

LONGEST_SPAN = 10**12  # Renaming today lets more days pass than the calendar holds.
_EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
_LATEST = datetime(9000, 1, 1, tzinfo=UTC)


def checked_by(rule: Callable[[Any], Any]) -> AfterValidator:
    """Check a field by one of the game's rules. Pydantic names the field only for a ValueError."""

    def check(value: Any) -> Any:
        try:
            return rule(value)
        except Refusal as refusal:
            raise ValueError(refusal) from None

    return AfterValidator(check)


def line_of(most: int) -> AfterValidator:
    """One line of text, of at most this many characters."""
    return checked_by(partial(limits.tidy, what="This", most=most))


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Refusal(problem)


def _tidy_stats(typed: dict[str, int]) -> dict[str, int]:
    limits.STATS.check(len(typed))
    stats = {
        canonical(limits.tidy_name(name, "A stat's name")): value for name, value in typed.items()
    }
    require(len(stats) == len(typed), "One stat is there under two spellings.")
    return stats


Id = Annotated[int, Field(ge=1, le=10**9)]
# Written as text, since JavaScript's numbers would round it.
DiscordId = Annotated[int, Field(ge=1, lt=2**63), PlainSerializer(str)]
Day = Annotated[int, Field(ge=-LONGEST_SPAN, le=LONGEST_SPAN)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Phase = Annotated[int, Field(ge=1, le=PHASES)]
Chance = Annotated[float, Field(ge=0, le=1)]
Cost = Annotated[int, Field(ge=1, le=1_000)]
Moment = Annotated[AwareDatetime, Field(ge=_EARLIEST, le=_LATEST)]
Name = Annotated[str, checked_by(limits.tidy_name)]
Label = Annotated[str, line_of(limits.LABEL)]
Text = Annotated[str, line_of(limits.TEXT)]
Stat = Annotated[int, Field(ge=-LARGEST_STAT, le=LARGEST_STAT)]
Stats = Annotated[dict[str, Stat], checked_by(_tidy_stats)]
Weapons = Annotated[tuple[Weapon, ...], checked_by(tidy_weapons)]
Notes = Annotated[str, checked_by(words.tidy_notes)]
About = Annotated[str, checked_by(words.tidy_about)]
Secret = Annotated[str, checked_by(words.tidy_secret)]
Arcana = Annotated[str, checked_by(words.tidy_arcana)]
