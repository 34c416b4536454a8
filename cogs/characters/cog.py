"""/character."""

from enum import StrEnum
from typing import Annotated

from campaign.characters import (
    autocomplete,
    deleting,
    editing,
    forms,
    merging,
    pages,
    party,
    playing,
    roster,
)
from campaign.characters.editing import SheetChanges
from campaign.characters.writing import Words
from campaign.core.errors import Outdated
from cogs.characters import edit_replies, list_replies, page_replies, sheet_replies
from cogs.dispatch.cog import Cog, GroupCog, command, control
from cogs.dispatch.messages import Form, Reply
from cogs.dispatch.options import OneOf, OwnCharacter, Person, Suggested, User
from cogs.dispatch.prompts import changed
from cogs.dispatch.request import Request
from cogs.dispatch.text import bold
from rules.errors import Refusal
from rules.strands import Mastery

Removable = Annotated[str, Suggested(autocomplete.removable, "character")]


class NoMastery(StrEnum):
    NONE = "none"


class Characters(GroupCog, group_name="character", group_description="Characters and their sheets"):
    @command()
    async def create(
        self,
        request: Request,
        name: str,
        stats: str | None = None,
        mastery: Annotated[Mastery, OneOf(Mastery)] | None = None,
        npc: bool = False,
        unlisted: bool = False,
        about: str | None = None,
        secret: str | None = None,
        notes: str | None = None,
        arcana: str | None = None,
    ) -> Reply:
        """Make a character, who becomes your active one

        Args:
            name: Up to 64 characters
            stats: Such as wits 3, cups 2, prowess 4. Leave it out to paste a whole sheet next
            mastery: Makes her a strega
            npc: Makes an NPC instead (GM)
            unlisted: Makes an NPC whom players don't see until they name them in full (GM)
            about: Who they are, such as the Caligari confessor. Public, unless they are unlisted
            secret: What only GMs may know (GM)
            notes: For the character's player and the GMs
            arcana: Their Virtue or Hubris, or none
        """
        words = Words(about=about, secret=secret, notes=notes, arcana=arcana)
        changes = SheetChanges(
            stats=stats, mastery=mastery, npc=npc, unlisted=unlisted, words=words
        )
        return page_replies.page(await request.write(editing.create, name, changes))

    @command()
    async def edit(
        self,
        request: Request,
        character: OwnCharacter | None = None,
        stats: str | None = None,
        mastery: Annotated[Mastery | NoMastery, OneOf([*Mastery, *NoMastery])] | None = None,
        name: str | None = None,
        player: User | None = None,
        unlisted: bool | None = None,
        remove_stat: Removable | None = None,
        npc: bool = False,
        about: str | None = None,
        secret: str | None = None,
        notes: str | None = None,
        arcana: str | None = None,
    ) -> Reply:
        """Change, rename or hand over a character

        Args:
            character: Who, if not your active character
            stats: Stats or weapons to add or change, such as wits 4, rapier 2k2
            mastery: Her mastery, or none
            name: A new name
            player: Hand the character to this member
            unlisted: Whether an NPC is hidden from players who haven't named them (GM)
            remove_stat: A stat or weapon to take off the sheet
            npc: Turn a player's character into an NPC (GM)
            about: Who they are, such as the Caligari confessor. Public, unless they are unlisted
            secret: Replaces what only GMs may know (GM). To add to it, press Edit on their page
            notes: Replaces the notes. To add to them, press Edit on the sheet
            arcana: Their Virtue or Hubris, or none
        """
        if player and player.is_bot:
            raise Refusal("A bot can't play a character.")
        changes = SheetChanges(
            name=name,
            stats=stats,
            remove_stat=remove_stat,
            mastery=mastery if isinstance(mastery, Mastery) else None,
            remove_mastery=mastery is NoMastery.NONE,
            player=player.user if player else None,
            npc=npc,
            unlisted=unlisted,
            words=Words(about=about, secret=secret, notes=notes, arcana=arcana),
        )
        return edit_replies.edited(await request.write(editing.edit, character, changes))

    @control("sheet_edit_form")
    async def edit_form(
        self, request: Request, character_id: int, draft_id: int | None = None
    ) -> Form:
        return edit_replies.form(await request.read_or_write(forms.show, character_id, draft_id))

    @control("sheet_edit")
    async def save_form(
        self, request: Request, character_id: int, draft_id: int, fields: dict[str, str]
    ) -> Reply:
        typed = edit_replies.typed_in(fields)
        edited = await request.write(forms.save, character_id, draft_id, typed)
        return edit_replies.edited(edited).in_place()

    @command()
    async def sheet(self, request: Request, character: Person | None = None) -> Reply:
        """Your sheet, or the page of what you know about someone

        Args:
            character: Who, by name or by who they are, if not your active character
        """
        return page_replies.page(await request.read_or_write(pages.show, character))

    @control("sheet")
    async def sheet_page(self, request: Request, character_id: int, page: int) -> Reply:
        shown = await request.read_or_write(pages.show, character_id)
        return page_replies.page(shown, page).in_place()

    @control("sheet_open")
    async def open_sheet(self, request: Request, character_id: int) -> Reply:
        return page_replies.page(await request.read_or_write(pages.show, character_id))

    @control("sheet_pick")
    async def pick_sheet(self, request: Request, values: list[str]) -> Reply:
        """The menu holds names, since gaps between ids would show where unlisted NPCs are."""
        return page_replies.page(await request.read_or_write(pages.show, values[0]))

    @control("sheet_share")
    async def share(self, request: Request, character_id: int, seen: str) -> Reply:
        try:
            sheet = await request.write(pages.share, character_id, seen, request.message_id)
        except Outdated as outdated:
            return changed(page_replies.page(outdated.view))
        return sheet_replies.shared(sheet).in_place()

    @command()
    async def use(self, request: Request, character: OwnCharacter | None = None) -> Reply:
        """Switch your active character

        Args:
            character: Whom you now speak for. Leave it out to stop playing an NPC
        """
        name = await request.write(playing.use, character)
        return Reply(f"You are now playing {bold(name)}." if name else "You now roll as yourself.")

    @command("list")
    async def roster(self, request: Request) -> Reply:
        """The characters that you know of"""
        return list_replies.roster(await request.read(roster.show))

    @control("roster")
    async def roster_page(self, request: Request, page: int) -> Reply:
        return list_replies.roster(await request.read(roster.show, page)).in_place()

    @command()
    async def delete(self, request: Request, character: OwnCharacter) -> Reply:
        """Delete a character, after asking

        Args:
            character: Who
        """
        name = await request.write(deleting.delete_character, character)
        return Reply(f"Deleted {bold(name)}.")

    @command()
    async def merge(self, request: Request, character: Person, into: Person) -> Reply:
        """Two names were one NPC: strands, journals and discounts follow (GM)

        Args:
            character: The name that goes
            into: The name that stays
        """
        merged = await request.write(merging.merge, character, into)
        return Reply(f"{bold(merged.old)} is now {bold(merged.kept)}.")


class Parties(Cog):
    @command()
    async def party(self, request: Request, search: str | None = None) -> Reply:
        """Every player character at a glance, as far as you may see them

        Args:
            search: Only what mentions this, such as dark
        """
        return list_replies.party(await request.read_or_write(party.show, search))

    @control("party")
    async def party_page(self, request: Request, draft_id: int | None, page: int) -> Reply:
        return list_replies.party(await request.read(party.turn_to, draft_id, page)).in_place()
