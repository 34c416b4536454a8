"""From an expression and a sheet to a roll."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from rules.dice import Dice, Throw
from rules.errors import Refusal
from rules.lots import Discipline
from rules.notation import (
    AS_A_LABEL,
    EXAMPLES,
    MOST_DICE,
    Expression,
    Stat,
    asks_for_other_dice,
    parse,
)
from rules.roll_and_keep import RAISE, TRAITS, Pool, Target, knack_pool
from rules.stats import canonical, find_stat
from rules.strands import Suit
from rules.words import near_miss, signed, suggest


@dataclass(frozen=True, slots=True)
class Call:
    """What a player calls before the dice are thrown."""

    dice: str
    tn: int | None = None
    raises: int = 0
    free_raises: int = 0
    unskilled: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    """A call with everything looked up: a Roll & Keep pool, or else ordinary dice."""

    pool: Pool | None = None
    dice: tuple[Dice, ...] = ()
    modifier: int = 0
    repeats: int = 1
    target: Target | None = None
    sources: tuple[str, ...] = ()
    """Where numbers came from, such as "Wits 3"."""
    label: str = ""

    def __str__(self) -> str:
        if self.pool:
            return str(self.pool)
        dice = "".join(f"{signed(dice.sign)[0]}{dice}" for dice in self.dice).removeprefix("+")
        return dice + (signed(self.modifier) if self.modifier else "")

    def roll(self, rng: Random) -> "Rolled":
        return Rolled(self, tuple([self._throw(rng) for _ in range(self.repeats)]))

    def _throw(self, rng: Random) -> Throw:
        if self.pool:
            return self.pool.roll(rng)
        return Throw(tuple([dice.roll(rng) for dice in self.dice]), self.modifier)


@dataclass(frozen=True, slots=True)
class Rolled:
    plan: Plan
    throws: tuple[Throw, ...]

    @property
    def succeeded(self) -> bool:
        """Whether there is a TN and every throw met it."""
        target = self.plan.target
        return target is not None and all(map(target.met_by, self.throws))


def plan(call: Call, sheet: Mapping[str, int] | None = None) -> Plan:
    """Work out what a call rolls. `sheet` holds the stats that it may name."""
    expression = parse(call.dice)
    if call.tn is not None and expression.tn not in (None, call.tn):
        raise Refusal(f"That gives two TNs, {expression.tn} and {call.tn}. Give one.")
    tn = expression.tn if call.tn is None else call.tn
    target = None if tn is None else Target.of(tn)
    pool, modifier, sources, label = _look_up(expression, sheet or {})

    count = pool.rolled if pool else sum([dice.count for dice in expression.dice])
    if not count:
        raise Refusal(f"There are no dice in “{call.dice.strip()}”. {EXAMPLES}")
    if max(count * expression.repeats, pool.kept if pool else 0) > MOST_DICE:
        raise Refusal(f"A roll is at most {MOST_DICE} dice in all.")

    if pool is None:
        if call.raises or call.free_raises or call.unskilled:
            raise Refusal("Raises and unskilled rolls belong to Roll & Keep dice, such as 5k3.")
        return Plan(None, expression.dice, modifier, expression.repeats, target, sources, label)

    if min(call.raises, call.free_raises) < 0:
        raise Refusal("Raises can't be negative. Change the TN instead.")
    if call.raises and target is None:
        raise Refusal(f"A Raise adds {RAISE} to the TN, so give the tn too.")
    if call.free_raises:
        sources += (f"Free Raises {signed(call.free_raises * RAISE)}",)
    bonus = modifier + call.free_raises * RAISE
    pool = replace(pool, bonus=bonus, unskilled=pool.unskilled or call.unskilled)
    if target:
        target = target.raised(call.raises).for_pool(pool)
    return Plan(pool, (), 0, expression.repeats, target, sources, label)


def _look_up(
    expression: Expression, sheet: Mapping[str, int]
) -> tuple[Pool | None, int, tuple[str, ...], str]:
    """The pool, modifier, sources and label, once the stats have their values."""
    if not expression.stats:
        return expression.pool, expression.modifier, (), expression.label
    *stats, last = expression.stats
    last, spare = _split_label(last, sheet)
    label = f"{spare} {expression.label}".strip()
    values = [(*_value(stat.name, sheet), stat.sign) for stat in (*stats, last)]
    sources = tuple(f"{name.title()} {value}" for name, value, _ in values)
    pool, modifier = expression.pool, expression.modifier
    if pool:
        raise Refusal(
            f"Beside {pool}, {last.name} could mean dice or a number. "
            f"Write the pool in numbers, such as 7k4+5. {AS_A_LABEL}"
        )
    if expression.dice:
        modifier += sum(value * sign for _, value, sign in values)
    else:
        if not stats:
            _check_no_knack_in(label, last.name, sheet)
        pool = _sheet_pool(values)
    return pool, modifier, sources, label


def _split_label(stat: Stat, sheet: Mapping[str, int]) -> tuple[Stat, str]:
    """Split "cups on Marco" into the longest stat that it starts with, and a label."""
    words = stat.name.split()
    for length in range(len(words), 0, -1):
        name, rest = " ".join(words[:length]), " ".join(words[length:])
        if _is_stat(name, sheet):
            if rest and _is_stat(words[length], sheet):
                raise Refusal(f"Join stats with a plus, as in {name}+{words[length]}.")
            if asks_for_other_dice(rest):
                raise Refusal(f"I can't read “{rest}” after “{name}”. {EXAMPLES} {AS_A_LABEL}")
            return Stat(name, stat.sign), rest
    return stat, ""


def _check_no_knack_in(label: str, trait: str, sheet: Mapping[str, int]) -> None:
    """Refuse "wits and cups" or "wits cpus", which would roll the Trait alone."""
    words = re.sub(r"^\W*(?:(?:and|with)\s+)?", "", label, flags=re.IGNORECASE).split()
    for length in range(1, len(words) + 1):
        if knack := near_miss(" ".join(words[:length]).rstrip(".,)"), [*sheet, *map(str, Suit)]):
            raise Refusal(f"Join stats with a plus, as in {trait}+{knack}.")


def _is_stat(name: str, sheet: Mapping[str, int]) -> bool:
    return find_stat(name, sheet) is not None or canonical(name) in tuple(Suit)


def _value(typed: str, sheet: Mapping[str, int]) -> tuple[str, int]:
    if name := find_stat(typed, sheet):
        return name, sheet[name]
    if _is_stat(typed, sheet):
        return canonical(typed), 0  # A real Knack in which she has no rank.
    names = dict.fromkeys([*sheet, *map(str, Suit)])
    advice = suggest(typed, names) if len(typed) > 2 else ""  # A stray d is part of many names.
    raise Refusal(f"“{typed}” is neither dice nor a stat on the sheet.{advice or ' ' + EXAMPLES}")


def _sheet_pool(values: list[tuple[str, int, int]]) -> Pool:
    if len(values) > 2 or any(sign < 0 for *_, sign in values):
        raise Refusal("A pool from the sheet is one Trait plus one Knack, such as wits+cups.")
    (name, trait, _), *knack = sorted(values, key=lambda value: value[0] not in TRAITS)
    if name in tuple(Suit):
        raise Refusal(f"A Knack is rolled with a Trait, as in wits+{name}.")
    if name in tuple(Discipline):
        raise Refusal(f"{name.title()} is a Discipline: cast lots with it, or add it to dice.")
    if trait < 1:
        raise Refusal(f"{name.title()} is {trait} on the sheet, which leaves no dice to keep.")
    return knack_pool(trait, knack[0][1]) if knack else Pool(trait, trait)
