"""Called Checks, and who was called."""

from datetime import datetime

from sqlalchemy import false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from campaign.core.lots import Shift
from campaign.core.models import Character, Roll
from campaign.core.models.columns import (
    NO_REUSE,
    discord_id_column,
    part_of,
    part_of_character,
    partial_index,
    refers_to,
    refers_to_character,
)
from campaign.core.models.policies import OnMerge, OnRetire, Play, TablePolicy
from campaign.core.visibility import Visibility
from storage.changelog import SOFT
from storage.columns import Base, Stored


class CalledCheck(Base):
    """One Check that a GM has asked of several characters."""

    noun = "Check"
    policy = TablePolicy()
    __tablename__ = "called_checks"
    __table_args__ = (
        partial_index("ix_called_checks_unresolved", "campaign_id", "difficulty IS NULL"),
        NO_REUSE,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns", index=True)
    # Which game it is. That is settled by the call, whatever then becomes of settings and sheets.
    roll_and_keep: Mapped[bool] = mapped_column(default=False, server_default=false())
    attribute: Mapped[str]
    their_attribute: Mapped[str | None]  # What the opponent rolls, in a contested roll.
    difficulty: Mapped[int | None]  # In Roll & Keep it is the TN, which the rolls do not hold.
    show_difficulty: Mapped[bool]
    label: Mapped[str]
    attack: Mapped[bool]
    opposed: Mapped[bool]
    # Only in Cast Lots. In a contested roll the opponent rolls too, and so has a row.
    opponent_id: Mapped[int | None] = refers_to_character(
        OnMerge.MOVE_IF_LISTED, OnRetire.KEEP, index=True
    )
    visibility: Mapped[Visibility]
    channel_id: Mapped[int | None] = discord_id_column(info=SOFT)
    nudged_at: Mapped[datetime | None] = mapped_column(info=SOFT)  # When a GM last pressed Nudge.

    opponent: Mapped[Character | None] = relationship()
    calls: Mapped[list["CalledCharacter"]] = relationship(
        order_by="CalledCharacter.character_id", passive_deletes="all"
    )

    @property
    def stat(self) -> str | None:
        """The attribute, unless that is a bare number."""
        return None if self.attribute.lstrip("-").isdecimal() else self.attribute

    @property
    def opponents_row(self) -> "CalledCharacter | None":
        return next((row for row in self.calls if row.is_opponent), None)

    @property
    def has_secret_difficulty(self) -> bool:
        return self.difficulty is not None and not self.show_difficulty


class CalledCharacter(Base):
    """One character's row of a called Check. Once it is cast, its shifts are on the roll."""

    policy = TablePolicy(changed_by=Play.ROLL, busy=True)
    __tablename__ = "calls"
    __table_args__ = (partial_index("ix_calls_uncast", "check_id", "roll_id IS NULL"),)

    check_id: Mapped[int] = part_of("called_checks", primary_key=True)
    character_id: Mapped[int] = part_of_character(
        OnMerge.MOVE_IF_LISTED, OnRetire.REMOVE, primary_key=True, index=True
    )
    shifts: Mapped[tuple[Shift, ...]] = mapped_column(Stored(tuple[Shift, ...]), info=SOFT)
    roll_id: Mapped[int | None] = refers_to("rolls", index=True)
    is_opponent: Mapped[bool] = mapped_column(default=False, server_default=false())
    opponents_tn: Mapped[int | None]  # In a contested roll, what it takes to beat this character.

    character: Mapped[Character] = relationship(lazy="joined")
    roll: Mapped[Roll | None] = relationship(lazy="joined")
