"""Curving threads around the names, and away from each other."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from cogs.picture.geometry import Box, Path, Point, beside, curve, paced

LANE = 16.0
CLEARANCE = 12.0
END_GAP = 3.0
OVERHANG = 16.0
BOWS = (0, 25, -25, 60, -60, 110, -110, 180, -180)
SLACK = 0.1  # A thread hangs a little; a straight one looks ruled.
STRIDE = 14.0

# What a route pays for each stride that is behind a name, close to one, or on another thread.
BEHIND_COST, CLOSE_COST, SHARED_COST = 14.0, 3.0, 1.0
BEND_COST = 0.018


class Router:
    """Routes one pair of people at a time, remembering where threads already run."""

    def __init__(self, side: float, boxes: Sequence[Box]) -> None:
        self._reach = side / 2 + OVERHANG
        self._boxes = boxes
        self._traffic: Counter[Point] = Counter()
        self._nearest: dict[Point, tuple[float, Box]] = {}

    def route(self, start: Box, end: Box, strands: int) -> list[Path]:
        """A path for each strand, side by side from the edge of one box to the other's."""
        way = end.middle - start.middle
        outwards = 1 if ((start.middle + end.middle) / way).imag > 0 else -1
        slack = SLACK * abs(way) * outwards
        steps = max(8, round(abs(way) / STRIDE))
        lanes = [LANE * (lane - (strands - 1) / 2) for lane in range(strands)]

        def cost(bows: tuple[float, float]) -> float:
            path = curve(start.middle, end.middle, bows, steps)
            bend = abs(bows[0] - slack) + abs(bows[1] - slack) + abs(bows[0] - bows[1]) / 2
            return BEND_COST * bend + sum(self._toll(at, start, end, lanes[-1]) for at in path)

        bows = [slack + bow for bow in BOWS if abs(bow) < abs(way) / 2]
        best = curve(start.middle, end.middle, min(product(bows, bows), key=cost), steps * 2)
        paths = [_trimmed(paced(beside(best, lane)), start, end) for lane in lanes]
        self._traffic.update({_cell(point) for path in paths for point in path})
        return paths

    def _toll(self, point: Point, start: Box, end: Box, half_width: float) -> float:
        if max(abs(point.real), abs(point.imag)) + half_width > self._reach:
            return BEHIND_COST * 10
        cell = _cell(point)
        if cell not in self._nearest:
            box = min(self._boxes, key=lambda box: box.distance(cell))
            self._nearest[cell] = box.distance(cell), box
        distance, box = self._nearest[cell]
        toll = SHARED_COST * self._traffic[cell]
        if box is start or box is end or distance > half_width + CLEARANCE:
            return toll
        return toll + (BEHIND_COST if distance < half_width + END_GAP else CLOSE_COST)


def _cell(point: Point) -> Point:
    return Point(round(point.real / STRIDE), round(point.imag / STRIDE)) * STRIDE


def _trimmed(path: Path, start: Box, end: Box) -> Path:
    return [point for point in path if min(start.distance(point), end.distance(point)) > END_GAP]
