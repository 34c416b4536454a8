"""An attack, from 7th Sea (first edition): what each side rolls, and where each roll leads.

    attack roll  -> MISSED, or HIT                  A Drama die may turn a miss into a hit.
    HIT          -> LANDED, if the defender takes it or cannot defend
    defence roll -> DEFENDED, or LANDED             DEFENCE_FAILED while a Drama die may save it.

A hit that has landed deals damage, and the Wound Check follows.
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.errors import Refusal
from rules.fights import Actions
from rules.odds import pool_chance
from rules.phrasing import series
from rules.roll_and_keep import RAISE, Pool, Target, Trait
from rules.rolls import Plan
from rules.sheet_pools import pool_of, squad_pool
from rules.sheets import Knack, Stats
from rules.sources import Source, SourceKind
from rules.stat_names import Stat
from rules.weapons import COMMON_WEAPONS, FISTS, Weapon, usual_weapon
from rules.words import fold
from rules.wounds import Health, dramatic_wounds

FLESH_FROM_A_BRUTE = 6
MOST_RAISES = 20  # Our limit, and no rule of the game's.


class Stage(StrEnum):
    MISSED = "missed"
    HIT = "hit"
    DEFENCE_FAILED = "defence_failed"
    DEFENDED = "defended"
    LANDED = "landed"


WAITING_STAGES = (Stage.HIT, Stage.DEFENCE_FAILED)
"""Those in which the defender has a choice to make."""


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """What the rules need to know of either side."""

    stats: Stats
    health: Health
    npc: bool
    weapons: tuple[Weapon, ...] = ()  # Those on the sheet.


@dataclass(frozen=True)
class Blow:
    """What one person's hit does."""

    weapon: Weapon
    damage: Pool
    brawn: int  # How many of its rolled dice are Brawn's.


@dataclass(frozen=True)
class Pummelling:
    """What a Brute Squad's hits do."""

    brutes: int
    flesh_a_hit: int


@dataclass(frozen=True)
class Strike:
    """An attack as it was called. Later changes to either sheet do not alter it."""

    tn: int  # With its Raises, and any unskilled penalty.
    raises: int
    effect: Blow | Pummelling

    @property
    def weapon(self) -> Weapon | None:
        return self.effect.weapon if isinstance(self.effect, Blow) else None

    @property
    def is_firearm(self) -> bool:
        return self.weapon is not None and self.weapon.is_firearm


@dataclass(frozen=True)
class CalledAttack:
    plan: Plan  # Of the attack roll.
    strike: Strike

    @property
    def chance(self) -> float:
        return chance_of(self.plan)


@dataclass(frozen=True, kw_only=True)
class Harm:
    """What a hit added to the defender's wounds, before any Wound Check."""

    before: Health
    flesh: int  # For a Brute Squad, brutes felled.
    firearm: bool  # Whether the Wound Check counts as from one.

    @property
    def flesh_checked(self) -> int:
        return self.before.flesh + self.flesh

    def dramatic(self, check_total: int | None) -> int:
        """How many Dramatic Wounds the Wound Check gives. `None` is no check."""
        if check_total is None:
            return 0
        return dramatic_wounds(self.flesh_checked, check_total, firearm=self.firearm)

    def after(self, check_total: int | None) -> Health:
        if given := self.dramatic(check_total):
            return replace(self.before, flesh=0, dramatic=self.before.dramatic + given)
        return replace(self.before, flesh=self.flesh_checked)

    def taken_back(self, now: Health, check_total: int | None) -> Health | None:
        """As if it had never landed. None if healing or a later check has used up these wounds."""
        left = self.after(check_total)
        given = self.dramatic(check_total)
        if given and now.dramatic >= left.dramatic:
            return replace(now, flesh=now.flesh + self.before.flesh, dramatic=now.dramatic - given)
        if now.dramatic == left.dramatic and now.flesh >= left.flesh:
            return replace(now, flesh=now.flesh - self.flesh)
        return None


def weapons_of(fighter: Fighter) -> tuple[Weapon, ...]:
    """The usual one is first. With none on the sheet, it follows from the best Attack Knack."""
    if fighter.health.squad:
        return ()
    knack = fighter.stats.best_attack()
    carried = fighter.weapons or (usual_weapon(knack.name) if knack else FISTS,)
    if any(weapon.skill is FISTS.skill for weapon in carried):
        return carried
    return (*carried, FISTS)


def within_reach(fighter: Fighter) -> tuple[Weapon, ...]:
    """Their own weapons, and then the book's, since anyone can pick one up."""
    own = weapons_of(fighter)
    if not own:
        return ()
    own_names = {fold(weapon.name) for weapon in own}
    return (*own, *(weapon for weapon in COMMON_WEAPONS if fold(weapon.name) not in own_names))


def weapon_named(fighter: Fighter, typed: str) -> Weapon:
    """By its whole name, or by a part that fits only one. Their own come before the book's."""
    key = fold(typed)
    own = weapons_of(fighter)
    if not own:
        raise Refusal("A Brute Squad's damage needs no weapon. Leave it out.")
    reachable = within_reach(fighter)
    fitting = (
        [weapon for weapon in reachable if fold(weapon.name) == key]
        or [weapon for weapon in own if key in fold(weapon.name)]
        or [weapon for weapon in reachable if key in fold(weapon.name)]
    )
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise Refusal(f"“{typed}” could be {series((weapon.name for weapon in fitting), 'or')}.")
    raise Refusal(
        f"There is no weapon called “{typed}”. Choose "
        f"{series((weapon.name for weapon in own), 'or')}, "
        "or put another on the sheet with its damage, such as Halberd 3k2."
    )


def passive_defence(defender: Fighter) -> int:
    """A Brute Squad with no Threat is still hit, as at Threat 1."""
    squad = defender.health.squad
    if squad and defender.stats.lacking(Stat.PASSIVE_DEFENCE):
        return squad.tn_to_hit
    return defender.stats.passive_defence(npc=defender.npc).tn


def call(attacker: Fighter, tn: int, weapon: Weapon | None, raises: int = 0) -> CalledAttack:
    """Finesse + Attack, keeping Finesse. A Brute Squad rolls its number, and keeps Threat.

    `tn` is the defender's Passive Defence, or the GM's own. With no `weapon`, it is the usual one.
    """
    stats = attacker.stats
    target = Target.of(tn).raised(raises)
    effect: Blow | Pummelling
    if squad := attacker.health.squad:
        pool, sources = squad_pool(stats, squad.standing)
        plan = Plan(pool, target=target, sources=sources)
        stated = stats.get(Stat.DAMAGE)
        flesh_a_hit = FLESH_FROM_A_BRUTE if stated is None else max(stated, 0)
        effect = Pummelling(squad.standing, flesh_a_hit)
    else:
        weapon = weapon or weapons_of(attacker)[0]
        knack = stats.best_attack(weapon.skill)
        plan = _knack_roll(attacker, Trait.FINESSE, knack or Knack(Stat.ATTACK.value, 0), target)
        effect = _blow(attacker, weapon, raises)
    assert plan.target
    return CalledAttack(plan, Strike(plan.target.tn, raises, effect))


def after_attack_roll(strike: Strike, total: int) -> Stage:
    return Stage.HIT if total >= strike.tn else Stage.MISSED


def can_defend(defender: Fighter, actions: Actions | None, phase: int) -> bool:
    """Ruling: outside a fight, where there are no `actions`, a defence costs nothing."""
    if defender.health.squad or defender.health.knocked_out:
        return False
    return actions is None or actions.can_defend(phase)


def defence_roll(defender: Fighter, attack_total: int) -> Plan:
    """Wits + Knack, keeping Wits. Ruling: it must reach the attack's total, and a tie defends."""
    knack = defender.stats.best_defence() or Knack(Stat.PARRY.value, 0)
    return _knack_roll(defender, Trait.WITS, knack, Target.of(attack_total))


def after_defence_roll(*, succeeded: bool, has_drama_die: bool) -> Stage:
    if succeeded:
        return Stage.DEFENDED
    return Stage.DEFENCE_FAILED if has_drama_die else Stage.LANDED


def hits(strike: Strike, total: int) -> int:
    """Ruling: a squad lands one more for each full 5 above the TN, at most one for each brute."""
    if isinstance(strike.effect, Blow):
        return 1
    return min(1 + (total - strike.tn) // RAISE, strike.effect.brutes)


def brutes_felled(strike: Strike, total: int) -> int:
    """Each hit fells one, and one more for each Raise, if so many are standing."""
    return hits(strike, total) * (1 + strike.raises)


def damage_roll(blow: Blow) -> Plan:
    if not blow.brawn:
        return Plan(blow.damage)
    brawn = Source(SourceKind.STAT_AS_ROLLED_DICE, blow.brawn, Trait.BRAWN.value)
    return Plan(blow.damage, sources=(brawn,))


def chance_of(plan: Plan) -> float:
    assert plan.pool
    assert plan.target
    return pool_chance(plan.pool, plan.target.tn)


def _blow(attacker: Fighter, weapon: Weapon, raises: int) -> Blow:
    """A firearm's damage explodes even for someone Crippled."""
    explodes = weapon.is_firearm or not attacker.health.crippled
    damage = replace(weapon.damage(attacker.stats, raises), explodes=explodes)
    return Blow(weapon, damage, brawn=damage.rolled - weapon.rolled - raises)


def _knack_roll(fighter: Fighter, trait: Trait, knack: Knack, target: Target) -> Plan:
    stats = fighter.stats
    stats.require(trait)
    pool, sources = pool_of([stats.traits[trait], knack.name], stats)
    plan = Plan(pool, target=target.for_pool(pool), sources=sources)
    return plan.rolled_by(crippled=fighter.health.crippled, openly=not fighter.npc)
