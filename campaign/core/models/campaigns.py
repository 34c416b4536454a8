"""A server's members, and its campaigns."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column, relationship

from campaign.core.models.columns import (
    NO_REUSE,
    discord_id_column,
    part_of,
    refers_to,
    user_id_column,
)
from campaign.core.models.policies import BOOKKEEPING, TablePolicy
from campaign.core.settings import AskGM, Games, Pace
from rules import strands
from rules.alterances import EXPOSURE_LIMIT
from rules.calendar import FIRST_DAY_OF_PLAY
from rules.lots import FOURS_GAP, Ties
from rules.points import CONVERSION_COST
from storage.changelog import BY_COLUMN
from storage.columns import Base


class Member(Base):
    """The only place that holds a user's names. Deleting the row forgets them everywhere."""

    policy = TablePolicy(undone=False)
    __tablename__ = "members"
    id: Mapped[int] = user_id_column(primary_key=True)
    name: Mapped[str]
    handle: Mapped[str]


class Campaign(Base):
    policy = TablePolicy()
    __tablename__ = "campaigns"
    __table_args__ = NO_REUSE | {"info": BY_COLUMN}
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str | None]  # None for a server's default campaign, until someone names it.
    first_date: Mapped[int] = mapped_column(default=FIRST_DAY_OF_PLAY)
    day: Mapped[int] = mapped_column(default=0)
    day_set_at: Mapped[datetime]
    moves: Mapped[int] = mapped_column(default=0)
    """How often a GM has moved the date. Each move closes the open finds."""
    pace: Mapped[Pace] = mapped_column(default=Pace.MANUAL)
    details: Mapped[strands.Details] = mapped_column(default=strands.Details.SINGLE)
    retries: Mapped[strands.Retries] = mapped_column(default=strands.Retries.FREE)
    ties: Mapped[Ties] = mapped_column(default=Ties.SUCCEED)
    fours_gap: Mapped[int] = mapped_column(default=FOURS_GAP)
    development_cost: Mapped[int] = mapped_column(default=CONVERSION_COST)
    portent_cost: Mapped[int] = mapped_column(default=CONVERSION_COST)
    ask_gm: Mapped[AskGM] = mapped_column(default=AskGM.UNRECORDED)
    gm_channel: Mapped[int | None] = discord_id_column()
    games: Mapped[Games] = mapped_column(default=Games.BOTH, server_default="both")
    exposure_limit: Mapped[int] = mapped_column(default=EXPOSURE_LIMIT, server_default="10")
    session_ended_at: Mapped[datetime | None]  # The latest one. None until a GM has ended one.

    gms: Mapped[list["GM"]] = relationship(cascade="all, delete-orphan", passive_deletes=True)

    def has_gm(self, user_id: int, role_ids: Collection[int]) -> bool:
        return any(gm.discord_id in (role_ids if gm.is_role else [user_id]) for gm in self.gms)


class Channel(Base):
    policy = BOOKKEEPING
    __tablename__ = "channels"
    id: Mapped[int] = discord_id_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns", index=True)


class GM(Base):
    policy = BOOKKEEPING
    __tablename__ = "gms"
    campaign_id: Mapped[int] = part_of("campaigns", primary_key=True)
    discord_id: Mapped[int] = user_id_column(primary_key=True)
    is_role: Mapped[bool]
    holder_id: Mapped[int | None] = refers_to("members", index=True)
    """For a role: whoever last acted as a GM by it. Its nudges go to them."""
