"""Reminding the GMs of an onset whose day comes by itself, at real-time pace."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from campaign.alterances import bearers
from campaign.alterances.models import Alterance
from campaign.core import reminders
from campaign.core.context import Context
from campaign.core.reminders import Reminder, ReminderKind
from campaign.core.settings import Pace
from storage.changelog import RowChange


@dataclass(frozen=True)
class OnsetDue:
    """For a nudge. The inbox says which."""


class _Onsets(ReminderKind):
    name = "onset"
    about = OnsetDue()

    def pending(self, ctx: Context) -> Iterator[Reminder]:
        campaign = ctx.campaign
        if campaign.pace is not Pace.REALTIME:
            return
        # A GM who moves the date to an onset's day is told of it in the answer.
        to_come = bearers.in_campaign(ctx).where(
            ~Alterance.pronounced, Alterance.due_day > campaign.day
        )
        for alterance in ctx.db.scalars(to_come):
            assert alterance.due_day is not None
            with suppress(OverflowError):  # It is due after the real year 9999.
                wait = timedelta(days=alterance.due_day - campaign.day)
                yield Reminder(self, alterance.id, campaign.day_set_at + wait)

    def may_be_moved_by(self, change: RowChange) -> bool:
        if change.table == "campaigns":
            return any(map(change.alters, ("pace", "day", "day_set_at")))
        return change.table == "alterances" and change.row.get("due_day") is not None


reminders.KINDS.add(_Onsets())
