"""Whether the values that a fight and an attack store are ones that play could have left."""

from campaign.characters.limits import tidy_weapons
from campaign.fights.limits import FIGHT_LIMIT
from rules.attacks import MOST_RAISES, Harm, Pummelling, Strike
from rules.fights import MOST_ACTIONS, PHASES, Actions, Payment, PhaseEnd
from transfer.archive.fields import require

_LARGEST = 10**6  # Far past anything that a sheet's stats add up to.
_LARGEST_COUNT = 10**10  # Of rounds, or of moves.


def check_actions(actions: Actions) -> Actions:
    dice = actions.dice
    are_phases = all(1 <= die <= PHASES for die in dice)
    are_in_order = sorted(dice) == list(dice)
    require(are_phases and are_in_order, f"Its dice run from 1 to {PHASES}, lowest first.")
    most_held = MOST_ACTIONS - len(dice)
    require(0 <= actions.held <= most_held, f"Nobody has over {MOST_ACTIONS} actions.")
    return actions


def check_payment(payment: Payment) -> Payment:
    check_actions(payment.actions)
    return payment


def check_phase_end(end: PhaseEnd) -> PhaseEnd:
    is_a_moment = 1 <= end.round <= _LARGEST_COUNT and 1 <= end.phase <= PHASES
    require(is_a_moment, f"Rounds count from 1, and phases from 1 to {PHASES}.")
    FIGHT_LIMIT.check(len(end.hands))
    for hand in end.hands:
        check_actions(hand.actions)
        require(0 <= hand.chance <= 1, "A chance runs from 0 to 1.")
    return end


def check_strike(strike: Strike) -> Strike:
    effect = strike.effect
    if isinstance(effect, Pummelling):
        is_possible = effect.brutes > 0 and _are_counts(effect.brutes, effect.flesh_a_hit)
    else:
        tidy_weapons([effect.weapon])
        pool = effect.damage
        is_possible = _are_counts(pool.rolled, pool.kept, pool.bonus, abs(effect.brawn))
    is_in_range = 0 <= strike.raises <= MOST_RAISES and _are_counts(abs(strike.tn))
    require(is_possible and is_in_range, "Nobody could have called that attack.")
    return strike


def check_harm(harm: Harm) -> Harm:
    before = harm.before
    counts = (harm.flesh, before.flesh, before.dramatic, before.resolve)
    require(all(0 <= count <= _LARGEST_COUNT for count in counts), "Wounds are counted from 0.")
    return harm


def _are_counts(*numbers: int) -> bool:
    return all(0 <= number <= _LARGEST for number in numbers)
