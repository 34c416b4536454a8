"""How much a sheet holds besides its stats."""

from collections.abc import Iterable
from dataclasses import replace

from campaign.core import limits
from campaign.core.limits import Capacity
from rules.errors import Refusal
from rules.stats import canonical
from rules.weapons import Weapon
from rules.words import fold

WEAPON_LIMIT = Capacity("A sheet", 20, "weapons")

_MOST_WEAPON_DICE = 99


def tidy_weapons(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """Of two weapons with one name, the later counts, in the place of the earlier."""
    by_key = {}
    for weapon in weapons:
        name = canonical(limits.tidy_name(weapon.name, "A weapon's name"))
        if not (0 <= weapon.rolled <= _MOST_WEAPON_DICE and 1 <= weapon.kept <= _MOST_WEAPON_DICE):
            raise Refusal(f"A weapon rolls 0 to {_MOST_WEAPON_DICE} dice, and keeps at least 1.")
        by_key[fold(name)] = replace(weapon, name=name)
    WEAPON_LIMIT.check(len(by_key))
    return tuple(by_key.values())
