"""Wounds in words, wherever they are shown."""

from discord import ButtonStyle

from campaign.fights.wounds import WoundsView
from cogs.dispatch.messages import Button, custom_id
from cogs.dispatch.text import dotted
from rules.phrasing import counted
from rules.wounds import Health, Squad


def state(wounds: WoundsView) -> str:
    """Empty for someone unhurt."""
    health = wounds.health
    if health.squad:
        return _squad_state(health.squad)
    facts = []
    if health.knocked_out:
        facts.append("**Knocked Out**")
    elif health.crippled:
        facts.append("**Crippled**")
    facts += counts(dramatic=health.dramatic, flesh=health.flesh)
    if wounds.check_owed:
        facts.append("owes a Wound Check")
    return dotted(*facts)


def flesh_wounds(count: int) -> str:
    return counted(count, "Flesh Wound")


def dramatic_wounds(count: int) -> str:
    return counted(count, "Dramatic Wound")


def counts(*, dramatic: int, flesh: int) -> list[str]:
    said = []
    if dramatic:
        said.append(dramatic_wounds(dramatic))
    if flesh:
        said.append(flesh_wounds(flesh))
    return said


def check_outcome(name: str, *, flesh: int, dramatic: int) -> str:
    """`name` is in markdown already, as it is for `effect`."""
    if dramatic:
        taken = dramatic_wounds(dramatic)
        return f"**Failure**: {name} takes **{taken}**, and the Flesh Wounds clear."
    return f"**Success**: {name} bears the {flesh_wounds(flesh)}."


def effect(name: str, health: Health) -> str | None:
    if health.knocked_out:
        return f"{name} is **Knocked Out**, and takes no more actions."
    if health.crippled:
        return (
            f"{name} is **Crippled**: their tens don't explode, "
            "except on Wound Checks and firearm damage."
        )
    return None


def check_button(character_id: int, *, in_place: bool = False) -> Button:
    control = custom_id("wound_check", character_id, int(in_place))
    return Button("Wound Check", control, ButtonStyle.primary)


def _squad_state(squad: Squad) -> str:
    if not squad.pool:
        return "**Knocked Out**: no brute is standing"
    brutes = counted(squad.standing, "brute")
    state = f"a squad of {brutes}, which rolls {squad.pool} and is hit at TN {squad.tn_to_hit}"
    if squad.lacks_threat:
        return dotted(state, f"**no Threat on its sheet**, so it counts as {squad.threat}")
    return state
