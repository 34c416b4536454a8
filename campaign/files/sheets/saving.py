"""Writing a planned snapshot to the campaign, in bulk."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.dialects import sqlite

from campaign.columns import Base
from campaign.files.sheets import changes
from campaign.files.sheets.changes import differing
from campaign.files.sheets.snapshot import Snapshot
from campaign.models import Alterance, CatalogueEntry, Character, Edit, Reading, Strand
from campaign.sorte import questions
from campaign.sorte.questions import Told
from campaign.table import Table
from campaign.thae import catalogue
from rules.alterances import Onset

Columns = dict[str, Any]

_BATCH = 1_000
_DESIGN = ("type", "effects", "suggestion")


def save(table: Table, before: Snapshot, after: Snapshot) -> tuple[Told, ...]:
    """Gives the players whose questions the new strands have answered."""
    here = {"campaign_id": table.campaign.id}
    table.db.flush()
    ids = _save_cast(table, before, after)
    designs = differing(before.catalogue, after.catalogue).values()
    _upsert(table, CatalogueEntry, (here | catalogue.columns_of(d) for d in designs), _DESIGN)
    _upsert(table, Alterance, _grants(before, after, ids), (*_DESIGN, "exposure"))

    strands = {}
    for (first, second, suit), facts in differing(before.strands, after.strands).items():
        low, high = sorted((ids[first], ids[second]))
        strands[low, high, suit] = facts if low == ids[first] else facts.flipped()
    rows = (
        here | vars(facts) | {"first_id": low, "second_id": high, "suit": suit}
        for (low, high, suit), facts in strands.items()
    )
    _upsert(table, Strand, rows, [c.name for c in Strand.__table__.c if not c.primary_key])

    table.db.expire_all()  # The session has not seen any of that.
    told: dict[int, Told] = {}
    for reading in questions.waiting_readings(table, Reading.campaign_id == table.campaign.id):
        low, high = sorted((reading.target_id, reading.other_id))
        if (low, high, reading.suit) in strands:
            answered = questions.settle_strand(table, low, high, reading.suit)
            told |= {one.player_id: one for one in answered}
    return tuple(told.values())


def _save_cast(table: Table, before: Snapshot, after: Snapshot) -> dict[str, int]:
    """Gives everyone's id."""
    cast, campaign_id = differing(before.cast, after.cast), table.campaign.id
    editable = ("unlisted", "mastery", "stats")
    rows = (
        {"campaign_id": campaign_id, "key": key, "name": person.name}
        | {column: getattr(person, column) for column in editable}
        for key, person in cast.items()
    )
    _upsert(table, Character, rows, editable)
    everyone = select(Character.key, Character.id).where(Character.campaign_id == campaign_id)
    ids = dict(table.db.execute(everyone).all())
    for key in sorted(cast.keys() & before.cast.keys()):
        edit = changes.worded(changes.sheet_of(before.cast[key]), changes.sheet_of(cast[key]))
        row = {"character_id": ids[key], "member_id": table.user_id, "at": table.now}
        table.db.connection().execute(insert(Edit), row | {"text": f"imported, {edit}"})
    return ids


def _grants(before: Snapshot, after: Snapshot, ids: dict[str, int]) -> Iterator[Columns]:
    for (bearer, _), grant in differing(before.grants, after.grants).items():
        played = after.cast[bearer].played
        yield catalogue.columns_of(grant.design) | {
            "character_id": ids[bearer],
            "exposure": grant.exposure,
            "onset": grant.arrival.onset,
            "pronounced": grant.arrival.onset is Onset.SUDDEN,
            "announced": grant.arrival.announce and played,
            "appearance": "" if played else grant.design.appearance,
        }


def _upsert(
    table: Table, model: type[Base], rows: Iterable[Columns], editable: Sequence[str]
) -> None:
    """Add the rows. Of one that is there already, only the `editable` columns change."""
    adding = sqlite.insert(model)
    statement = adding.on_conflict_do_update(set_={c: adding.excluded[c] for c in editable})
    remaining = iter(rows)
    while batch := list(islice(remaining, _BATCH)):
        table.db.connection().execute(statement, batch)
