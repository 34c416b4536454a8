"""Fights, attacks and wounds."""

from typing import Annotated

from pydantic import Field

from campaign.core.models import Weapon
from rules.attacks import Harm, Stage, Strike
from rules.fights import MOST_ACTIONS, Actions, Payment, PhaseEnd
from transfer.archive import attack_validation, fields
from transfer.archive.fields import Id, Moment, checked_by, require
from transfer.archive.records import Record


class Fight(Record):
    id: Id
    channel_id: fields.DiscordId
    round: Annotated[int, Field(ge=1, le=10**9)]
    phase: fields.Phase
    step: fields.Count


class Combatant(Record):
    fight_id: Id
    character_id: Id
    actions: Annotated[Actions, checked_by(attack_validation.check_actions)]
    chance: fields.Chance
    step: fields.Count


class Attack(Record):
    at: Moment
    closed_channel_id: fields.DiscordId | None = None
    fight_id: Id | None = None
    attacker_id: Id | None = None
    defender_id: Id | None = None
    strike: Annotated[Strike, checked_by(attack_validation.check_strike)]
    stage: Stage
    was_asked: bool = False
    voided: bool = False
    roll_id: Id
    defence_id: Id | None = None
    damage_id: Id | None = None
    check_id: Id | None = None
    attack_cost: Annotated[Payment, checked_by(attack_validation.check_payment)] | None = None
    defence_cost: Annotated[Payment, checked_by(attack_validation.check_payment)] | None = None
    harm: Annotated[Harm, checked_by(attack_validation.check_harm)] | None = None
    owed_before: Weapon | None = None
    phase_end: Annotated[PhaseEnd, checked_by(attack_validation.check_phase_end)] | None = None

    def check(self) -> None:
        has_landed = self.stage is Stage.LANDED
        require(
            has_landed == bool(self.harm), "An attack has harm once it has landed, and only then."
        )


class Initiative(Record):
    character_id: Id
    dice: Annotated[tuple[fields.Phase, ...], Field(max_length=MOST_ACTIONS)]
    chance: fields.Chance


class Wounds(Record):
    character_id: Id
    flesh: fields.Count = 0
    dramatic: fields.Count = 0
    owed: Weapon | None = None
    check_id: Id | None = None
    checked: Weapon | None = None
