"""Things that fall due in real time, of which the GMs are reminded once.

A feature declares each kind in its `reminders.py`. When one is due is always worked out from the
feature's own rows, so it follows whatever changes them. `host/reminders.py` keeps the time.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from sqlalchemy import select

from campaign.core import nudges
from campaign.core.context import Context
from campaign.core.features import Registry
from campaign.core.models import Reminded
from campaign.core.nudges import Audience
from storage.changelog import RowChange


@dataclass(frozen=True)
class Reminder:
    kind: "ReminderKind"
    subject_id: int
    at: datetime


class ReminderKind(ABC):
    name: ClassVar[str]  # It is stored, so it never changes.
    about: ClassVar[object]  # What its nudge says. Several that fall due together share one.

    @abstractmethod
    def pending(self, ctx: Context) -> Iterable[Reminder]:
        """The campaign's, whether or not they are due or have been sent."""

    @abstractmethod
    def may_be_moved_by(self, change: RowChange) -> bool:
        """Whether making this change, or undoing it, could add one or bring one forward."""


@dataclass(frozen=True)
class Due:
    """The reminders of one kind that have fallen due in one campaign."""

    audience: Audience
    about: object
    reminders: tuple[Reminder, ...]


KINDS: Registry[ReminderKind] = Registry("reminders")


def mark_affected(ctx: Context, rows: Sequence[RowChange]) -> None:
    if any(kind.may_be_moved_by(change) for kind in KINDS for change in rows):
        ctx.effects.moves_reminders = True


def due(ctx: Context) -> list[Due]:
    """In all of the server's campaigns."""
    found = []
    for kind, unsent in _unsent(ctx):
        reminders = tuple(reminder for reminder in unsent if reminder.at <= ctx.now)
        if reminders:
            found.append(Due(nudges.audience(ctx), kind.about, reminders))
    return found


def next_at(ctx: Context) -> datetime | None:
    """When the server's first unsent reminder is due, or was."""
    return min((reminder.at for _, unsent in _unsent(ctx) for reminder in unsent), default=None)


def mark_sent(ctx: Context, sent: Due) -> None:
    campaign_id = sent.audience.campaign_id
    if all(campaign.id != campaign_id for campaign in ctx.campaigns):  # It has just been deleted.
        return
    for reminder in sent.reminders:
        ctx.db.merge(
            Reminded(
                campaign_id=campaign_id,
                kind=reminder.kind.name,
                subject_id=reminder.subject_id,
                due_at=reminder.at,
            )
        )


def _unsent(ctx: Context) -> Iterator[tuple[ReminderKind, list[Reminder]]]:
    """It switches `ctx` to each campaign in turn."""
    for campaign in ctx.campaigns:
        ctx.campaign = campaign
        for kind in KINDS:
            of_kind = select(Reminded.subject_id, Reminded.due_at).filter_by(
                campaign_id=campaign.id, kind=kind.name
            )
            sent = dict(ctx.db.execute(of_kind).all())
            pending = kind.pending(ctx)
            yield kind, [reminder for reminder in pending if not _has_gone(reminder, sent)]


def _has_gone(reminder: Reminder, sent: Mapping[int, datetime]) -> bool:
    """One that is put off after it has gone goes again."""
    return reminder.subject_id in sent and sent[reminder.subject_id] >= reminder.at
