"""What the bot keeps for itself. None of it is exported."""

from datetime import datetime
from typing import Any

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from campaign.core.models.campaigns import Member
from campaign.core.models.columns import (
    NO_REUSE,
    discord_id_column,
    part_of,
    refers_to,
    user_id_column,
)
from campaign.core.models.policies import BOOKKEEPING
from campaign.core.news import News, SheetFact, Told
from campaign.core.phrases import Phrase
from storage.changelog import RowChange
from storage.columns import Base, Stored


class Change(Base):
    """One action that can be undone, with the rows that it changed."""

    policy = BOOKKEEPING
    __tablename__ = "changes"
    __table_args__ = (Index(None, "campaign_id", "undone_at"), NO_REUSE)
    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    member_id: Mapped[int | None] = refers_to("members", index=True)
    by_gm: Mapped[bool]
    at: Mapped[datetime]
    kind: Mapped[str]
    subjects: Mapped[tuple[Any, ...]] = mapped_column(Stored(tuple[Any, ...]))
    only_gm_undoes: Mapped[bool]
    announced_in: Mapped[int | None] = discord_id_column()
    told: Mapped[tuple[Told, ...]] = mapped_column(Stored(tuple[Told, ...]))
    last_roll_id: Mapped[int]
    last_reading_id: Mapped[int]
    undone_by_id: Mapped[int | None] = refers_to("members", index=True)
    undone_at: Mapped[datetime | None]
    rows: Mapped[list[RowChange]] = mapped_column(Stored(list[RowChange]), deferred=True)

    member: Mapped[Member | None] = relationship(foreign_keys=member_id)
    undone_by: Mapped[Member | None] = relationship(foreign_keys=undone_by_id)

    @property
    def deed(self) -> Phrase:
        return Phrase(self.kind, self.subjects)


class Notice(Base):
    """Something that a player has not seen yet. It is deleted once they have."""

    policy = BOOKKEEPING
    __tablename__ = "notices"
    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns", index=True)
    member_id: Mapped[int] = part_of("members", index=True)
    news: Mapped[News]
    # Not foreign keys: a notice may be about something deleted, which an undo may bring back.
    subject_id: Mapped[int]
    change_id: Mapped[int | None]
    facts: Mapped[tuple[SheetFact, ...]] = mapped_column(Stored(tuple[SheetFact, ...]))


class Unread(Base):
    """News that a nudge could not put in front of someone. It is deleted once they have looked."""

    policy = BOOKKEEPING
    __tablename__ = "unread"
    __table_args__ = ({"sqlite_with_rowid": False},)

    recipient_id: Mapped[int] = user_id_column(primary_key=True)  # A user, or a GM role.
    campaign_id: Mapped[int] = part_of("campaigns", primary_key=True, index=True)
    dm_sent: Mapped[bool]
    missed: Mapped[bool]  # Some of it reached them in no way at all.
    channel_id: Mapped[int | None] = discord_id_column()
    """If a public message shows what the DM told, where. Using the bot there is looking."""


class Reminded(Base):
    """A reminder that has gone. It outlives its subject, which an undo may bring back."""

    policy = BOOKKEEPING
    __tablename__ = "reminded"
    __table_args__ = ({"sqlite_with_rowid": False},)

    campaign_id: Mapped[int] = part_of("campaigns", primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    subject_id: Mapped[int] = mapped_column(primary_key=True)
    due_at: Mapped[datetime]


class Card(Base):
    """A public message that is kept up to date. It outlives its subject, to say so."""

    policy = BOOKKEEPING
    __tablename__ = "cards"
    __table_args__ = ({"sqlite_with_rowid": False},)

    kind: Mapped[str] = mapped_column(primary_key=True)
    subject_id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int]
    channel_id: Mapped[int] = discord_id_column()
    message_id: Mapped[int | None] = discord_id_column()
    shown: Mapped[str] = mapped_column(default="")  # A fingerprint, as is the turn.
    turn: Mapped[str] = mapped_column(default="")
    gone_at: Mapped[datetime | None]


class Draft(Base):
    """The state of a private panel or a prompt, which can't go in a button's public id."""

    policy = BOOKKEEPING
    __tablename__ = "drafts"
    __table_args__ = NO_REUSE
    id: Mapped[int] = mapped_column(primary_key=True)
    member_id: Mapped[int] = part_of("members", index=True)
    expires_at: Mapped[datetime]
    content: Mapped[str]
    campaign_id: Mapped[int | None] = part_of("campaigns", index=True)  # None if it is not known.
    kind: Mapped[str | None]  # None in a draft that was saved before migration 0009.


class Handled(Base):
    """An event, or a message's one-time button, that has had its effect."""

    policy = BOOKKEEPING
    __tablename__ = "handled"
    __table_args__ = ({"sqlite_with_rowid": False},)
    id: Mapped[int] = discord_id_column(primary_key=True)
    at: Mapped[datetime]
