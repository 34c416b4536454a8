"""Alterances, and exposure."""

from typing import Annotated

from pydantic import Field

from campaign.alterances.designs import tidy_effects
from rules.alterances import AlteranceType, Effect, Exposure, Onset, type_of
from transfer.archive import fields
from transfer.archive.fields import Id, checked_by, require
from transfer.archive.records import Record


class Exposed(Record):
    character_id: Id
    amount: Annotated[int, Field(ge=0, le=10**9)]
    intense: bool = False


class CatalogueEntry(Record):
    name: fields.Name
    type: AlteranceType
    effects: Annotated[tuple[Effect, ...], checked_by(tidy_effects)] = ()
    suggestion: fields.Text = ""

    def check(self) -> None:
        type_of(self.effects, self.type)  # Refuses a type that the effects contradict.
        for effect in self.effects:
            require(effect.shift or not effect.discipline, "Only a Tier Shift has a Discipline.")


class Alterance(CatalogueEntry):
    id: Id | None = None
    character_id: Id
    exposure: Exposure | None = None
    onset: Onset = Onset.SUDDEN
    pronounced: bool = True
    announced: bool = False
    signs: fields.Text = ""
    appearance: fields.Text = ""
    tell: bool = False
    due_day: fields.Day | None = None
