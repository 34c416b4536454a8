"""What a recap tells. A feature declares its sources in its `recap.py`.

A source tells what its caller knows. The table's recap is that of an onlooker, who plays nobody.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum, auto
from typing import Any, ClassVar

from sqlalchemy import ColumnElement, Select, and_, bindparam, select
from sqlalchemy.orm import InstrumentedAttribute

from campaign.core.caller import Caller
from campaign.core.cards import Touched
from campaign.core.context import Context, Mode
from campaign.core.features import Registry
from campaign.core.users import Identity
from storage.columns import Moment
from storage.prepared import each_of

_ONLOOKER = Identity(id=-1, name="", handle="")

SINCE = bindparam("since", type_=Moment)
UNTIL = bindparam("until", type_=Moment)


@dataclass(frozen=True)
class Period:
    """Real time, from just after `since` up to and including `until`. None leaves an end open."""

    since: datetime | None = None
    until: datetime | None = None

    @property
    def bounds(self) -> dict[str, object]:
        """The parameters of a statement that uses `in_period`."""
        return {
            SINCE.key: self.since or datetime.min.replace(tzinfo=UTC),
            UNTIL.key: self.until or datetime.max.replace(tzinfo=UTC),
        }


def in_period(moment: InstrumentedAttribute[datetime]) -> ColumnElement[bool]:
    return and_(moment > SINCE, moment <= UNTIL)


class Topic(IntEnum):
    """A recap's order."""

    SCENES = auto()
    STRANDS = auto()
    FIGHTS = auto()
    HITS = auto()
    WOUNDS = auto()
    ALTERANCES = auto()
    AWARDS = auto()


@dataclass(frozen=True)
class Item:
    """One thing that happened."""

    what: object  # A frozen value, which its feature's cog words.
    people: tuple[str, ...] = ()  # Whose pages it leads to.


class Source(ABC):
    topic: ClassVar[Topic]

    @abstractmethod
    def items(self, ctx: Context, period: Period) -> Iterable[Item]:
        """All that the caller knows. What the table knows too must be an equal item for both."""

    @abstractmethod
    def affected(self, ctx: Context, touched: Touched) -> Iterable[datetime]:
        """The moments of which the table's recap may now differ."""


SOURCES: Registry[Source] = Registry("recap")


def items(ctx: Context, period: Period) -> list[Item]:
    in_order = sorted(SOURCES, key=lambda source: source.topic)
    return [item for source in in_order for item in source.items(ctx, period)]


def as_onlooker(ctx: Context, channel_id: int, thread_id: int | None = None) -> Context:
    """For reading what the table in that channel knows, whoever the caller is."""
    caller = Caller(user=_ONLOOKER, now=ctx.now, channel_id=channel_id, thread_id=thread_id)
    onlooker = Context(ctx.db, caller, ctx.rng, Mode.READ)
    onlooker.campaign = ctx.campaign
    return onlooker


def is_for_table(ctx: Context) -> bool:
    return ctx.caller.user is _ONLOOKER


def is_open_here(ctx: Context, closed_channel_id: int | None) -> bool:
    """Whether all who can read this channel could read what a log says was posted in that one."""
    return closed_channel_id in (None, ctx.here, ctx.caller.channel_id)


def could_read(ctx: Context, closed_channel_id: int | None) -> bool:
    if closed_channel_id is None or is_open_here(ctx, closed_channel_id):
        return True
    return ctx.caller.channels.caller_can_read(closed_channel_id)


def moments_changed(touched: Touched, moment: InstrumentedAttribute[datetime]) -> set[datetime]:
    """For `affected`: when the changed rows of a log were made."""
    changes = touched.rows(moment.class_.__tablename__)
    stored = {change.row[moment.key] for change in changes}
    return {datetime.fromisoformat(text).replace(tzinfo=UTC) for text in stored}


def moments_where(
    ctx: Context,
    moments: InstrumentedAttribute[datetime] | Select[datetime],
    column: InstrumentedAttribute[Any],
    ids: Collection[int],
) -> set[datetime]:
    """For `affected`: when the rows were made in which that column holds one of these ids."""
    if not ids:
        return set()
    query = moments if isinstance(moments, Select) else select(moments)
    return set(ctx.db.scalars(query.where(column.in_(each_of("ids"))), {"ids": list(ids)}))
