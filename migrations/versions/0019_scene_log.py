"""A log of scenes, and of who was in them. One that is going on enters it at its next change."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.create_table(
        "scene_log",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("scene_id", sa.Integer()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("closed_channel_id", sa.BigInteger()),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_scene_log"),
        _key("scene_log", "campaign_id", "campaigns", "CASCADE"),
        _key("scene_log", "scene_id", "scenes", "SET NULL"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "stays",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("logged_scene_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("came", sa.Integer(), nullable=False),
        sa.Column("went", sa.Integer()),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_stays"),
        _key("stays", "logged_scene_id", "scene_log", "CASCADE"),
        _key("stays", "character_id", "characters", "CASCADE"),
        sqlite_autoincrement=True,
    )
    for columns in (["campaign_id", "closed_channel_id"], ["scene_id"]):
        op.create_index(f"ix_scene_log_{'_'.join(columns)}", "scene_log", columns)
    for column in ("logged_scene_id", "character_id", "at"):
        op.create_index(f"ix_stays_{column}", "stays", [column])


def _key(table: str, column: str, parent: str, on_delete: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete=on_delete
    )
