"""The controls with which an attack is made from a fight."""

from discord import ButtonStyle

from campaign.fights.aiming import Target
from campaign.fights.views import FightView
from cogs.dispatch.messages import Button, Menu, Row, custom_id
from cogs.dispatch.text import dotted, percent

OPEN_THE_PANEL = 0
"""In a menu of targets, in place of a character's id."""


def attack_button(fight: FightView) -> Button:
    """It repeats the last attack of whoever is up. With none to repeat, it opens the panel."""
    up = fight.up
    style = ButtonStyle.primary if up else ButtonStyle.secondary
    aim = fight.aim
    if not (up and aim and aim.last):
        return Button("Attack", panel_id(fight, up.id if up else None), style)
    weapon = aim.weapon.name if aim.weapon else None
    label = dotted(f"Attack {aim.last.name}", weapon, chance(aim.last))
    return Button(label, strike_id(fight.id, fight.step, up.id, target_id=aim.last.id), style)


def target_menu(fight: FightView) -> Row:
    """The table's has no chances, which are for the attacker to weigh."""
    aim = fight.aim
    if not (fight.up and aim and aim.targets):
        return []
    options = {str(target.id): target.name for target in aim.targets}
    if fight.for_gm:
        options = {str(target.id): labelled(target) for target in aim.targets}
    options[str(OPEN_THE_PANEL)] = "With Raises, or another weapon…"
    prompt = "Another target, weapon or Raises" if aim.last else "Choose a target"
    return Menu(prompt, strike_id(fight.id, fight.step, fight.up.id), options)


def panel_id(fight: FightView, attacker_id: int | None) -> str:
    return custom_id("attack_aim", fight.id, attacker_id)


def strike_id(
    fight_id: int,
    step: int,
    attacker_id: int,
    *,
    weapon_key: str | None = None,
    raises: int = 0,
    target_id: int | None = None,
) -> str:
    return custom_id("attack_at", fight_id, step, attacker_id, weapon_key, raises, target_id)


def labelled(target: Target) -> str:
    return dotted(target.name, chance(target))


def chance(target: Target) -> str | None:
    return None if target.chance is None else percent(target.chance)
