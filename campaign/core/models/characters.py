"""Characters, their wounds, and the log of edits to their sheets."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.engine.default import DefaultExecutionContext
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from campaign.core import words
from campaign.core.models.campaigns import Member
from campaign.core.models.columns import (
    NO_REUSE,
    part_of,
    part_of_character,
    refers_to,
)
from campaign.core.models.policies import Noun, OnMerge, OnRetire, Play, TablePolicy
from campaign.core.phrases import Phrase
from rules import strands
from rules import weapons as arms
from rules.roll_and_keep import Trait
from rules.sheets import Stats
from rules.wounds import Health
from storage.changelog import SOFT
from storage.columns import Base, Stored


class Weapon(StrEnum):
    """What dealt a wound, as far as a Wound Check cares."""

    FIREARM = "firearm"
    OTHER = "other"


def _about_key_of_new_row(context: DefaultExecutionContext) -> str:
    return words.about_key(context.get_current_parameters().get("about") or "")  # type: ignore[no-untyped-call]


class Character(Base):
    policy = TablePolicy(noun=Noun("character", rank=1), owner="id")
    __tablename__ = "characters"
    __table_args__ = (
        UniqueConstraint("campaign_id", "key"),
        Index("ix_characters_names", "campaign_id", "key", "unlisted", "name"),
        NO_REUSE,
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    name: Mapped[str]
    key: Mapped[str]
    player_id: Mapped[int | None] = refers_to("members", index=True)
    unlisted: Mapped[bool] = mapped_column(default=False)
    mastery: Mapped[strands.Mastery | None]
    stats: Mapped[dict[str, int]] = mapped_column(Stored(dict[str, int]), default=dict)
    # The member whose name it bears, so that their /forgetme can rename it.
    named_after_id: Mapped[int | None] = refers_to("members", index=True)
    weapons: Mapped[tuple[arms.Weapon, ...]] = mapped_column(
        Stored(tuple[arms.Weapon, ...]), default=(), server_default="[]"
    )
    notes: Mapped[str] = mapped_column(default="", server_default="")  # For the player and GMs.
    about: Mapped[str] = mapped_column(default="", server_default="")  # For all who know the name.
    about_key: Mapped[str] = mapped_column(default=_about_key_of_new_row, server_default="")
    """It follows `about` by itself, except in an UPDATE that bypasses the session."""
    secret: Mapped[str] = mapped_column(default="", server_default="", info=SOFT)  # For GMs.
    arcana: Mapped[str | None]
    """The name of their Virtue or Hubris. Empty if they have none, and None if it is unrecorded."""

    wounds: Mapped["Wounds | None"] = relationship(passive_deletes="all")

    @validates("about")
    def _keep_about_key(self, _column: str, about: str) -> str:
        self.about_key = words.about_key(about)
        return about

    @property
    def health(self) -> Health:
        flesh = self.wounds.flesh if self.wounds else 0
        dramatic = self.wounds.dramatic if self.wounds else 0
        return Health.of(self.stats, flesh, dramatic, npc=not self.player_id)

    @property
    def is_crippled(self) -> bool:
        """Every roll asks, so a sheet with no Resolve is spared the query."""
        return Stats.of(self.stats).rank(Trait.RESOLVE) > 0 and self.health.crippled


class Wounds(Base):
    """Apart from the sheet, so that a Wound Check does not stop an edit from being undone."""

    policy = TablePolicy(changed_by=Play.ROLL)
    __tablename__ = "wounds"
    character_id: Mapped[int] = part_of_character(OnMerge.MOVE, OnRetire.KEEP, primary_key=True)
    flesh: Mapped[int]
    dramatic: Mapped[int]
    owed: Mapped[Weapon | None]  # A Wound Check is still to be made, for a wound from this.
    # The latest Wound Check, which a Drama die may yet rework.
    check_id: Mapped[int | None] = refers_to("rolls", index=True)
    checked: Mapped[Weapon | None]

    def after_healing(self) -> None:
        if not self.flesh:
            self.owed = None
        self.check_id = None  # A Drama die on it would now bring back what has been healed.


class Edit(Base):
    """A change to a sheet, for the GM's history."""

    policy = TablePolicy(gm_only=True)
    __tablename__ = "edits"
    __table_args__ = NO_REUSE
    id: Mapped[int] = mapped_column(primary_key=True)
    character_id: Mapped[int] = part_of_character(OnMerge.MOVE, OnRetire.KEEP, index=True)
    member_id: Mapped[int | None] = refers_to("members", index=True)
    at: Mapped[datetime]
    parts: Mapped[tuple[Phrase, ...]] = mapped_column(
        Stored(tuple[Phrase, ...]), server_default="[]"
    )
    text: Mapped[str] = mapped_column(default="")  # What earlier versions stored instead of parts.

    character: Mapped[Character] = relationship()
    member: Mapped[Member | None] = relationship()
