"""/roll, /odds, /history, /luck and /macro."""

import asyncio
from dataclasses import replace
from typing import Annotated

from discord.app_commands import Range

from campaign.dice import checks, history, macros, rolls
from campaign.values import Visibility
from cogs.draw import history as draw_history
from cogs.draw import odds as draw_odds
from cogs.draw import rolls as draw
from cogs.kit.cog import Cog, GroupCog, command, control
from cogs.kit.ids import Id
from cogs.kit.options import Count, OwnCharacter, Person, Suggested, Tier, VisibilityChoice
from cogs.kit.replies import Reply
from cogs.kit.request import Request
from cogs.kit.text import bold, plain
from cogs.lots import Attribute
from rules.errors import Refusal
from rules.notation import LARGEST_NUMBER
from rules.odds import Odds
from rules.rolls import Call

DiceOrMacro = Annotated[str, Suggested(macros.suggestions, "character", echo=True)]
MacroName = Annotated[str, Suggested(macros.suggestions, "character")]
TN = Annotated[int, Range[int, -LARGEST_NUMBER, LARGEST_NUMBER]]


class Dice(Cog):
    @command()
    async def roll(
        self,
        request: Request,
        dice: DiceOrMacro,
        tn: TN | None = None,
        raises: Count = 0,
        free_raises: Count = 0,
        unskilled: bool = False,
        label: str | None = None,
        character: OwnCharacter | None = None,
        visibility: VisibilityChoice = Visibility.PUBLIC,
    ) -> Reply:
        """Roll & Keep, ordinary dice, or a macro

        Args:
            dice: 5k3, wits+cups, 2d6+3, 4d6kh3, 3#5k2, or a macro's name
            tn: The Target Number
            raises: Each adds 5 to the TN
            free_raises: Each adds 5 to the total
            unskilled: No die explodes, and the TN is 5 higher
            label: What the roll is for
            character: Who rolls, if not your active character
            visibility: Who sees the result
        """
        call = Call(dice, tn, raises, free_raises, unskilled)
        return draw.rolled(await request.anywhere(rolls.roll, call, label, character, visibility))

    @control(Id.AGAIN)
    async def again(self, request: Request, roll_id: int) -> Reply:
        return draw.rolled(await request.write(rolls.again, roll_id))

    @control(Id.DRAMA)
    async def drama(self, request: Request, roll_id: int, spent: int) -> Reply:
        return draw.shown(await request.write(rolls.spend_drama, roll_id, spent)).in_place()

    @control(Id.ROLL_LOOK)
    async def look(self, request: Request, roll_id: int) -> Reply:
        return replace(draw.shown(await request.read(rolls.look, roll_id)), private=True)

    @control(Id.REVEAL)
    async def reveal(self, request: Request, roll_id: int) -> Reply:
        return draw.shown(await request.write(rolls.reveal, roll_id)).in_place()

    @command()
    async def odds(
        self,
        request: Request,
        dice: DiceOrMacro | None = None,
        tn: TN | None = None,
        attribute: Attribute | None = None,
        difficulty: Tier | None = None,
        unskilled: bool = False,
        attack: bool = False,
    ) -> Reply:
        """The exact chances of a roll or a Check

        Args:
            dice: 5k3, wits+cups, 2d6+3, or a macro's name
            tn: The Target Number
            attribute: For a Check: a stat on your sheet, or a number
            difficulty: For a Check: its Difficulty
            unskilled: No die explodes, and the TN is 5 higher
            attack: The Rule of Fours never denies an attack its CRIT
        """
        if dice is not None and attribute is None and difficulty is None and not attack:
            plan = await request.anywhere(rolls.preview, Call(dice, tn, unskilled=unskilled))
            return await asyncio.to_thread(lambda: draw_odds.of_dice(Odds.of(plan)))
        if attribute is None or difficulty is None or (dice, tn, unskilled) != (None, None, False):
            raise Refusal("Give dice, such as 5k3, or else a Check's attribute and difficulty.")
        check = await request.anywhere(checks.preview, attribute, difficulty, attack=attack)
        return draw_odds.of_check(check)

    @command()
    async def history(self, request: Request, character: Person | None = None) -> Reply:
        """The recent rolls that you may see

        Args:
            character: Only this character's
        """
        # Only naming someone can change anything: a mentioned member may get a character.
        run = request.write if character else request.read
        return draw_history.history(await run(history.show, character))

    @control(Id.HISTORY)
    async def history_page(self, request: Request, character_id: int | None, page: int) -> Reply:
        return draw_history.history(
            await request.read(history.reopen, character_id, page)
        ).in_place()

    @command()
    async def luck(self, request: Request, character: Person | None = None) -> Reply:
        """How the dice have fallen in public, against fair dice

        Args:
            character: Only this character's
        """
        luck = await request.write(history.luck, character)
        reply = draw_history.luck(luck)
        return replace(reply, private=True) if luck.secret else reply


class Macros(GroupCog, group_name="macro", group_description="Saved rolls"):
    @command()
    async def save(
        self, request: Request, name: str, dice: str, character: OwnCharacter | None = None
    ) -> Reply:
        """Save a roll under a name

        Args:
            name: What to type in /roll
            dice: Such as finesse+fencing, or 7k4+5
            character: Whose macro, if not your active character's
        """
        name, dice = await request.write(macros.save, character, name, dice)
        return Reply(f"Saved. {bold(name)} rolls {plain(dice)}.")

    @command("list")
    async def listing(self, request: Request, character: OwnCharacter | None = None) -> Reply:
        """Your saved rolls

        Args:
            character: Whose macros, if not your active character's
        """
        return draw_history.macros(await request.write(macros.listing, character))

    @control(Id.MACROS)
    async def listing_page(self, request: Request, character_id: int, page: int) -> Reply:
        return draw_history.macros(await request.read(macros.reopen, character_id, page)).in_place()

    @command()
    async def delete(
        self, request: Request, name: MacroName, character: OwnCharacter | None = None
    ) -> Reply:
        """Delete a saved roll

        Args:
            name: The macro's name
            character: Whose macro, if not your active character's
        """
        return Reply(f"Deleted {bold(await request.write(macros.remove, character, name))}.")
