"""/readstrand, and what a strega keeps: /familiarity, /journal and /web."""

from dataclasses import replace
from typing import Annotated

from campaign.sorte import journals, panels, readings, searches, webs
from campaign.sorte.readings import Read
from campaign.sorte.webs import Web
from cogs.draw import readings as draw
from cogs.kit import asking
from cogs.kit.cog import Cog, command, control
from cogs.kit.desk import Desk
from cogs.kit.ids import Id
from cogs.kit.options import FamiliarityChoice, OneOf, OwnCharacter, Person, SuitChoice
from cogs.kit.replies import Form, Reply
from cogs.kit.request import Request
from cogs.kit.text import bold, lines
from cogs.picture import Line, Painter, Picture
from rules.strands import WHO_THAT_IS, Absent, Detail, Familiarity, Suit


class Readings(Cog):
    @command()
    async def readstrand(
        self,
        request: Request,
        target: Person,
        other: Person | None = None,
        suit: SuitChoice | None = None,
        absent: Annotated[Absent, OneOf(Absent)] = Absent.NOBODY,
        familiarity: FamiliarityChoice | None = None,
        character: OwnCharacter | None = None,
    ) -> Reply:
        """Look, in private, for a strand between two people

        Args:
            target: Whom she studies: a name or @member
            other: The strand's other end. With this and a suit, she rolls at once
            suit: Which kind of strand
            absent: Who is out of her sight
            familiarity: How often she sees the absent one. It is remembered
            character: The strega, if not your active character
        """
        if other is None or suit is None:
            names = character, target, other
            return draw.panel(await request.write(panels.start, names, suit, absent, familiarity))
        named = character, target, other
        return _rolled(await request.write(readings.read_named, named, suit, absent, familiarity))

    @control(Id.PANEL_OTHER)
    async def choose_other(self, request: Request, draft_id: int, values: list[str]) -> Reply:
        return draw.panel(await request.write(panels.choose_other, draft_id, values[0])).in_place()

    @control(Id.PANEL_NAME_FORM)
    async def name_form(self, request: Request, draft_id: int) -> Form:
        return draw.name_form(draft_id)

    @control(Id.PANEL_NAME)
    async def name_other(self, request: Request, draft_id: int, fields: dict[str, str]) -> Reply:
        return await self.choose_other(request, draft_id, [fields["name"]])

    @control(Id.PANEL_ABSENT)
    async def choose_absent(self, request: Request, draft_id: int, values: list[Absent]) -> Reply:
        return draw.panel(await request.write(panels.choose_absent, draft_id, values[0])).in_place()

    @control(Id.PANEL_FAMILIARITY)
    async def choose_familiarity(
        self, request: Request, draft_id: int, values: list[Familiarity]
    ) -> Reply:
        panel = await request.write(panels.choose_familiarity, draft_id, values[0])
        return draw.panel(panel).in_place()

    @control(Id.PANEL_ROLL)
    async def roll(self, request: Request, draft_id: int, suit: Suit) -> Reply:
        return _rolled(await request.write(panels.roll, draft_id, suit)).in_place()

    @control(Id.DETAIL)
    async def study(self, request: Request, reading_id: int, detail: Detail) -> Reply:
        return _rolled(await request.write(readings.study, reading_id, detail)).in_place()

    @control(Id.READING_DRAMA)
    async def drama(self, request: Request, roll_id: int, spent: int) -> Reply:
        return _rolled(await request.write(readings.spend_drama, roll_id, spent)).in_place()

    @control(Id.LOOK)
    async def look(self, request: Request, reading_id: int) -> Reply:
        sight, oversight = await request.read(readings.look, reading_id)
        return draw.overseen(sight, oversight) if oversight else draw.sight(sight)

    @control(Id.SHARE)
    async def share(self, request: Request, reading_id: int) -> Reply:
        told = draw.shared(await request.write(readings.share, reading_id))
        # The words are the topic, so if she has learned more since, she sees them again first.
        asking.preview(
            request,
            told.content,
            replace(told, content=lines("Tell the table this?", told.content)),
        )
        return told

    @control(Id.VOID)
    async def void(self, request: Request, reading_id: int) -> Reply:
        return draw.sight(await request.write(readings.void, reading_id)).in_place()

    @command()
    async def familiarity(
        self,
        request: Request,
        person: Person,
        level: FamiliarityChoice,
        character: OwnCharacter | None = None,
    ) -> Reply:
        """Say how well a strega knows someone

        Args:
            person: Whom she knows
            level: How often she sees them
            character: The strega, if not your active character
        """
        strega, person = await request.write(searches.set_familiarity, character, person, level)
        return Reply(f"{bold(strega)} knows {bold(person)}: **{level}** ({WHO_THAT_IS[level]}).")


class Journals(Cog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._painter = Painter()

    @command()
    async def journal(
        self, request: Request, person: Person | None = None, character: OwnCharacter | None = None
    ) -> Reply:
        """What your strega has found, and when

        Args:
            person: Only this person's strands
            character: Whose journal, if not your active character's
        """
        return draw.journal(await request.write(journals.show, character, person))

    @control(Id.JOURNAL)
    async def journal_page(
        self, request: Request, strega_id: int, person_id: int | None, page: int
    ) -> Reply:
        return draw.journal(
            await request.read(journals.reopen, strega_id, person_id, page)
        ).in_place()

    @command()
    async def web(
        self, request: Request, person: Person | None = None, character: OwnCharacter | None = None
    ) -> Reply:
        """A picture of your strega's journal or, for a GM, of the truth

        Args:
            person: Who is at its centre
            character: Whose journal to draw
        """
        web = await request.write(webs.show, character, person)
        return draw.web(web, await self._paint(request, web))

    @control(Id.WEB_SHARE)
    async def share_web(self, request: Request, strega_id: int, centre_id: int | None) -> Reply:
        web = await request.write(webs.share, strega_id, centre_id, request.message_id)
        return draw.web(web, await self._paint(request, web), shared=True).in_place()

    async def _paint(self, request: Request, web: Web) -> Picture:
        request.defer()
        threads = [Line(*strand) for strand in web.strands]
        return await self._painter.paint(draw.web_title(web), web.date, threads, web.centre)


def _rolled(read: Read) -> Reply:
    return draw.overseen(read.sight, read.oversight) if read.oversight else draw.read(read)
