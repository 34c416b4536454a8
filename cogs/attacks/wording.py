"""An attack in words: its outcome, the dice in small print, and what it waits for."""

from campaign.attacks.views import AttackView, Choice, Landing, SeenRoll
from cogs.dice import wording as dice
from cogs.dispatch.text import bold, dotted, lines, mention, mentions, percent, plain, small
from cogs.fights import wording as fight_wording
from cogs.fights.wounds import wording as wounds
from rules.attacks import Stage
from rules.phrasing import counted


def whole(attack: AttackView) -> str:
    if attack.voided:
        return headline(attack)
    return lines(
        headline(attack),
        check_outcome(attack),
        _attack_roll(attack),
        defence_roll(attack),
        _damage(attack.landing) if attack.landing else None,
        check_roll(attack),
        _next_step(attack),
    )


def headline(attack: AttackView) -> str:
    attacker = _name(attack.attacker)
    defender = _name(attack.defender)
    landing = attack.landing
    if attack.voided:
        return f"**Void**: a GM has taken back the attack by {attacker} on {defender}."
    if attack.stage is Stage.MISSED:
        return f"**Miss**: {attacker} attacks {defender}."
    if attack.stage is Stage.DEFENDED:
        return f"**Defended**: {defender} turns aside a hit from {attacker}."
    if landing is None:
        return f"**Hit**: {attacker} attacks {defender}."
    if landing.fells_brutes:
        brutes = counted(landing.amount, "brute")
        return f"**Hit**: {attacker} strikes {defender}, hard enough to fell **{brutes}**."
    return f"**Hit**: {attacker} deals **{wounds.flesh_wounds(landing.amount)}** to {defender}."


def defence_roll(attack: AttackView) -> str | None:
    defence = attack.defence
    if defence is None:
        return None
    fell_short = None if attack.stage is Stage.DEFENDED else "too little"
    cost = f"cost {fight_wording.cost(defence.cost)}" if defence.cost else None
    return small(dotted(_roll("Active Defence", defence.roll), fell_short, cost))


def check_outcome(attack: AttackView) -> str | None:
    check = attack.landing.check if attack.landing else None
    if check is None:
        return None
    name = _name(attack.defender)
    outcome = wounds.check_outcome(name, flesh=check.against, dramatic=check.dramatic)
    effect = wounds.effect(name, check.after) if check.dramatic else None
    return lines(f"Wound Check {outcome}", effect)


def check_roll(attack: AttackView) -> str | None:
    check = attack.landing.check if attack.landing else None
    if check is None:
        return None
    firearm = "from a firearm" if check.firearm else None
    return small(dotted(_roll("Wound Check", check.roll), f"TN {check.against}", firearm))


def _name(name: str | None) -> str:
    return bold(name) if name else "someone"


def _roll(what: str, roll: SeenRoll) -> str:
    if roll.dice is None:
        return f"{what} = {roll.total}"
    plan = roll.dice.plan
    pool = ", ".join([str(plan), *dice.remarks(plan)])
    return f"{what} {pool}: {dice.faces(roll.dice.throws[0])}"


def _attack_roll(attack: AttackView) -> str:
    facts = dotted(
        _roll("Attack", attack.roll),
        None if attack.tn is None else f"TN {attack.tn}",
        counted(attack.raises, "Raise") if attack.raises else None,
        plain(attack.weapon) if attack.weapon else None,
    )
    return small(facts)


def _damage(landing: Landing) -> str | None:
    if landing.damage and landing.damage.dice:  # The headline has the total.
        return small(_roll("Damage", landing.damage))
    if landing.hits:
        return small(f"The brutes land {counted(landing.hits, 'blow')}.")
    return None


def _next_step(attack: AttackView) -> str | None:
    if attack.choice:
        return _question(attack, attack.choice)
    landing = attack.landing
    if landing is None:
        return None if attack.stage in (Stage.MISSED, Stage.DEFENDED) else "Its target is gone."
    name = _name(attack.defender)
    said = []
    if landing.unasked:
        said.append(f"{mention(landing.unasked)}: {name} had no action to defend with.")
    if landing.owing_id:
        said.append(
            f"A Wound Check needs Brawn and Resolve on the sheet of {name}. "
            "Add them with `/character edit`, then press **Wound Check**."
        )
    return lines(*said)


def _question(attack: AttackView, choice: Choice) -> str:
    who = mentions(choice.by) or "GM"
    if not choice.can_defend and attack.drama:
        return f"{who}: add a Drama die to the defence, or take it?"
    if not choice.can_defend:
        return f"{who}: no defence is left, so press **Take it**."
    question = f"{who}: defend, or take it?"
    offer = choice.offer
    if offer is None:
        return question
    facts = []
    if offer.chance == 0:
        facts.append("The defence's own dice can't roll that high.")
    elif offer.chance is not None:
        facts.append(f"A defence has a {percent(offer.chance)} chance.")
    if offer.cost:
        facts.append(f"Defending costs {fight_wording.cost(offer.cost)}.")
    return lines(question, small(" ".join(facts)) if facts else None)
