"""A row of a called Cast Lots Check, as each viewer may see it."""

from dataclasses import dataclass, replace

from campaign.alterances import bearers
from campaign.calls.models import CalledCharacter, CalledCheck
from campaign.core.context import Context
from campaign.core.lots import Shift
from campaign.core.visibility import Visibility
from campaign.dice import log
from campaign.lots import ticks
from rules.lots import Cast, Lot, Outcome, Verdict


@dataclass(frozen=True, kw_only=True)
class LotsRow:
    """Each part is empty until it is cast, and unless the viewer may see it."""

    lot: Lot | None = None
    verdict: Verdict | None = None
    corrected: bool = False
    has_shifts: bool = False  # Whether the viewer knows of any that they could tick or untick.
    cast: Cast | None = None
    effective: int | None = None
    shifts: tuple[Shift, ...] = ()

    @property
    def outcome(self) -> Outcome | None:
        return self.verdict.outcome if self.verdict else None


def for_table(check: CalledCheck, row: CalledCharacter) -> LotsRow:
    if row.roll is None:
        is_played = row.character.player_id is not None
        known = bearers.count_shifts(row.character, check.stat, with_secrets=False)
        return LotsRow(has_shifts=is_played and known > 0)
    if check.visibility is not Visibility.PUBLIC:
        return LotsRow()
    lots = row.roll.lots
    has_known_ticks = bool(lots and lots.without_secret_shifts().shifts)
    return replace(_result(row), has_shifts=has_known_ticks and row.character.player_id is not None)


def for_caller(ctx: Context, check: CalledCheck, row: CalledCharacter) -> LotsRow:
    """With its working, unless it was cast by someone who played the character before."""
    could_bear = bearers.count_shifts(row.character, check.stat, with_secrets=True) > 0
    if row.roll is None:
        ticked = ticks.standing(row.character, check.stat, row.shifts).kept
        return LotsRow(shifts=ticked, has_shifts=could_bear)
    lots = row.roll.lots
    if not (lots and log.is_roller_or_gm(ctx, row.roll)):
        return _result(row)
    return replace(
        _result(row),
        has_shifts=ctx.is_gm and (could_bear or bool(lots.shifts)),
        cast=lots.cast,
        effective=lots.effective,
        shifts=lots.shifts,
    )


def _result(row: CalledCharacter) -> LotsRow:
    lots = row.roll.lots if row.roll else None
    if lots is None:
        return LotsRow()
    return LotsRow(lot=lots.cast.lot, verdict=lots.verdict, corrected=lots.corrected)
