"""A turn, a Wound Check that is owed, and NPCs who have fallen, in an inbox."""

from campaign.fights.inbox import Fallen
from campaign.fights.views import FightView
from campaign.fights.wounds import WoundsView
from cogs.dispatch.messages import Button, custom_id
from cogs.dispatch.text import bold
from cogs.dispatch.wordings import Pointer, inbox_item
from cogs.fights.replies import whose_turn
from cogs.fights.wording import remove_fallen_button
from cogs.fights.wounds.wording import check_button, flesh_wounds
from rules.phrasing import series


@inbox_item.register
def turn(fight: FightView) -> Pointer:
    text = f"The fight in <#{fight.channel_id}> waits for you. {whose_turn(fight)}"
    return Pointer(text, Button("Fight", custom_id("fight_show", fight.id)))


@inbox_item.register
def wound_check(wounds: WoundsView) -> Pointer:
    text = f"{bold(wounds.name)} owes a Wound Check, against {flesh_wounds(wounds.health.flesh)}."
    return Pointer(text, check_button(wounds.character_id))


@inbox_item.register
def fallen(npcs: Fallen) -> Pointer:
    text = f"Knocked Out, and still in the fight: {series(map(bold, npcs.names))}."
    return Pointer(text, remove_fallen_button(npcs.fight_id))
