"""/strand."""

from functools import partial
from typing import Annotated

from discord.app_commands import Range

from campaign.sorte.answers import asking
from campaign.sorte.limits import OLDEST_STRAND
from campaign.sorte.strands import recording, revealing
from campaign.sorte.strands.listing import list_strands
from campaign.sorte.truth.state import StrandDetails
from cogs.dispatch.cog import GroupCog, command, control
from cogs.dispatch.messages import Reply
from cogs.dispatch.options import OneOf, PartyOrPeople, Person, Suggested, SuitChoice
from cogs.dispatch.request import Request
from cogs.sorte import wording
from cogs.sorte.answers import replies as answer_replies
from cogs.sorte.strands import edit_replies, replies
from rules.matching import containing
from rules.strands import FLAVORS, Detail, Direction, Importance

_DIRECTIONS = {Direction.FORWARD: "first → second", Direction.BACKWARD: "second → first"}
DirectionChoice = Annotated[Direction, OneOf(Direction, labels=_DIRECTIONS)]
ImportanceChoice = Annotated[Importance, OneOf(Importance, wording.IMPORTANCE)]
_FLAVORS = [flavor for usual in FLAVORS.values() for flavor in usual]
DetailList = Annotated[
    str, Suggested(also=partial(containing, ["all", "none", *Detail]), echo=True)
]
Flavor = Annotated[str, Suggested(also=partial(containing, _FLAVORS), echo=True)]
Age = Annotated[int, Range[int, 0, OLDEST_STRAND]]


class Strands(GroupCog, group_name="strand", group_description="The truth about strands (GM)"):
    @command("set")
    async def record(
        self,
        request: Request,
        first: Person,
        second: Person,
        suit: SuitChoice,
        direction: DirectionChoice | None = None,
        flavor: Flavor | None = None,
        age: Age | None = None,
        importance_first: ImportanceChoice | None = None,
        importance_second: ImportanceChoice | None = None,
    ) -> Reply:
        """Record or change a strand (GM)

        Args:
            first: One end. A new name becomes an NPC
            second: The other end
            suit: Which kind of strand
            direction: Who loves, owes, is hostile or is loyal to whom
            flavor: The finer kind of the relationship
            age: In years
            importance_first: How much it matters to the first
            importance_second: How much it matters to the second
        """
        new = StrandDetails(
            direction=direction,
            flavor=flavor,
            age=age,
            importance_first=importance_first,
            importance_second=importance_second,
        )
        result = await request.write(recording.record, first, second, suit, new)
        return edit_replies.recorded(result)

    @command()
    async def cut(self, request: Request, first: Person, second: Person, suit: SuitChoice) -> Reply:
        """Record that there is no such strand now (GM)

        Args:
            first: One end
            second: The other end
            suit: Which kind of strand
        """
        result = await request.write(recording.record, first, second, suit, None)
        return edit_replies.recorded(result)

    @command("list")
    async def listing(self, request: Request, person: Person | None = None) -> Reply:
        """The strands as they are, and who knows of each (GM)

        Args:
            person: Only this person's strands
        """
        return replies.listing(await request.read_or_write(list_strands, person))

    @control("strands")
    async def listing_page(self, request: Request, person_id: int | None, page: int) -> Reply:
        return replies.listing(await request.read(list_strands, person_id, page)).in_place()

    @command()
    async def reveal(
        self,
        request: Request,
        strega: PartyOrPeople,
        first: Person,
        second: Person,
        suit: SuitChoice,
        details: DetailList | None = None,
    ) -> Reply:
        """Show a strega a strand without a roll (GM)

        Args:
            strega: Who sees it: a strega, several with commas, or party
            first: One end. Importance is given for this one
            second: The other end
            suit: Which kind of strand
            details: all, none, or a list such as direction, age. By default, what her mastery sees
        """
        views = await request.write(revealing.reveal, strega, (first, second), suit, details)
        return Reply("\n".join(wording.sees(view.strega, view.seen) for view in views))

    @command()
    async def pending(self, request: Request) -> Reply:
        """The questions that are waiting for you (GM)"""
        return answer_replies.pending(await request.read_or_write(asking.pending))
