"""`moirai run`: stay connected until told to stop."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import discord

from cogs.dispatch.client import Moirai
from host import locks, logs
from host.connection_advice import advice_for
from host.exits import Exit
from host.settings import Settings
from storage.folder import DataFolder

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
# Each slow job that is running waits in a thread, and looking up Discord's address needs another.
_THREADS = 16
_M_ARENA_MAX = -8  # From glibc's malloc.h.
_HEAPS = 4  # With more, the files' threads waste memory. With fewer, they wait for each other.


def run(bot: Moirai, token: str, settings: Settings) -> Exit:
    logs.start(settings.log_level, token)
    with locks.owning(DataFolder(settings.data_dir), settings.shards):
        log.info("Keeping data in %s", settings.data_dir)
        try:
            asyncio.run(_until_stopped(bot, token))
        except KeyboardInterrupt:  # Windows: asyncio has already let the bot close.
            pass
        except Exception as error:
            if stop := advice_for(error):
                raise stop from None
            log.exception("Stopped by an error")
            return Exit.CRASH
    log.info("Stopped")
    return Exit.OK


async def _until_stopped(bot: Moirai, token: str) -> None:
    loop = asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(_THREADS))
    async with bot:  # On exit, running commands finish and then the bot disconnects.
        connection = asyncio.create_task(_connect(bot, token))
        with suppress(NotImplementedError):  # Windows has no signal handlers.
            for stop_signal in (signal.SIGTERM, signal.SIGINT):
                loop.add_signal_handler(stop_signal, connection.cancel)
        with suppress(asyncio.CancelledError):
            await connection


async def _connect(bot: Moirai, token: str) -> None:
    await bot.login(token)
    _print_invitations(bot)
    await _wait_if_logins_are_scarce(bot)
    _tune_the_interpreter()
    await bot.connect()


def _print_invitations(bot: Moirai) -> None:
    application_id = bot.application_id or 0
    server_link = discord.utils.oauth_url(application_id, permissions=PERMISSIONS)
    print(f"Invite Moirai to a server with this link:\n{server_link}", flush=True)
    if bot.installs_to_accounts:
        account_link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
        print(f"Or add its dice to your account:\n{account_link}&integration_type=1", flush=True)


def _tune_the_interpreter() -> None:
    # What is loaded by now is never freed, so spare the garbage collector from walking it.
    gc.freeze()
    gc.set_threshold(20_000)
    # Each call to SQLite gives up the GIL, and then waits this long if another thread is busy.
    sys.setswitchinterval(0.0005)
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _HEAPS)


async def _wait_if_logins_are_scarce(bot: Moirai) -> None:
    """Discord resets the token of a bot that uses up its logins for the day, as a crash loop would.

    Once half are gone, this spreads the rest over the time until Discord gives more.
    """
    recommended_shards, _, limit = await bot.http.get_bot_gateway()
    logins_left = limit["remaining"]
    if logins_left >= limit["total"] / 2:
        return
    starts_left = logins_left // (bot.shard_count or recommended_shards)  # Each shard logs in.
    seconds_until_reset = limit["reset_after"] / 1000
    wait = seconds_until_reset / max(starts_left - 1, 1)
    log.warning("Discord allows %s more logins today, so waiting %.0f s first", logins_left, wait)
    await asyncio.sleep(wait)
