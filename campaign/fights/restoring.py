"""What a restored backup needs of its fights."""

from datetime import UTC, datetime

from sqlalchemy import Connection, func, update

from campaign.fights.models import Combatant, Fight

_EPOCH = datetime(2025, 1, 1, tzinfo=UTC)


def outdate_buttons(sql: Connection, now: datetime) -> None:
    """A button holds its fight's count of moves, which may have gone further since the backup.

    So the count jumps to a number that grows with time, faster than any table plays.
    """
    by_the_clock = int((now - _EPOCH).total_seconds())
    for model in (Fight, Combatant):
        sql.execute(update(model).values(step=func.max(model.step + 1, by_the_clock)))
