"""The campaign's date."""

from dataclasses import dataclass

from campaign.table import Table
from campaign.values import Pace
from rules.calendar import YEAR, check_date, parse_date, parse_span


@dataclass(frozen=True)
class Today:
    date: str
    pace: Pace
    moved: int
    """Days that have just passed; negative after a correction."""
    oldest_discount: str
    """The earliest date on which a find still earns the discount."""


def show(table: Table, moved: int = 0) -> Today:
    return Today(
        table.date(table.today), table.campaign.pace, moved, table.date(table.today - YEAR)
    )


def advance(table: Table, amount: str) -> Today:
    table.require_gm()
    return _move(table, parse_span(amount))


def set_date(table: Table, typed: str, *, rename: bool = False) -> Today:
    table.require_gm()
    now = table.campaign.first_date + table.today
    days = parse_date(typed, now) - now
    if rename:
        table.campaign.first_date += days
        return show(table)
    return _move(table, days)


def set_pace(table: Table, pace: Pace) -> Today:
    table.require_gm()
    if pace is not table.campaign.pace:
        _set_day(table, table.today)
        table.campaign.pace = pace
    return show(table)


def _move(table: Table, days: int) -> Today:
    if days:
        check_date(table.campaign.first_date + table.today + days)
        _set_day(table, table.today + days)
        table.campaign.moves += 1
    return show(table, days)


def _set_day(table: Table, day: int) -> None:
    table.campaign.day = day
    table.campaign.day_set_at = table.now
