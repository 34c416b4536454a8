"""/recap, with Share and End session."""

from typing import Annotated

from discord.app_commands import Range

from campaign.core.errors import Outdated
from campaign.recap import ending, telling
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.messages import Form, Reply
from cogs.dispatch.prompts import changed
from cogs.dispatch.request import Request
from cogs.recap import ending_replies, replies

SessionNumber = Annotated[int, Range[int, 1, 100_000]]


class Recaps(Cog):
    @command()
    async def recap(self, request: Request, session: SessionNumber | None = None) -> Reply:
        """What has happened since the last session ended. A GM ends a session here

        Args:
            session: The number of an earlier one
        """
        return replies.private(await request.read(telling.show, session))

    @control("recap")
    async def turn(
        self, request: Request, campaign_id: int | None, number: int, in_full: bool
    ) -> Reply:
        recap = await request.read(telling.show, number, campaign_id)
        return replies.private(recap, in_full=in_full).in_place()

    @control("recap_open")
    async def open_own(self, request: Request, campaign_id: int | None, number: int) -> Reply:
        return replies.private(await request.read(telling.show, number, campaign_id))

    @control("recap_share")
    async def share(
        self, request: Request, campaign_id: int | None, number: int, seen: str
    ) -> Reply:
        try:
            table = await request.write(
                telling.share, number, campaign_id, seen, request.message_id
            )
        except Outdated as outdated:
            return changed(replies.private(outdated.view))
        return replies.for_table(table)

    @control("session_end_form")
    async def ask_how_it_ends(self, request: Request, campaign_id: int | None, number: int) -> Form:
        return ending_replies.form(await request.read_or_write(ending.form, campaign_id, number))

    @control("session_end")
    async def end(
        self, request: Request, campaign_id: int, number: int, fields: dict[str, str]
    ) -> Reply:
        given = ending_replies.typed_in(fields)
        done = await request.write(ending.end, campaign_id, number, given)
        return ending_replies.ended(done).in_place()
