"""What a merge, a deletion and an undo make of strands and readings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import ColumnElement, and_, delete, or_, select, update

from campaign.core.context import Context
from campaign.core.lifecycle import Rows, on_delete, on_merge, on_retire, on_unlist, secrets
from campaign.core.models import Change, Character, Roll
from campaign.core.news import SheetPart
from campaign.core.phrases import Phrase, values_of
from campaign.core.sheet_news import Line, Shown, shown_on_sheet
from campaign.core.undo_rules import Voidable, later_changes, later_play
from campaign.names.models import Acquaintance
from campaign.sorte import change_kinds
from campaign.sorte.answers import forgetting, voiding
from campaign.sorte.models import Reading, Share, Strand, StrandKey
from campaign.sorte.readings import questions, settling
from campaign.sorte.truth import records
from campaign.sorte.truth.records import Record
from rules.strands import ARCANA, MOST_TOP_STRANDS, Importance
from storage.changelog import RawRow, RowChange
from storage.prepared import each_of

_FORGETTING = (
    change_kinds.FORGET.kind,
    change_kinds.FORGET_SWEEP.kind,
    change_kinds.FORGET_ARCANA.kind,
)


@on_merge
def move_strands_and_readings(ctx: Context, old: Character, kept: Character) -> None:
    for strand in ctx.db.scalars(select(Strand).where(records.touching(old.id))).all():
        _move_strand(ctx, strand, old, kept)
    _delete_readings(ctx, old, questions.between(old.id, kept.id))
    for key in (Reading.strega_id, Reading.target_id, Reading.other_id):
        ctx.db.execute(update(Reading).where(key == old.id).values({key: kept.id}))
    settling.settle_about(ctx, kept.id)


def _move_strand(ctx: Context, strand: Strand, old: Character, kept: Character) -> None:
    other_id = strand.second_id if strand.first_id == old.id else strand.first_id
    record = records.record_of(strand, old.id)
    state = record.state
    ctx.db.delete(strand)
    if other_id == kept.id:
        return
    existing = records.look_up(ctx, kept.id, other_id, strand.suit)
    if existing:
        record = records.record_of(existing, kept.id)
        state = state.overlaid(record.state) if record.state.present else record.state
    is_top = state.importance_first is Importance.TOP
    if is_top and records.top_strands(ctx, kept.id, besides=existing) >= MOST_TOP_STRANDS:
        state = replace(state, importance_first=Importance.VERY)
        ctx.note(f"{kept.name} had a top three already, so the rest are very important.")
    records.store(ctx, kept.id, other_id, strand.suit, Record(state, record.versions))


@on_delete
def delete_readings(ctx: Context, character: Character) -> None:
    by_or_about = or_(Reading.strega_id == character.id, questions.about(character.id))
    _delete_readings(ctx, character, by_or_about)


def _delete_readings(ctx: Context, person: Character, which: ColumnElement[bool]) -> None:
    """They may be the last questions of a sweep, whose strega then hears that it is answered."""
    sweep_ids = questions.waiting_sweeps(ctx, person.id)
    ctx.db.execute(delete(Reading).where(which))
    settling.tell_if_settled(ctx, sweep_ids)


@on_unlist
def hide_in_shares(ctx: Context, npc: Character) -> None:
    """A share that gave away someone else's name must not give away this one's next."""
    naming_them = select(Reading.id).where(
        or_(Reading.strega_id == npc.id, questions.about(npc.id))
    )
    shared = update(Share).where(Share.reading_id.in_(naming_them))
    ctx.db.execute(shared.values(names_unlisted=False))


@secrets
def readings_by_others(character_id: int) -> Rows:
    return Rows(Reading, _read_by_others(character_id))


@on_retire
def make_unknown(ctx: Context, character: Character) -> None:
    """Players go on knowing of the character only through a reading, which keeps them anyway."""
    played = select(Character.id).where(Character.player_id.is_not(None))
    readers = select(Reading.strega_id).where(_read_by_others(character.id))
    ctx.db.execute(
        delete(Acquaintance).where(
            Acquaintance.person_id == character.id,
            Acquaintance.character_id.in_(played),
            Acquaintance.character_id.not_in(readers),
        )
    )


def _read_by_others(character_id: int) -> ColumnElement[bool]:
    return and_(questions.about(character_id), Reading.strega_id != character_id)


@shown_on_sheet(Acquaintance)
def familiarity(row: RawRow, deed: Phrase) -> Shown:
    if deed.kind != change_kinds.FAMILIARITY.kind:
        return {}  # These rows also go in a deletion or a merge, which is secret.
    return {Line(SheetPart.FAMILIARITY, values_of(deed)["person"]): row["familiarity"]}


@later_changes
def forgetting_rests_on_a_void(change: Change) -> Callable[[Change], bool]:
    """An answer is forgotten only while its reading is void."""
    record_keys = {
        forgetting.record_key(row.row["target_id"], row.row["other_id"], row.row["suit"])
        for row in change.rows
        if row.table == "readings"
    }
    return lambda later: (
        later.kind in _FORGETTING and any(row.key in record_keys for row in later.rows)
    )


@later_changes
def an_age_rests_on_the_date(change: Change) -> Callable[[Change], bool]:
    """An age is stored as the day on which the strand began."""
    moves_the_date = _moves_the_date(change)
    return lambda later: (
        moves_the_date and later.kind not in _FORGETTING and any(map(_sets_an_age, later.rows))
    )


def _sets_an_age(row: RowChange) -> bool:
    if row.table != "strands" or not row.after or row.after["born_day"] is None:
        return False
    return row.before is None or row.alters("born_day")


def _moves_the_date(change: Change) -> bool:
    return any(row.table == "campaigns" and row.alters("moves") for row in change.rows)


@later_play
def readings_resting_on(ctx: Context, change: Change) -> Iterator[Voidable]:
    """A reading rests on its date, the record that it saw and its strega's earlier ones of that."""
    moves_the_date = _moves_the_date(change)
    changed_records = set(_records_changed_by(change))
    changed_tries = {(reading.strega_id, reading.strand) for reading in _readings_in(ctx, change)}
    if not (moves_the_date or changed_records or changed_tries):
        return

    rolled_on_since = select(Roll.reading_id).where(Roll.id > change.last_roll_id)
    since = or_(Reading.id > change.last_reading_id, Reading.id.in_(rolled_on_since))
    for reading in ctx.db.scalars(select(Reading).where(since, ~Reading.voided)).all():
        saw_it = reading.was_told and reading.strand in changed_records
        is_dated_by_it = moves_the_date and reading.id > change.last_reading_id
        is_another_try = (reading.strega_id, reading.strand) in changed_tries
        rests_on_it = saw_it or is_dated_by_it or is_another_try
        if rests_on_it and reading.campaign_id == change.campaign_id:
            yield _voidable(reading)


def _records_changed_by(change: Change) -> Iterator[StrandKey]:
    for row in change.rows:
        if row.table == "strands":
            yield frozenset((row.row["first_id"], row.row["second_id"])), row.row["suit"]
        # Nothing rests on a player's edit, or a refused undo would show that it had been read.
        elif row.table == "characters" and change.by_gm and _alters_an_arcana(row):
            yield frozenset([row.row["id"]]), ARCANA


def _alters_an_arcana(row: RowChange) -> bool:
    return "arcana" in row.row and row.alters("arcana")  # Older rows lack the column.


def _readings_in(ctx: Context, change: Change) -> Sequence[Reading]:
    ids = {row.row["id"] for row in change.rows if row.table == "readings"}
    ids |= {row.row["reading_id"] for row in change.rows if row.table == "glimpses"}
    still_there = select(Reading).where(Reading.id.in_(each_of("ids")))
    return ctx.db.scalars(still_there, {"ids": list(ids)}).all()


def _voidable(reading: Reading) -> Voidable:
    what = change_kinds.about(reading, change_kinds.READING, change_kinds.ARCANA_READING)
    void = partial(voiding.make_void, readings=[reading])
    return Voidable(character_id=reading.strega_id, what=what, void=void)
