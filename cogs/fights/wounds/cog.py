"""/wound and /heal, and the buttons of a Wound Check."""

from dataclasses import replace
from typing import Annotated

from campaign.fights import wound_checks, wounds
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.messages import Reply
from cogs.dispatch.options import Amount, Count, Suggested
from cogs.dispatch.request import Request
from cogs.fights.wounds import replies

Targets = Annotated[str, Suggested(wounds.suggestions)]


class Wounding(Cog):
    @command()
    async def wound(
        self, request: Request, target: Targets, amount: Amount, firearm: bool = False
    ) -> Reply:
        """Add Flesh Wounds, and offer the Wound Check

        Args:
            target: Your character. A GM can name anyone, a list, or party
            amount: The damage. For a Brute Squad, how many brutes fall
            firearm: A Wound Check that misses badly then costs more
        """
        return replies.wounded(await request.write(wounds.wound, target, amount, firearm))

    @command()
    async def heal(
        self,
        request: Request,
        target: Targets,
        flesh: Count | None = None,
        dramatic: Count | None = None,
    ) -> Reply:
        """Take wounds off. With no numbers, clear the Flesh Wounds

        Args:
            target: Your character. A GM can name anyone, a list, or party
            flesh: How many Flesh Wounds to heal
            dramatic: How many Dramatic Wounds to heal
        """
        return replies.healed(await request.write(wounds.heal, target, flesh, dramatic))

    @control("wound_check")
    async def check(
        self,
        request: Request,
        character_id: int | None,
        in_place: bool = False,
        *,
        values: list[int],
    ) -> Reply:
        made = await request.write(wound_checks.check, character_id or values[0])
        return replace(replies.checked(made), replaces=in_place)

    @control("wound_drama")
    async def drama(self, request: Request, roll_id: int, spent: int) -> Reply:
        reworked = await request.write(wound_checks.spend_drama, roll_id, spent)
        return replies.checked(reworked).in_place()
