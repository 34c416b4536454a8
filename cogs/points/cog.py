"""/points."""

from typing import Annotated

from discord.app_commands import Range

from campaign.dice import spending
from campaign.dice.spending import AddToRoll, RollKind
from campaign.points import accounts, awarding, balance_changes
from cogs.alterances.options import TargetsAlterance
from cogs.dispatch.cog import GroupCog, command, control
from cogs.dispatch.messages import Answer, Reply
from cogs.dispatch.options import Amount, Count, OneOf, OwnCharacter, PartyOrPeople
from cogs.dispatch.request import Invocation, Request
from cogs.points import replies
from rules.points import Points

Kind = Annotated[Points, OneOf(Points)]

# Adding a die from /points spend is the same as pressing that roll's own Drama button.
_DRAMA_BUTTONS = {
    RollKind.DICE: "drama",
    RollKind.READING: "reading_drama",
    RollKind.WOUND_CHECK: "wound_drama",
    RollKind.ATTACK: "attack_drama",
}


class Ledger(GroupCog, group_name="points", group_description="Story Points, Drama dice and XP"):
    @command()
    async def award(
        self,
        request: Request,
        target: PartyOrPeople,
        amount: Annotated[int, Range[int, -1_000, 1_000]] = 1,
        kind: Kind | None = None,
        reason: str = "",
        alterance: TargetsAlterance | None = None,
    ) -> Reply:
        """Give points (GM)

        Args:
            target: Who earned them: a name, several with commas, or party
            amount: 1 by default. A negative amount takes some back
            kind: Story Points by default, or a Drama die if the campaign plays only Sorte
            reason: Why
            alterance: The Alterance that made the story
        """
        award = await request.write(awarding.award, target, amount, kind, reason, alterance)
        return replies.awarded(award)

    @control("hook_award")
    async def award_for(
        self, request: Request, alterance_id: int | None, values: list[int]
    ) -> Reply:
        chosen_id = alterance_id or values[0]
        award = await request.write(awarding.award_for, chosen_id, request.message_id)
        return replies.awarded(award)

    @command()
    async def refill(self, request: Request, amount: Count | None = None) -> Reply:
        """Reset every player character's Drama dice (GM)

        Args:
            amount: By default, each one's lowest Trait
        """
        return replies.refilled(await request.write(balance_changes.refill, amount))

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
        return replies.change(await request.write(balance_changes.convert, character, into, amount))

    @command()
    async def spend(
        self,
        request: Request,
        kind: Kind,
        amount: Amount = 1,
        character: OwnCharacter | None = None,
        reason: str | None = None,
    ) -> Answer:
        """Spend points

        Args:
            kind: Which
            amount: How many
            character: Who, if not your active character
            reason: On what
        """
        outcome = await request.write(spending.spend_points, character, kind, amount, reason)
        if not isinstance(outcome, AddToRoll):
            return replies.change(outcome)
        arguments = {"roll_id": outcome.roll_id, "spent": outcome.spent}
        request.invocation = Invocation(_DRAMA_BUTTONS[outcome.kind], arguments)
        return await self.dispatcher.run(request)

    @command()
    async def show(self, request: Request, character: OwnCharacter | None = None) -> Reply:
        """Your points, and where they came from

        Args:
            character: Who, if not your active character
        """
        return replies.account(await request.read_or_write(accounts.show, character))

    @control("points")
    async def show_page(self, request: Request, character_id: int, page: int) -> Reply:
        return replies.account(await request.read(accounts.show, character_id, page)).in_place()
