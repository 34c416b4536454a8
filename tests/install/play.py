"""Run by an installed Moirai's own Python: roll, restart, and print the history."""

import asyncio
import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from campaign.core.caller import Caller
from campaign.core.context import Context
from campaign.core.users import Identity
from campaign.core.visibility import Visibility
from campaign.dice import rolls
from campaign.history import listing
from campaign.names import members
from rules.rolls import RollRequest
from storage.folder import DataFolder
from storage.pool import DatabasePool

CALLER = Caller(user=Identity(1, "Ann", "ann"), now=datetime.now(UTC), channel_id=2)


async def in_a_new_bot(action):
    def work(db):
        ctx = Context(db, CALLER, Random(1))
        members.remember(ctx, CALLER.user)
        return action(ctx)

    databases = DatabasePool(DataFolder(Path(sys.argv[1])))
    try:
        return await databases.write(3, work)
    finally:
        await databases.close()


async def main():
    await in_a_new_bot(
        lambda t: rolls.roll(t, RollRequest("3d1+4"), "kept", None, Visibility.PUBLIC)
    )
    (roll,) = (await in_a_new_bot(lambda t: listing.show(t, None))).entries
    print(roll.label, roll.result.throws[0].total, rolls.__file__)


asyncio.run(main())
