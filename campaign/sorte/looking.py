"""Look, on the table's notice, which is the same for a reading as for a sweep."""

from dataclasses import dataclass

from campaign.core.context import Context
from campaign.sorte.answers import asking
from campaign.sorte.readings import playing as readings
from campaign.sorte.readings import questions, table_notices
from campaign.sorte.readings.playing import ReadingResult
from campaign.sorte.sweeps import checklists
from campaign.sorte.sweeps import playing as sweeps
from campaign.sorte.sweeps.checklists import SweepQuestion
from campaign.sorte.sweeps.grids import Grid


@dataclass(frozen=True)
class Looked:
    seen: Grid | ReadingResult
    asked: SweepQuestion = ()
    """What it asks of the caller, if they are a GM. It comes at once, to save them a press."""


def look(ctx: Context, last_reading_id: int) -> Looked:
    reading = table_notices.reading_behind(ctx, last_reading_id)
    if reading.sweep_id:
        grid = sweeps.look(ctx, reading.sweep_id)
        if not (ctx.is_gm and grid.waits):
            return Looked(grid)
        ctx.switch_to_write()  # A checklist is saved as a draft.
        return Looked(grid, checklists.ask(ctx, reading.sweep_id))
    seen = readings.look(ctx, reading.id)
    if ctx.is_gm and questions.is_waiting(reading) and not reading.voided:
        return Looked(seen, asking.about_reading(ctx, reading.id))
    return Looked(seen)
