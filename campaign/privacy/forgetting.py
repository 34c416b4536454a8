"""Removing a member's Discord identity from a server's data. Everyone's records stay."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from sqlalchemy import delete, exists, func, or_, select, update

from campaign.core import cards
from campaign.core.context import Context
from campaign.core.models import Change, Character, Draft, Edit, Member, Notice
from campaign.core.models.policies import undone_tables, user_id_columns
from campaign.core.news import SheetFact, SheetPart
from campaign.core.prompts import confirm
from campaign.core.users import Identity
from campaign.names import registry
from campaign.privacy import undo_log
from campaign.privacy.namesakes import FORGOTTEN, Namesakes, is_one_of
from rules.phrasing import series
from rules.words import fold
from storage.columns import keys_to


def forget_caller(ctx: Context) -> int:
    """Remove the caller from every campaign. Returns how many characters became NPCs."""
    played = _played_by(ctx, ctx.user_id)
    is_named_gm = any(campaign.has_gm(ctx.user_id, ()) for campaign in ctx.campaigns)
    confirm(ctx, _preview(played, is_named_gm=is_named_gm))
    with cards.marking_affected(ctx, undone_tables()):
        _erase(ctx, ctx.caller.user)
    return len(played)


def forget_by_id(ctx: Context, user_id: int) -> int | None:
    """For the host: the same, by the names that are stored. None if the server has nothing."""
    member = ctx.db.get(Member, user_id)
    if member:
        user = Identity(user_id, member.name, member.handle)
    elif any(ctx.db.scalar(select(exists().where(key == user_id))) for key in user_id_columns()):
        user = Identity(user_id, str(user_id), str(user_id))
    else:
        return None
    played = _played_by(ctx, user_id)
    _erase(ctx, user)
    return len(played)


def forget(ctx: Context, user: Identity) -> None:
    """Untie the member from the campaigns' contents. Their notes go. A GM stays one."""
    erased_notes = set()
    for character in _played_by(ctx, user.id):
        erased_notes.add(character.notes)
        character.notes = ""

    names = {user.name, user.handle, *undo_log.names_given_after(ctx, user.id)}
    renamed = {}
    for character in _named_after(ctx, user):
        names.add(character.name)
        ctx.fetch(Character, character.id)  # A name must be free in that character's campaign.
        registry.give_name(ctx, character, registry.free_name(ctx, FORGOTTEN))
        renamed[character.id] = character.name

    namesakes = Namesakes(names, cast=ctx.db.scalars(select(Character.name)))
    undo_log.remove_member(ctx, user.id, namesakes, renamed)
    _hide_in_edits(ctx, namesakes)
    for notice in ctx.db.scalars(select(Notice)).all():
        notice.facts = tuple(_hidden_in_fact(fact, namesakes) for fact in notice.facts)
    _delete_drafts_about(ctx, user, namesakes, erased_notes - {""})
    ctx.db.execute(delete(Member).where(Member.id == user.id))


def forget_unused(ctx: Context) -> None:
    """Remove the members to whom no campaign refers, even in its undo log."""
    uses = [select(key).where(key.is_not(None)) for key in keys_to(Member.__tablename__)]
    unused = (Member.id.not_in(use) for use in uses)
    logged = or_(func.instr(Change.rows, Member.id) > 0, func.instr(Change.told, Member.id) > 0)
    ctx.db.execute(delete(Member).where(*unused, ~exists().where(logged)))


def _played_by(ctx: Context, user_id: int) -> Sequence[Character]:
    played = select(Character).where(Character.player_id == user_id).order_by(Character.id)
    return ctx.db.scalars(played).all()


def _erase(ctx: Context, user: Identity) -> None:
    forget(ctx, user)
    for column in user_id_columns():
        ctx.db.execute(delete(column.table).where(column == user.id))


def _preview(played: Sequence[Character], *, is_named_gm: bool) -> str:
    sentences = ["Remove your Discord id and names from this server's data?"]
    if len(played) == 1:
        sentences.append(f"{played[0].name} will become an NPC.")
    elif played:
        sentences.append(f"{series(hero.name for hero in played)} will become NPCs.")
    if with_notes := [hero.name for hero in played if hero.notes]:
        sentences.append(f"The notes on {series(with_notes)} will be erased.")
    if is_named_gm:
        sentences.append("You will stop being a GM, unless a role makes you one.")
    sentences.append("This can't be undone.")
    return " ".join(sentences)


def _named_after(ctx: Context, user: Identity) -> list[Character]:
    keys = {fold(user.name), fold(user.handle)}
    theirs = or_(Character.player_id == user.id, Character.named_after_id == user.id)
    return [
        character
        for character in ctx.db.scalars(select(Character).where(theirs))
        if character.named_after_id == user.id or is_one_of(character.name, keys)
    ]


def _hide_in_edits(ctx: Context, namesakes: Namesakes) -> None:
    for edit_id, parts, text in ctx.db.execute(select(Edit.id, Edit.parts, Edit.text)).all():
        new_parts = tuple(map(namesakes.hide_in_phrase, parts))
        new_text = namesakes.hide_in_old_text(text)
        if new_parts != parts or new_text != text:
            ctx.db.execute(
                update(Edit).filter_by(id=edit_id).values(parts=new_parts, text=new_text)
            )


def _hidden_in_fact(fact: SheetFact, namesakes: Namesakes) -> SheetFact:
    if fact.part not in (SheetPart.NAME, SheetPart.FAMILIARITY):
        return fact
    fact = replace(fact, name=namesakes.hide(fact.name))
    if fact.part is SheetPart.NAME and fact.before and fact.after:
        return replace(fact, before=namesakes.hide(fact.before), after=namesakes.hide(fact.after))
    return fact


def _delete_drafts_about(
    ctx: Context, user: Identity, namesakes: Namesakes, notes: Collection[str]
) -> None:
    """Another member's open prompt may name the member or a namesake, or hold their notes."""
    mentions = {fold(user.name), fold(user.handle)}

    def names_them(typed: str) -> bool:
        is_mention = typed.startswith("@") and fold(typed) in mentions
        return is_mention or str(user.id) in typed or typed in namesakes

    for draft in ctx.db.scalars(select(Draft)).all():
        values = list(_values_in(json.loads(draft.content)))
        entries = (typed.strip() for value in values for typed in value.split(","))
        if any(map(names_them, entries)) or any(value in notes for value in values):
            ctx.db.delete(draft)


def _values_in(content: object) -> Iterator[str]:
    if isinstance(content, dict):
        content = list(content.values())
    if isinstance(content, list):
        for item in content:
            yield from _values_in(item)
    elif isinstance(content, str) or type(content) is int:
        yield str(content)
