"""The part of a campaign that sheets can change, as plain values under folded names."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import select

from campaign.models import Alterance, CatalogueEntry, Character, Strand
from campaign.sorte.truth import Facts
from campaign.table import Table
from campaign.thae import catalogue
from campaign.thae.alterances import Arrival
from rules.alterances import Design, Exposure
from rules.strands import Mastery, Suit

StrandKey = tuple[str, str, Suit]
"""The two people's keys in alphabetical order, which is the way that its `Facts` face."""


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    id: int | None = None
    played: bool = False
    unlisted: bool = True
    mastery: Mastery | None = None
    stats: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Grant:
    design: Design
    exposure: Exposure | None
    arrival: Arrival


@dataclass
class Snapshot:
    today: int = 0
    cast: dict[str, Person] = field(default_factory=dict)
    strands: dict[StrandKey, Facts] = field(default_factory=dict)
    catalogue: dict[str, Design] = field(default_factory=dict)
    grants: dict[tuple[str, str], Grant] = field(default_factory=dict)
    """By the bearer's key, then the Alterance's."""

    def copy(self) -> "Snapshot":
        return Snapshot(
            self.today, dict(self.cast), dict(self.strands), dict(self.catalogue), dict(self.grants)
        )


def take(table: Table, *, strands: bool = True, grants: bool = False) -> Snapshot:
    here, taken = table.campaign.id, Snapshot(table.today)
    sql = table.db.connection()
    for row in sql.execute(select(Character).where(Character.campaign_id == here)):
        played = row.player_id is not None
        taken.cast[row.key] = Person(row.name, row.id, played, row.unlisted, row.mastery, row.stats)
    keys = {person.id: key for key, person in taken.cast.items()}

    details = (getattr(Strand, name) for name in Facts.__match_args__)
    recorded = select(Strand.first_id, Strand.second_id, Strand.suit, *details)
    recorded = recorded.where(Strand.campaign_id == here)
    for first_id, second_id, suit, *values in sql.execute(recorded) if strands else ():
        key, facts = facing(keys[first_id], keys[second_id], suit, Facts(*values))
        taken.strands[key] = facts

    own = table.db.scalars(select(CatalogueEntry).where(CatalogueEntry.campaign_id == here))
    taken.catalogue = {entry.key: catalogue.design_of(entry) for entry in own}

    borne = select(Alterance).join(Character).where(Character.campaign_id == here)
    for one in table.db.scalars(borne.execution_options(yield_per=500)) if grants else ():
        grant = Grant(catalogue.design_of(one), one.exposure, Arrival(one.onset, one.announced))
        taken.grants[keys[one.character_id], one.key] = grant
    return taken


def facing(first: str, second: str, suit: Suit, facts: Facts) -> tuple[StrandKey, Facts]:
    if first < second:
        return (first, second, suit), facts
    return (second, first, suit), facts.flipped()
