"""The lists of an export, and the table that each stands for."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, ColumnElement, Table, select, union

from storage.columns import Base
from transfer.archive.records import Record, alterances, campaigns, characters, fights, rolls, sorte

NUMBERED = (
    "characters",
    "alterances",
    "scenes",
    "scene_log",
    "sweeps",
    "readings",
    "rolls",
    "called_checks",
    "fights",
)
"""The tables whose rows others refer to. An export numbers them from 1."""


@dataclass(frozen=True)
class Section:
    name: str
    record: type[Record]
    table_name: str | None = None
    since: int = 1  # The format version that brought this list. An older export may leave it out.

    @property
    def table(self) -> Table:
        return Base.metadata.tables[self.table_name or self.name]

    def within(self, campaign_id: int) -> ColumnElement[bool]:
        """The condition that picks one campaign's rows from the table."""
        columns = self.table.c
        if self is CAMPAIGN:
            return columns.id == campaign_id
        if self is PLAYERS:
            named_members = (
                select(column).where(section.within(campaign_id))
                for section in CONTENTS
                for column in section.table.c
                if refers_to(column) == "members"
            )
            return columns.id.in_(union(*named_members))
        if "campaign_id" in columns:
            return columns.campaign_id == campaign_id
        # Any other row belongs to the campaign through its character or its reading.
        owner_id = columns.character_id if "character_id" in columns else columns.reading_id
        owners = Base.metadata.tables[refers_to(owner_id)].c
        return owner_id.in_(select(owners.id).where(owners.campaign_id == campaign_id))


CAMPAIGN = Section("campaign", campaigns.Campaign, "campaigns")
PLAYERS = Section("players", campaigns.Player, "members")
# Each comes after those that it refers to.
CONTENTS = (
    Section("characters", characters.Character),
    Section("seats", characters.ActiveCharacter),
    Section("acquaintances", characters.Acquaintance),
    Section("macros", characters.Macro),
    Section("catalogue", alterances.CatalogueEntry),
    Section("alterances", alterances.Alterance),
    Section("strands", sorte.Strand),
    Section("scenes", campaigns.Scene, since=3),
    Section("presences", campaigns.Presence, since=3),
    Section("scene_log", campaigns.LoggedScene, since=7),
    Section("stays", campaigns.Stay, since=7),
    Section("sweeps", sorte.Sweep, since=3),
    Section("readings", sorte.Reading),
    Section("glimpses", sorte.Glimpse),
    Section("shares", sorte.Share, since=7),
    Section("rolls", rolls.Roll),
    Section("called_checks", rolls.CalledCheck, since=4),
    Section("calls", rolls.Call, since=4),
    Section("exposures", alterances.Exposed, since=4),
    Section("fights", fights.Fight, since=5),
    Section("combatants", fights.Combatant, since=5),
    Section("initiatives", fights.Initiative, since=5),
    Section("wounds", fights.Wounds, since=5),
    Section("attacks", fights.Attack, since=7),
    Section("ledger", characters.LedgerEntry),
    Section("edits", characters.Edit),
    Section("happenings", campaigns.Happening, since=7),
    Section("sessions", campaigns.GameSession, since=7),
)
LISTS = {section.name: section for section in (PLAYERS, *CONTENTS)}


def refers_to(column: Column[Any]) -> str:
    """The table whose ids a column holds, if any."""
    if column.name == "id":
        return column.table.name
    return next((key.column.table.name for key in column.foreign_keys), "")
