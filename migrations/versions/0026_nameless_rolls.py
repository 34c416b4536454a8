"""Remember which rolls were made for an unlisted NPC, so that listing them does not name those.

The new column has a default, so the rows in the undo log stay valid without it.
"""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.add_column("rolls", sa.Column("nameless", sa.Boolean(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE rolls SET nameless = 1 "
        "WHERE character_id IN (SELECT id FROM characters WHERE unlisted)"
    )
