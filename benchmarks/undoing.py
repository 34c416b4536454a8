"""Undoing large changes: after many later ones, and in a campaign ten times the size."""

from itertools import combinations, islice
from time import perf_counter

from benchmarks.figures import Figure, expect, ratio
from benchmarks.play import Player
from benchmarks.wire.messages import Message
from benchmarks.wire.users import User

_ROWS = 2_000
_LATER_CHANGES = 150


async def after_other_changes(player: Player, tries: int) -> Figure:
    gm = player.gm
    hero = player.knows.names[0]
    fresh = []
    late = []
    for _ in range(tries):
        fresh.append(await _seconds_to_undo(gm, await _import_strands(gm, player.knows.names)))
        imported = await _import_strands(gm, player.knows.names)
        for _ in range(_LATER_CHANGES):
            award = await gm.run("points award", target=hero, amount=1)
            await award.shows()
        late.append(await _seconds_to_undo(gm, imported))
    return ratio("undo_vs_fresh", late, fresh, most=2)


async def a_deletion(usual: Player, tenfold: Player, tries: int) -> Figure:
    small = []
    large = []
    for _ in range(tries):
        small.append(await _seconds_to_delete_and_undo(usual))
        large.append(await _seconds_to_delete_and_undo(tenfold))
    return ratio("delete_10x_data", large, small, most=12)


async def _import_strands(gm: User, names: list[str]) -> Message:
    pairs = islice(combinations(names, 2), _ROWS)
    rows = (f"{first},{second},Coins,partners\n" for first, second in pairs)
    content = "".join(["First,Second,Suit,Flavor\n", *rows]).encode()
    upload = await gm.run("campaign import", file=gm.discord.attach("strands.csv", content))
    return await _press(gm, await upload.shows(), "Confirm", "Imported")


async def _seconds_to_undo(gm: User, answer: Message) -> float:
    start = perf_counter()
    await _press(gm, answer, "Undo", "Undone")
    return perf_counter() - start


async def _seconds_to_delete_and_undo(strega: Player) -> float:
    """With the preview, which deletes her too, and then rolls back."""
    gm = strega.gm
    start = perf_counter()
    asking = await gm.run("character delete", character=strega.knows.names[0])
    deleted = await _press(gm, await asking.shows(), "Confirm", "eleted")
    await _press(gm, deleted, "Undo", "Undone")
    return perf_counter() - start


async def _press(gm: User, message: Message, label: str, expected: str) -> Message:
    exchange = await gm.press(message, label)
    shown = await exchange.shows()
    expect(expected in shown.text, f"“{expected}” from {label}", shown)
    return shown
