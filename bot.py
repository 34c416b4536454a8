"""Moirai's entry points.

The imports are inside `create_bot`, so that `moirai roll` loads neither discord.py nor SQLAlchemy.
"""

import random
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cogs.dispatch.rates import Rates
from host import BACKUPS_KEPT, commands

if TYPE_CHECKING:
    from cogs.dispatch.client import Moirai

__all__ = ["create_bot", "main"]


def create_bot(
    data_dir: Path,
    rng: random.Random | None = None,
    *,
    shard_count: int | None = None,
    shard_ids: list[int] | None = None,
    backups_kept: int = BACKUPS_KEPT,
    rates: Rates | None = None,
) -> "Moirai":
    """The whole bot, not yet logged in. Every die is one `rng.randint(1, sides)`."""
    from cogs.alterances.alter_cog import Alter
    from cogs.alterances.cog import Alterances
    from cogs.alterances.design_cog import Designs
    from cogs.alterances.exposure_cog import Exposures
    from cogs.attacks.cog import Attacks
    from cogs.calls.cog import Calls
    from cogs.campaigns.calendar import Calendar
    from cogs.campaigns.cog import Campaigns
    from cogs.characters.cog import Characters, Parties
    from cogs.dice.cog import Dice
    from cogs.dice.macros.cog import Macros
    from cogs.dispatch.client import Moirai
    from cogs.dispatch.resuming import Prompts
    from cogs.fights.cog import Fights
    from cogs.fights.wounds.cog import Wounding
    from cogs.history.cog import History
    from cogs.inbox.cog import Inboxes
    from cogs.lots.cog import Lots
    from cogs.odds.cog import Chances
    from cogs.points.cog import Ledger
    from cogs.privacy.cog import Privacy
    from cogs.recap.cog import Recaps
    from cogs.reference.cog import Reference
    from cogs.scenes.cog import Scenes
    from cogs.sorte.answers.cog import Answers
    from cogs.sorte.hunts.cog import Hunts
    from cogs.sorte.journals.cog import Journals
    from cogs.sorte.panels.cog import Panels
    from cogs.sorte.readings.cog import Readings
    from cogs.sorte.strands.cog import Strands
    from cogs.sorte.strands.edit_cog import StrandForms
    from cogs.sorte.sweeps.cog import Sweeps
    from cogs.undo.cog import Undo
    from host.reminders import Reminders
    from host.upkeep import Upkeep
    from storage.folder import DataFolder
    from storage.pool import DatabasePool

    cogs = (
        *(Lots, Calls, Dice, Chances, History, Macros, Panels, Readings, Sweeps, Journals),
        *(Strands, StrandForms, Answers, Hunts, Scenes),
        *(Alter, Alterances, Designs, Exposures, Characters, Parties, Ledger, Fights, Wounding),
        *(Attacks, Privacy, Campaigns, Calendar, Undo, Inboxes, Recaps, Reference, Prompts),
    )
    databases, rng = DatabasePool(DataFolder(Path(data_dir))), rng or random.SystemRandom()
    bot = Moirai(
        cogs, databases, rng, rates or Rates(), shard_count=shard_count, shard_ids=shard_ids
    )
    bot.background += [Upkeep(bot, backups_kept), Reminders(bot)]
    return bot


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command of the command line, and return its exit code."""
    return commands.main(sys.argv[1:] if argv is None else argv, create_bot)


if __name__ == "__main__":
    sys.exit(main())
