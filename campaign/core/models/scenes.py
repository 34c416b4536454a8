"""Who is together in a channel. Every lookup of a name prefers those who are here."""

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from campaign.core.models.columns import (
    NO_REUSE,
    discord_id_column,
    part_of,
    part_of_character,
)
from campaign.core.models.policies import OnMerge, OnRetire, TablePolicy
from storage.columns import Base


class Scene(Base):
    """Who is together in one channel or thread. Ending it leaves only its log."""

    policy = TablePolicy()
    __tablename__ = "scenes"
    __table_args__ = (UniqueConstraint("campaign_id", "channel_id"), NO_REUSE)

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    channel_id: Mapped[int] = discord_id_column()
    name: Mapped[str]


class Presence(Base):
    policy = TablePolicy()
    __tablename__ = "presences"

    scene_id: Mapped[int] = part_of("scenes", primary_key=True)
    character_id: Mapped[int] = part_of_character(
        OnMerge.MOVE_IF_LISTED, OnRetire.REMOVE, primary_key=True, index=True
    )
