"""/expose."""

from collections.abc import Sequence
from typing import Annotated

from discord import ButtonStyle
from discord.app_commands import Range

from campaign.alterances import exposure, pickers
from campaign.alterances.exposure import ExposureView
from cogs.alterances import picker_replies, wording
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.messages import Button, Reply, custom_id
from cogs.dispatch.options import PartyOrPeople
from cogs.dispatch.request import Request
from cogs.dispatch.text import bold, lines, plain, small
from rules.phrasing import series

_MOST_PROMPTED = 4  # A row for each, and a message's last row for Not yet.


class Exposures(Cog):
    @command()
    async def expose(
        self,
        request: Request,
        who: PartyOrPeople,
        amount: Annotated[int, Range[int, -1_000, 1_000]] | None = None,
        intense: bool = False,
        reason: str | None = None,
    ) -> Reply:
        """Add to someone's secret count of exposure to the Thae (GM)

        Args:
            who: Names, with commas between them, or party
            amount: 1 by default. A negative amount takes some back
            intense: All at once, which prompts you whatever the count
            reason: For your /history
        """
        return exposed(await request.write(exposure.expose, who, amount, reason, intense=intense))

    @control("exposure_open")
    async def reopen(self, request: Request, character_id: int) -> Reply:
        return exposed([await request.read(exposure.of, character_id)])

    @control("exposure_grant")
    async def grant(self, request: Request, character_id: int, drawing: bool) -> Reply:
        picker = await request.write(pickers.for_exposure, character_id, drawing=drawing)
        return picker_replies.picker(picker)

    @control("exposure_later")
    async def later(self, request: Request) -> Reply:
        return Reply("It waits in your `/inbox`. A negative `/expose` takes it back.").in_place()


def exposed(counts: Sequence[ExposureView]) -> Reply:
    body = lines(*(f"{plain(count.name)}: {wording.exposure(count)}" for count in counts))
    due = [count for count in counts if count.due]
    if not due:
        secret = small("Players never see it.")
        if len(counts) == 1:
            return Reply(lines(body, secret))
        return Reply(lines("Nobody is ready to change yet.", secret), body)
    prompted = due[:_MOST_PROMPTED]
    content = f"The Thae is ready to change {series(bold(count.name) for count in prompted)}."
    if len(due) > len(prompted):
        content += f" The other {len(due) - len(prompted)} wait in your `/inbox`."
    later = Button("Not yet", custom_id("exposure_later"))
    return Reply(content, body, [*map(_grant_buttons, prompted), [later]])


def _grant_buttons(count: ExposureView) -> list[Button]:
    draw_id = custom_id("exposure_grant", count.character_id, 1)
    choose_id = custom_id("exposure_grant", count.character_id, 0)
    return [
        Button(f"Draw for {count.name}", draw_id, ButtonStyle.primary),
        Button(f"Choose for {count.name}", choose_id),
    ]
