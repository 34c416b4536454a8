"""A sweep's grid. The marks come before each name, so that they line up on a phone."""

from collections import Counter
from collections.abc import Iterator

from discord import ButtonStyle

from campaign.sorte.findings import Finding
from campaign.sorte.sweeps.grids import Grid
from campaign.sorte.sweeps.playing import SweepResult
from campaign.sorte.sweeps.voiding import VoidedSweep
from cogs.dispatch.messages import ROW, Button, Menu, Reply, Row, custom_id
from cogs.dispatch.rendering import EMBEDS, size
from cogs.dispatch.text import aside, bold, dotted, lines, paragraphs, plain
from cogs.sorte import wording
from cogs.sorte.sweeps.menus import MOST_MENUS, share_out
from rules.phrasing import briefly, counted, series
from rules.strands import Suit
from rules.words import fold

_SUIT_MARKS = {Suit.CUPS: "🔵", Suit.COINS: "🟡", Suit.SWORDS: "🔴", Suit.RODS: "🟢"}
_MARKS = {
    Finding.FOUND: "✅",
    Finding.NOTHING: "⬛",
    Finding.FAILED: "❌",
    Finding.WAITING: "⏳",
    None: "🚫",
}
_MEANINGS = {
    Finding.FOUND: "found",
    Finding.NOTHING: "not there",
    Finding.FAILED: "failed",
    Finding.WAITING: "waiting for the GM",
    None: "void or not tried",
}
_MOST_FINDS = 12
_ROOM_FOR_LAST_LINES = 200


def swept(result: SweepResult) -> Reply:
    return grid(result.grid).then(*wording.table_notice(result.notice))


def grid(grid: Grid) -> Reply:
    if not any(cell.finding for cell in grid.cells):
        return Reply(_is_void(grid.strega, grid.target))
    table = _table(grid)
    finds = _finds(grid, room=EMBEDS - size(table) - _ROOM_FOR_LAST_LINES)
    return Reply(_heading(grid), lines(paragraphs([table, finds]), aside(grid.date)), _rows(grid))


def voided(sweep: VoidedSweep) -> Reply:
    text = _is_void(sweep.strega, sweep.target)
    if not sweep.has_answer:
        return Reply(text)
    forget = Button("Forget the answers", custom_id("sweep_forget", sweep.sweep_id))
    kept = "The answers that you gave for it are still recorded as the truth."
    return Reply(lines(text, kept), rows=[[forget]])


def _is_void(strega: str, target: str) -> str:
    return f"A GM has voided {bold(strega)}'s sweep of {bold(target)}. It counts for nothing."


def _heading(grid: Grid) -> str:
    counts = Counter(cell.finding for cell in grid.cells)
    tally = series(
        f"{counts[finding]} {meaning}"
        for finding, meaning in _MEANINGS.items()
        if finding and counts[finding]
    )
    said = [f"{bold(grid.strega)} reads the strands of {bold(grid.target)}: {tally}."]
    if grid.against_scene:
        people = plain(briefly(grid.against_scene))
        said.append(f"**This contradicts the scene** on who was absent, for {people}.")
    if grid.repeats:
        strands = counted(grid.repeats, "strand")
        said.append(f"**A repeat try:** she had already looked for {strands} that day.")
    return lines(*said)


def _table(grid: Grid) -> str:
    suits = [suit for suit in Suit if any(cell.suit is suit for cell in grid.cells)]
    findings: dict[str, dict[Suit, Finding | None]] = {}
    for cell in grid.cells:
        findings.setdefault(cell.other, dict.fromkeys(suits))[cell.suit] = cell.finding

    suit_marks = " ".join(_SUIT_MARKS[suit] for suit in suits)
    rows = [f"{suit_marks} {', '.join(suit.title() for suit in suits)}"]
    for name, by_suit in findings.items():
        marks = " ".join(_MARKS[finding] for finding in by_suit.values())
        rows.append(f"{marks} {plain(name)}")
    used = {finding for by_suit in findings.values() for finding in by_suit.values()}
    key = [
        f"{mark}\N{NO-BREAK SPACE}{_MEANINGS[finding]}"
        for finding, mark in _MARKS.items()
        if finding in used
    ]
    return lines(*rows, aside(f"Key: {dotted(*key)}"))


def _finds(grid: Grid, room: int) -> str:
    """The details of the finds that have any, and the failures that hide an earlier find."""
    found = [cell for cell in grid.cells if cell.learned.known or cell.waiting]
    found += [cell for cell in grid.cells if cell.found_before]
    said: list[str] = []
    for cell in found[:_MOST_FINDS]:
        strand = f"{_SUIT_MARKS[cell.suit]} {bold(f'{cell.suit.title()} with {cell.other}')}."
        details = wording.details(cell.suit, grid.target, cell.other, cell.learned)
        if cell.waiting:
            details.append(f"{_MARKS[Finding.WAITING]} {series(cell.waiting).capitalize()}.")
        if cell.found_before:
            details.append("She missed it this time, but her `/journal` has it.")
        line = " ".join([strand, *details])
        if size(lines(*said, line)) >= room:
            break
        said.append(line)
    if left_out := len(found) - len(said):
        said.append(f"And {left_out} more in her `/journal`.")
    return lines(*said)


def _rows(grid: Grid) -> list[Row]:
    menus = list(_menus(grid))
    hunts = wording.hunt_buttons(grid.hunt)
    buttons = list(_buttons(grid))
    if len(menus) < MOST_MENUS:
        return [*menus, hunts, buttons]
    # One row is left. Her journal has the easier details, if they don't fit.
    return [*menus, [*hunts, *buttons][-ROW:]]


def _menus(grid: Grid) -> Iterator[Menu]:
    by_name = sorted(grid.cells, key=lambda cell: fold(cell.other))
    for share in share_out([cell.other for cell in by_name]):
        cells = {str(cell.reading_id): cell for cell in by_name[share.places]}
        yield Menu(
            share.prompt("Open a strand"),
            custom_id("look_menu", share.places.start),
            {value: dotted(cell.suit.title(), cell.other) for value, cell in cells.items()},
            hints={
                value: f"{_MARKS[cell.finding]} {_MEANINGS[cell.finding]}"
                for value, cell in cells.items()
            },
        )


def _buttons(grid: Grid) -> Iterator[Button]:
    sweep_id = grid.sweep_id
    if grid.plays_strega and any(cell.finding is Finding.FOUND for cell in grid.cells):
        yield Button("Share", custom_id("sweep_share", sweep_id))
    if grid.retry_after:
        yield Button("Try again", custom_id("sweep_retry", sweep_id, grid.retry_after))
    if not grid.for_gm:
        if grid.waits:  # A private message can't be redrawn when the GM answers.
            yield Button("Refresh", custom_id("sweep_back", sweep_id))
        return
    if grid.waits:
        yield Button("Answer", custom_id("sweep_question", sweep_id), ButtonStyle.primary)
    if grid.was_told:
        yield Button("Correct", custom_id("sweep_reopen", sweep_id))
    yield Button("Void", custom_id("sweep_void", sweep_id), ButtonStyle.danger)
