"""A roll as it is shown. A card may be posted, so it holds nothing that the table mustn't see."""

from dataclasses import dataclass

from campaign.dice import drama, log
from campaign.dice.drama import DramaOffer
from campaign.models import Roll
from campaign.table import Table
from campaign.thae import bearers
from campaign.values import Lots, Visibility
from rules.lots import Cast, Verdict
from rules.rolls import Rolled


@dataclass(frozen=True)
class CheckCard:
    attribute: str | None
    training: int
    shifts: tuple[tuple[int, str | None], ...]
    """Each shift that applies, with its Alterance if the table knows of that."""
    effective: int
    difficulty: int | None
    """None until there is one, and for ever if a GM gave it with Resolve."""
    attack: bool
    verdict: Verdict | None
    resolved: bool
    could_bear: int
    has_shifts: bool
    changed_by: str | None


@dataclass(frozen=True)
class DiceCard:
    rolled: Rolled
    drama: DramaOffer | None
    repeated: bool


@dataclass(frozen=True)
class LotsCard:
    cast: Cast
    check: CheckCard | None


@dataclass(frozen=True)
class Card:
    id: int | None
    """None when the roll is not kept, and so has no buttons."""
    roller: str
    label: str
    visibility: Visibility
    result: DiceCard | LotsCard | None
    """None when the caller rolled blind."""
    discreet: bool
    """Whether the command's options may name a secret: an unlisted NPC, or a hidden Alterance."""


def of(table: Table, roll: Roll) -> Card:
    table.db.flush()
    result: DiceCard | LotsCard | None = None
    if log.may_look(table, roll):
        if roll.lots:
            result = LotsCard(roll.lots.cast, _check(roll, roll.lots))
        elif roll.dice:
            result = DiceCard(roll.dice, drama.offer(table, roll), roll.repeated)
    roll_id = roll.id if table.kept else None
    unlisted = roll.character is not None and roll.character.unlisted
    discreet = unlisted or bool(roll.lots and not all(s.public for s in roll.lots.shifts))
    return Card(roll_id, log.roller(table, roll), roll.label, roll.visibility, result, discreet)


def _check(roll: Roll, lots: Lots) -> CheckCard | None:
    if lots.training is None or lots.effective is None:
        return None
    character = roll.character
    shifts = bearers.shifts(character) if character and not lots.resolved else []
    bearing = [shift for shift in shifts if shift.effect.could_bear_on(lots.attribute)]
    is_npc = character is not None and character.player_id is None
    return CheckCard(
        lots.attribute,
        lots.training,
        tuple((s.effect.shift, s.alterance if s.public else None) for s in lots.shifts),
        lots.effective,
        None if lots.resolved else lots.difficulty,
        lots.attack,
        lots.verdict,
        lots.resolved,
        # Whether an NPC has any shifts is itself a secret.
        could_bear=0 if is_npc else len(bearing),
        has_shifts=not lots.resolved and (is_npc or bool(bearing or lots.shifts)),
        changed_by=roll.changed_by.name if roll.changed_by else None,
    )
