"""Reading and writing the truth. A row has the lower id first, but these take either order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    and_,
    bindparam,
    func,
    or_,
    select,
    union_all,
)
from sqlalchemy.orm import aliased

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.sorte.facts import FIRST_VERSION, NO_VERSION, Fact, flipped_versions
from campaign.sorte.limits import STRAND_LIMIT
from campaign.sorte.models import Reading, Strand
from campaign.sorte.truth.state import (
    CUT,
    StrandDetails,
    StrandState,
    check_top_strands,
    check_two_people,
    flipped,
)
from rules.strands import Importance, Suit
from storage.prepared import Prepared, each_of

_OTHERS = each_of("others")
_AROUND = Prepared(
    select(Strand).where(
        or_(
            and_(Strand.first_id == bindparam("person"), Strand.second_id.in_(_OTHERS)),
            and_(Strand.first_id.in_(_OTHERS), Strand.second_id == bindparam("person")),
        )
    )
)


@dataclass(frozen=True)
class Record:
    """What is recorded of one strand."""

    state: StrandState
    versions: Mapping[Fact, int] = field(default_factory=dict)

    def version_of(self, fact: Fact) -> int:
        return self.versions.get(fact, FIRST_VERSION)

    def flipped(self) -> "Record":
        return Record(flipped(self.state), flipped_versions(self.versions))

    def changed_to(self, state: StrandState) -> "Record":
        """As the story changes it. Filling in a fact that was unrecorded is no change to it."""
        versions = dict(self.versions)
        for fact in Fact:
            if self.state.value_of(fact) not in (None, state.value_of(fact)):
                versions[fact] = self.version_of(fact) + 1
        return Record(state, versions)


ASSUMED_CUT = Record(CUT, {Fact.PRESENT: NO_VERSION})
"""What stands for an unrecorded strand where the GM is never asked."""


@dataclass(frozen=True)
class StrandView:
    """One strand with its people's names: the truth for a GM, or what a strega saw."""

    first: str
    second: str
    suit: Suit
    present: bool | None  # None when nothing is recorded.
    described: StrandDetails = field(default_factory=StrandDetails)

    def flipped(self) -> "StrandView":
        return StrandView(self.second, self.first, self.suit, self.present, flipped(self.described))


def look_up(ctx: Context, first_id: int, second_id: int, suit: Suit) -> Strand | None:
    return ctx.db.get(Strand, (min(first_id, second_id), max(first_id, second_id), suit))


def record_of(strand: Strand | Row[Strand], first_id: int) -> Record:
    state = StrandState(**{name: getattr(strand, name) for name in vars(CUT)})
    record = Record(state, strand.versions or {})
    return record if strand.first_id == first_id else record.flipped()


def between(ctx: Context, first_id: int, second_id: int, suit: Suit) -> Record | None:
    strand = look_up(ctx, first_id, second_id, suit)
    return record_of(strand, first_id) if strand else None


def read_by(ctx: Context, reading: Reading) -> Record | None:
    """Of the reading's strand, from its target to its other."""
    return between(ctx, reading.target_id, reading.other_id, reading.strand_suit)


def around(
    ctx: Context, person_id: int, other_ids: Collection[int]
) -> dict[tuple[int, Suit], Record]:
    """What is recorded between one person and others, by the other's id and the suit."""
    found = {}
    for row in _AROUND.rows(ctx.db, {"person": person_id, "others": list(other_ids)}):
        other_id = row.second_id if row.first_id == person_id else row.first_id
        found[other_id, row.suit] = record_of(row, person_id)
    return found


def view(ctx: Context, first: Character, second: Character, suit: Suit) -> StrandView:
    record = between(ctx, first.id, second.id, suit)
    if record is None:
        return StrandView(first.name, second.name, suit, present=None)
    state = record.state
    return StrandView(first.name, second.name, suit, state.present, state.details(ctx.today))


def view_for(ctx: Context, reading: Reading) -> StrandView:
    return view(ctx, reading.target, reading.other, reading.strand_suit)


def set_strand(
    ctx: Context, first: Character, second: Character, suit: Suit, new: StrandDetails
) -> None:
    """The strand is there. Whatever `new` leaves out stays as it was."""
    strand = look_up(ctx, first.id, second.id, suit)
    for person, importance in ((first, new.importance_first), (second, new.importance_second)):
        if importance is Importance.TOP:
            check_top_strands(top_strands(ctx, person.id, besides=strand) + 1, person.name)
    old = record_of(strand, first.id).state if strand else StrandState()
    change(ctx, first.id, second.id, suit, old.updated(new, ctx.today))


def change(ctx: Context, first_id: int, second_id: int, suit: Suit, state: StrandState) -> None:
    """The story has it so from now on."""
    old = between(ctx, first_id, second_id, suit)
    store(ctx, first_id, second_id, suit, old.changed_to(state) if old else Record(state))


def store(ctx: Context, first_id: int, second_id: int, suit: Suit, record: Record) -> None:
    check_two_people(first_id, second_id)
    strand = look_up(ctx, first_id, second_id, suit)
    if strand is None:
        held = ctx.db.scalar(select(func.count()).where(Strand.campaign_id == ctx.campaign.id))
        STRAND_LIMIT.check((held or 0) + 1)
        low, high = sorted((first_id, second_id))
        strand = Strand(campaign_id=ctx.campaign.id, first_id=low, second_id=high, suit=suit)
        ctx.db.add(strand)
    if first_id > second_id:
        record = record.flipped()
    for name, value in vars(record.state).items():
        setattr(strand, name, value)
    strand.versions = dict(record.versions) or None


def with_names(ctx: Context) -> Select[*tuple[Any, ...]]:
    """The campaign's strands with both people's names, in the order of those."""
    first = aliased(Character)
    second = aliased(Character)
    return (
        select(
            Strand.first_id,
            Strand.second_id,
            Strand.suit,
            Strand.direction,
            first.name.label("first"),
            second.name.label("second"),
        )
        .join(first, first.id == Strand.first_id)
        .join(second, second.id == Strand.second_id)
        .where(first.campaign_id == ctx.campaign.id)
        .order_by(first.key, second.key, Strand.suit)
    )


def touching(person_id: int) -> ColumnElement[bool]:
    return or_(Strand.first_id == person_id, Strand.second_id == person_id)


def top_strands(ctx: Context, person_id: int, besides: Strand | None) -> int:
    is_top = or_(
        and_(Strand.first_id == person_id, Strand.importance_first == Importance.TOP),
        and_(Strand.second_id == person_id, Strand.importance_second == Importance.TOP),
    )
    return sum(strand is not besides for strand in ctx.db.scalars(select(Strand).where(is_top)))


def top_counts(sql: Connection, campaign_id: int) -> Sequence[tuple[str, int]]:
    """Everyone who has top strands, with how many."""
    ends = union_all(
        select(Strand.first_id).where(Strand.importance_first == Importance.TOP),
        select(Strand.second_id).where(Strand.importance_second == Importance.TOP),
    ).subquery()
    counts = (
        select(Character.name, func.count())
        .join(ends, ends.c.first_id == Character.id)
        .where(Character.campaign_id == campaign_id)
        .group_by(Character.id)
    )
    return sql.execute(counts).all()


def check_everyones_top_strands(ctx: Context) -> None:
    """A strand that comes back may be somebody's fourth top strand by now."""
    ctx.db.flush()
    for name, count in top_counts(ctx.db.connection(), ctx.campaign.id):
        check_top_strands(count, name)
