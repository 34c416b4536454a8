"""Before the dice: who is looking at whom, and which of them is out of sight."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.core.models import Character
from campaign.sorte.models import Reading
from campaign.sorte.truth.state import check_in_sight, check_two_people
from rules.errors import Refusal
from rules.strands import Absent


@dataclass(frozen=True)
class Search:
    """A strega and the two people at whom she is looking."""

    strega: Character
    target: Character
    other: Character
    absent: Absent
    absent_by_scene: Absent | None = None

    def __post_init__(self) -> None:
        check_in_sight(self.absent)
        check_two_people(self.target.key, self.other.key)
        if self.absentee is self.strega:
            raise Refusal(f"{self.strega.name} is never out of her own sight.")

    @property
    def absentee(self) -> Character | None:
        if self.absent is Absent.TARGET:
            return self.target
        return self.other if self.absent is Absent.OTHER else None


@dataclass(frozen=True)
class ArcanaSearch(Search):
    """A strega and one person, who is both the target and the other."""

    def __post_init__(self) -> None:
        if self.absent is not Absent.NOBODY:
            raise Refusal(
                f"She must have {self.target.name} in sight to read their Arcana. "
                "A GM can bring them into the scene with /scene add."
            )


def arcana_search_for(
    strega: Character, target: Character, claimed: Absent | None, here: Collection[Character]
) -> ArcanaSearch:
    """Ruling: the person must be in sight. Whether anyone else is plays no part."""
    by_scene = None
    if here:
        by_scene = Absent.NOBODY if target in here else Absent.TARGET
    if claimed is Absent.OTHER:
        claimed = Absent.NOBODY
    absent = claimed or by_scene or Absent.NOBODY
    return ArcanaSearch(strega, target, target, absent, absent_by_scene=by_scene)


def search_for(
    strega: Character,
    target: Character,
    other: Character,
    claimed: Absent | None,
    here: Collection[Character],
) -> Search:
    """Unless the strega says who is absent, that follows from `here`: her scene, if she has one."""
    by_scene = _absent_from(here, target, other) if here else None
    if by_scene is Absent.BOTH and not claimed:
        raise Refusal(
            f"Neither {target.name} nor {other.name} is in the scene, and she must have one of "
            "them in sight. A GM can bring them in with /scene add."
        )
    absent = claimed or by_scene or Absent.NOBODY
    return Search(strega, target, other, absent, absent_by_scene=by_scene)


def claim_of(reading: Reading, here: Collection[Character]) -> Absent | None:
    """Who is absent on looking again: as before, unless that only followed from a scene."""
    return None if here and not reading.against_scene else reading.absent


def again(reading: Reading, here: Collection[Character]) -> Search:
    claimed = claim_of(reading, here)
    if reading.is_of_arcana:
        return arcana_search_for(reading.strega, reading.target, claimed, here)
    return search_for(reading.strega, reading.target, reading.other, claimed, here)


def _absent_from(here: Collection[Character], target: Character, other: Character) -> Absent:
    if target in here:
        return Absent.NOBODY if other in here else Absent.OTHER
    return Absent.TARGET if other in here else Absent.BOTH
