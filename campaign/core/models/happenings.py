"""The log of what a recap tells and no other log keeps."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from campaign.core.models.characters import Character
from campaign.core.models.columns import NO_REUSE, discord_id_column, part_of, part_of_character
from campaign.core.models.policies import OnMerge, OnRetire, Play, TablePolicy
from storage.columns import Base


class Happened(StrEnum):
    """What happened, and so what a happening's number is."""

    TIME_PASSED = "time_passed"  # The day before the move.
    FOUGHT = "fought"  # The same for everyone in one fight.
    FLESH_WOUNDS = "flesh_wounds"  # How many were taken or, if negative, taken back.
    DRAMATIC_WOUNDS = "dramatic_wounds"
    SIGNS = "signs"  # Of an Alterance. This and the rest have no number.
    ALTERED = "altered"
    SESSION_ENDED = "session_ended"  # Its channel is where the table's recap was posted.


class Happening(Base):
    """It holds no names, so it follows a rename or a merge."""

    policy = TablePolicy(changed_by=Play.ROLL)
    __tablename__ = "happenings"
    __table_args__ = (Index(None, "campaign_id", "at"), NO_REUSE)

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    at: Mapped[datetime]
    kind: Mapped[Happened]
    public: Mapped[bool]  # Whether the table was told at the time.
    closed_channel_id: Mapped[int | None] = discord_id_column()
    """The private channel or thread where that was. None if everyone could read it."""
    number: Mapped[int]
    character_id: Mapped[int | None] = part_of_character(
        OnMerge.MOVE_IF_LISTED, OnRetire.REMOVE, index=True
    )
    alterance_id: Mapped[int | None] = part_of("alterances", index=True)

    character: Mapped[Character | None] = relationship()
