"""Sorte: how a strega finds a strand or sees an Arcana, and what she learns."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Final

from rules.calendar import YEAR
from rules.errors import Refusal
from rules.roll_and_keep import Pool, Reason, Target


class Suit(StrEnum):
    CUPS = "cups"
    COINS = "coins"
    SWORDS = "swords"
    RODS = "rods"


class Arcana(StrEnum):
    """A strega's fifth Knack. It shows a person's Virtue or Hubris, where a suit shows a strand."""

    ARCANA = "arcana"


ARCANA: Final = Arcana.ARCANA
Knack = Suit | Arcana
KNACKS: tuple[Knack, ...] = (*Suit, ARCANA)


class Mastery(StrEnum):
    CLOTHO = "clotho"
    LACHESIS = "lachesis"
    ATROPOS = "atropos"


class Familiarity(StrEnum):
    """How often the strega sees a person's strands."""

    DAILY = "daily"
    WEEKLY = "weekly"
    RARELY = "rarely"
    ONCE = "once"
    NEVER = "never"


class Absent(StrEnum):
    """Which of the two people is out of the strega's sight."""

    NOBODY = "nobody"
    TARGET = "target"
    OTHER = "other"
    BOTH = "both"


class Detail(StrEnum):
    DIRECTION = "direction"
    FLAVOR = "flavor"
    AGE = "age"
    IMPORTANCE = "importance"


class Direction(StrEnum):
    """Forward runs from the first person named to the second."""

    FORWARD = "forward"
    BACKWARD = "backward"
    MUTUAL = "mutual"

    def flipped(self) -> "Direction":
        if self is Direction.MUTUAL:
            return self
        return Direction.BACKWARD if self is Direction.FORWARD else Direction.FORWARD


class Importance(StrEnum):
    TOP = "top"
    VERY = "very"
    MODERATE = "moderate"
    LESS = "less"


class Details(StrEnum):
    """Ruling: whether a detail roll also gives the cheaper details."""

    SINGLE = "single"
    CUMULATIVE = "cumulative"


class Retries(StrEnum):
    """Ruling: how often a strega may look for the same strand."""

    FREE = "free"
    DAILY = "daily"


ABOUT = {
    Suit.CUPS: "love, passion",
    Suit.COINS: "commerce",
    Suit.SWORDS: "conflict",
    Suit.RODS: "authority, loyalty",
}
COLOUR = {Suit.CUPS: "blue", Suit.COINS: "yellow", Suit.SWORDS: "red", Suit.RODS: "green"}
FLAVORS = {
    Suit.CUPS: ("familial", "romantic", "universal love", "lust"),
    Suit.COINS: ("debtor and lender", "business partners", "employer and employee"),
    Suit.SWORDS: ("rebellion", "blood feud", "hot", "cold"),
    Suit.RODS: (
        "loyalty between friends",
        "loyalty owed to a sovereign",
        "loyalty coerced by threat",
        "authority of a spouse",
        "authority of a parent",
        "authority of a lord",
    ),
}
_ONE_WAY_AND_MUTUAL = {
    Suit.CUPS: ("loves", "love each other"),
    Suit.COINS: ("owes or works for", "owe or work for each other"),
    Suit.SWORDS: ("is hostile to", "are hostile to each other"),
    Suit.RODS: ("owes loyalty to", "owe each other loyalty"),
}

BOTH_PRESENT_TN = 15
FAMILIARITY_TN = {
    Familiarity.DAILY: 20,
    Familiarity.WEEKLY: 25,
    Familiarity.RARELY: 30,
    Familiarity.ONCE: 35,
    Familiarity.NEVER: 40,
}
WHO_THAT_IS = {
    Familiarity.DAILY: "a housemate, near kin, a close friend",
    Familiarity.WEEKLY: "a frequent caller, her priest, an acquaintance",
    Familiarity.RARELY: "distant kin, a dignitary, someone unseen for years",
    Familiarity.ONCE: "met a single time",
    Familiarity.NEVER: "never met; she can try only if they are famous",
}
FAMOUS_ABOVE = 80  # In Reputation.
DISCOUNT = 5  # For having found the same strand within the past year.
LOWEST_TN = 15  # The discount takes no TN below this.

ARCANA_TN = 15
DETAIL_TN = 20
DETAIL_RAISES = {Detail.DIRECTION: 0, Detail.FLAVOR: 1, Detail.AGE: 2, Detail.IMPORTANCE: 3}
SEEN_AT_ONCE: dict[Mastery, tuple[Detail, ...]] = {
    Mastery.CLOTHO: (),
    Mastery.LACHESIS: (Detail.DIRECTION,),
    Mastery.ATROPOS: (Detail.DIRECTION, Detail.FLAVOR),  # Ruling: masteries add up.
}
MOST_TOP_STRANDS = 3


def days_since_find(find_days: Iterable[int], today: int) -> int | None:
    """How long ago the latest find that earns the discount was, if any does."""
    days_ago = [today - day for day in find_days]
    return min(filter(_earns_discount, days_ago), default=None)


def _earns_discount(found_days_ago: int) -> bool:
    """Ruling: the year is game time. 365 days ago counts; 366 does not, nor a find after today."""
    return 0 <= found_days_ago <= YEAR


def finding_target(
    pool: Pool,
    familiarity: Familiarity | None = None,
    reputation: int | None = None,
    found_days_ago: int | None = None,
) -> Target:
    """The TN to find a strand. `familiarity` and `reputation` are the absent one's, if any."""
    is_famous = reputation is not None and reputation > FAMOUS_ABOVE
    if familiarity is Familiarity.NEVER and not is_famous:
        raise Refusal(
            "She has never met them, and they are not famous enough to read from afar: that "
            f"takes a Reputation above {FAMOUS_ABOVE}. She must have them in sight."
        )
    if familiarity is None:
        target = Target.of(BOTH_PRESENT_TN, Reason.BOTH_PRESENT)
    else:
        target = Target.of(FAMILIARITY_TN[familiarity], familiarity)
    if found_days_ago is not None and _earns_discount(found_days_ago):
        discounted_tn = max(target.tn - DISCOUNT, LOWEST_TN)
        target = target.moved(Reason.FOUND_BEFORE, discounted_tn - target.tn, count=found_days_ago)
    return target.for_pool(pool)


def arcana_target(pool: Pool) -> Target:
    """Ruling: the person is in sight, and there is no discount."""
    return Target.of(ARCANA_TN).for_pool(pool)


@lru_cache
def detail_target(pool: Pool, detail: Detail) -> Target:
    """Ruling: distance and the discount play no part in a detail roll."""
    return Target.of(DETAIL_TN).raised(DETAIL_RAISES[detail]).for_pool(pool)


def details_earned(detail: Detail, ruling: Details) -> tuple[Detail, ...]:
    if ruling is Details.SINGLE:
        return (detail,)
    return tuple(other for other in Detail if DETAIL_RAISES[other] <= DETAIL_RAISES[detail])


def direction_sentence(suit: Suit, direction: Direction, first: str, second: str) -> str:
    one_way, mutual = _ONE_WAY_AND_MUTUAL[suit]
    if direction is Direction.MUTUAL:
        return f"{first} and {second} {mutual}"
    if direction is Direction.FORWARD:
        return f"{first} {one_way} {second}"
    return f"{second} {one_way} {first}"
