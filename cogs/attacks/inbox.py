"""An attack that waits for an answer, in an inbox and in a nudge."""

from campaign.attacks.news import HeroIsHit, NpcIsHit, SquadHasFallen
from campaign.attacks.views import AttackView
from cogs.attacks import wording
from cogs.dispatch.messages import Button, custom_id
from cogs.dispatch.wordings import Pointer, inbox_item, nudge


@inbox_item.register
def hit(attack: AttackView) -> Pointer:
    return Pointer(f"{wording.headline(attack)} Defend, or take it?", _open("Answer", attack.id))


@nudge.register
def hero_is_hit(news: HeroIsHit) -> Pointer:
    if news.waits:
        text = "An attack on your character waits for your answer."
        return Pointer(text, _open("Answer", news.attack_id))
    return Pointer("An attack has wounded your character.", _open("Look", news.attack_id))


@nudge.register
def npc_is_hit(news: NpcIsHit) -> Pointer:
    text = "An attack on an NPC waits for your answer."
    return Pointer(text, _open("Answer", news.attack_id))


@nudge.register
def squad_has_fallen(news: SquadHasFallen) -> Pointer:
    text = "Something has happened in the fight that the table has not been told."
    return Pointer(text, Button("Fight", custom_id("fight_show", news.fight_id)))


def _open(label: str, attack_id: int) -> Button:
    return Button(label, custom_id("attack_look", attack_id))
