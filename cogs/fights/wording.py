"""Initiative dice in words, and a button that several answers share."""

from cogs.dispatch.messages import Button, custom_id
from cogs.dispatch.text import dotted
from rules.fights import INTERRUPT_COST, Actions
from rules.phrasing import series


def dice_left(actions: Actions) -> str:
    facts = []
    if actions.dice:
        phases = ", ".join(map(str, actions.dice))
        facts.append(f"phases {phases}" if len(actions.dice) > 1 else f"phase {phases}")
    if actions.held:
        facts.append(f"{actions.held} held")
    return dotted(*facts) or "no dice left"


def dice_spent(actions: Actions) -> str:
    """What one attack or one defence took."""
    if not actions.dice:
        return "a held action"
    phases = series(map(str, actions.dice))
    if len(actions.dice) > 1:
        return f"the actions of phases {phases}"
    return f"the action of phase {phases}"


def cost(actions: Actions) -> str:
    """Of a defence."""
    if actions.count == INTERRUPT_COST:
        return f"{dice_spent(actions)}, as an Interrupt"
    return dice_spent(actions)


def remove_fallen_button(fight_id: int) -> Button:
    return Button("Remove the fallen", custom_id("fight_clear", fight_id))
