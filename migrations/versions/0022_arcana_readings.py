"""Keep the Arcana that a reading showed.

The new column may be null, so the rows in the undo log stay valid without it.
"""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("readings", sa.Column("arcana", sa.Text(), nullable=True))
