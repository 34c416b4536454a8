"""`kill -9` under load: whatever was answered is there, and every file is sound."""

import asyncio
import re
import shutil
from itertools import count
from random import Random

from pydantic import TypeAdapter

from benchmarks import stored
from benchmarks.seeding import SMALL, seed
from benchmarks.wire.payloads import server_id
from rules.rolls import Rolled
from tests.wire.tables import LONG, Table

KILLS = 100 if LONG else 3
OLD_SERVERS = 3
ROLLED = TypeAdapter(Rolled)
HALF_A_READING = """
    SELECT id FROM readings WHERE id NOT IN (SELECT reading_id FROM rolls WHERE reading_id)
    OR finding = 'found' AND id NOT IN (SELECT reading_id FROM glimpses)
"""


class Gambler:
    """Rolls without a pause, and remembers every roll, answered or not."""

    def __init__(self, table):
        self.table = table
        self.rolls = {}
        self._labels = map(str, count())

    async def play(self):
        for label in self._labels:
            self.rolls[label] = await self.table.roll(label)
            await self.rolls[label].tells_everyone()

    def totals_seen(self):
        return {
            label: int(re.search(r"= (\d+)", roll.public[0].text)[1])
            for label, roll in self.rolls.items()
            if roll.public
        }


async def read_strands(table):
    while True:
        await table.player.read_strand()


async def test_no_answered_roll_is_lost_to_a_kill(discord, tmp_path_factory):
    rng = Random(7)
    seeded = await seed(discord.data_dir, {server_id(n): SMALL for n in range(OLD_SERVERS)})
    old = [Gambler(Table(discord, *server)) for server in seeded.items()]
    gamblers = list(old)
    wreck = tmp_path_factory.mktemp("wreck") / "data"

    for kill in range(KILLS):
        bot = await discord.start()
        await old[0].table.settle()
        moves = [gambler.play() for gambler in (*old, *old)]
        moves += [read_strands(gambler.table) for gambler in old]
        playing = [asyncio.create_task(move) for move in moves]
        await asyncio.sleep(rng.uniform(0.1, 1.2))
        # A new server joins at the last moment, so that some kills find its file half made.
        gamblers.append(Gambler(Table(discord, server_id(OLD_SERVERS + kill))))
        playing.append(asyncio.create_task(gamblers[-1].play()))
        await asyncio.sleep(rng.uniform(0, 0.2))
        await bot.kill()
        assert all(task.cancel() for task in playing), f"Play had stopped: {playing}"
        assert " ERROR " not in bot.output

        # Look at a copy, so that it is the next bot that recovers the files themselves.
        shutil.copytree(discord.data_dir, wreck)
        check(wreck, gamblers)
        shutil.rmtree(wreck)

    await discord.start()
    for gambler in gamblers:
        await gambler.table.settle()
    check(discord.data_dir, gamblers)
    assert any(gambler.totals_seen() for gambler in gamblers)


def check(folder, gamblers):
    for file in folder.rglob("*.sqlite3"):
        assert stored.rows(file, "PRAGMA integrity_check") == [("ok",)]
        assert stored.rows(file, "PRAGMA foreign_key_check") == []
        assert stored.rows(file, HALF_A_READING) == []
    for gambler in gamblers:
        file = folder / gambler.table.file.name
        if seen := gambler.totals_seen():
            rows = stored.rows(file, "SELECT label, dice FROM rolls WHERE label <> ''")
            kept = {label: ROLLED.validate_json(dice).throws[0].total for label, dice in rows}
            assert len(kept) == len(rows)
            assert seen.items() <= kept.items()
        if readings := gambler.table.player.rolls:
            assert stored.count(file, "readings") >= SMALL.readings + readings
