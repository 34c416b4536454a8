"""Strands as they really are. A row has the lower id first; `Facts` face whichever way is asked."""

from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, and_, func, or_, select

from campaign import limits
from campaign.models import Character, Strand
from campaign.table import Table
from rules.calendar import YEAR
from rules.errors import Refusal
from rules.strands import MOST_TOP_STRANDS, Direction, Importance, Suit


@dataclass(frozen=True)
class Facts:
    """One strand, from a first person to a second. None means not recorded."""

    present: bool = True
    direction: Direction | None = None
    flavor: str | None = None
    born_day: int | None = None
    importance_first: Importance | None = None
    importance_second: Importance | None = None

    def flipped(self) -> "Facts":
        return replace(
            self,
            direction=self.direction and self.direction.flipped(),
            importance_first=self.importance_second,
            importance_second=self.importance_first,
        )

    def overlaid(self, newer: "Facts") -> "Facts":
        return replace(self, **{k: v for k, v in vars(newer).items() if v is not None})


@dataclass(frozen=True)
class Described:
    """A strand as people speak of it: with an age in years, not a day of birth."""

    direction: Direction | None = None
    flavor: str | None = None
    age: int | None = None
    importance_first: Importance | None = None
    importance_second: Importance | None = None

    @classmethod
    def of(cls, facts: Facts, today: int) -> "Described":
        age = None if facts.born_day is None else max(today - facts.born_day, 0) // YEAR
        return cls(
            facts.direction, facts.flavor, age, facts.importance_first, facts.importance_second
        )

    def facts(self, today: int) -> Facts:
        if self.age is not None and not 0 <= self.age <= limits.OLDEST_STRAND:
            raise Refusal(f"A strand's age is 0 to {limits.OLDEST_STRAND:,} years.")
        return Facts(
            direction=self.direction,
            flavor=limits.tidy(self.flavor, "A flavor", limits.LABEL) or None,
            born_day=None if self.age is None else today - self.age * YEAR,
            importance_first=self.importance_first,
            importance_second=self.importance_second,
        )


@dataclass(frozen=True)
class Truth:
    """What a GM is shown of one strand."""

    first: str
    second: str
    suit: Suit
    present: bool | None
    """None when nothing is recorded."""
    described: Described = Described()


CUT = Facts(present=False)


def look_up(table: Table, first_id: int, second_id: int, suit: Suit) -> Strand | None:
    return table.db.get(Strand, (min(first_id, second_id), max(first_id, second_id), suit))


def facts_of(strand: Strand, first_id: int) -> Facts:
    facts = Facts(**{name: getattr(strand, name) for name in vars(CUT)})
    return facts if strand.first_id == first_id else facts.flipped()


def facts_between(table: Table, first_id: int, second_id: int, suit: Suit) -> Facts | None:
    strand = look_up(table, first_id, second_id, suit)
    return facts_of(strand, first_id) if strand else None


def view(table: Table, first: Character, second: Character, suit: Suit) -> Truth:
    facts = facts_between(table, first.id, second.id, suit)
    if facts is None:
        return Truth(first.name, second.name, suit, None)
    return Truth(first.name, second.name, suit, facts.present, Described.of(facts, table.today))


def record(table: Table, first: Character, second: Character, suit: Suit, new: Described) -> None:
    """The strand is there. Whatever `new` leaves out stays as it was."""
    strand = look_up(table, first.id, second.id, suit)
    old = facts_of(strand, first.id) if strand else Facts()
    if new.age == Described.of(old, table.today).age:
        new = replace(new, age=None)  # Repeating the age must not move the anniversary.
    for person, importance in ((first, new.importance_first), (second, new.importance_second)):
        if importance is Importance.TOP and (
            top_strands(table, person.id, besides=strand) >= MOST_TOP_STRANDS
        ):
            raise Refusal(
                f"{person.name} already has {MOST_TOP_STRANDS} top strands, and nobody has more. "
                "See them with /strand list, and lower one with /strand set."
            )
    store(table, first.id, second.id, suit, old.overlaid(new.facts(table.today)))


def store(table: Table, first_id: int, second_id: int, suit: Suit, facts: Facts) -> None:
    if first_id == second_id:
        raise Refusal("A strand joins two different people.")
    strand = look_up(table, first_id, second_id, suit)
    if strand is None:
        held = table.db.scalar(select(func.count()).where(Strand.campaign_id == table.campaign.id))
        limits.check_count((held or 0) + 1, limits.STRANDS, "A campaign", "strands")
        low, high = sorted((first_id, second_id))
        strand = Strand(campaign_id=table.campaign.id, first_id=low, second_id=high, suit=suit)
        table.db.add(strand)
    for name, value in vars(facts if first_id < second_id else facts.flipped()).items():
        setattr(strand, name, value)


def touching(person_id: int) -> ColumnElement[bool]:
    return or_(Strand.first_id == person_id, Strand.second_id == person_id)


def top_strands(table: Table, person_id: int, besides: Strand | None) -> int:
    top = or_(
        and_(Strand.first_id == person_id, Strand.importance_first == Importance.TOP),
        and_(Strand.second_id == person_id, Strand.importance_second == Importance.TOP),
    )
    return sum(strand is not besides for strand in table.db.scalars(select(Strand).where(top)))
