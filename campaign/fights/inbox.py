"""The caller's turn in a fight, the Wound Checks that they owe, and a GM's fallen NPCs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from campaign.core.context import Context
from campaign.core.inbox import ItemBuilder, Section, source
from campaign.fights import finding, order, views
from campaign.fights.wounds import view_wounds
from campaign.names import members


@dataclass(frozen=True)
class Fallen:
    """For a GM: NPCs who are Knocked Out, and whom the table still sees in the fight."""

    fight_id: int
    names: tuple[str, ...]


@source(Section.TURNS)
def turns(ctx: Context) -> Iterator[ItemBuilder]:
    for fight in finding.in_campaign(ctx):
        up = order.up(fight)
        player_id = up.character.player_id if up else None
        # With an NPC up, or nobody, the turn is the GM's.
        is_callers_turn = player_id == ctx.user_id if player_id else ctx.is_gm
        if is_callers_turn and not order.waiting_attack(fight):
            yield partial(views.of, fight, for_gm=False)


@source(Section.TURNS)
def wound_checks(ctx: Context) -> Iterator[ItemBuilder]:
    for character in members.played_by(ctx, ctx.user_id):
        if view_wounds(character).check_owed:
            yield partial(view_wounds, character)


@source(Section.DECISIONS)
def fallen_npcs(ctx: Context) -> Iterator[ItemBuilder]:
    if not ctx.is_gm:
        return
    for fight in finding.in_campaign(ctx):
        if fallen := order.fallen_npcs(fight):
            yield partial(Fallen, fight.id, tuple(combatant.character.name for combatant in fallen))
