"""The log of rolls of every kind."""

from datetime import datetime

from sqlalchemy import CheckConstraint, Index, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from campaign.core.lots import StoredLots
from campaign.core.models.campaigns import Member
from campaign.core.models.characters import Character
from campaign.core.models.columns import (
    NO_REUSE,
    discord_id_column,
    part_of,
    refers_to,
    refers_to_character,
)
from campaign.core.models.policies import Noun, OnMerge, OnRetire, Play, TablePolicy
from campaign.core.visibility import Visibility
from rules import strands
from rules.rolls import Rolled
from storage.changelog import SOFT
from storage.columns import Base, Stored

UNRESOLVED = text(
    "json_type(lots, '$.difficulty') = 'null' AND json_type(lots, '$.training') = 'integer' "
    "AND json_extract(lots, '$.dismissed') IS NOT 1 AND json_extract(lots, '$.called') IS NOT 1"
)
"""`StoredLots.needs_gm` as SQL."""


class Roll(Base):
    """Exactly one of `dice` and `lots` is set. A strand roll also has its reading."""

    policy = TablePolicy(noun=Noun("roll", rank=4), changed_by=Play.ROLL, busy=True)
    __tablename__ = "rolls"
    __table_args__ = (
        CheckConstraint("(dice IS NULL) <> (lots IS NULL)", name="kind"),
        Index("ix_rolls_unresolved", "campaign_id", sqlite_where=UNRESOLVED),
        NO_REUSE,
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns", index=True)
    character_id: Mapped[int | None] = refers_to_character(
        OnMerge.MOVE, OnRetire.BY_FEATURE, index=True
    )
    member_id: Mapped[int | None] = refers_to("members", index=True)
    at: Mapped[datetime]
    visibility: Mapped[Visibility]
    label: Mapped[str] = mapped_column(default="")
    dice: Mapped[Rolled | None] = mapped_column(Stored(Rolled))
    lots: Mapped[StoredLots | None] = mapped_column(Stored(StoredLots))
    reading_id: Mapped[int | None] = part_of("readings", index=True)
    detail: Mapped[strands.Detail | None]
    repeated: Mapped[bool] = mapped_column(default=False, info=SOFT)
    changed_by_id: Mapped[int | None] = refers_to("members", index=True)
    nameless: Mapped[bool] = mapped_column(default=False, server_default="0")
    """It was made for an unlisted NPC, so the table is never told for whom."""
    channel_id: Mapped[int | None] = discord_id_column(info=SOFT)

    character: Mapped[Character | None] = relationship()
    member: Mapped[Member | None] = relationship(foreign_keys=member_id)
    changed_by: Mapped[Member | None] = relationship(foreign_keys=changed_by_id)

    @property
    def total(self) -> int:
        """Of a roll that is one throw of dice."""
        assert self.dice
        return self.dice.throws[0].total
