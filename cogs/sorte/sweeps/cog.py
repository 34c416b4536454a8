"""The buttons of a sweep, which /readstrand makes."""

from campaign.sorte.sweeps import checklists, playing, sharing, voiding
from cogs.dispatch.cog import Cog, control
from cogs.dispatch.messages import Reply
from cogs.dispatch.request import Request
from cogs.sorte import share_replies
from cogs.sorte.sweeps import checklist_replies, replies

_WHOLE_CHECKLIST = slice(None)


class Sweeps(Cog):
    @control("sweep_look")
    async def look(self, request: Request, sweep_id: int) -> Reply:
        return replies.grid(await request.read_or_write(playing.look, sweep_id))

    @control("sweep_back")
    async def back(self, request: Request, sweep_id: int) -> Reply:
        return (await self.look(request, sweep_id)).in_place()

    @control("sweep_retry")
    async def try_again(self, request: Request, sweep_id: int, newest_id: int) -> Reply:
        return replies.swept(await request.write(playing.try_again, sweep_id, newest_id)).in_place()

    @control("sweep_share")
    async def share(self, request: Request, sweep_id: int) -> Reply:
        request.previewing(share_replies.preview)
        return share_replies.shared(await request.write(sharing.share, sweep_id))

    @control("sweep_question")
    async def question(self, request: Request, sweep_id: int) -> Reply:
        return checklist_replies.asked(await request.write(checklists.ask, sweep_id))

    @control("sweep_tick")
    async def tick(
        self, request: Request, draft_id: int, start: int, stop: int, values: list[int]
    ) -> Reply:
        result = await request.write(checklists.answer, draft_id, slice(start, stop), values)
        return checklist_replies.answered(result).in_place()

    @control("sweep_none")
    async def tick_none(self, request: Request, draft_id: int) -> Reply:
        result = await request.write(checklists.answer, draft_id, _WHOLE_CHECKLIST, [])
        return checklist_replies.answered(result).in_place()

    @control("sweep_reopen")
    async def reopen(self, request: Request, sweep_id: int) -> Reply:
        return checklist_replies.reopened(
            await request.write(checklists.reopen, sweep_id)
        ).in_place()

    @control("sweep_correct")
    async def correct(
        self, request: Request, draft_id: int, start: int, stop: int, values: list[int]
    ) -> Reply:
        result = await request.write(checklists.correct, draft_id, slice(start, stop), values)
        return checklist_replies.corrected(result).in_place()

    @control("sweep_void")
    async def void(self, request: Request, sweep_id: int) -> Reply:
        return replies.voided(await request.write(voiding.void, sweep_id)).in_place()

    @control("sweep_forget")
    async def forget(self, request: Request, sweep_id: int) -> Reply:
        await request.write(voiding.forget_answers, sweep_id)
        return Reply("Forgotten. Those strands are as they were before you answered.").in_place()
