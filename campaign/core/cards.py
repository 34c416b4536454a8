"""Public messages that go on showing how something stands, whatever changes it.

A feature declares each kind in its `cards.py`. An action only marks the cards that may be out of
date. `cogs/dispatch/redrawing.py` then redraws those whose view really differs.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, cached_property
from typing import Any, ClassVar, Generic, TypeVar

from sqlalchemy import ColumnElement, Table, TextClause, bindparam, delete, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from campaign.core.context import Context, InCampaign, StaleCard
from campaign.core.features import Registry
from campaign.core.models import Card
from campaign.core.prompts import fingerprint
from storage import changelog
from storage.changelog import RowChange
from storage.prepared import Prepared, each_of

Subject = TypeVar("Subject", bound=InCampaign)

_PUBLIC_FACE = ("name", "player_id", "unlisted")
_POSTED = Prepared(
    select(Card.subject_id, Card.message_id).where(
        Card.kind == bindparam("kind"), Card.subject_id.in_(each_of("ids"))
    )
)


class Touched:
    """The rows that an action has changed."""

    def __init__(self, rows: Sequence[RowChange]) -> None:
        self._rows = changelog.net(rows)

    def rows(self, table: str) -> list[RowChange]:
        return [change for change in self._rows if change.table == table]

    def values(self, table: str, column: str) -> set[int]:
        """What that column held, before and after, in the changed rows of that table."""
        rows = (row for change in self.rows(table) for row in (change.before, change.after) if row)
        return {row[column] for row in rows if row[column] is not None}

    @cached_property
    def people(self) -> list[int]:
        """The characters who have been renamed, handed over, listed or unlisted."""
        return [
            change.row["id"]
            for change in self._rows
            if change.table == "characters" and any(map(change.alters, _PUBLIC_FACE))
        ]


class CardKind(ABC, Generic[Subject]):
    name: ClassVar[str]  # It is stored, so it never changes.
    when_gone: ClassVar[str] = "This has been taken back."
    model: type[Subject]

    @abstractmethod
    def view(self, ctx: Context, subject: Subject) -> object | None:
        """What the table may see, whoever the caller is. None if there is nothing to show."""

    @abstractmethod
    def affected(self, ctx: Context, touched: Touched) -> Iterable[int]:
        """The ids of the subjects whose view may differ. Too many costs only a comparison."""


class TurnCardKind(CardKind[Subject]):
    """Each of its subjects always has a card, which moves to the foot of the channel to ping."""

    @abstractmethod
    def every(self, ctx: Context) -> Iterable[int]:
        """The ids of the campaign's subjects."""

    @abstractmethod
    def channel_id(self, subject: Subject) -> int: ...

    @abstractmethod
    def turn(self, subject: Subject) -> tuple[object, ...] | None:
        """When this changes, the card moves. With None it stays where it is."""


@dataclass(frozen=True)
class Gone:
    """The view of a card whose subject is no more."""

    text: str


@dataclass(frozen=True, kw_only=True)
class Drawing:
    """A card as it should now be."""

    view: object
    channel_id: int
    message_id: int | None  # None until it has been posted.
    differs: bool  # From what the message shows.
    moves: bool
    turn: str


KINDS: Registry[CardKind[Any]] = Registry("cards")


def ids_where(
    ctx: Context,
    wanted: InstrumentedAttribute[int],
    column: InstrumentedAttribute[Any],
    values: Collection[int],
    *conditions: ColumnElement[bool] | TextClause,
) -> set[int]:
    """For `affected`: one column of the rows in which another holds one of these values.

    The statement is kept, so each condition must be a constant.
    """
    if not values:
        return set()
    rows = _ids_query(wanted, column, *conditions).rows(ctx.db, {"values": list(values)})
    return {row_id for (row_id,) in rows}


@cache
def _ids_query(
    wanted: InstrumentedAttribute[int],
    column: InstrumentedAttribute[Any],
    *conditions: ColumnElement[bool] | TextClause,
) -> Prepared:
    return Prepared(select(wanted).where(column.in_(each_of("values")), *conditions))


def ensure(
    ctx: Context,
    kind: CardKind[Any],
    subject_id: int,
    channel_id: int | None = None,
    message_id: int | None = None,
) -> None:
    """Give a subject a card, unless it has one. With `message_id`, that message becomes it."""
    if not ctx.db.get(Card, (kind.name, subject_id)):
        card = _add(ctx, kind, subject_id, ctx.campaign.id, channel_id or ctx.here)
        card.message_id = message_id
    mark_urgent(ctx, kind, subject_id)


def adopt(
    ctx: Context, channel_id: int, message_id: int, *, kind: CardKind[Any], subject_id: int
) -> None:
    """An answer that has just been sent, and shows this subject, is its card from now on."""
    view = _view(ctx, kind, _subject(ctx, kind, subject_id))
    if not isinstance(view, Gone):
        card = ctx.db.get(Card, (kind.name, subject_id))
        card = card or _add(ctx, kind, subject_id, ctx.campaign.id, channel_id)
        card.channel_id = channel_id
        card.message_id = message_id
        card.shown = fingerprint(view)


def mark_urgent(ctx: Context, kind: CardKind[Any], subject_id: int) -> bool:
    """For an action that is about this card. Returns whether there is one."""
    card = ctx.db.get(Card, (kind.name, subject_id))
    if card:
        stale = StaleCard(kind.name, subject_id, card.message_id, is_urgent=True)
        ctx.effects.stale_cards.append(stale)
    return card is not None


def mark_affected(ctx: Context, rows: Sequence[RowChange]) -> None:
    """Mark the cards that these changes may have outdated, however old they are."""
    touched = Touched(rows)
    for kind in KINDS:
        _mark(ctx, kind, set(kind.affected(ctx, touched)))


@contextmanager
def marking_affected(ctx: Context, tables: Iterable[Table]) -> Iterator[None]:
    """For an action that is not undoable, and so does not record its rows by itself."""
    with changelog.capturing(ctx.db, tables) as rows:
        yield
    mark_affected(ctx, rows)


def start_over(ctx: Context) -> None:
    """The campaign has been replaced or deleted. Its old cards stay as they are, as history,
    but for those that would go on calling for turns.
    """
    for kind in KINDS:
        of_kind = Card.campaign_id == ctx.campaign.id, Card.kind == kind.name
        if isinstance(kind, TurnCardKind):
            old_ids = ctx.db.scalars(select(Card.subject_id).where(*of_kind))
            _mark(ctx, kind, {*old_ids, *kind.every(ctx)})
        else:
            ctx.db.execute(delete(Card).where(*of_kind))


def draw(ctx: Context, stale: StaleCard) -> Drawing | None:
    """None if there is no such card."""
    card = ctx.db.get(Card, (stale.kind, stale.subject_id))
    if card is None:
        return None
    kind = next(kind for kind in KINDS if kind.name == stale.kind)
    subject = _subject(ctx, kind, stale.subject_id)
    view = _view(ctx, kind, subject)
    turn = ""
    if subject and isinstance(kind, TurnCardKind):
        now = kind.turn(subject)
        turn = card.turn if now is None else fingerprint(*now)
    return Drawing(
        view=view,
        channel_id=card.channel_id,
        message_id=card.message_id,
        differs=fingerprint(view) != card.shown,
        moves=bool(turn) and turn != card.turn,
        turn=turn,
    )


def record(ctx: Context, stale: StaleCard, drawn: Drawing, message_id: int | None) -> None:
    """That message now shows this drawing."""
    card = ctx.db.get(Card, (stale.kind, stale.subject_id))
    if card is None:
        return
    card.message_id = message_id
    card.shown = fingerprint(drawn.view)
    card.turn = drawn.turn
    card.gone_at = ctx.now if isinstance(drawn.view, Gone) else None


def delete_expired(db: Session, now: datetime, kept: timedelta) -> None:
    """The card of a subject that has gone is kept for as long as an undo could bring that back."""
    db.execute(delete(Card).where(Card.gone_at < now - kept))


def _mark(ctx: Context, kind: CardKind[Any], subject_ids: set[int]) -> None:
    if not subject_ids:
        return
    message_ids = dict(_POSTED.rows(ctx.db, {"kind": kind.name, "ids": list(subject_ids)}))
    if isinstance(kind, TurnCardKind):
        for subject_id in subject_ids - message_ids.keys():
            if subject := ctx.db.get(kind.model, subject_id):
                _add(ctx, kind, subject_id, subject.campaign_id, kind.channel_id(subject))
                message_ids[subject_id] = None
    is_turn_card = isinstance(kind, TurnCardKind)
    # Turn cards go oldest first, so that a finished fight is closed before the next is posted.
    newest_first = not is_turn_card
    for subject_id in sorted(message_ids, reverse=newest_first):
        stale = StaleCard(kind.name, subject_id, message_ids[subject_id], is_urgent=is_turn_card)
        ctx.effects.stale_cards.append(stale)


def _add(
    ctx: Context, kind: CardKind[Any], subject_id: int, campaign_id: int, channel_id: int
) -> Card:
    card = Card(
        kind=kind.name, subject_id=subject_id, campaign_id=campaign_id, channel_id=channel_id
    )
    ctx.db.add(card)
    return card


def _subject(ctx: Context, kind: CardKind[Subject], subject_id: int) -> Subject | None:
    """None if it has been deleted. Otherwise this also switches `ctx` to its campaign."""
    subject = ctx.db.get(kind.model, subject_id)
    return ctx.fetch(kind.model, subject_id) if subject else None


def _view(ctx: Context, kind: CardKind[Subject], subject: Subject | None) -> object:
    view = kind.view(ctx, subject) if subject else None
    return Gone(kind.when_gone) if view is None else view
