"""/fight, and the buttons of its card."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from campaign.core.context import Context
from campaign.core.errors import Outdated
from campaign.fights import management, setting_dice, turns, views
from campaign.fights.presses import Press
from campaign.fights.views import FightView
from cogs.dispatch.cog import GroupCog, command, control
from cogs.dispatch.messages import Form, Reply
from cogs.dispatch.options import PartyOrPeople, Suggested
from cogs.dispatch.request import Request
from cogs.fights import replies


class Fights(GroupCog, group_name="fight", group_description="Initiative by phases"):
    @command()
    async def start(self, request: Request, people: PartyOrPeople | None = None) -> Reply:
        """Roll everyone's initiative, and post the fight's card (GM)

        Args:
            people: Such as party, Marco, Guard x3. By default, everyone in the scene
        """
        request.previewing(replies.start_preview)
        return replies.changed("The fight is on.", await request.write(management.start, people))

    @command()
    async def add(self, request: Request, people: PartyOrPeople) -> Reply:
        """Bring people into the fight. They roll initiative at once (GM)

        Args:
            people: Such as party, Marco, Guard x3. A new name becomes an NPC
        """
        request.previewing(replies.add_preview)
        return replies.changed("They have joined.", await request.write(management.add, people))

    @command()
    async def remove(
        self, request: Request, people: Annotated[str, Suggested(management.suggestions)]
    ) -> Reply:
        """Take people out of the fight (GM)

        Args:
            people: Names or mentions, with commas between them
        """
        return replies.changed("They have left.", await request.write(management.remove, people))

    @command()
    async def show(self, request: Request) -> Reply:
        """The fight as it stands, in private. A GM also sees the NPCs' dice and wounds"""
        return replies.card(await request.read(views.show))

    @command()
    async def end(self, request: Request) -> Reply:
        """End the fight (GM)"""
        return replies.ended(await request.write(management.end))

    @control("fight_show")
    async def open(self, request: Request, fight_id: int) -> Reply:
        return replies.card(await request.read(views.show, fight_id))

    @control("fight_clear")
    async def remove_fallen(self, request: Request, fight_id: int) -> Reply:
        fight = await request.write(management.remove_fallen, fight_id)
        return replies.changed("The fallen have left the fight.", fight).in_place()

    @control("fight_dice_form")
    async def dice_form(self, request: Request, fight_id: int) -> Form:
        return replies.dice_form(await request.read_or_write(setting_dice.offer, fight_id))

    @control("fight_dice")
    async def set_dice(self, request: Request, fight_id: int, fields: dict[str, str]) -> Reply:
        chosen = {int(value) for value in fields.get("who", "").split(",") if value.isdecimal()}
        fight = await request.write(setting_dice.set_dice, fight_id, chosen, fields.get("dice", ""))
        return replies.changed("The dice are set.", fight).in_place()

    @control("fight_act")
    async def act(self, request: Request, fight_id: int, step: int, up: int | None) -> Reply:
        return await _move(request, turns.act, fight_id, step, up)

    @control("fight_act_as")
    async def act_as(self, request: Request, fight_id: int, step: int, values: list[int]) -> Reply:
        return await _move(request, turns.act, fight_id, step, values[0])

    @control("fight_hold")
    async def hold(self, request: Request, fight_id: int, step: int, up: int) -> Reply:
        return await _move(request, turns.hold, fight_id, step, up)

    @control("fight_interrupt")
    async def interrupt(self, request: Request, fight_id: int, step: int) -> Reply:
        return await _move(request, turns.interrupt, fight_id, step)

    @control("fight_next")
    async def move_on(
        self, request: Request, fight_id: int, step: int, round_: int, phase: int
    ) -> Reply:
        action = partial(turns.move_on, drawn_in=(round_, phase))
        return await _move(request, action, fight_id, step)


async def _move(
    request: Request,
    action: Callable[[Context, Press], FightView],
    fight_id: int,
    step: int,
    character_id: int | None = None,
) -> Reply:
    in_public = request.from_public_message
    press = Press(fight_id, step, in_public, character_id)
    try:
        fight = await request.write(action, press)
    except Outdated as outdated:
        return replies.outdated(outdated)
    return replies.card(fight, private=not in_public).in_place()
