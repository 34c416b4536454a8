"""The Alterances on a sheet, and who may know what of each."""

from dataclasses import dataclass

from campaign.models import Alterance, Character
from campaign.table import Table
from campaign.thae import catalogue
from campaign.values import Shift
from rules.alterances import Design, Exposure
from rules.errors import Refusal
from rules.words import fold, series


@dataclass(frozen=True)
class Borne:
    id: int
    bearer: str
    player_id: int | None
    design: Design | None
    """None while only signs show, unless the viewer is a GM."""
    title: str
    pronounced: bool
    exposure: Exposure | None
    looks: str


def view(alterance: Alterance, *, for_gm: bool) -> Borne:
    known = for_gm or alterance.pronounced
    return Borne(
        alterance.id,
        alterance.character.name,
        alterance.character.player_id,
        catalogue.design_of(alterance) if known else None,
        title(alterance, for_gm=for_gm),
        alterance.pronounced,
        alterance.exposure if known else None,
        looks(alterance),
    )


def title(alterance: Alterance, *, for_gm: bool) -> str:
    """Its name is a secret from its bearer until it is pronounced."""
    if for_gm or alterance.pronounced:
        return alterance.name
    unnamed = [other for other in alterance.character.alterances if not other.pronounced]
    number = unnamed.index(alterance) + 1
    return f"Strange signs {number}" if len(unnamed) > 1 else "Strange signs"


def looks(alterance: Alterance) -> str:
    """What an onlooker would see. The signs stand until the full change is described."""
    return (alterance.appearance if alterance.pronounced else "") or alterance.signs


def is_public(alterance: Alterance) -> bool:
    return alterance.pronounced and alterance.announced


def shifts(character: Character) -> list[Shift]:
    """Ruling: effects start when an Alterance is pronounced."""
    return [
        Shift(alterance.name, effect, is_public(alterance))
        for alterance in character.alterances
        if alterance.pronounced
        for effect in alterance.effects
        if effect.shift
    ]


def titles(table: Table, character: Character, typed: str = "") -> list[tuple[str, Alterance]]:
    titled = [(title(one, for_gm=table.is_gm), one) for one in character.alterances]
    return [(name, one) for name, one in titled if fold(typed) in fold(name)]


def find(table: Table, character: Character, typed: str) -> Alterance:
    matches = titles(table, character, typed)
    matches = [match for match in matches if fold(match[0]) == fold(typed)] or matches
    if len(matches) == 1:
        return matches[0][1]
    names = [name for name, _ in matches or titles(table, character)]
    if not names:
        raise Refusal(f"{character.name} has no Alterances.")
    raise Refusal(f"I can't tell which Alterance “{typed}” is. Try {series(names, 'or')}.")
