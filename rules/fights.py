"""Initiative by phases, from 7th Sea (first edition)."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rules.errors import Refusal

PHASES = 10
MOST_ACTIONS = 10
INTERRUPT_COST = 2

_FACES = {str(phase): phase for phase in range(1, PHASES + 1)}
_HELD = "held"


@dataclass(frozen=True)
class Actions:
    """One fighter's unspent dice. Each is an action in the phase that it shows."""

    dice: tuple[int, ...] = ()  # Lowest first, and without those that are held.
    held: int = 0

    @classmethod
    def thrown(cls, faces: Iterable[int], phase: int) -> "Actions":
        """Ruling: someone who joins late holds the dice for the phases gone by."""
        dice = sorted(faces)
        to_come = tuple(die for die in dice if die >= phase)
        return cls(to_come, held=len(dice) - len(to_come))

    def due(self, phase: int) -> int:
        """How many dice have come up by this phase, and are neither spent nor held."""
        return sum(die <= phase for die in self.dice)

    def total(self, phase: int) -> int:
        """Ruling: a held die counts as the current phase."""
        return sum(max(die, phase) for die in self.dice) + self.held * phase

    def can_act(self, phase: int) -> bool:
        return bool(self.due(phase) or self.held)

    def can_interrupt(self, phase: int) -> bool:
        """An Interrupt buys a defence now for two later dice."""
        later_dice = len(self.dice) - self.due(phase)
        return later_dice >= INTERRUPT_COST

    def can_defend(self, phase: int) -> bool:
        return self.can_act(phase) or self.can_interrupt(phase)

    def after_acting(self, phase: int) -> "Actions":
        """A die that is due is spent before one that is held."""
        if self.due(phase):
            return Actions(self.dice[1:], self.held)
        return Actions(self.dice, self.held - 1)

    def after_holding(self, phase: int) -> "Actions":
        due = self.due(phase)
        return Actions(self.dice[due:], self.held + due)

    def after_interrupting(self) -> "Actions":
        """Ruling: an Interrupt costs the latest dice."""
        return Actions(self.dice[:-INTERRUPT_COST], self.held)

    def after_defending(self, phase: int) -> "Actions":
        """A current or a held action pays for it. Only without one is it an Interrupt."""
        return self.after_acting(phase) if self.can_act(phase) else self.after_interrupting()

    def __add__(self, other: "Actions") -> "Actions":
        return Actions(tuple(sorted(self.dice + other.dice)), self.held + other.held)

    def __sub__(self, other: "Actions") -> "Actions":
        left = Counter(self.dice) - Counter(other.dice)
        return Actions(tuple(sorted(left.elements())), self.held - other.held)

    @property
    def count(self) -> int:
        return len(self.dice) + self.held

    def entering(self, phase: int) -> "Actions":
        """Ruling: held dice fall due in the last phase, since they are lost after it."""
        if phase != PHASES:
            return self
        released = (PHASES,) * self.held
        return Actions((*self.dice, *released), held=0)


@dataclass(frozen=True)
class Payment:
    """The dice that an attack or a defence cost. They are worth nothing in a later round."""

    round: int
    actions: Actions


@dataclass(frozen=True)
class Hand:
    """One fighter's dice, with the chance that settles their ties."""

    actions: Actions
    chance: float


@dataclass(frozen=True, kw_only=True)
class PhaseEnd:
    """How a fight stood when nobody was left to act, just before it moved on."""

    round: int
    phase: int
    hands: tuple[Hand, ...]  # In the order of joining.
    next_step: int  # While the fight's count of moves is this, nothing has happened since.


class Rank(NamedTuple):
    """Within a phase the higher sum of unspent dice goes first, then Panache, then chance."""

    total: int
    panache: int
    chance: float


def actions_a_round(panache: int) -> int:
    """Ruling: a missing Panache counts as 1, and nobody rolls more than ten dice."""
    return min(max(panache, 1), MOST_ACTIONS)


def roll_initiative(rng: Random, count: int, kept: Sequence[int] = ()) -> tuple[int, ...]:
    """These dice never explode. Those that were `kept` from an earlier throw stand."""
    standing = kept[:count]
    fresh = [rng.randint(1, PHASES) for _ in range(count - len(standing))]
    return (*standing, *fresh)


def read_actions(typed: str) -> Actions:
    """Such as "2, 7, held". Nothing at all, or "none", is no dice."""
    words = [word for word in re.split(r"[\s,;]+", typed.lower()) if word not in ("", "none")]
    for word in words:
        if word not in _FACES and word != _HELD:
            raise Refusal(
                f"“{word}” is no phase. Write a number from 1 to {PHASES} for each die, "
                f"or “{_HELD}”, as in 2, 7, {_HELD}."
            )
    if len(words) > MOST_ACTIONS:
        raise Refusal(f"Nobody has more than {MOST_ACTIONS} actions in a round.")
    dice = sorted(_FACES[word] for word in words if word in _FACES)
    return Actions(tuple(dice), held=words.count(_HELD))


def next_phase(everyone: Iterable[Actions], phase: int) -> int | None:
    """The next phase in which someone has an action. None if the round is over."""
    later_phases: list[int] = []
    for actions in everyone:
        with_held_dice = actions.entering(PHASES).dice
        later_phases += [die for die in with_held_dice if die > phase]
    return min(later_phases, default=None)
