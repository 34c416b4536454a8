"""Sharing a sweep's finds."""

from campaign.core.access import require_control
from campaign.core.context import Context
from campaign.sorte.journals import sharing
from campaign.sorte.journals.sharing import SharedFinds
from campaign.sorte.readings.knowledge import Knowledge
from campaign.sorte.sweeps import grids


def share(ctx: Context, sweep_id: int) -> SharedFinds:
    """What its grid shows of them, and nothing from the strega's other readings."""
    readings = grids.load(ctx, sweep_id)
    strega = readings[0].strega
    require_control(ctx, strega)
    shown = grids.in_cells(readings, grids.made_good(ctx, readings))
    standing = (Knowledge([reading]) for reading in shown if not reading.voided)
    return sharing.share(ctx, strega, standing)
