"""/alter, and its picker."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, ClassVar

from campaign.alterances import editing, granting, pickers
from campaign.alterances.designs import AlteranceInput, GrantOptions, parse_due
from cogs.alterances import picker_replies, replies
from cogs.alterances.options import CatalogueName, with_effect_options
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.messages import Form, Reply
from cogs.dispatch.options import (
    ExposureChoice,
    OneOf,
    PartyOrPeople,
    TypeChoice,
)
from cogs.dispatch.request import Request
from rules.alterances import AlteranceType, Effect, Onset


class Alter(Cog):
    member_menus: ClassVar[Mapping[str, str]] = {"Alter": "alter"}

    @command()
    @with_effect_options
    async def alter(
        self,
        request: Request,
        target: PartyOrPeople,
        name: CatalogueName | None = None,
        type: TypeChoice | None = None,  # noqa: A002
        effects: tuple[Effect, ...] = (),
        appearance: str | None = None,
        exposure: ExposureChoice | None = None,
        onset: Annotated[Onset, OneOf(Onset)] = Onset.SUDDEN,
        announce: bool = True,
        due: str | None = None,
    ) -> Reply:
        """Grant an Alterance (GM)

        Args:
            target: Whom the Thae changes: names or @members with commas between them, or party
            name: From the catalogue, or a new one. Leave it out to browse or draw at random
            type: Follows from the effects if left out
            appearance: Your suggestion for how it shows. For an NPC, how it does
            exposure: How the Thae reached them
            onset: Gradual shows only signs until you advance it
            announce: Whether to tell the channel
            due: Makes it gradual, and reminds you after this long, such as 2 weeks
        """
        given = AlteranceInput(
            name=name, type=type, effects=effects, appearance=appearance, exposure=exposure
        )
        options = GrantOptions(onset=onset, announce=announce)
        if due:
            options = replace(options, onset=Onset.GRADUAL, due_in=parse_due(due))
        if name is None:
            return picker_replies.picker(await request.write(pickers.start, target, given, options))
        return replies.granted(await request.write(granting.grant_named, target, given, options))

    @control("picker_page", "picker_type")
    async def picker_page(
        self, request: Request, draft_id: int, type_: AlteranceType | None, page: int = 0
    ) -> Reply:
        picker = await request.read(pickers.browse, draft_id, type_, page)
        return picker_replies.picker(picker).in_place()

    @control("picker_draw")
    async def draw_one(self, request: Request, draft_id: int, type_: AlteranceType | None) -> Reply:
        picker = await request.write(pickers.draw, draft_id, type_)
        return picker_replies.picker(picker).in_place()

    @control("picker_onset_form")
    async def onset_form(self, request: Request, draft_id: int, drawn: bool) -> Form:
        await request.read(pickers.browse, draft_id, None, 0)  # Refuses if it is out of date.
        return picker_replies.onset_form(draft_id, drawn=drawn)

    @control("picker_onset")
    async def make_gradual(
        self, request: Request, draft_id: int, drawn: bool, fields: dict[str, str]
    ) -> Reply:
        due = fields.get("due", "")
        picker = await request.write(pickers.set_onset, draft_id, Onset.GRADUAL, due, drawn=drawn)
        return picker_replies.picker(picker).in_place()

    @control("picker_sudden")
    async def make_sudden(self, request: Request, draft_id: int, drawn: bool) -> Reply:
        picker = await request.write(pickers.set_onset, draft_id, Onset.SUDDEN, "", drawn=drawn)
        return picker_replies.picker(picker).in_place()

    @control("effects_back")
    async def restore_effects(self, request: Request, alterance_id: int) -> Reply:
        restored = await request.write(editing.restore_effects, alterance_id)
        return replies.edited(restored).in_place()

    @control("pick", "pick_drawn")
    async def pick(self, request: Request, draft_id: int, values: list[str]) -> Reply:
        return replies.granted(await request.write(pickers.grant, draft_id, *values)).in_place()
