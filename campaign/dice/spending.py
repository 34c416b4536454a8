"""/points spend, which offers to add a Drama die to the character's latest roll."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from campaign.core.context import Context
from campaign.core.features import Registry
from campaign.core.models import Character, Roll
from campaign.core.prompts import ask
from campaign.dice import drama, log
from campaign.names import lookup
from campaign.points import balance_changes
from campaign.points.balance_changes import BalanceChange
from rules.points import Points

_TOPIC = "drama"
_ON_SOMETHING_ELSE = ""


class RollKind(StrEnum):
    """Each kind has its own way of taking a Drama die."""

    DICE = "dice"
    READING = "reading"
    WOUND_CHECK = "wound_check"
    ATTACK = "attack"


OPEN_ROLLS: Registry[Callable[[Context, Roll], RollKind | None]] = Registry("policies")
open_rolls = OPEN_ROLLS.add
"""Gets a roll that has no Again. Gives its kind if it is the feature's, and takes a Drama die."""


@dataclass(frozen=True)
class AddToRoll:
    """The caller wants the die on this roll. Nothing has been spent yet."""

    kind: RollKind
    roll_id: int
    spent: int  # As in a `DramaOffer`.

    @property
    def as_answer(self) -> str:
        return f"{self.kind} {self.roll_id} {self.spent}"

    @classmethod
    def from_answer(cls, answer: str) -> "AddToRoll":
        kind, roll_id, spent = answer.split()
        return cls(RollKind(kind), int(roll_id), int(spent))


def spend_points(
    ctx: Context, typed: str | None, kind: Points, amount: int, reason: str | None
) -> BalanceChange | AddToRoll:
    if kind is Points.DRAMA:
        _ask_about_latest_roll(ctx, lookup.acting(ctx, typed))
        # The answer names its roll, so a late press never spends the die on anything else.
        if answer := ctx.caller.answers.get(_TOPIC):
            return AddToRoll.from_answer(answer)
    return balance_changes.spend(ctx, typed, kind, amount, reason)


def _ask_about_latest_roll(ctx: Context, character: Character) -> None:
    """Nothing is asked unless a Drama die could go on it."""
    roll = drama.latest_roll(ctx, character)
    if roll is None or roll.dice is None:
        return
    offer = drama.offer(ctx, roll)
    kind = _open_kind(ctx, roll)
    if offer is None or kind is None:
        return
    total = roll.dice.throws[0].total
    question = f"Add a Drama die to {character.name}'s last roll, {roll.dice.plan} = {total}?"
    options = {
        AddToRoll(kind, roll.id, offer.spent).as_answer: "Add it to that roll",
        _ON_SOMETHING_ELSE: "Spend it on something else",
    }
    ask(ctx, _TOPIC, question, options)


def _open_kind(ctx: Context, roll: Roll) -> RollKind | None:
    """None if the roll is settled, or is hidden from the caller."""
    assert roll.dice
    if roll.reading_id:
        return None if roll.dice.succeeded else RollKind.READING
    if not (log.may_look(ctx, roll) and log.is_roller_or_gm(ctx, roll)):
        return None
    if not roll.repeated:  # Again makes a later roll, so only a feature's own is marked so.
        return RollKind.DICE
    return next(filter(None, (kind_of(ctx, roll) for kind_of in OPEN_ROLLS)), None)
