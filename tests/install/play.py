"""Run by an installed Moirai's own Python: roll, restart, and print the history."""

import asyncio
import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from campaign.dice import history, rolls
from campaign.storage.folder import Folder
from campaign.storage.servers import Servers
from campaign.table import Caller, Table
from campaign.values import Identity, Visibility
from rules.rolls import Call

CALLER = Caller(Identity(1, "Ann", "ann"), datetime.now(UTC), channel_id=2)


async def in_a_new_bot(action):
    def work(db):
        table = Table(db, CALLER, Random(1))
        table.remember(CALLER.user)
        return action(table)

    servers = Servers(Folder(Path(sys.argv[1])))
    try:
        return await servers.write(3, work)
    finally:
        await servers.close()


async def main():
    await in_a_new_bot(lambda t: rolls.roll(t, Call("3d1+4"), "kept", None, Visibility.PUBLIC))
    (roll,) = (await in_a_new_bot(lambda t: history.show(t, None))).events.items
    print(roll.label, roll.result.throws[0].total, rolls.__file__)


asyncio.run(main())
