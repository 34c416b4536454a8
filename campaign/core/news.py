"""What a member can be told."""

from dataclasses import dataclass
from enum import StrEnum

from campaign.core.users import Mention


class News(StrEnum):
    """What a notice tells a player, and so what its subject is."""

    SHEET = "sheet"  # A character.
    GAINED = "gained"
    LOST = "lost"
    ANSWERED = "answered"  # A reading.
    CORRECTED = "corrected"
    VOIDED = "voided"
    TAKEN_BACK = "taken_back"
    RESOLVED = "resolved"  # A roll.
    TN_GIVEN = "tn_given"  # A called Check.
    ALL_IN = "all_in"  # Likewise, for a GM.
    UNDONE = "undone"  # A change of hers, which a GM undid.
    LETTERED = "lettered"  # An unlisted NPC whose name was taken. For a GM.


class SheetPart(StrEnum):
    NAME = "name"
    MASTERY = "mastery"
    STAT = "stat"
    FORMER_STAT = "former_stat"  # What a stat said, and the real count that stayed instead.
    WEAPON = "weapon"
    NOTES = "notes"
    ABOUT = "about"
    ARCANA = "arcana"
    ALTERANCE = "alterance"
    POINTS = "points"
    REFILL = "refill"
    WOUNDS = "wounds"
    FAMILIARITY = "familiarity"


@dataclass(frozen=True)
class SheetFact:
    """One difference in what a player's sheet shows. None means that it is not there."""

    part: SheetPart
    name: str
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Told:
    """A notice that came with a nudge. If its change is undone, the player is told that too."""

    player_id: int
    news: News
    subject_id: int | None


@dataclass(frozen=True)
class Nudge:
    """Private news for someone. The dispatcher finds a way to them that nobody else can see."""

    recipients: tuple[Mention, ...]
    about: object
    """A value that holds no secret. Its feature's cog gives it words and a button."""
    channel_id: int | None  # Where the news arose, for a link.
    unknown_to_caller: bool = False  # Then the caller must not hear whether it arrived.
    is_on_card: bool = False  # A public message in that channel shows the news too.
