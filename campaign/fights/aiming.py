"""Whom a combatant can attack, with what, and at what chance."""

from dataclasses import dataclass

from campaign.core.models import Character
from campaign.fights import order
from campaign.fights.models import Attack, Fight
from rules import attacks
from rules.attacks import Fighter
from rules.errors import Refusal
from rules.sheets import Stats
from rules.weapons import Weapon


@dataclass(frozen=True)
class Target:
    id: int  # The character's.
    name: str
    chance: float | None  # None if the TN is a secret from the viewer, or the sheet can't attack.


@dataclass(frozen=True, kw_only=True)
class Aim:
    weapon: Weapon | None  # A Brute Squad has none.
    targets: tuple[Target, ...]  # The last one attacked is first, and then the other side.
    last: Target | None


def fighter_of(character: Character) -> Fighter:
    return Fighter(
        stats=Stats.of(character.stats),
        health=character.health,
        npc=character.player_id is None,
        weapons=character.weapons,
    )


def aim(
    fight: Fight,
    attacker: Character,
    *,
    for_gm: bool,
    weapon: Weapon | None = None,
    raises: int = 0,
) -> Aim:
    """By default, with the weapon of their last attack in this fight."""
    last_attack = order.last_attack(fight, attacker)
    last_id = last_attack.defender_id if last_attack else None
    weapon = weapon or _weapon_after(last_attack, attacker)
    # Leaving out an NPC who is Knocked Out would tell a player so.
    others = [
        combatant.character
        for combatant in order.present(fight)
        if combatant.character is not attacker
        and not (_is_open(combatant.character, for_gm) and combatant.character.health.knocked_out)
    ]
    others.sort(key=lambda other: (other.id != last_id, _are_allies(attacker, other)))
    targets = []
    for other in others:
        chance = _chance(attacker, other, weapon, raises) if _is_open(other, for_gm) else None
        targets.append(Target(other.id, other.name, chance))
    last = next((target for target in targets if target.id == last_id), None)
    return Aim(weapon=weapon, targets=tuple(targets), last=last)


def weapon_in_hand(fight: Fight, attacker: Character) -> Weapon | None:
    return _weapon_after(order.last_attack(fight, attacker), attacker)


def _weapon_after(last_attack: Attack | None, attacker: Character) -> Weapon | None:
    """The same weapon as the sheet now has it, or else their usual one."""
    reachable = attacks.within_reach(fighter_of(attacker))
    last_used = last_attack.strike.weapon if last_attack else None
    same = [weapon for weapon in reachable if last_used and weapon.name == last_used.name]
    return next(iter(same or reachable), None)


def _is_open(character: Character, for_gm: bool) -> bool:
    return for_gm or character.player_id is not None


def _are_allies(attacker: Character, other: Character) -> bool:
    return (attacker.player_id is None) == (other.player_id is None)


def _chance(
    attacker: Character, defender: Character, weapon: Weapon | None, raises: int
) -> float | None:
    tn = attacks.passive_defence(fighter_of(defender))
    try:
        return attacks.call(fighter_of(attacker), tn, weapon, raises).chance
    except Refusal:  # The attack itself will name the stat that is missing.
        return None
