"""The sessions that have ended."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from campaign.core.models.columns import NO_REUSE, part_of
from campaign.core.models.policies import Noun, TablePolicy
from storage.columns import Base


class GameSession(Base):
    """It holds only its bounds and the GM's own words. What happened in it stays in the logs."""

    policy = TablePolicy(noun=Noun("session"))
    __tablename__ = "sessions"
    __table_args__ = (UniqueConstraint("campaign_id", "number"), NO_REUSE)

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    number: Mapped[int]  # From 1.
    since: Mapped[datetime]
    until: Mapped[datetime] = mapped_column(index=True)
    first_day: Mapped[int]
    last_day: Mapped[int]
    summary: Mapped[str]
    ends_story: Mapped[bool]
