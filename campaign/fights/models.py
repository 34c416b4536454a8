"""Fights, who is in them, and the attacks on which they wait."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from campaign.core.models import Character, Roll, Weapon
from campaign.core.models.columns import (
    NO_REUSE,
    discord_id_column,
    part_of,
    part_of_character,
    refers_to,
    refers_to_character,
)
from campaign.core.models.policies import OnMerge, OnRetire, Play, TablePolicy
from rules.attacks import WAITING_STAGES, Harm, Stage, Strike
from rules.fights import Actions, Payment, PhaseEnd
from storage.columns import Base, Stored


class Fight(Base):
    """The fight in one channel or thread. Ending it deletes it."""

    policy = TablePolicy()
    noun = "fight"
    __tablename__ = "fights"
    __table_args__ = (UniqueConstraint("campaign_id", "channel_id"), NO_REUSE)
    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    channel_id: Mapped[int] = discord_id_column()
    round: Mapped[int]
    phase: Mapped[int]
    step: Mapped[int]
    """Counts the moves. A button carries it, so that a second or a late press does nothing."""

    combatants: Mapped[list["Combatant"]] = relationship(
        order_by="Combatant.id", cascade="all, delete-orphan", passive_deletes=True
    )


class Combatant(Base):
    policy = TablePolicy(changed_by=Play.ROLL)
    __tablename__ = "combatants"
    __table_args__ = (UniqueConstraint("fight_id", "character_id"), NO_REUSE)
    id: Mapped[int] = mapped_column(primary_key=True)
    fight_id: Mapped[int] = part_of("fights")
    character_id: Mapped[int] = part_of_character(
        OnMerge.MOVE_IF_LISTED, OnRetire.REMOVE, index=True
    )
    actions: Mapped[Actions] = mapped_column(Stored(Actions))
    chance: Mapped[float]  # Settles ties, the same way all round.
    step: Mapped[int]  # The fight's, when these dice last changed.

    character: Mapped[Character] = relationship(lazy="joined")


class Initiative(Base):
    """A throw that an undo took out of a fight. It is that character's next one."""

    policy = TablePolicy(changed_by=Play.ROLL, holds_throws=True)
    __tablename__ = "initiatives"
    __table_args__ = NO_REUSE
    id: Mapped[int] = mapped_column(primary_key=True)
    character_id: Mapped[int] = part_of_character(OnMerge.DROP, OnRetire.KEEP, index=True)
    dice: Mapped[tuple[int, ...]] = mapped_column(Stored(tuple[int, ...]))
    chance: Mapped[float]


class Attack(Base):
    """One attack, in a fight or outside one. It stays once it is over."""

    policy = TablePolicy(owner="attacker_id", changed_by=Play.ROLL)
    __tablename__ = "attacks"
    __table_args__ = (Index(None, "campaign_id", "stage", "voided"), NO_REUSE)
    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = part_of("campaigns")
    at: Mapped[datetime] = mapped_column(index=True)
    closed_channel_id: Mapped[int | None] = discord_id_column()
    """The private channel or thread of its card. None if everyone could read it."""
    fight_id: Mapped[int | None] = refers_to("fights", index=True)
    attacker_id: Mapped[int | None] = refers_to_character(
        OnMerge.MOVE_IF_LISTED, OnRetire.BY_FEATURE, index=True
    )
    defender_id: Mapped[int | None] = refers_to_character(
        OnMerge.MOVE_IF_LISTED, OnRetire.BY_FEATURE, index=True
    )
    strike: Mapped[Strike] = mapped_column(Stored(Strike))
    stage: Mapped[Stage]
    was_asked: Mapped[bool] = mapped_column(default=False)  # Whether the defender had a choice.
    voided: Mapped[bool] = mapped_column(default=False)
    roll_id: Mapped[int] = part_of("rolls", index=True)
    defence_id: Mapped[int | None] = refers_to("rolls", index=True)
    damage_id: Mapped[int | None] = refers_to("rolls", index=True)
    check_id: Mapped[int | None] = refers_to("rolls", index=True)
    # The rest is what Void puts back.
    attack_cost: Mapped[Payment | None] = mapped_column(Stored(Payment))
    defence_cost: Mapped[Payment | None] = mapped_column(Stored(Payment))
    harm: Mapped[Harm | None] = mapped_column(Stored(Harm))
    owed_before: Mapped[Weapon | None]  # A Wound Check that the defender already owed.
    phase_end: Mapped[PhaseEnd | None] = mapped_column(Stored(PhaseEnd))

    fight: Mapped[Fight | None] = relationship()
    attacker: Mapped[Character | None] = relationship(foreign_keys=attacker_id)
    defender: Mapped[Character | None] = relationship(foreign_keys=defender_id)
    roll: Mapped[Roll] = relationship(foreign_keys=roll_id)
    defence: Mapped[Roll | None] = relationship(foreign_keys=defence_id)
    damage: Mapped[Roll | None] = relationship(foreign_keys=damage_id)
    check: Mapped[Roll | None] = relationship(foreign_keys=check_id)

    @property
    def has_target(self) -> bool:
        """Not once the defender has been deleted, or merged with the attacker."""
        return self.defender_id is not None and self.defender_id != self.attacker_id

    @property
    def waits(self) -> bool:
        return self.stage in WAITING_STAGES and not self.voided and self.has_target

    @property
    def total(self) -> int:
        return self.roll.total

    @property
    def check_total(self) -> int | None:
        return self.check.total if self.check else None

    @property
    def dramatic(self) -> int:
        """How many Dramatic Wounds it gave."""
        return self.harm.dramatic(self.check_total) if self.harm else 0
