"""/points."""

from typing import Annotated

from discord.app_commands import Range

from campaign.people import points
from cogs.alterances import TargetsAlterance
from cogs.draw import characters as draw
from cogs.kit.cog import GroupCog, command, control
from cogs.kit.ids import Id
from cogs.kit.options import Amount, Count, OneOf, OwnCharacter, Person
from cogs.kit.replies import Reply
from cogs.kit.request import Request
from rules.points import Points

Kind = Annotated[Points, OneOf(Points)]


class Ledger(GroupCog, group_name="points", group_description="Story Points and Drama dice"):
    @command()
    async def award(
        self,
        request: Request,
        target: Person,
        amount: Annotated[int, Range[int, -1_000, 1_000]] = 1,
        kind: Kind = Points.STORY,
        reason: str = "",
        alterance: TargetsAlterance | None = None,
    ) -> Reply:
        """Give points (GM)

        Args:
            target: Who earned them
            amount: 1 by default. A negative amount takes some back
            kind: Story Points by default
            reason: Why
            alterance: The Alterance that made the story
        """
        entry = points.Entry(kind, amount, reason)
        return draw.change(await request.write(points.award, target, entry, alterance))

    @command()
    async def refill(self, request: Request, amount: Count | None = None) -> Reply:
        """Reset every player character's Drama dice (GM)

        Args:
            amount: By default, her lowest Trait
        """
        return draw.refilled(await request.write(points.refill, amount))

    @command()
    async def convert(
        self,
        request: Request,
        into: Annotated[Points, OneOf([Points.DEVELOPMENT, Points.PORTENT])],
        amount: Amount = 1,
        character: OwnCharacter | None = None,
    ) -> Reply:
        """Turn Story Points into Development Points or Portents

        Args:
            into: What to buy
            amount: How many to buy
            character: Who, if not your active character
        """
        return draw.change(await request.write(points.convert, character, into, amount))

    @command()
    async def spend(
        self,
        request: Request,
        kind: Kind,
        amount: Amount = 1,
        character: OwnCharacter | None = None,
    ) -> Reply:
        """Spend points

        Args:
            kind: Which
            amount: How many
            character: Who, if not your active character
        """
        return draw.change(await request.write(points.spend, character, kind, amount))

    @command()
    async def show(self, request: Request, character: OwnCharacter | None = None) -> Reply:
        """Your points, and where they came from

        Args:
            character: Who, if not your active character
        """
        return draw.account(await request.write(points.show, character))

    @control(Id.POINTS)
    async def show_page(self, request: Request, character_id: int, page: int) -> Reply:
        return draw.account(await request.read(points.reopen, character_id, page)).in_place()
