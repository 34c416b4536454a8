"""What a strega has shared with the table. Earlier versions kept no record of that."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "shares",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("reading_id", sa.Integer(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("closed_channel_id", sa.BigInteger()),
        sa.Column("names_unlisted", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_shares"),
        _part_of("campaigns", "campaign_id"),
        _part_of("readings", "reading_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_shares_campaign_id_at", "shares", ["campaign_id", "at"])
    op.create_index("ix_shares_reading_id", "shares", ["reading_id"])


def _part_of(owner: str, column: str) -> sa.ForeignKeyConstraint:
    name = f"fk_shares_{column}"
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=name, ondelete="CASCADE")
