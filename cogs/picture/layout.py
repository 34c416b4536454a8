"""Where every name and thread goes, in a square around the origin."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from cogs.picture.geometry import Box, Path
from cogs.picture.job import Job
from cogs.picture.lettering import BOLD, Text, fitted, measure, wrapped
from cogs.picture.packing import pack
from cogs.picture.routing import LANE, Router
from cogs.picture.seating import seat
from cogs.picture.web import Line
from rules.strands import Suit

NAME_SIZE = 32.0
CENTRE_SCALE = 1.25
WIDEST_NAME = 260.0
NAME_COLUMNS = 10
PADDING_ACROSS, PADDING_UP = 26.0, 10.0
SMALLEST_PLAQUE = LANE * (len(Suit) - 0.5)  # All four threads must land on it.


@dataclass(frozen=True)
class Plaque:
    text: Text
    box: Box
    is_centre: bool


@dataclass(frozen=True)
class Thread:
    """`path` runs from the line's first person to its second, a unit at a time."""

    line: Line
    path: Path


@dataclass(frozen=True)
class Layout:
    side: float
    plaques: Sequence[Plaque]
    threads: Sequence[Thread]


def lay_out(job: Job) -> Layout:
    number = {name: index for index, name in enumerate(job.people)}
    shared: defaultdict[tuple[int, int], list[Line]] = defaultdict(list)
    for line in job.lines:
        shared[number[line.first], number[line.second]].append(line)

    is_centre = [job.centred and index == 0 for index in number.values()]
    texts = fitted(list(map(_name_text, job.people, is_centre)), WIDEST_NAME)
    sizes = [
        (max(SMALLEST_PLAQUE, width + PADDING_ACROSS), max(SMALLEST_PLAQUE, height + PADDING_UP))
        for width, height in measure(texts)
    ]
    side, boxes = pack(seat(len(job.people), shared, job.centred), sizes, len(job.lines))

    router = Router(side, boxes)
    threads: list[Thread] = []
    # Short threads have the fewest ways to go, so they choose first.
    for one, other in sorted(shared, key=lambda at: abs(boxes[at[0]].middle - boxes[at[1]].middle)):
        lines = shared[one, other]
        threads += map(Thread, lines, router.route(boxes[one], boxes[other], len(lines)))
    return Layout(side, list(map(Plaque, texts, boxes, is_centre)), threads)


def _name_text(name: str, is_centre: bool) -> Text:
    """A long name gets longer rows and smaller type, so that it does not shrink everyone's."""
    columns = max(NAME_COLUMNS, len(name) // 4)
    size = NAME_SIZE * (NAME_COLUMNS / columns) ** 0.45 * (CENTRE_SCALE if is_centre else 1)
    return Text(wrapped(name, columns), BOLD, size)
