"""Strands, and readings of them."""

import re
from typing import Annotated

from pydantic import Field

from campaign.sorte.facts import FIRST_VERSION, Fact, flipped_versions
from campaign.sorte.findings import Finding
from campaign.sorte.truth.state import CUT, StrandState, check_in_sight, check_two_people, flipped
from rules import strands
from transfer.archive import fields
from transfer.archive.fields import Id, Moment, require
from transfer.archive.records import Record


class Strand(Record):
    first_id: Id
    second_id: Id
    suit: strands.Suit
    present: bool = True
    direction: strands.Direction | None = None
    flavor: fields.Label | None = None
    born_day: fields.Day | None = None
    importance_first: strands.Importance | None = None
    importance_second: strands.Importance | None = None
    versions: dict[Fact, fields.Count] | None = None

    def check(self) -> None:
        check_two_people(self.first_id, self.second_id)
        self.flavor = self.flavor or None
        state = StrandState(**{name: getattr(self, name) for name in vars(CUT)})
        require(state.present or state == CUT, "A cut strand has no details.")
        if self.first_id > self.second_id:  # The database keeps the lower id first.
            self.first_id, self.second_id = self.second_id, self.first_id
            vars(self).update(vars(flipped(state)))
            self.versions = self.versions and flipped_versions(self.versions)


class Sweep(Record):
    id: Id


class Reading(Record):
    id: Id
    strega_id: Id
    target_id: Id
    other_id: Id
    suit: strands.Knack
    absent: strands.Absent
    familiarity: strands.Familiarity | None = None
    day: fields.Day
    finding: Finding
    version: fields.Count = FIRST_VERSION
    revealed: bool = False
    voided: bool = False
    channel_id: fields.DiscordId | None = None
    opened_at: Moment
    opened_day: fields.Day
    opened_move: fields.Count
    unseen: bool = False
    corrected: bool = False
    sweep_id: Id | None = None
    absent_by_scene: strands.Absent | None = None
    arcana: fields.Label | None = None

    def check(self) -> None:
        if self.suit is strands.ARCANA:
            self._check_arcana()
            return
        check_two_people(self.target_id, self.other_id)
        check_in_sight(self.absent)
        require(self.arcana is None, "Only a reading of an Arcana shows one.")

    def _check_arcana(self) -> None:
        require(self.other_id == self.target_id, "An Arcana's target is also its other.")
        require(self.absent is strands.Absent.NOBODY, "An Arcana is read only in sight.")
        require(self.sweep_id is None, "An Arcana is no part of a sweep.")
        if self.arcana is None:
            fitting = [Finding.FAILED, Finding.WAITING]
        else:
            fitting = [Finding.FOUND if self.arcana else Finding.NOTHING]
        require(self.finding in fitting, "Its finding does not fit the Arcana that it showed.")


class Glimpse(Record):
    reading_id: Id
    detail: strands.Detail
    value: fields.Label | None = None
    gone: bool = False
    version: fields.Count = FIRST_VERSION

    def check(self) -> None:
        if self.value is None:
            return
        patterns = {
            strands.Detail.DIRECTION: "|".join(strands.Direction),
            strands.Detail.FLAVOR: ".+",
            strands.Detail.AGE: "[0-9]{1,10}",
            strands.Detail.IMPORTANCE: "|".join(strands.Importance),
        }
        require(re.fullmatch(patterns[self.detail], self.value), f"That value is no {self.detail}.")


class Share(Record):
    reading_id: Id
    details: Annotated[tuple[strands.Detail, ...], Field(max_length=len(strands.Detail))] = ()
    day: fields.Day
    at: Moment
    closed_channel_id: fields.DiscordId | None = None
    names_unlisted: bool = False
