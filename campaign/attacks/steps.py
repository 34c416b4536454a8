"""Taking an attack through the stages of `rules.attacks`: storing its rolls, costs and wounds."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.attacks import news
from campaign.core.advice import how_to_add
from campaign.core.context import Context
from campaign.core.models import Character, Roll, Weapon
from campaign.core.visibility import Visibility
from campaign.dice import drama, log
from campaign.fights import aiming, order, wound_checks, wounds
from campaign.fights.limits import FLESH_LIMIT
from campaign.fights.models import Attack, Combatant, Fight
from rules import attacks
from rules.attacks import Harm, Pummelling, Stage
from rules.errors import Refusal
from rules.fights import Actions, Payment
from rules.phrasing import series
from rules.rolls import Plan
from rules.sheets import LacksStats
from rules.stat_names import titled


@contextmanager
def naming_what_is_lacked(character: Character, what: str) -> Iterator[None]:
    try:
        yield
    except LacksStats as lacked:
        raise Refusal(
            f"{what} needs {character.name}'s {series(map(titled, lacked.stats))}. "
            f"{how_to_add(character, lacked.stats)}, and try again. Nothing was spent."
        ) from None


def throw(
    ctx: Context, character: Character | None, plan: Plan, label: str, visibility: Visibility
) -> Roll:
    """The label names nobody, since people are renamed and forgotten."""
    roll = log.new_roll(ctx, character, visibility, label)
    roll.dice = plan.roll(ctx.rng)
    roll.repeated = True  # So that Again never rolls it a second time.
    log.store(ctx, roll)
    return ctx.db.get_one(Roll, roll.id)


def pay(fight: Fight, combatant: Combatant, left: Actions) -> Payment:
    payment = Payment(fight.round, combatant.actions - left)
    order.move(fight, combatant, left)
    return payment


def can_defend(attack: Attack, defender: Character) -> bool:
    combatant = order.combatant_of(attack.fight, defender)
    actions = combatant.actions if combatant else None
    phase = attack.fight.phase if attack.fight else 0
    return attacks.can_defend(aiming.fighter_of(defender), actions, phase)


def after_attack_roll(ctx: Context, attack: Attack) -> None:
    """For an NPC the GM is always asked, since whether it could pay for a defence is a secret."""
    attack.stage = attacks.after_attack_roll(attack.strike, attack.total)
    if attack.stage is Stage.MISSED:
        return
    defender = attack.defender
    assert defender
    if defender.player_id:
        attack.was_asked = can_defend(attack, defender)
    else:
        attack.was_asked = not defender.health.squad
    if not attack.was_asked:
        land(ctx, attack)


def defend(ctx: Context, attack: Attack, defender: Character) -> None:
    if not can_defend(attack, defender):
        raise Refusal(f"{_why_no_defence(defender)} Press Take it.")
    with naming_what_is_lacked(defender, "An Active Defence"):
        plan = attacks.defence_roll(aiming.fighter_of(defender), attack.total)
    fight = attack.fight
    combatant = order.combatant_of(fight, defender)
    if fight and combatant:
        attack.defence_cost = pay(fight, combatant, combatant.actions.after_defending(fight.phase))
    # An NPC's is hidden until it is settled, or a pause would show that the NPC has Drama dice.
    visibility = Visibility.PUBLIC if defender.player_id else Visibility.BLIND
    attack.defence = throw(ctx, defender, plan, "Active Defence", visibility)
    after_defence_roll(ctx, attack)


def after_defence_roll(ctx: Context, attack: Attack) -> None:
    defence = attack.defence
    assert defence
    assert defence.dice
    attack.stage = attacks.after_defence_roll(
        succeeded=defence.dice.succeeded, has_drama_die=drama.offer(ctx, defence) is not None
    )
    if attack.stage is Stage.DEFENDED:
        _show_defence(attack)
    elif attack.stage is Stage.LANDED:
        land(ctx, attack)


def land(ctx: Context, attack: Attack) -> None:
    """Deal the damage, and roll the Wound Check if the sheet allows it."""
    defender = attack.defender
    assert defender
    attack.stage = Stage.LANDED
    _show_defence(attack)
    before = defender.health
    attack.owed_before = defender.wounds.owed if defender.wounds else None
    if before.squad:
        amount = attacks.brutes_felled(attack.strike, attack.total)
    else:
        amount = min(_damage(ctx, attack), FLESH_LIMIT.most - before.flesh)
    by_firearm = attack.strike.is_firearm
    added = wounds.add_flesh(ctx, defender, amount, firearm=by_firearm) if amount > 0 else 0
    firearm = by_firearm or attack.owed_before is Weapon.FIREARM
    attack.harm = Harm(before=before, flesh=added, firearm=firearm)
    if added and not before.squad and not wounds.check_needs(defender):
        check = wound_checks.make(ctx, defender, before=before)
        attack.check = ctx.db.get_one(Roll, check.roll_id)
    else:
        wound_checks.tell_player(ctx, defender, before)
    news.tell_gms_if_squad_fell(ctx, attack)


def release_the_turn(ctx: Context, attack: Attack) -> None:
    """Call this after each step. Nothing moves while the attack still waits."""
    ctx.db.flush()
    if attack.fight:
        attack.phase_end = order.keep_moving(ctx, attack.fight) or attack.phase_end
    if attack.defender and attack.dramatic:
        order.keep_their_fights_moving(ctx, attack.defender)


def _damage(ctx: Context, attack: Attack) -> int:
    effect = attack.strike.effect
    if isinstance(effect, Pummelling):
        return attacks.hits(attack.strike, attack.total) * effect.flesh_a_hit
    plan = attacks.damage_roll(effect)
    attack.damage = throw(ctx, attack.attacker, plan, "Damage", attack.roll.visibility)
    attack.damage.member_id = attack.roll.member_id  # It is not the defender's, who pressed.
    return attack.damage.total


def _show_defence(attack: Attack) -> None:
    if attack.defence and attack.defence.visibility is Visibility.BLIND:
        attack.defence.visibility = Visibility.RESULT_ONLY


def _why_no_defence(defender: Character) -> str:
    if defender.health.knocked_out:
        return f"{defender.name} is Knocked Out, and cannot defend."
    if defender.health.squad:
        return f"{defender.name} is a Brute Squad, which makes no Active Defence."
    return (
        f"{defender.name} has no action to defend with: none in this phase, none held, "
        "and too few later ones for an Interrupt."
    )
