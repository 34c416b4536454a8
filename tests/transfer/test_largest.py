"""The largest campaign, in and out. It takes minutes, so it runs only when asked for:

MOIRAI_LONG_TESTS=1 pytest -s tests/transfer/test_largest.py
"""

import asyncio
import json
import os
import threading
import time
from contextlib import asynccontextmanager
from dataclasses import asdict
from random import Random

import psutil
import pytest
from sqlalchemy import text

from benchmarks.files import cpu_seconds
from campaign.core import limits
from campaign.sorte.limits import STRAND_LIMIT
from rules.roll_and_keep import Trait
from rules.rolls import RollRequest, plan
from tests.transfer.test_archive import EXPORT
from transfer.archive import packing
from transfer.archive.sections import CAMPAIGN, LISTS
from transfer.unpacking import LARGEST_FILE

pytestmark = pytest.mark.skipif(not os.environ.get("MOIRAI_LONG_TESTS"), reason="takes minutes")

READINGS, ROLLS = 20_000, 160_000


def strands(rng):
    for number in range(STRAND_LIMIT.most):
        step, first = divmod(number, limits.CHARACTERS.most)
        yield first + 1, (first + step + 1) % limits.CHARACTERS.most + 1, rng.randbytes(20).hex()


def history(rng):
    sample = json.loads(EXPORT)
    yield CAMPAIGN, sample["campaign"]
    yield from ((LISTS["players"], player) for player in sample["players"])
    for n in range(1, limits.CHARACTERS.most + 1):
        stats = {trait.value: rng.randint(1, 5) for trait in Trait}
        yield LISTS["characters"], {"id": n, "name": f"Person {n}", "stats": stats}
    for first, second, flavor in strands(rng):
        ends = {"first_id": first, "second_id": second}
        yield LISTS["strands"], ends | {"suit": "cups", "flavor": flavor, "born_day": -first}
    for n in range(1, READINGS + 1):
        yield LISTS["readings"], sample["readings"][0] | {"id": n, "target_id": n % 4_000 + 9}
    for n in range(1, READINGS + 1):
        yield LISTS["glimpses"], {"reading_id": n, "detail": "flavor", "value": "romantic"}
    pool = plan(RollRequest("5k3", tn=20))
    for n in range(1, ROLLS + 1):
        made = {"id": n, "reading_id": n if n <= READINGS else None, "dice": asdict(pool.roll(rng))}
        yield LISTS["rolls"], sample["rolls"][0] | made


@asynccontextmanager
async def measured(game, title):
    """Prints what a step costs, and how long another server's writes take meanwhile."""
    loop, databases, done = (
        asyncio.get_running_loop(),
        game.env.bot.dispatcher.databases,
        threading.Event(),
    )
    waits, sizes = [0], [0]

    def as_much_as_a_command(db):
        for _ in range(25):
            db.execute(text("SELECT count(*) FROM rolls")).all()

    def probe():  # On a thread, since SimCord takes over the loop's timers.
        while not done.wait(0.1):
            asked = time.perf_counter()
            asyncio.run_coroutine_threadsafe(
                databases.write(1, as_much_as_a_command), loop
            ).result()
            waits.append(time.perf_counter() - asked)
            sizes.append(psutil.Process().memory_info().rss)

    game.env.settle_timeout = 600
    thread = threading.Thread(target=probe)
    start = cpu_seconds(psutil.Process())
    thread.start()
    try:
        yield
    finally:
        done.set()
        await asyncio.to_thread(thread.join)
    cpu = cpu_seconds(psutil.Process()) - start
    print(f"{title}: {cpu:.0f} s of CPU, {max(sizes) / 1e6:.0f} MB, others {max(waits):.2f} s")


async def export(game, **options):
    answer = await game.gm("campaign export", **options)
    files = [file for seen in (answer, *answer.posts) for file in seen.message.attachments]
    assert all(file.size <= LARGEST_FILE for file in files)
    return [(file.filename, await file.read()) for file in files]


async def offer(game, files):
    return [await game.gm("campaign import", file=file) for file in files][-1]


@pytest.mark.real_workers
async def test_the_largest_table(game):
    rows = (
        f"Person {a},Person {b},cups,forward,{flavor},7\n" for a, b, flavor in strands(Random())
    )
    table = "first,second,suit,direction,flavor,age\n" + "".join(rows)
    preview = await offer(game, [("strands.csv", table.encode())])
    async with measured(game, "confirm CSV"):
        assert "5,000 new characters and 50,000 new strands" in await preview.press("Confirm")
    async with measured(game, "export xlsx"):
        files = await export(game, format="xlsx")
    async with measured(game, "preview xlsx"):
        assert "Nothing to change" in await offer(game, files)


@pytest.mark.real_workers
async def test_the_largest_export(game):
    records = ((s, json.dumps(r, separators=(",", ":"))) for s, r in history(Random(1)))
    parts = [("part.json.gz", part) for part in packing.pack(records, LARGEST_FILE)[0]]
    async with measured(game, "preview JSON"):
        preview = await offer(game, parts)
    async with measured(game, "confirm JSON"):
        assert "20,000 readings and 160,000 rolls" in await preview.press("Confirm")
    async with measured(game, "export JSON"):
        files = await export(game)
    assert len(files) == 2
    assert "Nothing to change" in await offer(game, files)
