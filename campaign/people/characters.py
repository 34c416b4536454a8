"""Making, changing and deleting characters."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import delete, exists, or_, select

from campaign import limits
from campaign.models import Acquaintance, Character, Edit, Member, Reading, Seat
from campaign.people import naming, sheets
from campaign.people.sheets import Sheet
from campaign.sorte.truth import touching
from campaign.table import Table
from campaign.values import Identity, Page
from rules.errors import Refusal
from rules.stats import KNOWN_STATS, find_stat, parse_stats
from rules.strands import Mastery
from rules.words import fold, near_miss, suggest

PAGE = 25


@dataclass(frozen=True)
class Changes:
    """What to change on a sheet. None leaves a thing as it is."""

    name: str | None = None
    stats: str | None = None
    remove_stat: str | None = None
    mastery: Mastery | None = None
    remove_mastery: bool = False
    player: Identity | None = None
    npc: bool = False
    unlisted: bool | None = None


@dataclass(frozen=True)
class Listed:
    name: str
    player: str | None
    active: bool
    unlisted: bool


def create(table: Table, name: str, changes: Changes) -> Sheet:
    npc = changes.npc or bool(changes.unlisted)
    if npc:
        table.require_gm()
    character = naming.make(table, name, player_id=None if npc else table.user_id, unlisted=False)
    _apply(table, character, changes, "made")
    if not npc:
        _seat(table, character)
    return sheets.of(table, character)


def edit(table: Table, typed: str | None, changes: Changes) -> Sheet:
    character = naming.acting(table, typed)
    if changes == Changes():
        raise Refusal("Say what to change: stats, mastery, name, player or unlisted.")
    if changes.npc and changes.player:
        raise Refusal("An NPC has no player. Give one of npc and player.")
    if changes.npc or changes.unlisted is not None:
        table.require_gm()
    if changes.name and character.unlisted and _is_known_to_players(table, character):
        text = f"Players who know {character.name} will see the new name. Rename anyway?"
        table.confirm(f"rename {character.id}", text)
    _apply(table, character, changes)
    return sheets.of(table, character)


def make_strega(table: Table, name: str, mastery: Mastery, stats: str) -> None:
    """Make the caller a strega, or make one of a character whom they already play."""
    character = naming.by_name(table, name)
    if character is None or character.player_id != table.user_id:
        character = naming.make(table, name, player_id=table.user_id, unlisted=False)
    # A form can't stop to ask about a near miss, and it only wants Wits and the suits.
    values = parse_stats(stats)
    for stat in values.keys() - KNOWN_STATS:
        raise Refusal(f"“{stat}” is not one of her Knacks.{suggest(stat, KNOWN_STATS)}")
    if values.get("wits", 0) < 1:
        raise Refusal("She needs Wits of at least 1.")
    _apply(table, character, Changes(stats=stats, mastery=mastery))
    _seat(table, character)


def strega_name(table: Table) -> str:
    """The name with which the strega form starts."""
    character = naming.active(table, table.user_id)
    return character.name if character and character.player_id == table.user_id else ""


def use(table: Table, typed: str | None) -> str | None:
    """With no name, step out of a borrowed character. Gives whom the caller now plays."""
    if typed is None:
        table.db.execute(
            delete(Seat).filter_by(campaign_id=table.campaign.id, member_id=table.user_id)
        )
    else:
        _seat(table, naming.acting(table, typed))
    character = naming.active(table, table.user_id)
    return character.name if character else None


def roster(table: Table, page: int = 0) -> Page[Listed]:
    cast = (
        select(Character.id, Character.name, Member.name, Character.unlisted)
        .outerjoin(Member)
        .where(Character.campaign_id == table.campaign.id)
    )
    if not (is_gm := table.is_gm):
        cast = cast.where(naming.known_to(table.user_id))
    active = naming.active(table, table.user_id)
    rows = table.db.execute(cast.order_by(Character.player_id.is_(None), Character.key))
    listed = [
        Listed(name, player, active is not None and active.id == row_id, unlisted and is_gm)
        for row_id, name, player, unlisted in rows
    ]
    return Page.of(listed, page, PAGE)


def remove(table: Table, typed: str) -> str:
    character = naming.acting(table, typed)
    name = character.name
    if table.is_gm:
        loss = "Their sheet, journal and strands go too, with every journal entry about them."
    else:
        loss = "You lose their sheet and journal. Any strands of theirs stay with the GM."
    table.confirm(
        f"delete character {character.id}", f"Delete {name}? {loss} This can't be undone."
    )
    if table.is_gm or not _is_in_the_web(table, character):
        table.db.execute(delete(Character).where(Character.id == character.id))
    else:  # Those strands and readings are other people's work. The old name is free again.
        retired = naming.free_name(table, f"{name[: limits.NAME - 16]} (retired)")
        _apply(table, character, Changes(name=retired, npc=True, unlisted=True), "deleted")
    return name


def stat_suggestions(table: Table, typed: str, character: str | None) -> list[str]:
    acting = naming.acting_if_any(table, character)
    return [stat for stat in (acting.stats if acting else ()) if fold(typed) in fold(stat)]


def log_edit(table: Table, character: Character, text: str) -> None:
    table.db.add(Edit(character_id=character.id, member_id=table.user_id, at=table.now, text=text))


def _is_in_the_web(table: Table, character: Character) -> bool:
    about = or_(Reading.target_id == character.id, Reading.other_id == character.id)
    read_by_another = exists().where(about, Reading.strega_id != character.id)
    return bool(
        table.db.scalar(select(or_(read_by_another, exists().where(touching(character.id)))))
    )


def _is_known_to_players(table: Table, character: Character) -> bool:
    knowers = select(Character.id).join(Acquaintance, Acquaintance.character_id == Character.id)
    played = knowers.where(Acquaintance.person_id == character.id, Character.player_id.is_not(None))
    return table.db.scalar(played.limit(1)) is not None


def _seat(table: Table, character: Character) -> None:
    table.db.merge(
        Seat(campaign_id=table.campaign.id, member_id=table.user_id, character_id=character.id)
    )


def _apply(table: Table, character: Character, changes: Changes, *done: str) -> None:
    before = _facts(character)
    if changes.name is not None:
        naming.give_name(table, character, changes.name)
    character.stats = _new_stats(table, character.stats, changes)
    character.mastery = None if changes.remove_mastery else changes.mastery or character.mastery
    if changes.player:
        table.remember(changes.player)
        character.player_id, character.unlisted = changes.player.id, False
        done += ("handed over",)
    if changes.npc:
        character.player_id = None
    if changes.unlisted is not None:
        if changes.unlisted and character.player_id:
            raise Refusal("Only an NPC can be unlisted.")
        character.unlisted = changes.unlisted
    after = _facts(character)
    done += tuple(
        f"{fact} {before.get(fact, 'none')} → {after.get(fact, 'none')}"
        for fact in before | after
        if before.get(fact) != after.get(fact)
    )
    if done:
        log_edit(table, character, ", ".join(done))


def _facts(character: Character) -> dict[str, object]:
    standing = "played" if character.player_id else "unlisted NPC" if character.unlisted else "NPC"
    facts = {"Name": character.name, "Mastery": character.mastery or "none", "Standing": standing}
    return {**facts, **character.stats}


def _new_stats(table: Table, old: Mapping[str, int], changes: Changes) -> dict[str, int]:
    stats = dict(old)
    if changes.remove_stat is not None:
        stat = find_stat(changes.remove_stat, stats)
        if stat is None:
            advice = suggest(changes.remove_stat, stats)
            raise Refusal(f"There is no “{changes.remove_stat}” on the sheet.{advice}")
        del stats[stat]
    known = (*KNOWN_STATS, *old)
    for typed, value in parse_stats(changes.stats or "").items():
        stat = find_stat(typed, known) or limits.tidy_name(typed, "A stat's name")
        if stat not in known and len(stat) > 2 and (close := near_miss(stat, known)):
            options = {close: close.title(), stat: f"Keep {stat}"}
            stat = table.ask(f"stat {stat}", f"Did you mean {close.title()} by “{stat}”?", options)
        stats[stat] = value
    limits.check_count(len(stats), limits.STATS, "A sheet", "stats")
    return stats
