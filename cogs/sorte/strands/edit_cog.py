"""The menu and buttons by which a GM edits and adds strands without typing a command."""

from campaign.core.errors import Outdated
from campaign.sorte.strands import editing
from campaign.sorte.strands.editing import StrandId
from cogs.dispatch.cog import Cog, control
from cogs.dispatch.messages import Form, Reply
from cogs.dispatch.request import Request
from cogs.sorte.strands import edit_replies, forms
from cogs.sorte.strands.forms import Origin
from rules.strands import Suit


class StrandForms(Cog):
    @control("strand_pick")
    async def pick(
        self, request: Request, person_id: int | None, page: int | None, values: list[str]
    ) -> Form:
        return await self.edit_form(request, *forms.picked(values[0]), person_id, page)

    @control("strand_edit_form")
    async def edit_form(
        self,
        request: Request,
        first_id: int,
        second_id: int,
        suit: Suit,
        person_id: int | None,
        page: int | None,
        seen: str | None = None,
    ) -> Form:
        strand = await request.read(editing.show, StrandId(first_id, second_id, suit))
        return forms.editing(strand, Origin(person_id, page), seen)

    @control("strand_edit")
    async def save(
        self,
        request: Request,
        first_id: int,
        second_id: int,
        suit: Suit,
        person_id: int | None,
        page: int | None,
        seen: str,
        fields: dict[str, str],
    ) -> Reply:
        origin = Origin(person_id, page)
        new = forms.edited(fields)
        try:
            result = await request.write(
                editing.save, StrandId(first_id, second_id, suit), seen, new
            )
        except Outdated as outdated:
            return edit_replies.changed_meanwhile(outdated.view, new, origin).in_place()
        return edit_replies.saved(result, origin).in_place()

    @control("strand_add")
    async def add(self, request: Request, person_id: int) -> Reply:
        return edit_replies.other_ends(await request.read(editing.other_ends, person_id)).in_place()

    @control("strand_other")
    async def choose_other(
        self, request: Request, person_id: int, _menu: int, values: list[int]
    ) -> Reply:
        strands = await request.read(editing.of_each_suit, person_id, values[0])
        return edit_replies.suits(strands).in_place()

    @control("strand_name_form")
    async def name_form(self, request: Request, person_id: int) -> Form:
        return forms.naming(person_id, await request.read(editing.name_of, person_id))

    @control("strand_name")
    async def add_by_name(self, request: Request, person_id: int, fields: dict[str, str]) -> Reply:
        suit = Suit(fields["suit"])
        added = await request.write(editing.add_by_name, person_id, fields["name"], suit)
        return edit_replies.added(added).in_place()
