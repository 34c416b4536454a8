"""Writing and reading the log of happenings. A row is part of its action, so Undo takes it back."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, select

from campaign.core.context import Context
from campaign.core.models import Happened, Happening
from campaign.core.recaps import Period, in_period
from storage.prepared import PreparedModels, each_of, load_related

_DURING = PreparedModels(
    select(Happening)
    .where(
        Happening.campaign_id == bindparam("campaign"),
        in_period(Happening.at),
        Happening.kind.in_(each_of("kinds")),
    )
    .order_by(Happening.at, Happening.id)
)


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
    found = _DURING.all(ctx.db, {"campaign": ctx.campaign.id, "kinds": kinds, **period.bounds})
    load_related(ctx.db, found, Happening.character)
    return found
