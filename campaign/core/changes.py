"""Recording an action, so that it can be undone and those whom it affects are told."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Select, delete, func, select
from sqlalchemy.orm import Session, undefer

from campaign.core import cards, change_kinds, ids, reminders, sheet_news
from campaign.core.context import Context
from campaign.core.models import Change
from campaign.core.models.policies import models, policy_of, undone_tables
from campaign.core.news import Told
from campaign.core.phrases import Phrase
from rules.phrasing import counted
from storage import changelog
from storage.changelog import RowChange

T = TypeVar("T")
P = ParamSpec("P")
Action = Callable[Concatenate[Context, P], T]

MOST_KEPT = 200  # For each member, so that nobody's changes push out another's.
LIFETIME = timedelta(days=30)


@dataclass(frozen=True, kw_only=True)
class ChangeView:
    id: int
    deed: Phrase
    maker: str
    at: datetime


def undoable(action: Action[P, T]) -> Action[P, T]:
    """The action calls `describe`. It may throw dice only in `beyond_undo`."""

    @wraps(action)
    def recorded(ctx: Context, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with changelog.capturing(ctx.db, undone_tables()) as rows:
            change = Change(rows=rows)
            ctx.change = change
            try:
                result = action(ctx, *args, **kwargs)
            finally:
                ctx.change = None
        # A server's first change also starts its campaign, which stays.
        change.rows = [row for row in rows if row.before or row.table != "campaigns"]
        if changelog.net(change.rows):
            _save(ctx, change)
        return result

    return recorded


def describe(
    ctx: Context, deed: Phrase, *, public: bool = False, channel_id: int | None = None
) -> None:
    """`deed` is of a `ChangeKind`. If the table saw the change, it will be told of an undo."""
    assert ctx.change, "only an undoable action is described"
    if public and not channel_id:
        channel_id = ctx.here
    ctx.change.kind = deed.kind
    ctx.change.subjects = deed.values
    ctx.change.announced_in = channel_id
    ctx.change.only_gm_undoes = change_kinds.kind_named(deed.kind).only_gm_undoes


@contextmanager
def beyond_undo(ctx: Context) -> Iterator[None]:
    """What the block stores is no part of the change, so Undo leaves it there."""
    recorded = len(rows_so_far(ctx))
    yield
    del rows_so_far(ctx)[recorded:]


def rows_so_far(ctx: Context) -> list[RowChange]:
    """What the undoable action has changed until now."""
    assert ctx.change
    ctx.db.flush()
    return ctx.change.rows


def tally(rows: Mapping[str, int]) -> list[str]:
    """Numbers of rows, by table, in words such as "3 strands"."""
    nouns = {table: policy_of(table).noun for table in models() if rows.get(table)}
    counts = {noun: rows[table] for table, noun in nouns.items() if noun}
    in_order = sorted(counts, key=lambda noun: noun.rank)
    return [counted(counts[noun], noun.singular, noun.plural) for noun in in_order]


def recent(ctx: Context) -> Select[Change]:
    """The campaign's changes that can still be undone, newest first."""
    return (
        select(Change)
        .where(
            Change.campaign_id == ctx.campaign.id,
            Change.undone_at.is_(None),
            Change.at > ctx.now - LIFETIME,
        )
        .order_by(Change.id.desc())
    )


def later_than(ctx: Context, change: Change) -> Sequence[Change]:
    """Newest first, with their rows loaded."""
    later = recent(ctx).where(Change.id > change.id)
    return ctx.db.scalars(later.options(undefer(Change.rows))).all()


def is_callers(ctx: Context, change: Change) -> bool:
    """What someone did as a GM may hold secrets, so it is not theirs once they are no GM."""
    return change.member_id == ctx.user_id and not change.by_gm


def view(change: Change) -> ChangeView:
    maker = change.member.name if change.member else "Someone"
    return ChangeView(id=change.id, deed=change.deed, maker=maker, at=change.at)


def delete_expired(db: Session, now: datetime) -> None:
    """An undone change has no rows left, and stays for the GM's history."""
    db.execute(delete(Change).where(Change.undone_at.is_(None), Change.at <= now - LIFETIME))
    cards.delete_expired(db, now, LIFETIME)


def _save(ctx: Context, change: Change) -> None:
    if not ctx.is_gm:  # The Undo button holds its id, which must not count the GMs' changes.
        change.id = ids.FreeIds(ctx).shown(Change)
    change.campaign_id = ctx.campaign.id
    change.member_id = ctx.user_id
    change.by_gm = ctx.is_gm
    change.at = ctx.now
    change.last_roll_id = _last_id(ctx, "rolls")
    change.last_reading_id = _last_id(ctx, "readings")
    sheet_news.tell(ctx, change.deed, change.rows)
    change.told = _told(ctx)
    ctx.db.add(change)
    ctx.db.flush()

    for notice in ctx.effects.notices:
        notice.change_id = change.id
    ctx.effects.change_id = change.id
    cards.mark_affected(ctx, change.rows)
    reminders.mark_affected(ctx, change.rows)
    _drop_oldest_like(ctx, change)


def _last_id(ctx: Context, table: str) -> int:
    return ctx.db.scalar(select(func.max(models()[table].id))) or 0


def _drop_oldest_like(ctx: Context, change: Change) -> None:
    moves = change_kinds.moves()
    alike = Change.kind.in_(moves) if change.kind in moves else Change.kind.not_in(moves)
    callers = recent(ctx).where(Change.member_id == ctx.user_id, alike)
    oldest_ids = callers.with_only_columns(Change.id).offset(MOST_KEPT)
    ctx.db.execute(delete(Change).where(Change.id.in_(oldest_ids)))


def _told(ctx: Context) -> tuple[Told, ...]:
    nudged_ids = {recipient.id for nudge in ctx.effects.nudges for recipient in nudge.recipients}
    return tuple(
        Told(notice.member_id, notice.news, notice.subject_id)
        for notice in ctx.effects.notices
        if notice.member_id in nudged_ids
    )
