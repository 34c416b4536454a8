"""One strand as a value, and the rules that it must keep. Commands and import both use this."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from campaign.core import limits
from campaign.sorte.facts import DETAIL_FACTS, Fact
from campaign.sorte.limits import OLDEST_STRAND
from rules.calendar import YEAR, parse_span
from rules.errors import Refusal
from rules.keyboards import plain_keys
from rules.strands import MOST_TOP_STRANDS, Absent, Detail, Direction, Importance

Faced = TypeVar("Faced", "StrandState", "StrandDetails")


@dataclass(frozen=True)
class StrandDetails:
    """A strand as people type and read it, with its age in years. None is not known."""

    direction: Direction | None = None
    flavor: str | None = None
    age: int | None = None
    importance_first: Importance | None = None
    importance_second: Importance | None = None

    @classmethod
    def of(cls, known: Mapping[Fact, Any]) -> "StrandDetails":
        return cls(**{fact.value: value for fact, value in known.items()})

    @property
    def known(self) -> dict[Fact, Any]:
        values = {fact: getattr(self, fact) for fact in DETAIL_FACTS}
        return {fact: value for fact, value in values.items() if value is not None}

    def only(self, details: Collection[Detail]) -> "StrandDetails":
        return self.of(
            {fact: value for fact, value in self.known.items() if fact.detail in details}
        )


@dataclass(frozen=True)
class StrandState:
    """A strand as it is stored, with the day that it began. None is not recorded."""

    present: bool = True
    direction: Direction | None = None
    flavor: str | None = None
    born_day: int | None = None
    importance_first: Importance | None = None
    importance_second: Importance | None = None

    def details(self, today: int) -> StrandDetails:
        age = None if self.born_day is None else max(today - self.born_day, 0) // YEAR
        return StrandDetails(
            direction=self.direction,
            flavor=self.flavor,
            age=age,
            importance_first=self.importance_first,
            importance_second=self.importance_second,
        )

    def value_of(self, fact: Fact) -> Any:
        """As it is stored, so an age is the day on which the strand began."""
        return getattr(self, _field_of(fact))

    def overlaid(self, newer: "StrandState") -> "StrandState":
        recorded = {name: value for name, value in vars(newer).items() if value is not None}
        return replace(self, **recorded)

    def keeping(self, facts: Collection[Fact]) -> "StrandState":
        """With its other details no longer recorded."""
        dropped = [fact for fact in DETAIL_FACTS if fact not in facts]
        cleared: dict[str, Any] = dict.fromkeys(map(_field_of, dropped))
        return replace(self, **cleared)

    def updated(self, new: StrandDetails, today: int) -> "StrandState":
        """Present, and changed by whatever `new` gives. Repeating the age keeps the anniversary."""
        born_day = None
        if new.age is not None and new.age != self.details(today).age:
            if not 0 <= new.age <= OLDEST_STRAND:
                raise Refusal(f"A strand's age is 0 to {OLDEST_STRAND:,} years.")
            born_day = today - new.age * YEAR
        given = StrandState(
            direction=new.direction,
            flavor=limits.tidy(new.flavor, "A flavor", limits.LABEL) or None,
            born_day=born_day,
            importance_first=new.importance_first,
            importance_second=new.importance_second,
        )
        return self.overlaid(given)


CUT = StrandState(present=False)


def _field_of(fact: Fact) -> str:
    return "born_day" if fact is Fact.AGE else fact.value


def flipped(strand: Faced) -> Faced:
    """The same strand, from the second person to the first."""
    return replace(
        strand,
        direction=strand.direction and strand.direction.flipped(),
        importance_first=strand.importance_second,
        importance_second=strand.importance_first,
    )


def parse_age(typed: str) -> int:
    """Whole years, from "3", "about 3 years" or "18 months"."""
    text = re.sub(r"^(about|around|roughly|~)\s*|\s*old$", "", plain_keys(typed).strip().lower())
    try:
        return parse_span(f"{text} years" if text.isdecimal() else text) // YEAR
    except Refusal:
        raise Refusal(f"I can't read “{typed}” as an age. Try 3, or 3 years.") from None


def check_two_people(first: object, second: object) -> None:
    if first == second:
        raise Refusal("A strand joins two different people.")


def check_in_sight(absent: Absent | None) -> None:
    if absent is Absent.BOTH:
        raise Refusal("One of the two people may be out of her sight, never both.")


def check_top_strands(count: int, name: str) -> None:
    if count > MOST_TOP_STRANDS:
        raise Refusal(
            f"{name} would have {count} top strands, and nobody has more than {MOST_TOP_STRANDS}. "
            "See them with /strand list, and lower one."
        )
