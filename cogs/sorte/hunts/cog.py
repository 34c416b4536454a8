"""The buttons that roll for one detail of several finds."""

from campaign.sorte.hunts import playing
from campaign.sorte.readings.hunt_offers import Hunt
from cogs.dispatch.cog import Cog, control
from cogs.dispatch.messages import Reply
from cogs.dispatch.request import Request
from cogs.sorte.hunts import replies
from rules.strands import Detail


class Hunts(Cog):
    @control("hunt")
    async def roll(
        self, request: Request, strega_id: int, person_id: int, sweep_id: int | None, detail: Detail
    ) -> Reply:
        hunt = Hunt(strega_id, person_id, sweep_id)
        return replies.hunted(await request.write(playing.roll, hunt, detail)).in_place()

    @control("hunt_drama")
    async def drama(
        self,
        request: Request,
        strega_id: int,
        person_id: int,
        sweep_id: int | None,
        roll_id: int,
        spent: int,
    ) -> Reply:
        hunt = Hunt(strega_id, person_id, sweep_id)
        result = await request.write(playing.spend_drama, hunt, roll_id, spent)
        return replies.hunted(result).in_place()
