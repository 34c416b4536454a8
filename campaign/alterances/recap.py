"""For a recap: the Alterances that were granted, or became pronounced."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from campaign.alterances import bearers
from campaign.alterances.models import Alterance
from campaign.core import happenings, recaps
from campaign.core.access import controls
from campaign.core.cards import Touched
from campaign.core.context import Context
from campaign.core.models import Happened, Happening
from campaign.core.recaps import Item, Period, Source, Topic


@dataclass(frozen=True, kw_only=True)
class Altered:
    bearer: str
    alterance: str | None  # None for signs, unless the viewer is a GM.
    only_signs: bool


def log_change(ctx: Context, alterance: Alterance) -> None:
    kind = Happened.ALTERED if alterance.pronounced else Happened.SIGNS
    happenings.record(ctx, kind, public=bearers.is_announced(alterance), alterance_id=alterance.id)


class _Alterances(Source):
    topic = Topic.ALTERANCES

    def items(self, ctx: Context, period: Period) -> Iterator[Item]:
        latest: dict[Alterance, Happened] = {}
        for change in happenings.during(ctx, period, Happened.SIGNS, Happened.ALTERED):
            alterance = ctx.db.get(Alterance, change.alterance_id or 0)
            if alterance and _may_know(ctx, change, alterance):
                latest[alterance] = change.kind
        for alterance, kind in latest.items():
            bearer = alterance.character
            only_signs = kind is Happened.SIGNS
            is_named = ctx.is_gm or (alterance.pronounced and not only_signs)
            name = alterance.name if is_named else None
            what = Altered(bearer=bearer.name, alterance=name, only_signs=only_signs)
            yield Item(what, (bearer.name,))

    def affected(self, ctx: Context, touched: Touched) -> set[datetime]:
        changed_ids = touched.values("alterances", "id")
        of_bearers = select(Happening.at).join(Alterance)
        return (
            recaps.moments_changed(touched, Happening.at)
            | recaps.moments_where(ctx, Happening.at, Happening.alterance_id, changed_ids)
            | recaps.moments_where(ctx, of_bearers, Alterance.character_id, touched.people)
        )


recaps.SOURCES.add(_Alterances())


def _may_know(ctx: Context, change: Happening, alterance: Alterance) -> bool:
    """Signs that were announced stay so, or their going would show a quiet advance."""
    bearer = alterance.character
    if controls(ctx, bearer):
        return True
    is_still_known = change.kind is Happened.SIGNS or bearers.is_public(alterance)
    return change.public and is_still_known and bearer.player_id is not None
