"""Two names turn out to be one person."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import InstrumentedAttribute

from campaign import limits
from campaign.models import (
    Acquaintance,
    Alterance,
    Character,
    Edit,
    Macro,
    Reading,
    Roll,
    Strand,
)
from campaign.people import characters, naming, points
from campaign.sorte import questions, truth
from campaign.sorte.questions import Told
from campaign.table import Table
from rules.errors import Refusal
from rules.strands import MOST_TOP_STRANDS, Importance


@dataclass(frozen=True)
class Merged:
    old_name: str
    name: str
    told: tuple[Told, ...]


def merge(table: Table, character: str, into: str) -> Merged:
    """Where the two disagree, `into` is right."""
    table.require_gm()
    old, kept = naming.find(table, character), naming.find(table, into)
    if old is kept:
        raise Refusal(f"Both of those are {kept.name}. Name two characters.")
    if old.player_id:
        raise Refusal(f"{old.name} is a player's character. Only an NPC can be merged away.")
    handed = f"{kept.name}'s player gets {old.name}'s sheet and journal. " if kept.player_id else ""
    table.confirm(
        f"merge {old.id} {kept.id}",
        f"Merge {old.name} into {kept.name}? Players who know {old.name} will see the name "
        f"{kept.name} instead. Strands and readings between the two are dropped, and where they "
        f"disagree {kept.name}'s record stands. {handed}This can't be undone.",
    )
    _move_sheet(table, old, kept)
    _move_strands(table, old, kept)
    _move_acquaintances(table, old, kept)
    table.db.execute(delete(Reading).where(questions.between(old.id, kept.id)))
    columns: tuple[InstrumentedAttribute[Any], ...] = (
        *(Reading.strega_id, Reading.target_id, Reading.other_id),
        *(Roll.character_id, Edit.character_id),
    )
    for column in columns:
        table.db.execute(update(column.class_).where(column == old.id).values({column: kept.id}))
    characters.log_edit(table, kept, f"merged with {old.name}")
    table.db.execute(delete(Character).where(Character.id == old.id))
    return Merged(old.name, kept.name, questions.settle_about(table, kept))


def _move_sheet(table: Table, old: Character, kept: Character) -> None:
    kept.stats = old.stats | kept.stats
    kept.mastery = kept.mastery or old.mastery
    kept.unlisted = kept.unlisted and old.unlisted
    limits.check_count(len(kept.stats), limits.STATS, "A sheet", "stats")
    for model, most in ((Alterance, limits.ALTERANCES), (Macro, limits.MACROS)):
        keys = set(table.db.scalars(select(model.key).where(model.character_id == kept.id)))
        moving = update(model).where(model.character_id == old.id, model.key.not_in(keys))
        moved = table.db.connection().execute(moving.values(character_id=kept.id)).rowcount
        limits.check_count(len(keys) + moved, most, "A sheet", model.__tablename__)
    for kind, amount in points.balances(table, old).items():
        if amount:
            points.enter(table, kept, points.Entry(kind, amount, "merged"))


def _move_strands(table: Table, old: Character, kept: Character) -> None:
    for strand in table.db.scalars(select(Strand).where(truth.touching(old.id))).all():
        other_id = strand.second_id if strand.first_id == old.id else strand.first_id
        facts = truth.facts_of(strand, old.id)
        table.db.delete(strand)
        if other_id == kept.id:
            continue
        existing = truth.look_up(table, kept.id, other_id, strand.suit)
        if existing:
            standing = truth.facts_of(existing, kept.id)
            facts = facts.overlaid(standing) if standing.present else standing
        if facts.importance_first is Importance.TOP and (
            truth.top_strands(table, kept.id, besides=existing) >= MOST_TOP_STRANDS
        ):
            facts = replace(facts, importance_first=Importance.VERY)
            table.note(f"{kept.name} had a top three already, so the rest are very important.")
        truth.store(table, kept.id, other_id, strand.suit, facts)


def _move_acquaintances(table: Table, old: Character, kept: Character) -> None:
    involved = or_(Acquaintance.character_id == old.id, Acquaintance.person_id == old.id)
    for row in table.db.scalars(select(Acquaintance).where(involved)).all():
        knower, person = (
            kept if row_id == old.id else table.db.get_one(Character, row_id)
            for row_id in (row.character_id, row.person_id)
        )
        if knower is not person and not naming.introduce(table, knower, person):
            naming.introduce(table, knower, person, row.familiarity)
