"""Attacks, each with its rolls and with what voiding it would put back."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"

_CLEARED_KEYS = {
    "fight_id": "fights",
    "attacker_id": "characters",
    "defender_id": "characters",
    "defence_id": "rolls",
    "damage_id": "rolls",
    "check_id": "rolls",
}
_STORED_VALUES = ("attack_cost", "defence_cost", "harm", "phase_end")


def upgrade() -> None:
    op.create_table(
        "attacks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("strike", sa.Text(), nullable=False),
        sa.Column("stage", sa.String(16), nullable=False),
        sa.Column("was_asked", sa.Boolean(), nullable=False),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.Column("roll_id", sa.Integer(), nullable=False),
        sa.Column("owed_before", sa.String(16)),
        *(sa.Column(column, sa.Integer()) for column in _CLEARED_KEYS),
        *(sa.Column(column, sa.Text()) for column in _STORED_VALUES),
        sa.PrimaryKeyConstraint("id", name="pk_attacks"),
        _key("campaign_id", "campaigns", "CASCADE"),
        _key("roll_id", "rolls", "CASCADE"),
        *(_key(column, table, "SET NULL") for column, table in _CLEARED_KEYS.items()),
        sqlite_autoincrement=True,
    )
    _index("campaign_id", "stage", "voided")
    for column in ("roll_id", *_CLEARED_KEYS):
        _index(column)


def _key(column: str, table: str, on_delete: str) -> sa.ForeignKeyConstraint:
    name = f"fk_attacks_{column}"
    return sa.ForeignKeyConstraint([column], [f"{table}.id"], name=name, ondelete=on_delete)


def _index(*columns: str) -> None:
    op.create_index(f"ix_attacks_{'_'.join(columns)}", "attacks", list(columns))
