"""What a picture and a small import cost, beside the work that they are for."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter

import psutil

from benchmarks.campaign_rows import GM_ID, PLAYER_ID
from benchmarks.figures import Figure, expect, ratio
from benchmarks.play import Player
from benchmarks.seeding import USUAL, seed
from benchmarks.wire.exchange import Exchange
from benchmarks.wire.payloads import server_id
from benchmarks.wire.standin import StandIn
from benchmarks.wire.users import User
from picture import layout, page
from picture.web import Line, nearest_part
from rules.strands import Direction, Suit

_PEOPLE = [f"Courtier {number}" for number in range(1, 31)]
_STRANDS_EACH = 2
_READINGS_PER_IMPORT = 5
_CAST = "Name,Role,House,Notes,Wits\n" + "".join(
    f"{name},a spy at court,Caligari,Owes the prince a favour,3\n" for name in _PEOPLE
)


async def measure(folder: Path, rounds: int) -> list[Figure]:
    played = server_id(0)
    drawn = server_id(1)
    seeded = await seed(folder, {played: USUAL})
    async with StandIn([played, drawn], folder) as discord:
        bot = psutil.Process((await discord.start()).pid)
        player = Player(User(discord, played, PLAYER_ID), seeded[played], Random(0))
        return [
            await _import_vs_reading(player, rounds),
            await _web_vs_drawing(User(discord, drawn, GM_ID), rounds),
            _waiting_memory(bot),
        ]


async def preview_cast(gm: User) -> None:
    upload = await gm.run("campaign import", file=gm.discord.attach("a.csv", _CAST.encode()))
    shown = await upload.shows()
    expect(f"import {len(_PEOPLE)} new characters" in shown.text, "a preview", shown)


async def _import_vs_reading(player: Player, rounds: int) -> Figure:
    preview = partial(preview_cast, player.gm)
    cold = await _seconds(preview)
    await player.find_strand()
    previews = []
    readings = []
    for _ in range(rounds):
        previews.append(await _seconds(preview))
        for _ in range(_READINGS_PER_IMPORT):
            exchange: Exchange = await player.find_strand()
            readings.append(await exchange.acknowledged())
    return ratio(
        "import_vs_reading", previews, readings, most=25, remark=f"the first took {cold:.1f} s"
    )


async def _web_vs_drawing(gm: User, rounds: int) -> Figure:
    lines = _web()
    await _bring_in(gm, lines)

    async def web() -> None:
        exchange = await gm.run("web")
        shown = await exchange.shows()
        expect(any(map(_is_png, shown.files.values())), "a picture", shown)

    async def drawing() -> None:
        part = nearest_part(lines, centre=None)
        expect(len(part.people) == len(_PEOPLE), "everyone in the picture", part.people)
        canvas = page.draw_page(layout.lay_out(part), "The strands", "1 Primus 1668", "")
        expect(_is_png(canvas.png()), "a picture", None)

    cold = await _seconds(web)
    await drawing()
    webs = []
    drawings = []
    for _ in range(rounds):
        webs.append(await _seconds(web))
        drawings.append(await _seconds(drawing))
    return ratio("web_vs_drawing", webs, drawings, most=1.5, remark=f"the first took {cold:.1f} s")


def _web() -> list[Line]:
    """Each person has strands to some of those before them, so that it is all one web."""
    rng = Random(0)
    return [
        Line(name, other, rng.choice(list(Suit)), rng.choice(list(Direction)))
        for count, name in enumerate(_PEOPLE)
        for other in rng.sample(_PEOPLE[:count], min(count, _STRANDS_EACH))
    ]


async def _bring_in(gm: User, lines: list[Line]) -> None:
    rows = [f"{line.first},{line.second},{line.suit},{line.direction}" for line in lines]
    table = "\n".join(["first,second,suit,direction", *rows])
    upload = await gm.run("campaign import", file=gm.discord.attach("web.csv", table.encode()))
    confirming = await gm.press(await upload.shows(), "Confirm")
    await confirming.shows("Imported")


def _is_png(data: bytes) -> bool:
    return data.startswith(b"\x89PNG")


def _waiting_memory(bot: psutil.Process) -> Figure:
    megabytes = sum(child.memory_info().rss for child in bot.children()) / 1e6
    return Figure("fork_server_rss_mb", megabytes, "after pictures and imports", most=100)


async def _seconds(work: Callable[[], Awaitable[None]]) -> float:
    start = perf_counter()
    await work()
    return perf_counter() - start
