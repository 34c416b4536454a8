"""/readstrand, the buttons of a reading, and /familiarity."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from campaign.sorte import looking
from campaign.sorte.panels import rolling, starting
from campaign.sorte.panels.rolling import Step
from campaign.sorte.panels.starting import ReadingOptions
from campaign.sorte.panels.state import AllSuits
from campaign.sorte.panels.views import Panel
from campaign.sorte.readings import playing
from campaign.sorte.readings.familiarity import set_level
from campaign.sorte.readings.playing import ReadingResult
from campaign.sorte.sweeps.grids import Grid
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.messages import Post, Reply
from cogs.dispatch.options import FamiliarityChoice, OneOf, OwnCharacter, PartyOrPeople, Person
from cogs.dispatch.request import Request
from cogs.dispatch.text import bold
from cogs.sorte import wording
from cogs.sorte.panels import replies as panel_replies
from cogs.sorte.readings import replies
from cogs.sorte.sweeps import checklist_replies
from cogs.sorte.sweeps import replies as sweep_replies
from rules.strands import ARCANA, Absent, Detail, Knack, Suit

KnackChoice = Annotated[
    Knack | AllSuits, OneOf([*Suit, *AllSuits, ARCANA], {ARCANA: "the target's Virtue or Hubris"})
]


class Readings(Cog):
    member_menus: ClassVar[Mapping[str, str]] = {"Read strands": "readstrand"}

    @command()
    async def readstrand(
        self,
        request: Request,
        target: Person,
        other: PartyOrPeople | None = None,
        suit: KnackChoice | None = None,
        absent: Annotated[Absent, OneOf(Absent)] | None = None,
        familiarity: FamiliarityChoice | None = None,
        character: OwnCharacter | None = None,
        everyone: bool = False,
    ) -> Reply:
        """Look, in private, for strands between people, or for someone's Arcana

        Args:
            target: Whom she studies: a name or @member
            other: The other end, or several with commas. With this and a suit, she rolls at once
            suit: Which kind of strand, or their Arcana
            absent: Who is out of her sight. In a scene, leave it out
            familiarity: How often she sees the absent one. It is remembered
            character: The strega, if not your active character
            everyone: Read the target against everyone in the scene
        """
        options = ReadingOptions(
            target=target,
            others=other,
            suit=suit,
            absent=absent,
            familiarity=familiarity,
            strega=character,
            everyone=everyone,
        )
        return _step(await request.write(starting.start, options))

    @control("read_target")
    async def read_target(self, request: Request, values: list[str]) -> Reply:
        return _step(await request.write(starting.start, ReadingOptions(target=values[0])))

    @control("read_person")
    async def read_person(self, request: Request, person_id: int) -> Reply:
        return _step(await request.write(starting.start_on, person_id))

    @control("panel_roll")
    async def roll(self, request: Request, draft_id: int, suit: Knack | AllSuits) -> Reply:
        return _step(await request.write(rolling.roll, draft_id, suit)).in_place()

    @control("reading_retry")
    async def try_again(self, request: Request, reading_id: int) -> Reply:
        return replies.read(await request.write(playing.try_again, reading_id)).in_place()

    @control("detail")
    async def study(self, request: Request, reading_id: int, detail: Detail) -> Reply:
        return _redrawn(request, await request.write(playing.study, reading_id, detail))

    @control("reading_drama")
    async def drama(self, request: Request, roll_id: int, spent: int) -> Reply:
        return _redrawn(request, await request.write(playing.spend_drama, roll_id, spent))

    @control("look")
    async def look(self, request: Request, reading_id: int) -> Reply:
        return replies.read(await request.read_or_write(playing.look, reading_id))

    @control("notice")
    async def look_behind_notice(self, request: Request, last_reading_id: int) -> Reply:
        looked = await request.read_or_write(looking.look, last_reading_id)
        if isinstance(looked.seen, Grid):
            reply = sweep_replies.grid(looked.seen)
        else:
            reply = replies.read(looked.seen)
        if not looked.asked:
            return reply
        return reply.then(Post(checklist_replies.asked(looked.asked), private=True))

    @control("look_menu")
    async def look_at_one(self, request: Request, _menu: int, values: list[int]) -> Reply:
        return (await self.look(request, values[0])).in_place()

    @control("share")
    async def share(self, request: Request, reading_id: int) -> Reply:
        request.previewing(replies.share_preview)
        return replies.shared(await request.write(playing.share, reading_id))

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
        known = await request.write(set_level, character, person, level)
        return Reply(f"{bold(known.strega)} {wording.knows(level, known.person)}.")


def _redrawn(request: Request, result: ReadingResult) -> Reply:
    """A reading that was opened from a journal keeps its way back."""
    reply = replies.read(result).in_place()
    way_back = request.button_on_message(wording.BACK_TO_JOURNAL)
    return reply.with_button(way_back) if way_back else reply


def _step(step: Step) -> Reply:
    if isinstance(step, Panel):
        return panel_replies.panel(step)
    if isinstance(step, ReadingResult):
        return replies.read(step)
    return sweep_replies.swept(step)
