"""The real `moirai run`, in a process of its own, against the stand-in on 127.0.0.1."""

import pytest
import pytest_asyncio

from benchmarks.seeding import SMALL, seed
from benchmarks.wire.payloads import server_id
from benchmarks.wire.standin import StandIn
from tests.wire.tables import Table

SERVER_IDS = [server_id(number) for number in range(200)]


@pytest.fixture
async def discord(tmp_path):
    """The stand-in with no bot yet, for a test that starts and stops its own."""
    async with StandIn(SERVER_IDS, tmp_path) as discord:
        yield discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    """The stand-in with one bot for a whole module, whose tests must use the module's loop."""
    async with StandIn(SERVER_IDS, tmp_path_factory.mktemp("data")) as discord:
        bot = await discord.start()
        yield discord
    assert " ERROR " not in bot.output


@pytest.fixture(scope="module")
def new_table(running):
    unused = iter(SERVER_IDS)

    async def new_table(size=SMALL):
        """With no size, a server that has never used the bot."""
        server = next(unused)
        seeded = await seed(running.data_dir, {server: size} if size else {})
        return Table(running, server, seeded.get(server))

    return new_table


@pytest_asyncio.fixture(loop_scope="module")
async def table(new_table):
    """A server of the test's own, with a small campaign."""
    return await new_table()
