"""Making a character, and changing their sheet."""

from dataclasses import dataclass, field

from sqlalchemy import select

from campaign.characters import change_kinds, pages, playing, typed_stats, writing
from campaign.characters.pages import PersonPage
from campaign.characters.revisions import Revision
from campaign.characters.writing import Words
from campaign.core import lifecycle
from campaign.core.access import require_gm
from campaign.core.change_kinds import CREATE, RENAMED
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.edits import log_edit
from campaign.core.models import Character
from campaign.core.phrases import Phrase
from campaign.core.prompts import confirm
from campaign.core.users import Identity
from campaign.names import lookup, members, registry
from campaign.names.models import Acquaintance
from campaign.scenes import scenes
from rules.errors import Refusal
from rules.matching import suggest
from rules.phrasing import series
from rules.roll_and_keep import Trait
from rules.sheets import Stats
from rules.stat_blocks.reading import parse_stats
from rules.stat_names import meaning
from rules.stats import KNOWN_STATS
from rules.strands import Mastery
from rules.words import fold


@dataclass(frozen=True, kw_only=True)
class SheetChanges:
    """What to change on a sheet. None leaves a thing as it is."""

    name: str | None = None
    stats: str | None = None
    remove_stat: str | None = None
    mastery: Mastery | None = None
    remove_mastery: bool = False
    player: Identity | None = None
    npc: bool = False
    unlisted: bool | None = None
    words: Words = field(default_factory=Words)


@dataclass(frozen=True, kw_only=True)
class Edited:
    character_id: int
    name: str
    edits: tuple[Phrase, ...]
    new_words: Words  # Only those that have changed.


@undoable
def create(ctx: Context, name: str, changes: SheetChanges) -> PersonPage:
    is_npc = changes.npc or bool(changes.unlisted)
    if is_npc:
        require_gm(ctx)
    player_id = None if is_npc else ctx.user_id
    character = registry.make(ctx, name, player_id=player_id, unlisted=False)
    _fill_in(ctx, character, changes)
    if not is_npc:
        playing.make_active(ctx, character)
        scenes.welcome(ctx, character)
    return pages.of(ctx, character)


@undoable
def edit(ctx: Context, typed: str | None, changes: SheetChanges) -> Edited:
    character = lookup.acting(ctx, typed)
    if changes == SheetChanges():
        raise Refusal("Say what to change, such as stats, about or name.")
    if changes.npc and changes.player:
        raise Refusal("An NPC has no player. Give one of npc and player.")
    if changes.npc or changes.unlisted is not None:
        require_gm(ctx)

    name = character.name
    was_unlisted = character.unlisted
    was_npc = not character.player_id
    revision = Revision(ctx, character)
    edits = _apply(ctx, character, revision, changes)
    edited = record(ctx, character, revision, edits, old_name=name)
    warnings = []
    if changes.name and was_unlisted and _is_known_to_players(ctx, character):
        warnings.append(
            f"Players who know {name} will see the name {character.name}. Rename anyway?"
        )
    if changes.player and was_npc and (revealed := _for_its_player(character)):
        warnings.append(f"{name}'s new player will see {series(revealed)}. Hand over anyway?")
    if warnings:
        confirm(ctx, " ".join(warnings))
    return edited


def record(
    ctx: Context,
    character: Character,
    revision: Revision,
    edits: list[Phrase],
    old_name: str | None = None,
) -> Edited:
    """For the GM's history and for Undo."""
    if edits:
        log_edit(ctx, character, *edits)
    kind = change_kinds.EDIT_AND_SPEND if revision.has_spent_points else change_kinds.EDIT
    describe(ctx, kind.of(character=old_name or character.name, edits=edits))
    return Edited(
        character_id=character.id,
        name=character.name,
        edits=tuple(edits),
        new_words=revision.new_words(),
    )


@undoable
def make_strega(ctx: Context, name: str, mastery: Mastery, stats: str) -> None:
    """Make the caller a new strega. The only sheet that it may fill in is a placeholder."""
    character = _placeholder(ctx)
    if character is None or character.key != fold(name):
        character = registry.make(ctx, name, player_id=ctx.user_id, unlisted=False)
    values = parse_stats(stats)
    for stat in values:
        if meaning(stat) is None:  # A form can't prompt about a typo.
            raise Refusal(f"“{stat}” is not one of her Knacks.{suggest(stat, KNOWN_STATS)}")
    if Stats.of(values).rank(Trait.WITS) < 1:
        raise Refusal("She needs Wits of at least 1.")
    _fill_in(ctx, character, SheetChanges(stats=stats, mastery=mastery))
    playing.make_active(ctx, character)
    scenes.welcome(ctx, character)
    ctx.note(f"{character.name} is now your active character. /character use switches.")


def strega_name(ctx: Context) -> str:
    """The name with which the strega form starts."""
    character = _placeholder(ctx)
    return character.name if character else ""


def _placeholder(ctx: Context) -> Character | None:
    """The empty sheet that a member gets on being mentioned."""
    for character in members.played_by(ctx, ctx.user_id):
        if character.named_after_id and not (character.stats or character.mastery):
            return character
    return None


def _for_its_player(character: Character) -> list[str]:
    """The words that only GMs see of an NPC, and that a player sees of their own character."""
    held = {"the notes": character.notes, "the Arcana": character.arcana}
    return [what for what, text in held.items() if text]


def _is_known_to_players(ctx: Context, character: Character) -> bool:
    knowers = select(Character.id).join(Acquaintance, Acquaintance.character_id == Character.id)
    played = knowers.where(Acquaintance.person_id == character.id, Character.player_id.is_not(None))
    return ctx.db.scalar(played.limit(1)) is not None


def _fill_in(ctx: Context, character: Character, changes: SheetChanges) -> None:
    edits = _apply(ctx, character, Revision(ctx, character), changes)
    log_edit(ctx, character, change_kinds.MADE.of(), *writing.besides_words(edits))
    describe(ctx, CREATE.of(character=character.name))


def _apply(
    ctx: Context, character: Character, revision: Revision, changes: SheetChanges
) -> list[Phrase]:
    """Returns what has changed."""
    old_name = character.name
    if changes.name is not None:
        registry.give_name(ctx, character, changes.name)
    _change_standing(ctx, character, changes)
    if changes.remove_stat is not None:
        revision.remove(changes.remove_stat)
    revision.apply(typed_stats.read(changes.stats))
    writing.write(ctx, character, changes.words)
    if changes.remove_mastery:
        character.mastery = None
    elif changes.mastery:
        character.mastery = changes.mastery

    edits = []
    if changes.player:
        edits.append(change_kinds.HANDED_OVER.of())
    if character.name != old_name:
        edits.append(RENAMED.of(before=old_name, after=character.name))
    return edits + revision.edits()


def _change_standing(ctx: Context, character: Character, changes: SheetChanges) -> None:
    """Who plays the character, and whether they are listed."""
    if changes.player:
        members.remember(ctx, changes.player)
        character.player_id = changes.player.id
        lifecycle.set_unlisted(ctx, character, unlisted=False)
    if changes.npc:
        character.player_id = None
    if changes.unlisted is not None:
        registry.check_unlisted(changes.unlisted, played=bool(character.player_id))
        lifecycle.set_unlisted(ctx, character, unlisted=changes.unlisted)
