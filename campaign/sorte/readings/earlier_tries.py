"""What a strega's earlier readings mean for a new one: her discount, and whether it is a repeat."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import and_, bindparam, or_, select

from campaign.core.context import Context
from campaign.sorte.findings import Finding
from campaign.sorte.models import Reading, StrandKey
from campaign.sorte.readings.searches import Search
from rules.strands import KNACKS, Knack, Retries, days_since_find
from storage.prepared import Prepared, each_of

_OTHERS = each_of("others")
OF_TARGET_AND_OTHERS = (
    or_(
        and_(Reading.target_id == bindparam("target"), Reading.other_id.in_(_OTHERS)),
        and_(Reading.target_id.in_(_OTHERS), Reading.other_id == bindparam("target")),
    ),
    Reading.strega_id + 0 == bindparam("strega"),  # The +0 makes SQLite use the pair's index.
    ~Reading.voided,
)
_EARLIER = Prepared(
    select(
        Reading.id,
        Reading.target_id,
        Reading.other_id,
        Reading.suit,
        Reading.day,
        Reading.finding,
        Reading.revealed,
    ).where(*OF_TARGET_AND_OTHERS)
)


@dataclass(frozen=True)
class SearchHistory:
    """What the strega's own journal says of one strand. The truth plays no part in it."""

    found_days_ago: int | None
    may_try: bool


def histories(ctx: Context, searches: Sequence[Search]) -> dict[Search, dict[Knack, SearchHistory]]:
    """The searches all have the same strega and target."""
    if not searches:
        return {}
    target_id = searches[0].target.id
    today = ctx.today
    people = {
        "strega": searches[0].strega.id,
        "target": target_id,
        "others": [search.other.id for search in searches],
    }
    find_days = defaultdict(list)
    tried_today = set()
    for row in _EARLIER.rows(ctx.db, people):
        other_id = row.other_id if row.target_id == target_id else row.target_id
        if row.finding is Finding.FOUND:
            find_days[other_id, row.suit].append(row.day)
        if row.day == today and not row.revealed:
            tried_today.add((other_id, row.suit))
    retries_are_free = ctx.campaign.retries is Retries.FREE

    def history(other_id: int, suit: Knack) -> SearchHistory:
        return SearchHistory(
            found_days_ago=days_since_find(find_days[other_id, suit], today),
            may_try=retries_are_free or (other_id, suit) not in tried_today,
        )

    return {
        search: {suit: history(search.other.id, suit) for suit in KNACKS} for search in searches
    }


def allows_retry(ctx: Context, reading: Reading) -> bool:
    return ctx.campaign.retries is Retries.FREE or reading.day != ctx.today


def repeats(ctx: Context, readings: Sequence[Reading]) -> list[Reading]:
    """Those that were not the first try of their day. They have the same strega and target."""
    first_tries: dict[tuple[StrandKey, int], int] = {}
    for row in _EARLIER.rows(ctx.db, people_in(readings)):
        if not row.revealed:
            strand = frozenset((row.target_id, row.other_id)), row.suit
            first_tries[strand, row.day] = min(row.id, first_tries.get((strand, row.day), row.id))
    return [
        reading
        for reading in readings
        if not reading.revealed
        and first_tries.get((reading.strand, reading.day), reading.id) < reading.id
    ]


def people_in(readings: Sequence[Reading]) -> dict[str, object]:
    """The parameters of `OF_TARGET_AND_OTHERS`."""
    return {
        "strega": readings[0].strega_id,
        "target": readings[0].target_id,
        "others": [reading.other_id for reading in readings],
    }
