"""Rolls, and called Checks."""

from typing import Annotated

from pydantic import Field

from campaign.calls.pools import CalledPool
from campaign.core import limits
from campaign.core.lots import Shift, StoredLots
from campaign.core.visibility import CHOOSABLE, Visibility
from rules import notation, strands
from rules.rolls import Rolled
from rules.stats import LARGEST_STAT
from transfer.archive import fields, roll_validation
from transfer.archive.fields import Id, Moment, checked_by, require
from transfer.archive.records import Record

TN = Annotated[int, Field(ge=-notation.LARGEST_NUMBER, le=notation.LARGEST_NUMBER)]


class Roll(Record):
    id: Id
    character_id: Id | None = None
    member_id: fields.DiscordId | None = None
    at: Moment
    visibility: Visibility
    label: fields.Label = ""
    dice: Annotated[Rolled, checked_by(roll_validation.check_dice)] | None = None
    lots: Annotated[StoredLots, checked_by(roll_validation.check_lots)] | None = None
    reading_id: Id | None = None
    detail: strands.Detail | None = None
    repeated: bool = False
    nameless: bool = False
    changed_by_id: fields.DiscordId | None = None

    def check(self) -> None:
        require((self.dice is None) != (self.lots is None), "A roll has either dice or lots.")
        require(self.reading_id or not self.detail, "A detail roll belongs to a reading.")
        if self.reading_id:
            require(self._is_one_pool_against_a_tn(), "A reading's roll is one pool against a TN.")
            require(self.visibility is Visibility.SECRET, "A reading's roll is secret.")

    def _is_one_pool_against_a_tn(self) -> bool:
        if self.dice is None:
            return False
        plan = self.dice.plan
        return bool(plan.pool and plan.target) and plan.repeats == 1 and not plan.also


class CalledCheck(Record):
    id: Id
    roll_and_keep: bool = False
    attribute: fields.Label
    their_attribute: fields.Label | None = None
    difficulty: TN | None = None
    show_difficulty: bool = False
    label: fields.Label = ""
    attack: bool = False
    opposed: bool = False
    opponent_id: Id | None = None
    visibility: Visibility = Visibility.PUBLIC

    def check(self) -> None:
        require(self.visibility in CHOOSABLE, "A called Check is public, secret or blind.")
        if not self.roll_and_keep:
            limits.tidy_name(self.attribute)
            require(abs(self.difficulty or 0) <= LARGEST_STAT, "That Difficulty is too large.")
            return
        CalledPool.parse(self.attribute)
        if self.opposed:
            CalledPool.parse(self.their_attribute or "")
            require(self.difficulty is not None, "A contested roll has a TN.")


class Call(Record):
    check_id: Id
    character_id: Id
    shifts: Annotated[tuple[Shift, ...], checked_by(roll_validation.check_shifts)] = ()
    roll_id: Id | None = None
    is_opponent: bool = False
    opponents_tn: TN | None = None
