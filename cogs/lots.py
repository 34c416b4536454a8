"""/castlots."""

from typing import Annotated

from campaign.dice import checks
from campaign.dice.checks import Attempt
from campaign.people import characters
from campaign.values import Visibility
from cogs.draw import rolls as draw
from cogs.kit.cog import Cog, command, control
from cogs.kit.ids import Id
from cogs.kit.options import OwnCharacter, Suggested, Tier, VisibilityChoice
from cogs.kit.replies import Form, Post, Reply
from cogs.kit.request import Request

Attribute = Annotated[str, Suggested(characters.stat_suggestions, "character")]
ShiftName = Annotated[str, Suggested(checks.shift_suggestions, "character")]


class Lots(Cog):
    @command()
    async def castlots(
        self,
        request: Request,
        attribute: Attribute | None = None,
        difficulty: Tier | None = None,
        shift: ShiftName | None = None,
        attack: bool = False,
        label: str | None = None,
        character: OwnCharacter | None = None,
        visibility: VisibilityChoice = Visibility.PUBLIC,
    ) -> Reply:
        """Throw the WEAL and WOE dice, bare or as a Check

        Args:
            attribute: A stat on the sheet, or a number
            difficulty: In Tiers. Leave it out and a GM resolves the Check
            shift: A Tier Shift that applies
            attack: The Rule of Fours never denies an attack its CRIT
            label: What the roll is for
            character: Who rolls, if not your active character
            visibility: Who sees the result
        """
        attempt = Attempt(attribute, difficulty, shift, attack)
        return draw.rolled(
            await request.anywhere(checks.cast, attempt, label, character, visibility)
        )

    @control(Id.SHIFTS)
    async def shifts(self, request: Request, roll_id: int) -> Reply:
        return draw.ticking(await request.read(checks.ticking, roll_id), request.message_id)

    @control(Id.SHIFTS_PAGE)
    async def shifts_page(
        self, request: Request, roll_id: int, message_id: int, page: int
    ) -> Reply:
        return draw.ticking(
            await request.read(checks.ticking, roll_id, page), message_id
        ).in_place()

    @control(Id.TICK)
    async def tick(
        self,
        request: Request,
        roll_id: int,
        message_id: int,
        page: int,
        ticks: int,
        values: list[str],
    ) -> Reply:
        ticking = await request.write(checks.tick, roll_id, page, ticks, values)
        panel, check = draw.ticking(ticking, message_id).in_place(), draw.shown(ticking.card)
        return panel if check.private else panel.then(Post(check, over_message_id=message_id))

    @control(Id.RESOLVE_FORM)
    async def resolve_form(self, request: Request, roll_id: int) -> Form:
        await request.read(checks.check_resolvable, roll_id)
        return draw.resolve_form(roll_id)

    @control(Id.RESOLVE)
    async def resolve(self, request: Request, roll_id: int, fields: dict[str, str]) -> Reply:
        card = await request.write(checks.resolve, roll_id, fields["difficulty"])
        return draw.shown(card).in_place()
