"""The exact chances of a roll, never sampled."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import ceil, fsum, gcd, log

from rules import distributions
from rules.dice import Dice
from rules.distributions import Distribution
from rules.errors import Refusal
from rules.roll_and_keep import RAISE, SIDES, Pool
from rules.rolls import Plan

NEGLIGIBLE = 0.005
MOST_FACES = 2_000
MOST_FACES_WHEN_KEEPING = 200
# 10k10 reaches the last of these less than once in 10^30 rolls, too seldom for a float to show.
_HORIZONS = (101, 201, 601)
_NEXT_TO_NOTHING = 1e-300  # Exploding dice can reach any total, so no chance of theirs is 0.
_FLOAT_PRECISION = 2**53


@lru_cache(maxsize=1024)  # Each button of a panel or a find asks.
def pool_chance(pool: Pool, tn: int) -> float:
    """The chance that a pool totals `tn` or more. The unskilled +5 is the caller's to add."""
    pool = pool.capped()
    needed = tn - pool.bonus
    if not pool.explosive:
        return distributions.at_least(distributions.of_best(pool.rolled, SIDES, pool.kept), needed)
    totals = distributions.of_exploding_pool(pool.rolled, pool.kept, _horizon_for(needed))
    falls_short = fsum(totals[: max(needed, 0)])
    return max(1 - falls_short, _NEXT_TO_NOTHING)


def pool_mean(pool: Pool) -> float:
    pool = pool.capped()
    if pool.explosive:
        return distributions.mean_of_exploding_pool(pool.rolled, pool.kept) + pool.bonus
    return distributions.mean(distributions.of_best(pool.rolled, SIDES, pool.kept)) + pool.bonus


@dataclass(frozen=True)
class Odds:
    """The chances of one throw of a plan.

    For ordinary dice, `totals[n]` is the chance of `lowest + n * step`. A pool uses none of these.
    """

    plan: Plan
    lowest: int = 0
    totals: Distribution = ()
    step: int = 1
    """How far apart the totals are, when all the dice are multiplied."""

    @classmethod
    def of(cls, plan: Plan) -> "Odds":
        if plan.also:
            raise Refusal("Odds are for one roll at a time. Leave out the ; and what follows it.")
        step = gcd(*(dice.times for dice in plan.dice)) or 1
        faces = sum(dice.count * _faces(dice) * dice.times // step for dice in plan.dice)
        if faces > MOST_FACES:
            raise Refusal(f"Exact odds go up to {MOST_FACES:,} faces in all, such as 20d100.")
        lowest = plan.modifier
        totals = [1.0]
        for dice in plan.dice:
            if dice.sign > 0:
                lowest += dice.times * dice.keep
                from_lowest = _distribution_from_lowest(dice)
            elif dice.explodes:
                raise Refusal("Odds can't be exact when exploding dice are subtracted.")
            else:
                lowest -= dice.times * dice.keep * dice.sides
                from_lowest = _distribution_from_lowest(dice)[::-1]
            multiplied = distributions.of_multiple(from_lowest, dice.times // step)
            totals = distributions.of_sum(totals, multiplied)
        return cls(plan, lowest, totals, step)

    @property
    def endless(self) -> bool:
        """Whether there is no highest total."""
        if self.plan.pool:
            return self.plan.pool.explosive
        return any(dice.explodes for dice in self.plan.dice)

    def chance(self, tn: int) -> float:
        """The chance of `tn` or more."""
        if self.plan.pool:
            return pool_chance(self.plan.pool, tn)
        steps_needed = _divided_rounding_up(tn - self.lowest, self.step)
        chance = distributions.at_least(self.totals, steps_needed)
        return max(chance, _NEXT_TO_NOTHING) if self.endless else chance

    @property
    def mean(self) -> float:
        if self.plan.pool:
            return pool_mean(self.plan.pool)
        return self.lowest + self.step * distributions.mean(self.totals)

    def landmarks(self, most: int, first: int | None = None) -> range:
        """Totals worth charting. Ordinary dice are spread evenly from lowest to highest.

        A pool goes up a Raise at a time, from `first` or from where it stops being a sure thing.
        """
        if self.plan.pool is None:
            return self._evenly_spread_totals(most)
        if first is None:
            first = self._highest_sure_tn(self.plan.pool)
        return range(first, first + most * RAISE, RAISE)

    def _evenly_spread_totals(self, most: int) -> range:
        count = len(self.totals)
        if self.endless:  # Leave out the totals that are hardly ever reached.
            chances_of_reaching = accumulate(reversed(self.totals))
            count = sum(chance >= NEGLIGIBLE for chance in chances_of_reaching)
        every_total = range(self.lowest, self.lowest + count * self.step, self.step)
        stride = _divided_rounding_up(count, most)
        return every_total[::stride]

    def _highest_sure_tn(self, pool: Pool) -> int:
        tn = pool.capped().bonus // RAISE * RAISE
        while self.chance(tn + RAISE) >= 1 - NEGLIGIBLE:
            tn += RAISE
        return tn


def _horizon_for(needed: int) -> int:
    """There are only a few horizons, so that one distribution is remembered for many TNs."""
    for horizon in _HORIZONS:
        if horizon >= needed:
            return horizon
    return _HORIZONS[-1]


def _faces(dice: Dice) -> int:
    """An exploding die is followed until what is left is too unlikely for a float to show."""
    if not dice.explodes:
        return dice.sides
    throws = ceil(log(_FLOAT_PRECISION, dice.sides))
    return dice.sides * throws


def _distribution_from_lowest(dice: Dice) -> Distribution:
    """Its item 0 is the chance of the lowest total that these dice can make."""
    if dice.keep == dice.count:
        die = distributions.of_one_die(dice.sides, _faces(dice), explodes=dice.explodes)
        totals = [1.0]
        for _ in range(dice.count):
            totals = distributions.of_sum(totals, die)
        return totals
    if dice.count * dice.sides > MOST_FACES_WHEN_KEEPING:
        raise Refusal(
            f"Exact odds of keeping some dice go up to {MOST_FACES_WHEN_KEEPING} faces, "
            "such as 10d20kh3."
        )
    best = distributions.of_best(dice.count, dice.sides, dice.keep)[dice.keep :]
    return best[::-1] if dice.lowest else best  # The worst dice mirror the best.


def _divided_rounding_up(dividend: int, divisor: int) -> int:
    return (dividend + divisor - 1) // divisor
