"""Sessions, and what a recap needs that no log held.

The new columns have defaults, so the rows in the undo log stay valid without them.
"""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    _create_sessions()
    _create_happenings()
    op.add_column("campaigns", sa.Column("session_ended_at", sa.DateTime()))
    op.add_column(
        "ledger", sa.Column("announced", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("ledger", sa.Column("closed_channel_id", sa.BigInteger()))
    op.create_index("ix_ledger_at", "ledger", ["at"])
    op.create_index("ix_readings_opened_at", "readings", ["opened_at"])


def _create_sessions() -> None:
    op.create_table(
        "sessions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("until", sa.DateTime(), nullable=False),
        sa.Column("first_day", sa.Integer(), nullable=False),
        sa.Column("last_day", sa.Integer(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("ends_story", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sessions"),
        sa.UniqueConstraint("campaign_id", "number", name="uq_sessions_campaign_id_number"),
        _part_of("sessions", "campaigns", "campaign_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_sessions_until", "sessions", ["until"])


def _create_happenings() -> None:
    op.create_table(
        "happenings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.String(length=16), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("closed_channel_id", sa.BigInteger()),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer()),
        sa.Column("alterance_id", sa.Integer()),
        sa.PrimaryKeyConstraint("id", name="pk_happenings"),
        _part_of("happenings", "campaigns", "campaign_id"),
        _part_of("happenings", "characters", "character_id"),
        _part_of("happenings", "alterances", "alterance_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_happenings_campaign_id_at", "happenings", ["campaign_id", "at"])
    op.create_index("ix_happenings_character_id", "happenings", ["character_id"])
    op.create_index("ix_happenings_alterance_id", "happenings", ["alterance_id"])


def _part_of(table: str, owner: str, column: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=name, ondelete="CASCADE")
