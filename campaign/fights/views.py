"""A fight as the table sees it, or as its GM does."""

from dataclasses import dataclass

from campaign.core.context import Context
from campaign.fights import aiming, finding, order
from campaign.fights.aiming import Aim
from campaign.fights.models import Combatant, Fight
from campaign.fights.wounds import WoundsView, view_wounds
from rules.fights import Actions


@dataclass(frozen=True, kw_only=True)
class Fighter:
    id: int  # The character's.
    name: str
    player_id: int | None
    actions: Actions | None  # None, as are the wounds, where they are the GM's secret.
    wounds: WoundsView | None


@dataclass(frozen=True)
class Waiting:
    """An attack that holds the turn."""

    attack_id: int
    defender: str


@dataclass(frozen=True, kw_only=True)
class FightView:
    id: int
    channel_id: int
    round: int
    phase: int
    step: int
    fighters: tuple[Fighter, ...]
    up: Fighter | None
    then: tuple[str, ...]  # Who else acts in this phase. Only for a GM.
    aim: Aim | None  # Of whoever is up, if the viewer may see their dice.
    waiting: Waiting | None  # Nobody is up meanwhile.
    for_gm: bool


def show(ctx: Context, fight_id: int | None = None) -> FightView:
    fight = finding.by_id(ctx, fight_id) if fight_id else finding.here(ctx)
    return of(fight, for_gm=ctx.is_gm)


def of(fight: Fight, *, for_gm: bool) -> FightView:
    fighters = {combatant: _fighter(combatant, for_gm=for_gm) for combatant in order.present(fight)}
    waiting = _waiting(fight)
    acting = [] if waiting else order.in_this_phase(fight)
    up = fighters[acting[0]] if acting else None
    aim = aiming.aim(fight, acting[0].character, for_gm=for_gm) if up and up.actions else None
    later_names = tuple(combatant.character.name for combatant in acting[1:])
    return FightView(
        id=fight.id,
        channel_id=fight.channel_id,
        round=fight.round,
        phase=fight.phase,
        step=fight.step,
        fighters=tuple(fighters.values()),
        up=up,
        then=later_names if for_gm else (),
        aim=aim,
        waiting=waiting,
        for_gm=for_gm,
    )


def _waiting(fight: Fight) -> Waiting | None:
    attack = order.waiting_attack(fight)
    return Waiting(attack.id, attack.defender.name) if attack and attack.defender else None


def _fighter(combatant: Combatant, *, for_gm: bool) -> Fighter:
    character = combatant.character
    is_shown = for_gm or character.player_id is not None
    return Fighter(
        id=character.id,
        name=character.name,
        player_id=character.player_id,
        actions=combatant.actions if is_shown else None,
        wounds=view_wounds(character) if is_shown else None,
    )
