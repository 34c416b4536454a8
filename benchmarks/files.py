"""Exporting the largest campaign as JSON, and previewing its import."""

from pathlib import Path
from time import sleep

import psutil

from benchmarks.campaign_rows import GM_ID, Size
from benchmarks.figures import Figure, expect
from benchmarks.seeding import seed
from benchmarks.wire.payloads import server_id
from benchmarks.wire.standin import StandIn
from benchmarks.wire.users import User
from campaign.core import limits
from campaign.sorte.limits import STRAND_LIMIT
from rules.phrasing import counted

LARGEST = Size(limits.CHARACTERS.most, STRAND_LIMIT.most, rolls=160_000)


async def measure(folder: Path) -> list[Figure]:
    """The figure is the worse of two previews: on an empty server, and over the same campaign."""
    source = server_id(0)
    empty = server_id(1)
    await seed(folder, {source: LARGEST})
    async with StandIn([source, empty], folder) as discord:
        bot = psutil.Process((await discord.start()).pid)
        gm = User(discord, source, GM_ID)
        warming_up = await gm.run("help")
        await warming_up.shows()

        before = cpu_seconds(bot)
        export = await gm.run("campaign export")
        await export.shows("every secret")
        exporting = cpu_seconds(bot) - before

        files = sorted(file for message in export.messages for file in message.files.items())
        other_gm = User(discord, empty, GM_ID)
        on_empty = await _preview_seconds(bot, other_gm, files, f"{LARGEST.rolls:,} rolls")
        on_its_own = await _preview_seconds(bot, gm, files, "Nothing to change")
    detail = (
        f"{on_empty:.1f} s of CPU on an empty server and {on_its_own:.1f} s on its own, "
        f"against {exporting:.1f} s, in {counted(len(files), 'file')}"
    )
    return [Figure("preview_vs_export", max(on_empty, on_its_own) / exporting, detail, most=3)]


async def _preview_seconds(
    bot: psutil.Process, gm: User, files: list[tuple[str, bytes]], expected_text: str
) -> float:
    """The CPU time to take in every file of an export. The answer to the last is the preview."""
    before = cpu_seconds(bot)
    for name, data in files:
        upload = await gm.run("campaign import", file=gm.discord.attach(name, data))
        shown = await upload.shows()
    expect(expected_text in shown.text, "a preview", shown)
    return cpu_seconds(bot) - before


def cpu_seconds(bot: psutil.Process) -> float:
    """The bot's own, and that of the fork server with its jobs."""
    while len(bot.children(recursive=True)) > len(bot.children()):
        sleep(0.01)  # A job answers before it ends, and only then is its time its parent's.
    family = [process.cpu_times() for process in (bot, *bot.children())]
    return sum(
        times.user + times.system + times.children_user + times.children_system for times in family
    )
