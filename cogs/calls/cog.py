"""/check."""

from typing import Annotated

from campaign.calls import (
    answering,
    autocomplete,
    calling,
    dice_drama,
    dice_revealing,
    lots_ticking,
    news,
    resolving,
)
from campaign.calls.call_input import CallInput
from campaign.calls.call_views import CalledViews
from campaign.calls.lots_ticking import CallPicker
from campaign.core.errors import Outdated
from campaign.core.visibility import Visibility
from campaign.lots.ticks import MenuChoice
from cogs.calls import lots_wording, replies
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.messages import Form, Reply
from cogs.dispatch.options import PartyOrPeople, Person, Suggested, Tier, VisibilityChoice
from cogs.dispatch.prompts import changed
from cogs.dispatch.request import Request

Attribute = Annotated[str, Suggested(autocomplete.attributes)]


class Calls(Cog):
    @command()
    async def check(
        self,
        request: Request,
        attribute: Attribute,
        difficulty: Tier | None = None,
        who: PartyOrPeople | None = None,
        label: str | None = None,
        attack: bool = False,
        against: Person | None = None,
        their_attribute: Attribute | None = None,
        visibility: VisibilityChoice = Visibility.PUBLIC,
        show_difficulty: bool = False,
    ) -> Reply:
        """Call one Check of the party, on one card (GM)

        Args:
            attribute: A Trait and any Knack, such as wits+etiquette. Or a Discipline, to cast lots
            difficulty: The TN, or Tiers for Cast Lots, kept secret. Leave it out to give it later
            who: Names, with commas. By default, the player characters in the scene, or else all
            label: What the Check is for
            attack: For Cast Lots: the Rule of Fours never denies an attack its CRIT
            against: An opponent, for a contested roll or an opposed Check
            their_attribute: What the opponent uses, if not the same
            visibility: Secret shows each player only their own row. Blind rolls for all, unseen
            show_difficulty: Put the TN or Difficulty on the card
        """
        given = CallInput(
            attribute=attribute,
            difficulty=difficulty,
            who=who,
            label=label,
            attack=attack,
            against=against,
            their_attribute=their_attribute,
            visibility=visibility,
            show_difficulty=show_difficulty,
        )
        return replies.called(await request.write(calling.call, given))

    @control("call_look")
    async def look(self, request: Request, check_id: int) -> Reply:
        return replies.looked(await request.read_or_write(answering.look, check_id))

    @control("call_cast")
    async def throw(self, request: Request, check_id: int, has_seen_shifts: bool = False) -> Reply:
        if has_seen_shifts or request.message_has(lots_wording.shifts_button(check_id).id):
            result: CallPicker | CalledViews = await request.write(answering.throw_own, check_id)
        else:
            result = await request.write(lots_ticking.offer_or_throw, check_id)
        if isinstance(result, CallPicker):
            return lots_wording.picker(result)
        return replies.redrawn(result, on_card=_is_on_card(request, check_id))

    @control("call_nudge")
    async def nudge(self, request: Request, check_id: int) -> Reply:
        return replies.nudged(await request.write(news.ping_the_waiting, check_id))

    @control("call_rest")
    async def throw_the_rest(self, request: Request, check_id: int) -> Reply:
        views = await request.write(answering.throw_the_rest, check_id)
        return replies.redrawn(views, on_card=_is_on_card(request, check_id))

    @control("call_drama")
    async def drama(self, request: Request, check_id: int, shown: int) -> Reply:
        views = await request.write(dice_drama.spend_from_card, check_id, shown)
        return replies.redrawn(views, on_card=_is_on_card(request, check_id))

    @control("call_row_drama")
    async def row_drama(
        self, request: Request, check_id: int, character_id: int, spent: int
    ) -> Reply:
        views = await request.write(dice_drama.spend_on_row, check_id, character_id, spent)
        return replies.own(views).in_place()

    @control("call_reveal")
    async def reveal(self, request: Request, check_id: int) -> Reply:
        return replies.own(await request.write(dice_revealing.reveal, check_id)).in_place()

    @control("call_resolve_form")
    async def resolve_form(self, request: Request, check_id: int) -> Form:
        so_far = await request.read(resolving.ruling_so_far, check_id)
        return replies.resolve_form(check_id, so_far)

    @control("call_resolve")
    async def resolve(self, request: Request, check_id: int, fields: dict[str, str]) -> Reply:
        views = await request.write(resolving.resolve, check_id, fields["difficulty"])
        return replies.redrawn(views, on_card=_is_on_card(request, check_id))

    @control("call_shifts")
    async def shifts(
        self, request: Request, check_id: int, character_id: int | None = None, page: int = 0
    ) -> Reply:
        reply = lots_wording.picker(
            await request.read(lots_ticking.picker, check_id, character_id, page)
        )
        is_turning_a_page = character_id is not None
        return reply.in_place() if is_turning_a_page else reply

    @control("call_tick")
    async def tick(
        self,
        request: Request,
        check_id: int,
        character_id: int,
        page: int,
        ticked_bits: int,
        listing: str | None = None,
        *,
        values: list[str],
    ) -> Reply:
        choice = MenuChoice(page=page, ticked_bits=ticked_bits, listing=listing, keys=values)
        try:
            picker = await request.write(lots_ticking.tick, check_id, character_id, choice)
        except Outdated as outdated:
            return changed(lots_wording.picker(outdated.view))
        return lots_wording.picker(picker).in_place()


def _is_on_card(request: Request, check_id: int) -> bool:
    """A ping, or a nudge in the GMs' channel, is public too. Only the card has Look as well."""
    return request.from_public_message and request.message_has(replies.look_button(check_id).id)
