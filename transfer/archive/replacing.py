"""Putting a staged export in the place of a campaign. Its GMs and channels stay as they are."""

from sqlalchemy import Connection, delete, func, select, update
from sqlalchemy.dialects import sqlite

from campaign.core import cards
from campaign.core.context import Context
from campaign.core.models import Campaign, Change, Happened, Happening, Member, Notice
from campaign.fights.models import Fight
from storage import bulk, sequences
from storage.connection import raw_connection
from transfer.archive.records import campaigns
from transfer.archive.sections import CONTENTS, NUMBERED, PLAYERS, Section, refers_to
from transfer.archive.staging import STAGED, StagedArchive

_BATCH = 1_000
_SETTINGS = [Campaign.__table__.c[name] for name in campaigns.Campaign.model_fields]


def keep_campaign_name(ctx: Context, staged: StagedArchive) -> None:
    """Only a server's sole campaign can lack a name, so the file's never clashes with another."""
    if ctx.campaign.name:
        staged.sql.execute(update(Campaign).values(name=ctx.campaign.name))


def replace(ctx: Context, staged: StagedArchive) -> None:
    live = ctx.db.connection()
    campaign_id = ctx.campaign.id
    _empty(live, campaign_id)
    settings = staged.sql.execute(select(*_SETTINGS)).one()
    live.execute(update(Campaign).where(Campaign.id == campaign_id).values(settings._asdict()))
    _add_players(staged.sql, live)

    # Old buttons carry ids, so the new rows go above every id that has ever been used.
    _reserve_logged_fight_ids(ctx, staged.sql)
    used_ids = bulk.used_ids(ctx.db)
    id_offsets = {table: used_ids.get(table, 0) for table in NUMBERED}
    id_offsets["campaigns"] = campaign_id - STAGED
    for section in CONTENTS:
        _copy(staged.sql, live, section, id_offsets)
    ctx.db.expire_all()
    cards.start_over(ctx)
    ctx.effects.moves_reminders = True


def _empty(live: Connection, campaign_id: int) -> None:
    for log in (Change, Notice):  # They refer to the rows that go.
        live.execute(delete(log).where(log.campaign_id == campaign_id))
    for section in reversed(CONTENTS):
        live.execute(delete(section.table).where(section.within(campaign_id)))


def _reserve_logged_fight_ids(ctx: Context, staged: Connection) -> None:
    """A recap would tell of a new fight as part of the old one that had its id."""
    highest = staged.scalar(select(func.max(Happening.number)).filter_by(kind=Happened.FOUGHT))
    if highest:
        sequences.reserve(raw_connection(ctx.db), Fight.__tablename__, highest)


def _add_players(staged: Connection, live: Connection) -> None:
    """A file never renames a member whom this server knows."""
    add_if_new = sqlite.insert(Member).on_conflict_do_nothing()
    players = staged.execute(select(Member).where(PLAYERS.within(STAGED)))
    for batch in players.partitions(_BATCH):
        live.execute(add_if_new, [player._asdict() for player in batch])


def _copy(
    staged: Connection, live: Connection, section: Section, id_offsets: dict[str, int]
) -> None:
    """Moves values as they are stored, since decoding every roll is slow."""
    table = section.table
    names = []
    expressions = []
    for column in table.c:
        if column.name == "id" and table.name not in NUMBERED:
            continue  # Nothing refers to this id, so the database chooses one.
        name = f'"{column.name}"'
        offset = id_offsets.get(refers_to(column))
        names.append(name)
        expressions.append(f"{name} + {offset}" if offset else name)

    placeholders = ", ".join("?" for _ in names)
    selecting = f"SELECT {', '.join(expressions)} FROM {table.name} ORDER BY rowid"
    inserting = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({placeholders})"
    for batch in staged.exec_driver_sql(selecting).partitions(_BATCH):
        live.exec_driver_sql(inserting, [tuple(row) for row in batch])
