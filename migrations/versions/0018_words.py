"""Give each character a public line, the GM's secret and an Arcana.

The new columns have defaults, so the rows in the undo log stay valid without them.
"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("characters", sa.Column("about", sa.Text(), nullable=False, server_default=""))
    op.add_column("characters", sa.Column("secret", sa.Text(), nullable=False, server_default=""))
    op.add_column("characters", sa.Column("arcana", sa.Text(), nullable=True))
    op.add_column(
        "characters", sa.Column("about_key", sa.Text(), nullable=False, server_default="")
    )
    _index_about_words()


def _index_about_words() -> None:
    """Triggers keep it, so that it follows an import, an undo and a cascade too."""
    op.execute(
        "CREATE TABLE about_words (campaign_id INTEGER NOT NULL, word TEXT NOT NULL, "
        "character_id INTEGER NOT NULL, PRIMARY KEY (campaign_id, word, character_id)) "
        "WITHOUT ROWID"
    )
    add = (
        "INSERT INTO about_words SELECT NEW.campaign_id, value, NEW.id "
        "FROM json_each(nullif(NEW.about_key, ''));"
    )
    remove = (
        "DELETE FROM about_words WHERE campaign_id = OLD.campaign_id AND character_id = OLD.id "
        "AND word IN (SELECT value FROM json_each(nullif(OLD.about_key, '')));"
    )
    for name, event, statements in (
        ("insert", "INSERT", add),
        ("update", "UPDATE OF about_key", f"{remove} {add}"),
        ("delete", "DELETE", remove),
    ):
        op.execute(
            f"CREATE TRIGGER about_words_{name} AFTER {event} ON characters BEGIN {statements} END"
        )
