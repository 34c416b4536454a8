"""Reminders that have gone, when a called Check last pinged, and where a DM's news can be seen.

The new columns may be empty, so the rows in the undo log stay valid without them.
"""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "reminded",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "kind", "subject_id", name="pk_reminded"),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_reminded_campaign_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    op.add_column("called_checks", sa.Column("nudged_at", sa.DateTime(), nullable=True))
    op.add_column("unread", sa.Column("channel_id", sa.BigInteger(), nullable=True))
