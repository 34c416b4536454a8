"""The ledger of points."""

from datetime import datetime

from sqlalchemy import Index, false
from sqlalchemy.orm import Mapped, mapped_column

from campaign.core.models.columns import (
    NO_REUSE,
    discord_id_column,
    part_of_character,
    refers_to,
)
from campaign.core.models.policies import Noun, OnMerge, OnRetire, Play, TablePolicy
from campaign.core.phrases import Phrase
from rules.points import Points
from storage.columns import Base, Stored


class LedgerEntry(Base):
    """A balance is the sum of the entries from the latest one that `resets`."""

    policy = TablePolicy(noun=Noun("entry of points", "entries of points"), changed_by=Play.ROLL)
    __tablename__ = "ledger"
    __table_args__ = (
        Index("ix_ledger_balance", "character_id", "kind", "resets", "id", "amount"),
        NO_REUSE,
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    character_id: Mapped[int] = part_of_character(OnMerge.BY_FEATURE, OnRetire.KEEP, index=True)
    kind: Mapped[Points]
    amount: Mapped[int]
    resets: Mapped[bool] = mapped_column(default=False)
    cause: Mapped[Phrase | None] = mapped_column(Stored(Phrase))
    reason: Mapped[str] = mapped_column(default="")  # As someone typed it.
    roll_id: Mapped[int | None] = refers_to("rolls", index=True)
    at: Mapped[datetime] = mapped_column(index=True)
    announced: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether it is an award of which the table was told."""
    closed_channel_id: Mapped[int | None] = discord_id_column()
    """The private channel or thread where that was. None if everyone could read it."""
