"""Rolling dice, and the buttons that any roll has."""

from dataclasses import replace

from campaign.dice import cards, drama, log, macros
from campaign.dice.cards import Card
from campaign.models import Character
from campaign.people import naming
from campaign.table import Table
from campaign.values import Visibility
from rules.errors import Refusal
from rules.rolls import Call, Plan, plan
from rules.words import near_miss


def plan_for(table: Table, call: Call, character: Character | None) -> Plan:
    """What a call rolls, given her sheet and her macros."""
    macro = macros.find(table, character, call.dice) if character else None
    if macro:
        call = replace(call, dice=macro.dice)
    try:
        planned = plan(call, character.stats if character else None)
    except Refusal as refusal:
        if macro:
            raise Refusal(f"The macro {macro.name} is {macro.dice}. {refusal}") from None
        if character and (meant := near_miss(call.dice, macros.names(table, character))):
            raise Refusal(f"{refusal} Or did you mean the macro {meant}?") from None
        raise
    return replace(planned, label=macro.name) if macro and not planned.label else planned


def preview(table: Table, call: Call) -> Plan:
    return plan_for(table, call, naming.acting_if_any(table, None))


def roll(
    table: Table, call: Call, label: str | None, character: str | None, visibility: Visibility
) -> Card:
    acting = naming.acting_if_any(table, character)
    planned = plan_for(table, call, acting)
    return _throw(table, planned, acting, visibility, label or planned.label)


def again(table: Table, roll_id: int) -> Card:
    earlier = log.fetch(table, roll_id)
    log.require_roller(table, earlier)
    if earlier.repeated or earlier.dice is None:
        raise Refusal("That was rolled again already. Press Again on the newer roll.")
    earlier.repeated = True
    return _throw(table, earlier.dice.plan, earlier.character, earlier.visibility, earlier.label)


def spend_drama(table: Table, roll_id: int, spent: int) -> Card:
    made = log.fetch(table, roll_id)
    log.require_roller(table, made)
    drama.spend(table, made, spent)
    return cards.of(table, made)


def look(table: Table, roll_id: int) -> Card:
    return cards.of(table, log.fetch(table, roll_id))


def reveal(table: Table, roll_id: int) -> Card:
    hidden = log.fetch(table, roll_id)
    if hidden.visibility is Visibility.PUBLIC:
        raise Refusal("That roll has been revealed already.")
    hidden.visibility = Visibility.PUBLIC
    return cards.of(table, hidden)


def _throw(
    table: Table, planned: Plan, character: Character | None, visibility: Visibility, label: str
) -> Card:
    made = log.new_roll(table, character, visibility, label)
    made.dice = replace(planned, label="").roll(table.rng)
    return cards.of(table, made)
