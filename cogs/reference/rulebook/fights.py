"""7th Sea's fights."""

from cogs.reference.topics import RULING, page
from rules import attacks, fights, weapons, wounds
from rules import roll_and_keep as rk


def _damage(weapon: weapons.Weapon) -> str:
    pool = f"brawn+{weapon.dice}" if weapon.is_melee else weapon.dice
    return f"{weapon.name.capitalize()}: `{pool}`"


PAGES = (
    page(
        "Initiative",
        f"Each round, everyone rolls Panache d{fights.PHASES}, which don't explode. Each die is "
        f"an action in that phase, 1 to {fights.PHASES}. Within a phase the higher sum of unspent "
        "dice goes first, then the higher Panache, then chance.",
        [
            "**Attack** spends a die: one for this phase, or one that was held. So does **Act**, "
            "for anything else.",
            "**Hold** keeps this phase's action for later.",
            f"**Interrupt** buys a defence now, for {fights.INTERRUPT_COST} later dice.",
        ],
        f"{RULING} a held die counts as the current phase. Held dice fall due in phase "
        f"{fights.PHASES}, and dice left after it are lost. An Interrupt costs the latest dice. "
        f"A missing Panache counts as 1, and nobody rolls more than {fights.MOST_ACTIONS}. No "
        "Drama die is spent on initiative. Someone who joins late rolls at once, and holds the "
        "dice for phases gone by. A die that a GM sets for a phase gone by takes the round back "
        "to that phase.",
        keywords="fight fights combat phase phases round panache act hold held interrupt",
    ),
    page(
        "Attack and damage",
        f"An attack is Finesse + Knack, keeping Finesse, against a Passive Defence of {rk.RAISE} + "
        f"{rk.RAISE} × the defence Knack. `/attack` rolls it, and all that follows.",
        "Once it has hit, the defender may try an Active Defence: Wits + Knack, keeping Wits. That "
        "costs one action of this phase or one that was held, or else an Interrupt.",
        "Damage is the weapon's pool, with one more rolled die for each Raise on the attack:",
        map(_damage, weapons.COMMON_WEAPONS),
        "A weapon on a sheet adds Brawn too, unless it is named as a bow, a crossbow, a pistol or "
        "a musket. A firearm's damage explodes even for someone Crippled.",
        f"{RULING} the attack Knack is the weapon's, or else the best on the sheet. With no weapon "
        "on the sheet, it follows from that Knack, or else is fists: Attack (Firearms) means a "
        f"{weapons.usual_weapon('attack (firearms)').name}. The defence Knack is the best of any "
        "Parry and Footwork, and a stat `passive defence` or `tn to be hit` overrides it. A Drama "
        "die goes on a miss, a failed defence or a failed Wound Check, and not on damage. A miss "
        "does not hold the fight up, so a Drama die that turns it into a hit is answered with the "
        "actions that the defender has by then.",
        f"{RULING} an Active Defence must reach the attack's total, and a tie defends. With no "
        "Parry or Footwork it is unskilled. This phase's action is spent before a held one, and "
        "outside a fight it costs nothing. When a GM voids an attack, its actions come back only "
        "within their own round.",
        keywords="attack damage defence defense parry weapon weapons sword pistol musket",
    ),
    page(
        "Wounds",
        "Damage adds to Flesh Wounds. Then comes the Wound Check: roll Brawn and keep Brawn, "
        "against their total. Failing it gives a Dramatic Wound, and clears the Flesh Wounds.",
        [
            "With as many Dramatic Wounds as Resolve, a character is **Crippled**: their dice "
            "don't explode, except on Wound Checks and firearm damage.",
            "At twice Resolve they are **Knocked Out**.",
            "A Henchman, an NPC with the stat `henchman 1`, is out at Resolve.",
        ],
        f"{RULING} a failure gives one more Dramatic Wound for each full "
        f"{wounds.MISS_FOR_ANOTHER} by which it missed, or each full "
        f"{wounds.FIREARM_MISS_FOR_ANOTHER} from a firearm. One Wound Check covers all the wounds "
        "since the last, and counts as from a firearm if any was. Drama dice rework it until the "
        "character next rolls or is healed, and explode even for someone Crippled.",
        keywords="wound flesh dramatic crippled knocked henchman henchmen heal firearm",
    ),
    page(
        "Brute Squads",
        "A Brute Squad is an NPC with the stats `brutes` (usually "
        f"{wounds.MOST_BRUTES_ROLLED}) and `threat`. It rolls its number, "
        f"{wounds.MOST_BRUTES_ROLLED} at most, and keeps its Threat. It is hit at TN {rk.RAISE} × "
        "(Threat + 1). Each hit fells one brute, and one more for each Raise, with no damage roll "
        "or Wound Check.",
        f"{RULING} it has Threat dice of initiative, and a missing Threat counts as 1. `/wound` "
        "counts the brutes felled. Its attack lands one hit, and one more for each full "
        f"{rk.RAISE} above the TN, at most one for each brute. A hit is "
        f"{attacks.FLESH_FROM_A_BRUTE} Flesh Wounds, unless it has a stat `damage`. One Active "
        "Defence stops all of those hits, and one Wound Check covers them. It makes no Active "
        "Defence itself. Whatever `/check` "
        "calls for, it rolls its own pool, and in a contested roll its Threat is its Trait.",
        keywords="brute brutes squad threat",
    ),
)
