"""A GM takes an attack back. Its rolls stay in the log."""

from dataclasses import dataclass

from sqlalchemy import delete

from campaign.attacks import change_kinds
from campaign.attacks.cards import ATTACK
from campaign.core import cards
from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.fights import order, recap, wounds
from campaign.fights.models import Attack, Fight
from campaign.fights.wounds import WoundsView
from campaign.points.models import LedgerEntry
from rules.errors import Refusal
from rules.fights import MOST_ACTIONS, Actions, Payment


@dataclass(frozen=True)
class Refund:
    name: str
    actions: Actions | None  # None if their round is over.


@dataclass(frozen=True, kw_only=True)
class Voided:
    """For a GM."""

    wounds: WoundsView | None  # The defender's, if any were taken back.
    refunds: tuple[Refund, ...]
    drama_dice: int


@undoable
def void(ctx: Context, attack_id: int) -> Voided:
    attack = ctx.fetch(Attack, attack_id)
    require_gm(ctx)
    if attack.voided:
        raise Refusal("That attack is void already.")
    healed = _take_back_wounds(ctx, attack)
    attack.voided = True
    refunds = _give_back_actions(ctx, attack, attack.fight) if attack.fight else []
    roll_ids = filter(None, (attack.roll_id, attack.defence_id, attack.check_id))
    refunding = delete(LedgerEntry).where(LedgerEntry.roll_id.in_(list(roll_ids)))
    drama_dice = ctx.db.connection().execute(refunding).rowcount
    name = attack.defender.name if attack.defender else "someone"
    describe(ctx, change_kinds.VOID.of(defender=name))
    cards.mark_urgent(ctx, ATTACK, attack.id)
    return Voided(wounds=healed, refunds=tuple(refunds), drama_dice=drama_dice)


def _take_back_wounds(ctx: Context, attack: Attack) -> WoundsView | None:
    defender = attack.defender
    harm = attack.harm
    if not (harm and harm.flesh and defender):
        return None
    now = defender.health
    restored = harm.taken_back(now, attack.check_total)
    if restored is None or defender.wounds is None:
        raise Refusal(
            f"{defender.name} has since been healed or failed another Wound Check, so this "
            "attack's wounds can't be told apart. Void the later attack or undo the healing "
            "first, or put things right with /heal."
        )
    is_as_left = now.flesh == harm.after(attack.check_total).flesh
    owed = attack.owed_before if is_as_left else defender.wounds.owed
    wounds.restore(ctx, defender, restored, owed)
    recap.log_voided(ctx, attack)
    return wounds.view_wounds(defender)


def _give_back_actions(ctx: Context, attack: Attack, fight: Fight) -> list[Refund]:
    if attack.phase_end:
        order.go_back(ctx, fight, attack.phase_end)
    refunds = [
        _give_back(fight, attack.attacker, attack.attack_cost),
        _give_back(fight, attack.defender, attack.defence_cost),
    ]
    order.keep_moving(ctx, fight)
    return [refund for refund in refunds if refund]


def _give_back(fight: Fight, character: Character | None, paid: Payment | None) -> Refund | None:
    combatant = order.combatant_of(fight, character)
    if not (combatant and paid):
        return None
    name = combatant.character.name
    if paid.round != fight.round:
        return Refund(name, actions=None)
    actions = combatant.actions + paid.actions
    if actions.count > MOST_ACTIONS:  # A GM has since set all the dice that they can have.
        return None
    order.move(fight, combatant, actions.entering(fight.phase))
    return Refund(name, paid.actions)
