"""From a web of strands to a picture with its alt text."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

import worker
from picture import wording
from picture.web import Line, Part, nearest_part
from rules.errors import Refusal

TIMEOUT_SECONDS = 60.0


@dataclass(frozen=True)
class Picture:
    """`notes` are sentences for whoever asked. Like `alt`, they quote names as typed."""

    png: bytes
    alt: str
    notes: tuple[str, ...]
    people: tuple[str, ...]  # Those whom it had room for.


class _NotInstalled(Refusal):
    def __init__(self, what: str, advice: str) -> None:
        super().__init__(
            f"The bot's host has no {what}, so it can't draw the web. /journal has the same in "
            "words. Whoever hosts it can run `moirai doctor` to see what to install."
        )
        self.advice = advice


async def paint(
    title: str, subtitle: str, lines: Sequence[Line], centre: str | None = None
) -> Picture:
    """Two people may share one line of each suit. Raises Refusal if drawing fails."""
    return await asyncio.to_thread(_paint, title, subtitle, lines, centre)


def can_draw() -> bool:
    """pygraphviz has no wheel for some systems, and is left out there."""
    return find_spec("pygraphviz") is not None


def problem() -> str | None:
    """What the host must do before a web with Latin names can be drawn, if anything. Blocks."""
    try:
        _paint("", "", [], None)
    except _NotInstalled as missing:
        return missing.advice
    except Refusal:
        return "Graphviz could not draw a trial picture. Reinstall the pygraphviz package."
    return None


def _paint(title: str, subtitle: str, lines: Sequence[Line], centre: str | None) -> Picture:
    if not can_draw():
        raise _NotInstalled("Graphviz", wording.INSTALL_GRAPHVIZ)
    part = nearest_part(lines, centre)
    try:
        png, undrawable = worker.run(TIMEOUT_SECONDS, _draw, title, subtitle, part)
    except worker.OverLimit:
        raise Refusal("The web took too long to draw. Try again in a minute.") from None
    except worker.Crashed:
        raise Refusal("The web could not be drawn. The bot's log tells its host why.") from None
    if any(letter.isascii() for letter in undrawable):
        raise _NotInstalled("fonts", wording.INSTALL_FONTS)
    alt = wording.alt_text(title, subtitle, part)
    return Picture(png, alt, wording.notes(part, centre, undrawable), part.people)


def warm_up() -> None:
    """For the fork server. It loads no font, since Pango may start threads for that."""
    import_module("picture.page")


def _draw(title: str, subtitle: str, part: Part) -> tuple[bytes, frozenset[str]]:
    """The PNG, and the letters that no font has. Only the worker loads Graphviz."""
    from picture import layout, page, text

    # "Cups" stands for the legend, which needs a Latin font whatever the names are.
    missing = text.undrawable("".join(["Cups", title, subtitle, *part.people]))
    canvas = page.draw_page(layout.lay_out(part), title, subtitle, wording.footnote(part, missing))
    return canvas.png(), missing
