"""/alterance."""

from dataclasses import replace

from campaign.alterances import catalogue, describing, designing, editing, granting
from campaign.alterances.designs import AlteranceInput
from cogs.alterances import design_replies, replies, wording
from cogs.alterances.options import (
    CatalogueName,
    EffectText,
    OwnAlterance,
    TargetsAlterance,
    with_effect_options,
)
from cogs.dispatch.cog import GroupCog, command, control
from cogs.dispatch.messages import Form, Reply
from cogs.dispatch.options import (
    ExposureChoice,
    OwnCharacter,
    Person,
    TypeChoice,
)
from cogs.dispatch.request import Request
from cogs.dispatch.text import bold
from rules.alterances import AlteranceType, Effect
from rules.errors import Refusal


class Alterances(GroupCog, group_name="alterance", group_description="Alterances once granted"):
    @command()
    async def describe(
        self,
        request: Request,
        alterance: OwnAlterance,
        appearance: str | None = None,
        character: OwnCharacter | None = None,
        tell: bool | None = None,
    ) -> Reply | Form:
        """Choose how an Alterance shows

        Args:
            alterance: Which one
            appearance: Its manifestation or tell. Leave it out to write in a form
            character: Whose it is, if not your active character's
            tell: A small giveaway that only you and the GM know of, not plain to see
        """
        held = await request.read(describing.named, character, alterance)
        if appearance is None:
            return replies.describe_form(held if tell is None else replace(held, tell=tell))
        return replies.described(
            await request.write(describing.describe, held.id, appearance, tell)
        )

    @control("describe_form")
    async def describe_form(self, request: Request, alterance_id: int) -> Form:
        return replies.describe_form(await request.read(describing.fetch, alterance_id))

    @control("describe")
    async def described(self, request: Request, alterance_id: int, fields: dict[str, str]) -> Reply:
        text = fields["appearance"]
        kind = fields.get("kind")
        tell = kind == "tell" if kind else None
        return replies.described(await request.write(describing.describe, alterance_id, text, tell))

    @command()
    async def advance(
        self,
        request: Request,
        target: Person,
        alterance: TargetsAlterance,
        announce: bool | None = None,
    ) -> Reply:
        """Make a gradual Alterance pronounced, so that its effects start (GM)

        Args:
            target: Who bears it
            alterance: Which one
            announce: Whether to tell the channel. By default, as when it was granted
        """
        advanced = await request.write(granting.advance_named, target, alterance, announce)
        return replies.advanced(advanced)

    @control("onset_advance")
    async def advance_one(
        self, request: Request, alterance_id: int | None, values: list[int]
    ) -> Reply:
        return replies.advanced(await request.write(granting.advance, alterance_id or values[0]))

    @control("tell_show")
    async def show_tell(
        self, request: Request, alterance_id: int | None, values: list[int]
    ) -> Reply:
        alterance_id = alterance_id or values[0]
        tell = await request.write(describing.show_tell, alterance_id, request.message_id)
        return replies.spotted(tell)

    @command()
    async def design(self, request: Request, name: CatalogueName | None = None) -> Reply:
        """Build or edit a catalogue entry in a panel, without granting it (GM)

        Args:
            name: An entry to edit, or the name of a new one
        """
        return design_replies.panel(await request.write(designing.start, name))

    @command()
    @with_effect_options
    async def edit(
        self,
        request: Request,
        target: Person,
        alterance: TargetsAlterance,
        drop: EffectText | None = None,
        effects: tuple[Effect, ...] = (),
        name: str | None = None,
        type: TypeChoice | None = None,  # noqa: A002
        appearance: str | None = None,
        exposure: ExposureChoice | None = None,
    ) -> Reply:
        """Add, reword or drop effects on one bearer's Alterance (GM)

        Args:
            target: Who bears it
            alterance: Which one
            drop: An effect to drop. Add one of the same kind with it, and it is reworded in place
            name: A new name
            type: Follows from the effects if left out
            appearance: A new suggestion. For an NPC, how it shows
            exposure: How the Thae reached them
        """
        given = AlteranceInput(
            name=name, type=type, effects=effects, appearance=appearance, exposure=exposure
        )
        if given == AlteranceInput() and drop is None:
            sketch = await request.write(designing.start_on_copy, target, alterance)
            return design_replies.panel(sketch)
        return replies.edited(await request.write(editing.edit, target, alterance, given, drop))

    @command()
    async def remove(self, request: Request, target: Person, alterance: TargetsAlterance) -> Reply:
        """Take an Alterance away (GM)

        Args:
            target: Who bears it
            alterance: Which one
        """
        held = await request.write(granting.remove, target, alterance)
        return Reply(f"{bold(held.bearer)} no longer has {bold(held.title)}.")

    @command("catalogue")
    async def browse(
        self,
        request: Request,
        name: CatalogueName | None = None,
        type: TypeChoice | None = None,  # noqa: A002
        remove: bool = False,
    ) -> Reply:
        """Browse the Alterances on offer

        Args:
            name: Show just this one
            type: Show just this type
            remove: Take the named one out of the campaign's own catalogue (GM)
        """
        if remove:
            if name is None:
                raise Refusal("Give the name of the entry to remove.")
            removed = await request.write(catalogue.remove, name)
            return Reply(f"{bold(removed)} has left the catalogue.")
        if name is None:
            return replies.catalogue(await request.read(catalogue.browse, type))
        design = await request.read(catalogue.look_up, name)
        return Reply(wording.heading(design), wording.details(design))

    @control("catalogue")
    async def browse_page(self, request: Request, type_: AlteranceType | None, page: int) -> Reply:
        return replies.catalogue(await request.read(catalogue.browse, type_, page)).in_place()
