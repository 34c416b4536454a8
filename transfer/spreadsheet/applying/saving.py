"""Writing a planned snapshot to the campaign, in bulk."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.dialects import sqlite

from campaign.alterances.designs import columns_of, grant_columns
from campaign.alterances.models import Alterance, CatalogueEntry
from campaign.campaigns.change_kinds import IMPORT, IMPORTED
from campaign.characters import counts
from campaign.characters.change_kinds import WORDS_CHANGED
from campaign.core import lifecycle, words
from campaign.core.change_kinds import RENAMED
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.edits import differences
from campaign.core.models import Character, Edit
from campaign.core.phrases import Phrase
from campaign.names import registry
from campaign.sorte.facts import Fact
from campaign.sorte.models import OF_AN_ARCANA, Reading, Strand
from campaign.sorte.readings import questions, settling
from campaign.sorte.truth.records import Record
from campaign.sorte.truth.state import StrandState, flipped
from rules.stat_names import Count
from rules.strands import Suit
from storage.columns import Base
from transfer.spreadsheet.applying.changes import differing
from transfer.spreadsheet.columns import PageField
from transfer.spreadsheet.snapshot import Person, Snapshot

_StrandId = tuple[int, int, Suit]
"""The lower character id, the higher, and the suit."""

_BATCH = 1_000
_SHEET_COLUMNS = ("unlisted", "mastery", "stats", "about", "about_key", "secret", "notes", "arcana")
_DESIGN_COLUMNS = ("type", "effects", "suggestion")


@undoable
def save(ctx: Context, before: Snapshot, after: Snapshot) -> None:
    describe(ctx, IMPORT.of())
    ctx.db.flush()
    _save_cast(ctx, before, after)
    cast = select(Character.key, Character.id).where(Character.campaign_id == ctx.campaign.id)
    ids_by_key = dict(ctx.db.execute(cast).all())
    _log_edits(ctx, before, after, ids_by_key)
    _save_catalogue(ctx, before, after)
    _save_grants(ctx, before, after, ids_by_key)
    saved_strands = _save_strands(ctx, before, after, ids_by_key)
    ctx.db.expire_all()  # Those statements bypassed the session, so its objects are stale.
    _save_counts(ctx, before, after, ids_by_key)
    _follow_names_and_listing(ctx, before, after)
    _answer_questions(ctx, saved_strands)
    _answer_about_arcana(ctx, before, after)


def _save_cast(ctx: Context, before: Snapshot, after: Snapshot) -> None:
    rows = (
        {
            "campaign_id": ctx.campaign.id,
            "key": key,
            "name": person.name,
            "unlisted": person.unlisted,
            "mastery": person.mastery,
            "stats": person.stats,
            "about": person.text(PageField.ABOUT),
            "secret": person.text(PageField.SECRET),
            "notes": person.text(PageField.NOTES),
            "arcana": words.read_arcana(person.text(PageField.ARCANA)),
        }
        for key, person in differing(before.cast, after.cast).items()
    )
    _upsert(ctx, Character, rows, _SHEET_COLUMNS)


def _follow_names_and_listing(ctx: Context, before: Snapshot, after: Snapshot) -> None:
    """Through the session, as the commands do, since other features take part in these."""
    for key, old in before.cast.items():
        new = after.cast[key]
        if new.name != old.name:
            registry.give_name(ctx, ctx.db.get_one(Character, old.id), new.name)
        if new.unlisted != old.unlisted:
            lifecycle.follow_listing(ctx, ctx.db.get_one(Character, old.id))
    ctx.db.flush()


def _save_counts(
    ctx: Context, before: Snapshot, after: Snapshot, ids_by_key: Mapping[str, int]
) -> None:
    for key, person in differing(before.cast, after.cast).items():
        old_counts = before.cast[key].counts if key in before.cast else {}
        for count in Count:
            amount = person.counts.get(count, 0)
            if amount != old_counts.get(count, 0):
                counts.set_amount(ctx, ctx.db.get_one(Character, ids_by_key[key]), count, amount)


def _log_edits(
    ctx: Context, before: Snapshot, after: Snapshot, ids_by_key: Mapping[str, int]
) -> None:
    edited_keys = differing(before.cast, after.cast).keys() & before.cast.keys()
    for key in sorted(edited_keys):
        edits = _edits(before.cast[key], after.cast[key])
        row = {
            "character_id": ids_by_key[key],
            "member_id": ctx.user_id,
            "at": ctx.now,
            "parts": (IMPORTED.of(), *edits),
        }
        ctx.db.connection().execute(insert(Edit), row)


def _edits(old: Person, new: Person) -> list[Phrase]:
    edits = differences(old.summary, new.summary)
    if new.name != old.name:
        edits.insert(0, RENAMED.of(before=old.name, after=new.name))
    edited_fields = [field for field in PageField if new.text(field) != old.text(field)]
    return [*edits, *(WORDS_CHANGED[field.name.lower()].of() for field in edited_fields)]


def _save_catalogue(ctx: Context, before: Snapshot, after: Snapshot) -> None:
    designs = differing(before.catalogue, after.catalogue).values()
    rows = ({"campaign_id": ctx.campaign.id, **columns_of(design)} for design in designs)
    _upsert(ctx, CatalogueEntry, rows, ("name", *_DESIGN_COLUMNS))


def _save_grants(
    ctx: Context, before: Snapshot, after: Snapshot, ids_by_key: Mapping[str, int]
) -> None:
    rows = (
        {
            "character_id": ids_by_key[bearer],
            "exposure": grant.exposure,
            **grant_columns(grant.design, grant.arrival, played=after.cast[bearer].played),
        }
        for (bearer, _), grant in differing(before.grants, after.grants).items()
    )
    _upsert(ctx, Alterance, rows, (*_DESIGN_COLUMNS, "exposure"))


def _save_strands(
    ctx: Context, before: Snapshot, after: Snapshot, ids_by_key: Mapping[str, int]
) -> Collection[_StrandId]:
    changed = differing(before.strands, after.strands)
    versions = _versions(ctx) if changed.keys() & before.strands.keys() else {}
    records: dict[_StrandId, Record] = {}
    for key, state in changed.items():
        first, second, suit = key
        first_id = ids_by_key[first]
        second_id = ids_by_key[second]
        old_state = before.strands.get(key)
        if first_id > second_id:  # The database keeps the lower id first.
            state = flipped(state)
            old_state = old_state and flipped(old_state)
        strand_id = (min(first_id, second_id), max(first_id, second_id), suit)
        if old_state:
            records[strand_id] = Record(old_state, versions.get(strand_id, {})).changed_to(state)
        else:
            records[strand_id] = Record(state)
    rows = (
        {
            "campaign_id": ctx.campaign.id,
            "first_id": first_id,
            "second_id": second_id,
            "suit": suit,
            "versions": dict(record.versions) or None,
            **vars(record.state),
        }
        for (first_id, second_id, suit), record in records.items()
    )
    _upsert(ctx, Strand, rows, editable=[*vars(StrandState()), "versions"])
    return records.keys()


def _versions(ctx: Context) -> dict[_StrandId, dict[Fact, int]]:
    query = select(Strand.first_id, Strand.second_id, Strand.suit, Strand.versions).where(
        Strand.campaign_id == ctx.campaign.id, Strand.versions.is_not(None)
    )
    rows = ctx.db.connection().execute(query)
    return {(first, second, suit): versions or {} for first, second, suit, versions in rows}


def _answer_questions(ctx: Context, saved_strands: Collection[_StrandId]) -> None:
    for reading in questions.waiting_readings(ctx, Reading.campaign_id == ctx.campaign.id):
        lower_id, higher_id = sorted((reading.target_id, reading.other_id))
        if (lower_id, higher_id, reading.suit) in saved_strands:
            settling.settle_strand(ctx, lower_id, higher_id, reading.strand_suit)


def _answer_about_arcana(ctx: Context, before: Snapshot, after: Snapshot) -> None:
    changed_ids = {
        person.id
        for key, person in before.cast.items()
        if after.cast[key].text(PageField.ARCANA) != person.text(PageField.ARCANA)
    }
    in_campaign = Reading.campaign_id == ctx.campaign.id
    for reading in questions.waiting_readings(ctx, in_campaign, OF_AN_ARCANA):
        if reading.target_id in changed_ids:
            settling.settle_arcana(ctx, reading.target)


def _upsert(
    ctx: Context, model: type[Base], rows: Iterable[dict[str, Any]], editable: Sequence[str]
) -> None:
    """Add the rows. Of one that is there already, only the `editable` columns change."""
    inserting = sqlite.insert(model)
    updates = {column: inserting.excluded[column] for column in editable}
    statement = inserting.on_conflict_do_update(set_=updates)
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        ctx.db.connection().execute(statement, batch)
