"""For whom a button of a fight is pressed, and whether they may."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.core.access import not_allowed
from campaign.core.context import Context
from campaign.core.errors import Outdated
from campaign.core.prompts import ask
from campaign.fights import order, views
from campaign.fights.models import Combatant, Fight
from rules.errors import Refusal
from rules.fights import Actions


@dataclass(frozen=True)
class Press:
    fight_id: int
    step: int  # As the fight stood when the button was drawn.
    in_public: bool
    character_id: int | None = None  # Who was up then, or whom a GM has picked.


@dataclass(frozen=True, kw_only=True)
class Need:
    """What a button asks of the dice of the combatant for whom it is pressed."""

    is_met: Callable[[Actions, int], int]  # It takes the dice and the phase.
    question: str
    refusal: str


AN_ACTION = Need(
    is_met=Actions.can_act,
    question="Who acts?",
    refusal="{who} has no action in this phase, and none held.",
)


def mover(ctx: Context, fight: Fight, press: Press, need: Need) -> Combatant:
    """A caller who could mean several is asked."""
    meant = _candidates(ctx, fight, press)
    refuse_while_an_attack_waits(fight)
    standing = [combatant for combatant in order.standing(fight) if combatant in meant]
    able = [combatant for combatant in standing if need.is_met(combatant.actions, fight.phase)]
    if len(meant) > 1 and able:
        meant = [_ask_who(ctx, fight, able, need.question)]
    if len(meant) == 1 and meant[0].step > press.step:
        raise moved_on(ctx, fight)
    who = meant[0].character.name if len(meant) == 1 else "Everyone"
    if not standing:
        raise Refusal(f"{who} is Knocked Out.")
    if not able:
        raise Refusal(need.refusal.format(who=who))
    return meant[0]


def is_for_callers_own(ctx: Context, fight: Fight, press: Press) -> bool:
    """Whether the button names a character whom the caller plays."""
    return any(
        combatant.character_id == press.character_id
        and combatant.character.player_id == ctx.user_id
        for combatant in order.present(fight)
    )


def refuse_while_an_attack_waits(fight: Fight) -> None:
    attack = order.waiting_attack(fight)
    if attack and attack.defender:
        raise Refusal(
            f"{attack.defender.name} has yet to answer an attack. The fight goes on once their "
            "player or a GM presses Defend or Take it."
        )


def moved_on(ctx: Context, fight: Fight) -> Outdated:
    now = views.of(fight, for_gm=ctx.is_gm)
    return Outdated(now, "The fight had moved on, so that press did nothing.")


def _candidates(ctx: Context, fight: Fight, press: Press) -> list[Combatant]:
    """Of those whom the caller may move, the one whom the button names, or else all."""
    movable = [
        combatant
        for combatant in order.present(fight)
        if ctx.is_gm or combatant.character.player_id == ctx.user_id
    ]
    named = [combatant for combatant in movable if combatant.character_id == press.character_id]
    if ctx.is_gm and press.character_id and not named:
        raise moved_on(ctx, fight)
    if not movable:
        raise not_allowed(ctx, "You have no character in this fight.")
    return named or movable


def _ask_who(ctx: Context, fight: Fight, able: list[Combatant], question: str) -> Combatant:
    by_id = {str(combatant.character_id): combatant for combatant in able}
    names = {key: combatant.character.name for key, combatant in by_id.items()}
    chosen = ask(ctx, "fighter", question, names)
    if chosen not in by_id:
        raise moved_on(ctx, fight)
    return by_id[chosen]
