"""Merging two characters who turn out to be one person."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, func, select, update

from campaign.characters import change_kinds, writing
from campaign.characters.limits import tidy_weapons
from campaign.core import invariants, lifecycle, limits
from campaign.core.access import require_gm
from campaign.core.changes import describe, rows_so_far, undoable
from campaign.core.context import Context
from campaign.core.edits import log_edit
from campaign.core.models import Character
from campaign.core.models.policies import OnMerge, character_keys
from campaign.core.prompts import confirm
from campaign.core.settings import Games
from campaign.names import lookup
from campaign.sorte.truth import records
from rules.errors import Refusal
from rules.phrasing import counted
from rules.stats import find_stat


@dataclass(frozen=True)
class Merged:
    old: str
    kept: str


@undoable
def merge(ctx: Context, character: str, into: str) -> Merged:
    """Where the two disagree, `into` wins."""
    require_gm(ctx)
    old = lookup.find(ctx, character)
    kept = lookup.find(ctx, into)
    if old is kept:
        raise Refusal(f"Both of those are {kept.name}. Name two characters.")
    if old.player_id:
        raise Refusal(f"{old.name} is a player's character. Only an NPC can be merged away.")
    merged = Merged(old.name, kept.name)
    of_words = writing.merge(old, kept)
    preview = _preview(ctx, old, kept, of_words)

    _merge_sheets(old, kept)
    lifecycle.set_unlisted(ctx, kept, unlisted=kept.unlisted and old.unlisted)
    for step in lifecycle.MERGE_STEPS:
        step(ctx, old, kept)
    _move_keys(ctx, old, kept)
    log_edit(ctx, kept, change_kinds.MERGED_WITH.of(character=old.name))
    ctx.db.execute(delete(Character).where(Character.id == old.id))
    for violation in invariants.violations(ctx.db.connection(), ctx.campaign.id, rows_so_far(ctx)):
        raise Refusal(violation.problem)

    describe(ctx, change_kinds.MERGE.of(character=merged.old, kept=merged.kept))
    confirm(ctx, preview)
    return merged


def _merge_sheets(old: Character, kept: Character) -> None:
    gained = {stat: value for stat, value in old.stats.items() if not find_stat(stat, kept.stats)}
    kept.stats = gained | kept.stats
    kept.weapons = tidy_weapons([*old.weapons, *kept.weapons])
    kept.mastery = kept.mastery or old.mastery
    limits.STATS.check(len(kept.stats))


def _move_keys(ctx: Context, old: Character, kept: Character) -> None:
    keys = character_keys(OnMerge.MOVE)
    if not old.unlisted:
        keys += character_keys(OnMerge.MOVE_IF_LISTED)
    ctx.db.flush()
    for key in keys:
        # A row that would clash with one of `kept` stays behind, and goes with `old`.
        moving = update(key.table).prefix_with("OR IGNORE").where(key == old.id)
        ctx.db.execute(moving.values({key: kept.id}))


def _preview(ctx: Context, old: Character, kept: Character, of_words: Sequence[str]) -> str:
    strand_count = ctx.db.scalar(select(func.count()).where(records.touching(old.id))) or 0
    if strand_count or ctx.campaign.games.includes(Games.SORTE):
        question = f"Merge {old.name}, with {counted(strand_count, 'strand')}, into {kept.name}?"
        losses = ["Strands and readings between the two are dropped."]
        handover = f"{kept.name}'s player gets {old.name}'s sheet and journal."
    else:
        question = f"Merge {old.name} into {kept.name}?"
        losses = []
        handover = f"{kept.name}'s player gets {old.name}'s sheet."
    sentences = [
        question,
        f"Players who know {old.name} will see the name {kept.name} instead.",
        *losses,
        f"Where the two disagree, {kept.name}'s record stands.",
        *of_words,
    ]
    if kept.player_id:
        sentences.append(handover)
    if kept.player_id and old.notes:
        sentences.append("They will see its notes.")
    if kept.player_id and old.arcana and kept.arcana == old.arcana:
        sentences.append("They will see its Arcana.")
    sentences.append("/undo can part them again.")
    return " ".join(sentences)
