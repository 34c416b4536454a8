"""The games as pure functions and frozen values: no Discord, SQL, clock or global RNG.

Only the names listed here are public.
"""

from rules.errors import Refusal
from rules.lots import Check, Lot, Outcome, cast_lots
from rules.odds import pool_chance
from rules.roll_and_keep import Pool
from rules.strands import Familiarity, finding_target

__all__ = [
    "Check",
    "Familiarity",
    "Lot",
    "Outcome",
    "Pool",
    "Refusal",
    "cast_lots",
    "finding_target",
    "pool_chance",
]
