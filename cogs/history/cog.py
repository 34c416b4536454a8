"""/history and /luck, and the Look and Reveal buttons of hidden rolls."""

import asyncio
from typing import Annotated

from campaign.history import listing, looking, luck
from campaign.history.logs import Log, Only
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.dispatcher import Dispatcher
from cogs.dispatch.messages import Reply
from cogs.dispatch.options import OneOf, Person
from cogs.dispatch.request import Request
from cogs.dispatch.turns import Turns
from cogs.history import look_replies, luck_replies, replies


class History(Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._turns = Turns()

    @command()
    async def history(
        self,
        request: Request,
        character: Person | None = None,
        only: Annotated[Only, OneOf(Only)] | None = None,
    ) -> Reply:
        """The recent rolls that you may see

        Args:
            character: Only this character's
            only: Only rolls, readings, or (for a GM) changes to sheets and undos
        """
        return replies.history(await request.read_or_write(listing.show, character, only))

    @control("history")
    async def history_page(
        self,
        request: Request,
        character_id: int | None,
        turns: int,
        only: Only | None = None,
        undo_id: int | None = None,
        roll_id: int | None = None,
        edit_id: int | None = None,
    ) -> Reply:
        row_ids = {Log.UNDOS: undo_id, Log.ROLLS: roll_id, Log.EDITS: edit_id}
        position = {log: row_id for log, row_id in row_ids.items() if row_id}
        shown = await request.read(listing.show, character_id, only, position, turns)
        return replies.history(shown).in_place()

    @command()
    async def luck(self, request: Request, character: Person | None = None) -> Reply:
        """How the dice have fallen in public, against fair dice

        Args:
            character: Only this character's
        """
        async with self._turns.take(request.server_id):
            sample = await request.read_or_write(luck.sample, character)
            counted = await asyncio.to_thread(luck.count, sample)
        return luck_replies.charts(counted)

    @control("roll_look")
    async def look(self, request: Request, roll_id: int) -> Reply:
        return look_replies.looked(await request.read_or_write(looking.look, roll_id))

    @control("reveal")
    async def reveal(self, request: Request, roll_id: int) -> Reply:
        return look_replies.revealed(await request.write(looking.reveal, roll_id))
