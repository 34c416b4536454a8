"""A GM sets people's initiative dice, for surprise or for a throw at the table."""

from collections.abc import Collection

from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.fights import change_kinds, finding, order, views
from campaign.fights.views import FightView
from rules import fights
from rules.errors import Refusal


def offer(ctx: Context, fight_id: int) -> FightView:
    fight = finding.by_id(ctx, fight_id)
    require_gm(ctx)
    return views.of(fight, for_gm=True)


@undoable
def set_dice(ctx: Context, fight_id: int, character_ids: Collection[int], typed: str) -> FightView:
    """Ruling: a die for a phase gone by takes the round back to that phase."""
    fight = finding.by_id(ctx, fight_id)
    require_gm(ctx)
    actions = fights.read_actions(typed)
    chosen = [
        combatant for combatant in order.present(fight) if combatant.character_id in character_ids
    ]
    if not chosen or len(chosen) < len(character_ids):
        raise Refusal("Choose people who are still in the fight.")
    fight.phase = min((fight.phase, *actions.dice))
    actions = actions.entering(fight.phase)
    for combatant in chosen:
        if combatant.actions != actions:  # A form that is sent twice changes nothing more.
            order.move(fight, combatant, actions)
    names = [combatant.character.name for combatant in chosen]
    describe(ctx, change_kinds.SET_DICE.of(people=names), channel_id=fight.channel_id)
    order.keep_moving(ctx, fight)
    return views.of(fight, for_gm=True)
