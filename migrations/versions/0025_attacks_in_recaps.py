"""Let a recap find one session's attacks, and tell who could read of each."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.add_column("attacks", sa.Column("closed_channel_id", sa.BigInteger()))
    op.create_index("ix_attacks_at", "attacks", ["at"])
