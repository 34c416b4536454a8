"""Asking a subprocess for a picture, so that a slow or crashed drawing cannot hurt the bot."""

import asyncio
import logging
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cogs.picture import wording
from cogs.picture.job import Drawing, Job
from cogs.picture.web import Line, nearest_part
from rules.errors import Refusal

log = logging.getLogger(__name__)

AT_ONCE = 2
TIMEOUT_SECONDS = 60.0
WORKER = (sys.executable, "-m", "cogs.picture.worker")
# Started here, the worker imports this same code, whether it is installed or a checkout.
IMPORT_ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Picture:
    """`notes` are sentences for whoever asked. Like `alt`, they quote names as typed."""

    png: bytes
    alt: str
    notes: tuple[str, ...]


class Painter:
    """Paints webs, a few at a time. A bot needs only one."""

    def __init__(self) -> None:
        self._easels = asyncio.Semaphore(AT_ONCE)

    async def paint(
        self, title: str, subtitle: str, lines: Sequence[Line], centre: str | None = None
    ) -> Picture:
        """Two people may share one line of each suit. Raises Refusal if drawing fails."""
        async with self._easels:
            return await asyncio.to_thread(_paint, title, subtitle, lines, centre)


def font_trouble() -> str | None:
    """What the host must do before Latin text can be drawn, if anything. Blocks."""
    try:
        return wording.INSTALL_FONTS if _draw(Job()).lacks_latin else None
    except Refusal:
        return "Graphviz could not draw a trial picture. Reinstall the pygraphviz package."


def _paint(title: str, subtitle: str, lines: Sequence[Line], centre: str | None) -> Picture:
    part = nearest_part(lines, centre)
    centred = part.centre is not None
    drawing = _draw(Job(title, subtitle, wording.caption(part), part.people, part.lines, centred))
    if drawing.lacks_latin:
        raise Refusal(
            "The bot's host has no fonts, so it can't draw the web. "
            "Whoever hosts it can run `moirai doctor` to see what to install."
        )
    alt = wording.alt_text(title, subtitle, part)
    return Picture(drawing.png, alt, wording.notes(part, centre, drawing.undrawable))


def _draw(job: Job) -> Drawing:
    try:
        finished = subprocess.run(
            WORKER,
            input=job.encode(),
            capture_output=True,
            check=True,
            cwd=IMPORT_ROOT,
            timeout=TIMEOUT_SECONDS,
            # Only Windows has this; elsewhere the worker lowers its own priority.
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        return Drawing.decode(finished.stdout)
    except subprocess.TimeoutExpired as error:
        log.warning("Drawing %d people timed out", len(job.people))
        raise Refusal("The web took too long to draw. Try again in a minute.") from error
    except (subprocess.CalledProcessError, OSError, ValueError) as error:
        log.error("Drawing failed: %s\n%s", error, _frames(getattr(error, "stderr", b"")))
        raise Refusal("The web could not be drawn. The bot's log tells its host why.") from error


def _frames(stderr: bytes) -> str:
    """Where the worker failed and with what type of error. Its messages may quote names."""
    text = stderr.decode(errors="replace")
    return "\n".join(re.findall(r'^  File ".*|^[\w.]+Error\b', text, re.MULTILINE))
