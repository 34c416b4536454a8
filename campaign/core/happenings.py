"""Writing and reading the log of happenings. A row is part of its action, so Undo takes it back."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from campaign.core.context import Context
from campaign.core.models import Happened, Happening
from campaign.core.recaps import Period
from storage.prepared import load_related


def record(
    ctx: Context,
    kind: Happened,
    *,
    public: bool,
    closed_channel_id: int | None = None,
    at: datetime | None = None,
    number: int = 0,
    character_id: int | None = None,
    alterance_id: int | None = None,
) -> None:
    happening = Happening(
        campaign_id=ctx.campaign.id,
        at=at or ctx.log_time,
        kind=kind,
        public=public,
        closed_channel_id=closed_channel_id,
        number=number,
        character_id=character_id,
        alterance_id=alterance_id,
    )
    ctx.db.add(happening)


def during(ctx: Context, period: Period, *kinds: Happened) -> Sequence[Happening]:
    """Oldest first, secret ones included."""
    logged = select(Happening).where(
        Happening.campaign_id == ctx.campaign.id,
        period.holds(Happening.at),
        Happening.kind.in_(kinds),
    )
    found = ctx.db.scalars(logged.order_by(Happening.at, Happening.id)).all()
    load_related(ctx.db, found, Happening.character)
    return found
