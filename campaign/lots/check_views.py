"""A cast of the lots, as its roller, a GM and the table each see it."""

from dataclasses import dataclass, replace

from campaign.alterances import bearers
from campaign.core.access import gms_or_owner
from campaign.core.context import Context
from campaign.core.lots import StoredLots
from campaign.core.models import Roll
from campaign.core.visibility import Visibility
from campaign.dice import log, summaries
from campaign.dice.log import RollCard, RollViews
from campaign.dice.summaries import LotsSummary
from rules.lots import Cast, Verdict


@dataclass(frozen=True)
class ShiftView:
    alterance: str
    amount: int


@dataclass(frozen=True, kw_only=True)
class CheckView:
    attribute: str | None
    training: int
    shifts: tuple[ShiftView, ...]  # Those that the viewer knows of.
    effective: int
    difficulty: int | None  # None if there is none yet, or if a GM gave it in secret with Resolve.
    attack: bool
    verdict: Verdict | None
    resolved: bool
    corrected: bool
    could_bear: int  # How many Tier Shifts the card asks its roller about.
    has_shifts: bool
    called: bool
    changed_by: str | None


@dataclass(frozen=True)
class LotsResult:
    cast: Cast
    check: CheckView | None


LotsViews = RollViews[LotsResult, LotsResult | LotsSummary]


def for_caller_and_table(ctx: Context, roll: Roll) -> LotsViews:
    own = own_card(ctx, roll)
    table = log.table_card(ctx, roll, for_table(roll))
    if table and own.waits_for is not None:
        table = replace(table, waits_for=own.waits_for)
    return RollViews(own, table)


def own_card(ctx: Context, roll: Roll) -> RollCard[LotsResult]:
    assert roll.lots
    has_secret_shift = not all(shift.public for shift in roll.lots.shifts)
    card = log.card(ctx, roll, for_caller(ctx, roll), names_a_secret=has_secret_shift)
    if card.id and roll.lots.needs_gm:
        return replace(card, waits_for=() if ctx.is_gm else gms_or_owner(ctx))
    return card


def for_caller(ctx: Context, roll: Roll) -> LotsResult:
    return _result(roll, with_secrets=log.is_roller_or_gm(ctx, roll))


def for_table(roll: Roll) -> LotsResult | LotsSummary:
    assert roll.lots
    if roll.visibility is Visibility.PUBLIC:
        return _result(roll, with_secrets=False)
    return summaries.of_lots(roll.lots)


def _result(roll: Roll, *, with_secrets: bool) -> LotsResult:
    assert roll.lots
    return LotsResult(roll.lots.cast, _check(roll, roll.lots, with_secrets=with_secrets))


def _check(roll: Roll, lots: StoredLots, *, with_secrets: bool) -> CheckView | None:
    """Without secrets, only the verdict depends on the shifts of unannounced Alterances."""
    if lots.training is None:
        return None
    known = lots if with_secrets else lots.without_secret_shifts()
    assert known.effective is not None
    bearing = 0
    has_shifts = False
    if roll.character and not lots.called:
        bearing = bearers.count_shifts(roll.character, lots.attribute, with_secrets=with_secrets)
        has_shifts = bool(bearing or known.shifts)
    return CheckView(
        attribute=lots.attribute,
        training=lots.training,
        shifts=tuple(ShiftView(shift.alterance, shift.effect.shift) for shift in known.shifts),
        effective=known.effective,
        difficulty=None if lots.resolved else lots.difficulty,
        attack=lots.attack,
        verdict=lots.verdict,
        resolved=lots.resolved,
        corrected=lots.corrected,
        could_bear=0 if lots.resolved else bearing,
        has_shifts=has_shifts,
        called=lots.called,
        changed_by=roll.changed_by.name if roll.changed_by else None,
    )
