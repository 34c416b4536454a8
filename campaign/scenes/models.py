"""The log of scenes, which outlasts them: each scene, and who was in it."""

from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from campaign.core.models.columns import (
    NO_REUSE,
    discord_id_column,
    part_of,
    part_of_character,
    refers_to,
)
from campaign.core.models.policies import OnMerge, OnRetire, TablePolicy
from storage.columns import Base


class LoggedScene(Base):
    policy = TablePolicy()
    __tablename__ = "scene_log"
    __table_args__ = (Index(None, "campaign_id", "closed_channel_id"), NO_REUSE)

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    scene_id: Mapped[int | None] = refers_to("scenes", index=True)  # None once it has ended.
    name: Mapped[str]
    closed_channel_id: Mapped[int | None] = discord_id_column()
    """Where it was held, unless everyone could read that."""
    day: Mapped[int]
    at: Mapped[datetime]


class Stay(Base):
    """One person's time in a scene. Two people met if their stays overlap."""

    policy = TablePolicy()
    __tablename__ = "stays"
    __table_args__ = NO_REUSE

    id: Mapped[int] = mapped_column(primary_key=True)
    logged_scene_id: Mapped[int] = part_of("scene_log", index=True)
    character_id: Mapped[int] = part_of_character(
        OnMerge.MOVE_IF_LISTED, OnRetire.REMOVE, index=True
    )
    # A scene counts its comings and goings as steps, since two may share a moment.
    came: Mapped[int]
    went: Mapped[int | None]  # None for someone who stayed to the end.
    day: Mapped[int]  # Of the arrival, as is `at`.
    at: Mapped[datetime] = mapped_column(index=True)
    hidden: Mapped[bool]  # From players. The person then neither saw nor was seen.
