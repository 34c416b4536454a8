"""Going on with a command once its question has been answered."""

from dataclasses import replace

from campaign import drafts
from campaign.people import characters
from cogs.draw import readings as draw
from cogs.kit.asking import Pending
from cogs.kit.cog import Cog, control
from cogs.kit.desk import Answer
from cogs.kit.ids import Id
from cogs.kit.replies import Form, Reply
from cogs.kit.request import Request
from rules.strands import Mastery


class Questions(Cog):
    @control(Id.REPLY)
    async def reply(self, request: Request, draft_id: int, place: int) -> Answer:
        pending = await request.read(drafts.load, draft_id, Pending)
        return await self._resume(request, draft_id, pending, pending.answers[place])

    @control(Id.REPLY_MENU)
    async def reply_menu(
        self, request: Request, draft_id: int, _menu: int, values: list[int]
    ) -> Answer:
        return await self.reply(request, draft_id, values[0])

    @control(Id.CANCEL)
    async def cancel(self, request: Request, draft_id: int) -> Reply:
        await request.write(drafts.use_up, draft_id)
        return Reply("Cancelled. Nothing has changed.").in_place()

    @control(Id.STREGA_FORM)
    async def strega_form(self, request: Request, draft_id: int) -> Form:
        await self._recall(request, draft_id)
        return draw.strega_form(draft_id, await request.read(characters.strega_name))

    @control(Id.STREGA)
    async def strega(self, request: Request, draft_id: int, fields: dict[str, str]) -> Answer:
        pending = await self._recall(request, draft_id)
        stats = f"wits {fields['wits']}, {fields.get('knacks', '')}"
        # She is saved by herself first, so that a refused reading doesn't cost the form.
        await request.write(
            characters.make_strega, fields["name"], Mastery(fields["mastery"]), stats
        )
        return await self._resume(request, draft_id, pending, "")

    async def _recall(self, request: Request, draft_id: int) -> Pending:
        """Take up the command's earlier answers, such as which campaign it was for."""
        pending = await request.read(drafts.load, draft_id, Pending)
        request.invocation = pending.invocation
        return pending

    async def _resume(
        self, request: Request, draft_id: int, pending: Pending, answer: str
    ) -> Answer:
        answers = pending.invocation.answers | {pending.topic: answer}
        request.invocation, request.draft_id = (
            replace(pending.invocation, answers=answers),
            draft_id,
        )
        result = await self.desk.run(request)
        return result.in_place() if isinstance(result, Reply) else result
