"""Making an attack, by /attack or from a fight's card."""

from dataclasses import dataclass, replace

from campaign.attacks import finding, news, steps, views
from campaign.attacks.cards import ATTACK
from campaign.attacks.views import AttackView
from campaign.core import cards, nudges
from campaign.core.access import not_allowed
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.prompts import fingerprint
from campaign.core.visibility import Visibility
from campaign.fights import aiming, order, presses, wound_checks, wounds
from campaign.fights import finding as fights
from campaign.fights import views as fight_views
from campaign.fights.aiming import Aim
from campaign.fights.models import Attack, Fight
from campaign.fights.presses import Press
from campaign.fights.views import FightView
from campaign.names import autocomplete, lookup
from rules import attacks
from rules.attacks import Stage
from rules.errors import Refusal
from rules.matching import containing
from rules.weapons import Weapon

_TO_ATTACK = replace(presses.AN_ACTION, question="Who attacks?")


@dataclass(frozen=True, kw_only=True)
class TypedAttack:
    """The options of /attack."""

    target: str
    weapon: str | None = None
    raises: int = 0
    tn: int | None = None
    character: str | None = None


@dataclass(frozen=True)
class Stance:
    """What has been chosen on the panel."""

    weapon_key: str | None = None  # By default, the weapon in hand.
    raises: int = 0


@dataclass(frozen=True, kw_only=True)
class Panel:
    """For choosing a target, a weapon and Raises. It is private."""

    fight_id: int
    step: int
    attacker_id: int
    attacker: str
    aim: Aim
    weapons: tuple[Weapon, ...]
    raises: int


@dataclass(frozen=True, kw_only=True)
class Struck:
    attack: AttackView  # As the caller may see it.
    is_the_card: bool = False  # Whether the answer is to be the attack's public card.
    posted_in: int | None = None  # Where its card is, if not here.
    fight: FightView | None = None  # To take the place of the copy that was pressed.


def weapon_key(weapon: Weapon) -> str:
    """For a button's id, which a name may be too long for."""
    return fingerprint(weapon.name)


def attack(ctx: Context, typed: TypedAttack) -> Struck:
    attacker = lookup.acting(ctx, typed.character)
    defender = lookup.find(ctx, typed.target)
    if typed.tn is not None and not ctx.is_gm:
        raise not_allowed(ctx, "Only a GM sets an attack's TN. Leave it out for Passive Defence.")
    fight = _fight_between(ctx, attacker, defender)
    if fight:
        press = Press(fight.id, fight.step, in_public=False, character_id=attacker.id)
        presses.mover(ctx, fight, press, _TO_ATTACK)
        weapon = aiming.weapon_in_hand(fight, attacker)
        channel_id = fight.channel_id
    else:
        _refuse_unless_free_to_attack(ctx, attacker)
        weapon = None
        channel_id = _channel_outside_a_fight(ctx, attacker, defender)
    if typed.weapon:
        weapon = attacks.weapon_named(aiming.fighter_of(attacker), typed.weapon)
    called = _call(attacker, defender, weapon, typed.raises, typed.tn)

    # Anyone can open a public answer to see its options, and a GM's may hold a secret.
    is_the_card = channel_id == ctx.here and not ctx.is_gm and not defender.unlisted
    made = _strike(ctx, fight, (attacker, defender), called, None if is_the_card else channel_id)
    if fight is None and made.waits and not defender.player_id:
        nudges.count_public_ping(ctx, news.NpcIsHit(made.id))
    return Struck(
        attack=views.of(ctx, made, for_gm=ctx.is_gm),
        is_the_card=is_the_card,
        posted_in=None if channel_id == ctx.here else channel_id,
    )


def open_panel(ctx: Context, press: Press, stance: Stance) -> Panel:
    """It spends nothing, so a late press is no harm."""
    fight = fights.by_id(ctx, press.fight_id)
    attacker = presses.mover(ctx, fight, replace(press, step=fight.step), _TO_ATTACK).character
    weapon = _weapon(attacker, stance)
    aim = aiming.aim(fight, attacker, for_gm=ctx.is_gm, weapon=weapon, raises=stance.raises)
    if not aim.targets:
        raise Refusal("Nobody else in the fight can be attacked. A GM can use /fight add.")
    weapons = attacks.weapons_of(aiming.fighter_of(attacker))
    if aim.weapon and aim.weapon not in weapons:
        weapons += (aim.weapon,)
    return Panel(
        fight_id=fight.id,
        step=fight.step,
        attacker_id=attacker.id,
        attacker=attacker.name,
        aim=aim,
        weapons=weapons,
        raises=stance.raises,
    )


def attack_from_fight(ctx: Context, press: Press, stance: Stance, target_id: int) -> Struck | Panel:
    """The public card's button attacks only for its own player. Anyone else gets a panel."""
    fight = fights.by_id(ctx, press.fight_id)
    if press.in_public and not presses.is_for_callers_own(ctx, fight, press):
        return open_panel(ctx, press, stance)
    attacker = presses.mover(ctx, fight, press, _TO_ATTACK).character
    if attacker.id != press.character_id:  # A private copy of the card, with someone else up.
        return open_panel(ctx, press, Stance())
    people = {combatant.character_id: combatant.character for combatant in order.present(fight)}
    if target_id not in people:
        raise Refusal("That target has left the fight, so nothing was spent. Choose another.")
    weapon = _weapon(attacker, stance) or aiming.weapon_in_hand(fight, attacker)
    called = _call(attacker, people[target_id], weapon, stance.raises, tn=None)
    made = _strike(ctx, fight, (attacker, people[target_id]), called, fight.channel_id)
    for_gm = ctx.is_gm and not press.in_public
    return Struck(
        attack=views.of(ctx, made, for_gm=for_gm),
        fight=fight_views.of(fight, for_gm=for_gm) if for_gm or press.in_public else None,
    )


def target_suggestions(ctx: Context, typed: str) -> list[str]:
    """Those in the fight come first."""
    fight = fights.here_if_any(ctx)
    fighting = [combatant.character.name for combatant in order.present(fight)] if fight else []
    return [*containing(fighting, typed), *autocomplete.people(ctx, typed)]


def weapon_suggestions(ctx: Context, typed: str, character: str | None) -> list[str]:
    weapons = attacks.within_reach(aiming.fighter_of(lookup.acting(ctx, character)))
    return containing((weapon.name for weapon in weapons), typed)


def _weapon(attacker: Character, stance: Stance) -> Weapon | None:
    if stance.weapon_key is None:
        return None
    for weapon in attacks.within_reach(aiming.fighter_of(attacker)):
        if weapon_key(weapon) == stance.weapon_key:
            return weapon
    raise Refusal(f"That weapon is no longer on {attacker.name}'s sheet. Press Attack again.")


def _fight_between(ctx: Context, attacker: Character, defender: Character) -> Fight | None:
    """The attacker's fight here or else, so that no channel makes it free, any that has both."""
    here = fights.here_if_any(ctx)
    if order.combatant_of(here, attacker):
        return here
    for fight in fights.in_campaign(ctx):
        if order.combatant_of(fight, attacker) and order.combatant_of(fight, defender):
            return fight
    return None


def _refuse_unless_free_to_attack(ctx: Context, attacker: Character) -> None:
    if attacker.health.knocked_out:
        raise Refusal(f"{attacker.name} is Knocked Out.")
    if any(waiting.attacker is attacker for waiting in finding.waiting(ctx)):
        raise Refusal(
            f"{attacker.name}'s last attack has yet to be answered. Its defender presses Defend or "
            "Take it, or a GM voids it."
        )


def _channel_outside_a_fight(ctx: Context, attacker: Character, defender: Character) -> int:
    at_the_table = wounds.channel_to_post_in(ctx, defender)
    return at_the_table or wounds.channel_to_post_in(ctx, attacker) or ctx.here


def _call(
    attacker: Character, defender: Character, weapon: Weapon | None, raises: int, tn: int | None
) -> attacks.CalledAttack:
    if attacker is defender:
        raise Refusal(f"{attacker.name} would be both attacker and target. Name someone else.")
    if tn is None:
        tn = attacks.passive_defence(aiming.fighter_of(defender))
    with steps.naming_what_is_lacked(attacker, "That attack"):
        return attacks.call(aiming.fighter_of(attacker), tn, weapon, raises)


def _strike(
    ctx: Context,
    fight: Fight | None,
    sides: tuple[Character, Character],
    called: attacks.CalledAttack,
    post_in: int | None,
) -> Attack:
    """With no `post_in`, the answer becomes the card."""
    attacker, defender = sides
    # An NPC's Passive Defence stays out of the roll, which the table can read in /history.
    plan = called.plan if defender.player_id else replace(called.plan, target=None)
    with wound_checks.redrawing_cards(ctx):
        made = Attack(
            campaign_id=ctx.campaign.id,
            at=ctx.log_time,
            closed_channel_id=ctx.closed_channel_id(post_in),
            fight=fight,
            attacker=attacker,
            defender=defender,
            strike=called.strike,
            stage=Stage.MISSED,
            roll=steps.throw(ctx, attacker, plan, "Attack", Visibility.PUBLIC),
        )
        made.roll.channel_id = post_in or ctx.here  # A nudge links to it.
        ctx.db.add(made)
        ctx.db.flush()
        combatant = order.combatant_of(fight, attacker)
        if fight and combatant:
            left = combatant.actions.after_acting(fight.phase)
            made.attack_cost = steps.pay(fight, combatant, left)
        steps.after_attack_roll(ctx, made)
        steps.release_the_turn(ctx, made)
        if post_in:
            cards.ensure(ctx, ATTACK, made.id, post_in)
    return made
