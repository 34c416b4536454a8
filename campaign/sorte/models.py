"""Strands as they are, each strega's readings of them, and what she has shared."""

from datetime import datetime

from sqlalchemy import CheckConstraint, Dialect, Index, String, TypeDecorator, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from campaign.core.models import Character, Roll
from campaign.core.models.columns import (
    NO_REUSE,
    discord_id_column,
    part_of,
    part_of_character,
    partial_index,
    refers_to,
)
from campaign.core.models.policies import Noun, OnMerge, OnRetire, Play, TablePolicy
from campaign.sorte.facts import FIRST_VERSION, Fact
from campaign.sorte.findings import Finding
from rules import strands
from storage.changelog import SOFT
from storage.columns import Base, Stored

# SQLite uses a partial index only for a condition that is written out, with no parameter.
UNANSWERED = text("finding = 'waiting'")

StrandKey = tuple[frozenset[int], strands.Knack]
"""The ids of a strand's two people, in neither order, and its suit. An Arcana's has one id."""

_KNACKS = {knack.value: knack for knack in strands.KNACKS}


class _KnackColumn(TypeDecorator[strands.Knack]):
    """SQLAlchemy's `Enum` holds the members of only one class."""

    impl = String(16)
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> strands.Knack | None:
        return None if value is None else _KNACKS[value]


class Strand(Base):
    """The truth. No row means unrecorded; `present` false means known not to be there."""

    policy = TablePolicy(noun=Noun("strand", rank=2))
    __tablename__ = "strands"
    __table_args__ = (
        CheckConstraint("first_id < second_id", name="ordered"),
        Index(None, "campaign_id", "present"),
    )
    first_id: Mapped[int] = part_of_character(OnMerge.BY_FEATURE, OnRetire.SECRET, primary_key=True)
    second_id: Mapped[int] = part_of_character(
        OnMerge.BY_FEATURE, OnRetire.SECRET, primary_key=True, index=True
    )
    suit: Mapped[strands.Suit] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    present: Mapped[bool]
    direction: Mapped[strands.Direction | None]
    flavor: Mapped[str | None]
    born_day: Mapped[int | None]
    importance_first: Mapped[strands.Importance | None]
    importance_second: Mapped[strands.Importance | None]
    versions: Mapped[dict[Fact, int] | None] = mapped_column(Stored(dict[Fact, int]))
    """The version of each fact that the story has changed. The rest are in their first."""


class Sweep(Base):
    """Readings of one target that a strega asked for at once, and her retries of them."""

    policy = TablePolicy()
    __tablename__ = "sweeps"
    __table_args__ = NO_REUSE

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns", index=True)


class Reading(Base):
    """One search, or a GM's reveal. Journals, discounts and questions all derive from these.

    A reading of an Arcana is of one person, who is both its target and its other.
    """

    policy = TablePolicy(noun=Noun("reading", rank=3), owner="strega_id", changed_by=Play.ROLL)
    __tablename__ = "readings"
    __table_args__ = (
        # It holds all that a journal needs to put its strands in order.
        Index(
            "ix_readings_strand", "target_id", "other_id", "suit", "strega_id", "finding", "voided"
        ),
        Index("ix_readings_waiting", "campaign_id", sqlite_where=UNANSWERED),
        partial_index("ix_readings_unseen", "strega_id", "unseen = 1"),
        NO_REUSE,
    )
    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns", index=True)
    strega_id: Mapped[int] = part_of_character(OnMerge.BY_FEATURE, OnRetire.REMOVE, index=True)
    target_id: Mapped[int] = part_of_character(OnMerge.BY_FEATURE, OnRetire.BY_FEATURE)
    other_id: Mapped[int] = part_of_character(OnMerge.BY_FEATURE, OnRetire.BY_FEATURE, index=True)
    suit: Mapped[strands.Knack] = mapped_column(_KnackColumn)
    absent: Mapped[strands.Absent]
    familiarity: Mapped[strands.Familiarity | None]
    day: Mapped[int]
    finding: Mapped[Finding]
    version: Mapped[int] = mapped_column(default=FIRST_VERSION, server_default="1")
    """Of whether the strand is there, when the strega was told."""
    revealed: Mapped[bool] = mapped_column(default=False)
    voided: Mapped[bool] = mapped_column(default=False)
    channel_id: Mapped[int | None] = discord_id_column()
    opened_at: Mapped[datetime] = mapped_column(info=SOFT, index=True)
    opened_day: Mapped[int] = mapped_column(info=SOFT)
    opened_move: Mapped[int] = mapped_column(info=SOFT)
    unseen: Mapped[bool] = mapped_column(default=False, server_default="0", info=SOFT)
    """The GM gave its finding, and the player has not looked yet. Until then, it stays open."""
    corrected: Mapped[bool] = mapped_column(default=False, server_default="0")
    sweep_id: Mapped[int | None] = refers_to("sweeps", index=True)
    absent_by_scene: Mapped[strands.Absent | None]  # `absent` is what the strega claimed.
    arcana: Mapped[str | None] = mapped_column(default=None)
    """What a reading of an Arcana was told: its name, or empty if the person has none."""

    strega: Mapped[Character] = relationship(foreign_keys=strega_id)
    target: Mapped[Character] = relationship(foreign_keys=target_id)
    other: Mapped[Character] = relationship(foreign_keys=other_id)
    glimpses: Mapped[list["Glimpse"]] = relationship(cascade="all, delete-orphan")
    rolls: Mapped[list[Roll]] = relationship(order_by=Roll.id)

    @property
    def against_scene(self) -> strands.Absent | None:
        """Who was absent by the scene, if the strega claimed otherwise."""
        return None if self.absent_by_scene is self.absent else self.absent_by_scene

    @property
    def strand(self) -> StrandKey:
        return frozenset((self.target_id, self.other_id)), self.suit

    @property
    def is_of_arcana(self) -> bool:
        return self.suit is strands.ARCANA

    @property
    def strand_suit(self) -> strands.Suit:
        """For code that deals only with readings of strands."""
        assert isinstance(self.suit, strands.Suit)
        return self.suit

    @property
    def was_told(self) -> bool:
        """Whether the strega has learned if the strand, or the Arcana, is there."""
        return self.finding in (Finding.FOUND, Finding.NOTHING)

    @property
    def strand_has_gone(self) -> bool:
        """Whether the strand was found, and then cut while a detail of it was waiting."""
        return any(glimpse.gone for glimpse in self.glimpses)

    @property
    def last_finding(self) -> Finding:
        return Finding.NOTHING if self.strand_has_gone else self.finding


OF_A_STRAND = Reading.suit != strands.ARCANA
OF_AN_ARCANA = Reading.suit == strands.ARCANA


class Glimpse(Base):
    """A detail that a reading earned. It waits for the GM until it has a value or is gone."""

    policy = TablePolicy()
    __tablename__ = "glimpses"
    __table_args__ = (
        partial_index("ix_glimpses_waiting", "reading_id", "value IS NULL AND gone = 0"),
    )
    reading_id: Mapped[int] = part_of("readings", primary_key=True)
    detail: Mapped[strands.Detail] = mapped_column(primary_key=True)
    value: Mapped[str | None]
    """What the strega saw. Direction runs from target to other; importance is the target's."""
    gone: Mapped[bool] = mapped_column(default=False)
    """The strand was cut before the strega could make this out."""
    version: Mapped[int] = mapped_column(default=FIRST_VERSION, server_default="1")
    """Of the detail when the strega was told or, if it is gone, of whether the strand is there."""

    @property
    def is_waiting(self) -> bool:
        return self.value is None and not self.gone


class Share(Base):
    """A strega has told the table of a reading. It holds no values, so a correction reaches it."""

    policy = TablePolicy(noun=Noun("shared reading"))
    __tablename__ = "shares"
    __table_args__ = (Index(None, "campaign_id", "at"), NO_REUSE)

    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    reading_id: Mapped[int] = part_of("readings", index=True)
    details: Mapped[tuple[strands.Detail, ...]] = mapped_column(Stored(tuple[strands.Detail, ...]))
    """The glimpses that she told of. She may earn more later."""
    day: Mapped[int]
    at: Mapped[datetime]
    closed_channel_id: Mapped[int | None] = discord_id_column()
    """The private channel or thread where she told it. None if everyone could read it."""
    names_unlisted: Mapped[bool]  # Whether it gave away the name of someone unlisted.
