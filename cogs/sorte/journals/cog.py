"""/journal and /web."""

from campaign.core.errors import Outdated
from campaign.core.prompts import check_previewed, fingerprint
from campaign.sorte.journals import listing, sharing, webs
from campaign.sorte.journals.webs import Web
from campaign.sorte.readings import playing
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.dispatcher import Dispatcher
from cogs.dispatch.messages import Reply
from cogs.dispatch.options import OwnCharacter, Person
from cogs.dispatch.prompts import changed
from cogs.dispatch.request import Request
from cogs.dispatch.turns import Turns
from cogs.sorte import share_replies
from cogs.sorte.journals import replies, web_replies
from cogs.sorte.readings import replies as reading_replies
from picture.painter import Picture, paint
from picture.web import Line


class Journals(Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._turns = Turns()

    @command()
    async def journal(
        self, request: Request, person: Person | None = None, character: OwnCharacter | None = None
    ) -> Reply:
        """The strands that your character has found or been told of

        Args:
            person: Only this person's strands
            character: Whose journal, if not your active character's
        """
        return replies.journal(await request.read_or_write(listing.show, character, person))

    @control("journal")
    async def journal_page(
        self, request: Request, strega_id: int, person_id: int | None, page: int
    ) -> Reply:
        shown = await request.read_or_write(listing.show, strega_id, person_id, page)
        return replies.journal(shown).in_place()

    @control("journal_open")
    async def open_entry(
        self, request: Request, strega_id: int, person_id: int | None, page: int, values: list[int]
    ) -> Reply:
        reading = reading_replies.read(await request.read_or_write(playing.look, values[0]))
        return reading.with_button(replies.way_back(strega_id, person_id, page)).in_place()

    @control("journal_share")
    async def share_page(
        self, request: Request, strega_id: int, person_id: int | None, page: int
    ) -> Reply:
        request.previewing(share_replies.preview)
        shared = await request.write(sharing.share_page, strega_id, person_id, page)
        return share_replies.shared(shared)

    @command()
    async def web(
        self, request: Request, person: Person | None = None, character: OwnCharacter | None = None
    ) -> Reply:
        """A picture of your journal or, for a GM, of the truth

        Args:
            person: Who is at its centre
            character: Whose journal to draw
        """
        request.count_file()
        web = await request.read_or_write(webs.show, character, person)
        return web_replies.web(web, await self._paint(request, web))

    @control("web_share")
    async def share_web(
        self, request: Request, strega_id: int, centre_id: int | None, seen: str
    ) -> Reply:
        request.count_file()
        web = await request.read(webs.show, strega_id, centre_id)
        try:
            check_previewed(seen, fingerprint(web), web)
            picture = await self._paint(request, web)  # First, since it may fail.
            await request.write(webs.share, web, picture.people, request.message_id)
        except Outdated as outdated:
            picture = await self._paint(request, outdated.view)
            return changed(web_replies.web(outdated.view, picture))
        return web_replies.web(web, picture, shared=True).in_place()

    async def _paint(self, request: Request, web: Web) -> Picture:
        request.defer()
        edges = [Line(*strand) for strand in web.strands]
        async with self._turns.take(request.server_id):
            return await paint(web_replies.title(web), web.date, edges, web.centre)
