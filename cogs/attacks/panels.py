"""The private panel on which an attacker chooses a target, a weapon and Raises."""

from functools import partial

from discord import ButtonStyle

from campaign.attacks.striking import Panel, weapon_key
from cogs.dispatch.messages import Button, Menu, Reply, Row, custom_id
from cogs.dispatch.text import bold, lines, plain, small
from cogs.fights import aiming
from rules.phrasing import counted
from rules.roll_and_keep import RAISE

_MOST_BUTTONS = 4
_RAISES_OFFERED = range(6)


def panel(shown: Panel) -> Reply:
    weapon = shown.aim.weapon
    question = f"Whom does {bold(shown.attacker)} attack?"
    if weapon:
        question = f"Whom does {bold(shown.attacker)} attack, with {plain(weapon.name)}?"
    has_chances = any(target.chance is not None for target in shown.aim.targets)
    key = small("A percentage is the chance to hit.") if has_chances else None
    rows = [*_target_rows(shown), _weapon_menu(shown), _raises_menu(shown)]
    return Reply(lines(question, key), rows=rows).in_place()


def _target_rows(shown: Panel) -> list[Row]:
    """The likeliest targets are buttons, and the rest a menu."""
    control = partial(
        aiming.strike_id,
        shown.fight_id,
        shown.step,
        shown.attacker_id,
        weapon_key=_key(shown),
        raises=shown.raises,
    )
    targets = shown.aim.targets
    buttons = []
    for target in targets[:_MOST_BUTTONS]:
        style = ButtonStyle.primary if target == shown.aim.last else ButtonStyle.secondary
        buttons.append(Button(aiming.labelled(target), control(target_id=target.id), style))
    others = {str(target.id): aiming.labelled(target) for target in targets[_MOST_BUTTONS:]}
    return [buttons, Menu("Someone else", control(), others)]


def _weapon_menu(shown: Panel) -> Row:
    if len(shown.weapons) < 2:
        return []
    options = {
        weapon_key(weapon): f"With {weapon.name} (damage {weapon.dice})" for weapon in shown.weapons
    }
    control = custom_id("attack_weapon", shown.fight_id, shown.attacker_id, shown.raises)
    return Menu("Weapon", control, options, chosen=[_key(shown)])


def _raises_menu(shown: Panel) -> Menu:
    options = {str(raises): _raises(raises) for raises in _RAISES_OFFERED}
    control = custom_id("attack_raises", shown.fight_id, shown.attacker_id, _key(shown))
    hints = {str(raises): _gain(raises) for raises in _RAISES_OFFERED if raises}
    return Menu("Raises", control, options, chosen=[str(shown.raises)], hints=hints)


def _raises(raises: int) -> str:
    if not raises:
        return "No Raises"
    return f"{counted(raises, 'Raise')}: TN +{raises * RAISE}"


def _gain(raises: int) -> str:
    return f"+{raises}k0 damage, or {counted(raises, 'more brute')} felled"


def _key(shown: Panel) -> str | None:
    return weapon_key(shown.aim.weapon) if shown.aim.weapon else None
