"""Boxes and paths. A point is a complex number, so that turning one is multiplying it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot

Point = complex
Path = Sequence[Point]

CORNER_RADIUS = 22.0


@dataclass(frozen=True)
class Box:
    """A rectangle with round corners."""

    middle: Point
    width: float
    height: float

    def distance(self, point: Point) -> float:
        """How far outside the box a point is; negative inside it."""
        offset = point - self.middle
        across = abs(offset.real) - self.width / 2 + CORNER_RADIUS
        up = abs(offset.imag) - self.height / 2 + CORNER_RADIUS
        return (hypot(across, up) if across > 0 and up > 0 else max(across, up)) - CORNER_RADIUS

    def grown(self, margin: float) -> "Box":
        return Box(self.middle, self.width + 2 * margin, self.height + 2 * margin)

    def outline(self, radius: float = CORNER_RADIUS) -> Path:
        across, up = self.width / 2 - radius, self.height / 2 - radius
        corners = (Point(across, up), Point(-across, up), Point(-across, -up), Point(across, -up))
        return [
            self.middle + corner + radius * 1j ** (quarter + step / 8)
            for quarter, corner in enumerate(corners)
            for step in range(9)
        ]


def unit(vector: Point) -> Point:
    return vector / abs(vector) if vector else 1


def curve(start: Point, end: Point, bows: tuple[float, float], steps: int) -> Path:
    """A cubic Bézier whose two control points stand `bows` to the left of the straight way."""
    left = unit(end - start) * 1j
    return [
        start + (end - start) * t + left * 3 * t * (1 - t) * (bows[0] * (1 - t) + bows[1] * t)
        for t in (step / steps for step in range(steps + 1))
    ]


def beside(path: Path, distance: float) -> Path:
    """The path that runs `distance` to the left of this one."""
    before, after = [path[0], *path[:-1]], [*path[1:], path[-1]]
    return [
        point + unit(ahead - behind) * 1j * distance
        for behind, point, ahead in zip(before, path, after, strict=True)
    ]


def paced(path: Path) -> Path:
    """The same path with its points one unit apart, so that an index is a distance."""
    points, due = [], 0.0
    for start, end in pairwise(path):
        length, heading = abs(end - start), unit(end - start)
        while due < length:
            points.append(start + heading * due)
            due += 1
        due -= length
    return points
