"""An attack as the table sees it, or as a GM does."""

from dataclasses import dataclass

from campaign.attacks import finding, steps
from campaign.core.access import gms_or_owner
from campaign.core.context import Context
from campaign.core.models import Character, Roll
from campaign.core.users import Mention
from campaign.core.visibility import Visibility
from campaign.dice import drama
from campaign.dice.drama import DramaOffer
from campaign.fights import aiming, order
from campaign.fights.models import Attack
from campaign.fights.wounds import WoundsView, check_needs, view_wounds
from rules import attacks
from rules.attacks import Pummelling, Stage
from rules.errors import Refusal
from rules.fights import Actions
from rules.rolls import Rolled
from rules.wounds import Health


@dataclass(frozen=True)
class SeenRoll:
    total: int
    dice: Rolled | None  # None where the pool and the faces are the GM's.


@dataclass(frozen=True)
class Defence:
    roll: SeenRoll
    cost: Actions | None


@dataclass(frozen=True)
class DefenceOffer:
    chance: float | None  # None if the sheet lacks what it rolls.
    cost: Actions | None  # None outside a fight.


@dataclass(frozen=True, kw_only=True)
class Choice:
    """What the defender has yet to decide."""

    by: tuple[Mention, ...]
    can_defend: bool
    offer: DefenceOffer | None  # None where it is a secret.


@dataclass(frozen=True, kw_only=True)
class Check:
    roll: SeenRoll
    against: int
    dramatic: int
    firearm: bool
    after: Health


@dataclass(frozen=True, kw_only=True)
class Landing:
    amount: int  # Flesh Wounds or, against a squad, as many brutes as it could fell.
    fells_brutes: bool
    hits: int | None  # Of a Brute Squad.
    damage: SeenRoll | None
    check: Check | None
    unasked: Mention | None  # The player of a hero who could not defend.
    owing_id: int | None  # A character whose sheet did not allow the Wound Check.


@dataclass(frozen=True, kw_only=True)
class Secrets:
    """What only a GM's view has."""

    wounds: WoundsView | None  # The defender's, as they are now.
    needs: str | None  # What their sheet lacks for a Wound Check.
    fallen_in: int | None  # The fight in which they lie Knocked Out, if an NPC.
    can_reveal: bool


@dataclass(frozen=True, kw_only=True)
class AttackView:
    id: int
    attacker: str | None  # None for someone who is gone, or whom the table does not know.
    defender: str | None
    stage: Stage
    voided: bool
    roll: SeenRoll
    weapon: str | None  # None, as are the Raises and the TN, where it is a secret.
    raises: int | None
    tn: int | None
    choice: Choice | None
    defence: Defence | None
    landing: Landing | None
    drama: DramaOffer | None
    involves_npc: bool
    secrets: Secrets | None


def of(ctx: Context, attack: Attack, *, for_gm: bool) -> AttackView:
    roll = _seen(attack.roll, for_gm)
    weapon = attack.strike.weapon
    # A roll against an NPC is stored without its TN, so that no log can give that away.
    is_tn_open = for_gm or bool(roll.dice and roll.dice.plan.target)
    defence = _defence(attack, for_gm)
    is_pause_secret = attack.stage is Stage.DEFENCE_FAILED and defence is None
    return AttackView(
        id=attack.id,
        attacker=_name(attack.attacker, for_gm),
        defender=_name(attack.defender, for_gm),
        stage=Stage.HIT if is_pause_secret else attack.stage,
        voided=attack.voided,
        roll=roll,
        weapon=weapon.name if weapon and roll.dice else None,
        raises=attack.strike.raises if roll.dice else None,
        tn=attack.strike.tn if is_tn_open else None,
        choice=_choice(ctx, attack, for_gm),
        defence=defence,
        landing=_landing(attack, for_gm),
        drama=_drama(ctx, attack, for_gm),
        involves_npc=not (_is_hero(attack.attacker) and _is_hero(attack.defender)),
        secrets=_secrets(attack) if for_gm else None,
    )


def unrevealed(attack: Attack) -> list[Roll]:
    """An NPC's Wound Check is not among them: it stays the GM's."""
    rolls = (attack.roll, attack.defence, attack.damage)
    return [roll for roll in rolls if roll and roll.visibility is Visibility.RESULT_ONLY]


def _is_hero(character: Character | None) -> bool:
    return character is not None and character.player_id is not None


def _name(character: Character | None, for_gm: bool) -> str | None:
    if character is None or (character.unlisted and not for_gm):
        return None
    return character.name


def _seen(roll: Roll, for_gm: bool) -> SeenRoll:
    is_open = for_gm or roll.visibility is Visibility.PUBLIC
    return SeenRoll(roll.total, roll.dice if is_open else None)


def _choice(ctx: Context, attack: Attack, for_gm: bool) -> Choice | None:
    defender = attack.defender
    if not (attack.waits and defender):
        return None
    by = (Mention(defender.player_id),) if defender.player_id else gms_or_owner(ctx)
    if not (for_gm or defender.player_id):
        return Choice(by=by, can_defend=True, offer=None)
    if attack.stage is Stage.HIT and steps.can_defend(attack, defender):
        return Choice(by=by, can_defend=True, offer=_offer(attack, defender))
    return Choice(by=by, can_defend=False, offer=None)


def _offer(attack: Attack, defender: Character) -> DefenceOffer:
    cost = None
    combatant = order.combatant_of(attack.fight, defender)
    if attack.fight and combatant:
        cost = combatant.actions - combatant.actions.after_defending(attack.fight.phase)
    try:
        plan = attacks.defence_roll(aiming.fighter_of(defender), attack.total)
    except Refusal:  # Defend will name the stat that is missing.
        return DefenceOffer(None, cost)
    return DefenceOffer(attacks.chance_of(plan), cost)


def _defence(attack: Attack, for_gm: bool) -> Defence | None:
    roll = attack.defence
    if roll is None or (roll.visibility.is_hidden and not for_gm):
        return None
    is_cost_open = for_gm or _is_hero(attack.defender)
    paid = attack.defence_cost if is_cost_open else None
    return Defence(_seen(roll, for_gm), paid.actions if paid else None)


def _landing(attack: Attack, for_gm: bool) -> Landing | None:
    harm = attack.harm
    if harm is None:
        return None
    strike = attack.strike
    fells_brutes = harm.before.squad is not None
    defender = attack.defender
    player_id = defender.player_id if defender else None
    lacks_check = harm.flesh > 0 and not fells_brutes and attack.check is None
    return Landing(
        # How many brutes really fell would show how many were left.
        amount=attacks.brutes_felled(strike, attack.total) if fells_brutes else harm.flesh,
        fells_brutes=fells_brutes,
        hits=attacks.hits(strike, attack.total) if isinstance(strike.effect, Pummelling) else None,
        damage=_seen(attack.damage, for_gm) if attack.damage else None,
        check=_check(attack, for_gm),
        unasked=Mention(player_id) if player_id and not attack.was_asked else None,
        owing_id=attack.defender_id if lacks_check and (player_id or for_gm) else None,
    )


def _check(attack: Attack, for_gm: bool) -> Check | None:
    roll = _seen(attack.check, for_gm) if attack.check else None
    if not (roll and roll.dice and attack.harm):  # Of an NPC's, even the total is a secret.
        return None
    return Check(
        roll=roll,
        against=attack.harm.flesh_checked,
        dramatic=attack.dramatic,
        firearm=attack.harm.firearm,
        after=attack.harm.after(attack.check_total),
    )


def _drama(ctx: Context, attack: Attack, for_gm: bool) -> DramaOffer | None:
    """It is offered on any miss, however wide, since the TN may be a secret."""
    roll = finding.open_roll(attack)
    if roll is None:
        return None
    is_open = roll.visibility is Visibility.PUBLIC and _is_hero(roll.character)
    return drama.offer(ctx, roll) if for_gm or is_open else None


def _secrets(attack: Attack) -> Secrets:
    defender = attack.defender
    has_fallen = attack.fight and any(
        combatant.character is defender for combatant in order.fallen_npcs(attack.fight)
    )
    wounds = view_wounds(defender) if defender and attack.harm else None
    return Secrets(
        wounds=wounds,
        needs=check_needs(defender) if defender and wounds and wounds.check_owed else None,
        fallen_in=attack.fight_id if has_fallen else None,
        can_reveal=bool(unrevealed(attack)),
    )
