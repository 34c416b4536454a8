"""/attack, the fight's Attack button, and the buttons of an attack's card."""

from typing import Annotated

from discord.app_commands import Range

from campaign.attacks import answering, striking, voiding
from campaign.attacks.striking import Panel, Stance, TypedAttack
from campaign.core.errors import Outdated
from campaign.fights.presses import Press
from cogs.attacks import panels, replies
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.messages import Reply
from cogs.dispatch.options import OwnCharacter, Suggested
from cogs.dispatch.request import Request
from cogs.fights import replies as fight_replies
from cogs.fights.aiming import OPEN_THE_PANEL
from rules.attacks import MOST_RAISES
from rules.stats import LARGEST_STAT

Raises = Annotated[int, Range[int, 0, MOST_RAISES]]
_ANY_STEP = 0  # A panel spends nothing, so it opens however late the press.


class Attacks(Cog):
    @command()
    async def attack(
        self,
        request: Request,
        target: Annotated[str, Suggested(striking.target_suggestions)],
        weapon: Annotated[str, Suggested(striking.weapon_suggestions, "character")] | None = None,
        raises: Raises = 0,
        tn: Annotated[int, Range[int, 0, LARGEST_STAT]] | None = None,
        character: OwnCharacter | None = None,
    ) -> Reply:
        """Attack someone: the roll, their defence, the damage and the Wound Check

        Args:
            target: Whom to attack
            weapon: By default, the one last used in this fight, or else the sheet's first
            raises: Each adds 5 to the TN, and a die to the damage
            tn: In place of their Passive Defence (GM)
            character: Who attacks, if not your active character
        """
        typed = TypedAttack(target=target, weapon=weapon, raises=raises, tn=tn, character=character)
        return replies.struck(await request.write(striking.attack, typed))

    @control("attack_aim")
    async def aim(self, request: Request, fight_id: int, attacker_id: int | None) -> Reply:
        return await _panel(request, fight_id, attacker_id, Stance())

    @control("attack_weapon")
    async def choose_weapon(
        self, request: Request, fight_id: int, attacker_id: int, raises: int, values: list[str]
    ) -> Reply:
        return await _panel(request, fight_id, attacker_id, Stance(values[0], raises))

    @control("attack_raises")
    async def choose_raises(
        self,
        request: Request,
        fight_id: int,
        attacker_id: int,
        weapon_key: str | None,
        values: list[int],
    ) -> Reply:
        return await _panel(request, fight_id, attacker_id, Stance(weapon_key, values[0]))

    @control("attack_at")
    async def attack_at(
        self,
        request: Request,
        fight_id: int,
        step: int,
        attacker_id: int,
        weapon_key: str | None,
        raises: int,
        target_id: int | None,
        values: list[int],
    ) -> Reply:
        stance = Stance(weapon_key, raises)
        target_id = target_id or values[0]
        if target_id == OPEN_THE_PANEL:
            return await _panel(request, fight_id, attacker_id, stance)
        press = Press(fight_id, step, request.from_public_message, attacker_id)
        try:
            done = await request.write(striking.attack_from_fight, press, stance, target_id)
        except Outdated as outdated:
            return fight_replies.outdated(outdated)
        if isinstance(done, Panel):
            return panels.panel(done)
        on_gms_copy = request.message_has(fight_replies.set_dice_id(fight_id))
        return replies.struck_from_fight(done, in_public=press.in_public, on_gms_copy=on_gms_copy)

    @control("attack_defend")
    async def defend(self, request: Request, attack_id: int) -> Reply:
        card_id = _card_id(request)
        done = await request.write(answering.defend, attack_id, card_id)
        return replies.answered(done, on_card=card_id is not None)

    @control("attack_take")
    async def take(self, request: Request, attack_id: int) -> Reply:
        card_id = _card_id(request)
        done = await request.write(answering.take, attack_id, card_id)
        return replies.answered(done, on_card=card_id is not None)

    @control("attack_drama")
    async def drama(self, request: Request, roll_id: int, spent: int) -> Reply:
        card_id = _card_id(request)
        done = await request.write(answering.spend_drama, roll_id, spent, card_id)
        return replies.answered(done, on_card=card_id is not None)

    @control("attack_look")
    async def look(self, request: Request, attack_id: int) -> Reply:
        return replies.in_private(await request.read(answering.look, attack_id))

    @control("attack_reveal")
    async def reveal(self, request: Request, attack_id: int) -> Reply:
        return replies.in_private(await request.write(answering.reveal, attack_id)).in_place()

    @control("attack_void")
    async def void(self, request: Request, attack_id: int) -> Reply:
        return replies.voided(await request.write(voiding.void, attack_id)).in_place()


async def _panel(request: Request, fight_id: int, attacker_id: int | None, stance: Stance) -> Reply:
    press = Press(fight_id, _ANY_STEP, request.from_public_message, attacker_id)
    try:
        return panels.panel(await request.read(striking.open_panel, press, stance))
    except Outdated as outdated:
        return fight_replies.outdated(outdated)


def _card_id(request: Request) -> int | None:
    return request.message_id if request.from_public_message else None
