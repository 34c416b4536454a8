"""Seating people on rings, like an orb web, with those who share strands close together."""

from collections.abc import Iterable, Sequence
from random import Random

from cogs.picture.geometry import Point

# The most people that one, two and three rings seat well.
RING_CAPACITIES = (10, 23, 40)
SWAPS_PER_PERSON = 1200
HOTTEST, COLDEST = 1.0, 0.01
# A seat this near the straight way between two others is in the way of their thread.
IN_THE_WAY = 0.1
DETOUR_COST = 0.35


def seat(count: int, pairs: Iterable[tuple[int, int]], centred: bool) -> list[Point]:
    """A place for each person, from -1 to 1 both ways. If `centred`, the first has the best."""
    seats = _seats(count, centred)
    friends: list[list[int]] = [[] for _ in seats]
    for first, second in pairs:
        friends[first].append(second)
        friends[second].append(first)
    costs = [[_thread_cost(start, end, seats) for end in seats] for start in seats]
    return [seats[index] for index in _anneal(friends, costs, movable=range(centred, count))]


def _seats(count: int, centred: bool) -> list[Point]:
    if count == 2:
        return [0.6j, -0.6j]  # A pair has no middle.
    rings = 1 + sum(count > capacity for capacity in RING_CAPACITIES)
    seats = [0j] if centred or count >= RING_CAPACITIES[0] else []
    for ring in range(1, rings + 1):
        # Each ring takes its share, by circumference, of those still standing.
        on_ring = round((count - len(seats)) * ring / sum(range(ring, rings + 1)))
        radius = ring / rings
        # Outer rings of a crowd bulge into the corners, which leaves room for larger type.
        squareness = 2 + 0.4 * (rings - 1) * ring
        for place in range(on_ring):
            heading = 1j ** (1 + 4 * (place + (ring + 1) % 2 / 2) / on_ring)
            reach = abs(heading.real) ** squareness + abs(heading.imag) ** squareness
            seats.append(heading * radius / reach ** (1 / squareness))
    return seats


def _thread_cost(start: Point, end: Point, seats: Sequence[Point]) -> float:
    if start == end:
        return 0
    length = abs(end - start)
    along = ((other - start) / (end - start) for other in seats if other not in (start, end))
    detours = sum(0 < spot.real < 1 and abs(spot.imag) * length < IN_THE_WAY for spot in along)
    return length * (1 + length) / 2 + DETOUR_COST * detours


def _anneal(
    friends: Sequence[Sequence[int]], costs: Sequence[Sequence[float]], movable: range
) -> list[int]:
    """Swap seats at random, at first even for the worse, to shorten the threads."""
    seat_of = list(range(len(friends)))
    random = Random(0)  # The same web always makes the same picture.

    def strain(person: int) -> float:
        from_here = costs[seat_of[person]]
        return sum(from_here[seat_of[friend]] for friend in friends[person])

    swaps = SWAPS_PER_PERSON * len(movable)
    for swap in range(swaps):
        heat = HOTTEST * (COLDEST / HOTTEST) ** (swap / swaps)
        one, other = random.choice(movable), random.choice(movable)
        before = strain(one) + strain(other)
        seat_of[one], seat_of[other] = seat_of[other], seat_of[one]
        if strain(one) + strain(other) - before > heat * random.expovariate(1):
            seat_of[one], seat_of[other] = seat_of[other], seat_of[one]
    return seat_of
