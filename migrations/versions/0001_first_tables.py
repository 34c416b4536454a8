"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("first_date", sa.Integer(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("day_set_at", sa.DateTime(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("pace", sa.String(16), nullable=False),
        sa.Column("details", sa.String(16), nullable=False),
        sa.Column("retries", sa.String(16), nullable=False),
        sa.Column("ties", sa.String(16), nullable=False),
        sa.Column("fours_gap", sa.Integer(), nullable=False),
        sa.Column("development_cost", sa.Integer(), nullable=False),
        sa.Column("portent_cost", sa.Integer(), nullable=False),
        sa.Column("ask_gm", sa.String(16), nullable=False),
        sa.Column("gm_channel", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_campaigns"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "handled",
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_handled"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "members",
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("handle", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
    )
    op.create_table(
        "catalogue",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("type", sa.String(16), nullable=False),
        sa.Column("effects", sa.Text(), nullable=False),
        sa.Column("suggestion", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_catalogue_campaign_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_catalogue"),
        sa.UniqueConstraint("campaign_id", "key", name="uq_catalogue_campaign_id_key"),
    )
    op.create_table(
        "channels",
        sa.Column("id", sa.BigInteger(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_channels_campaign_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_channels"),
    )
    op.create_table(
        "characters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=True),
        sa.Column("unlisted", sa.Boolean(), nullable=False),
        sa.Column("mastery", sa.String(16), nullable=True),
        sa.Column("stats", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_characters_campaign_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["members.id"], name="fk_characters_player_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_characters"),
        sa.UniqueConstraint("campaign_id", "key", name="uq_characters_campaign_id_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_characters_player_id", "characters", ["player_id"])
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name="fk_drafts_member_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_drafts"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "gms",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("discord_id", sa.BigInteger(), nullable=False),
        sa.Column("is_role", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_gms_campaign_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "discord_id", name="pk_gms"),
    )
    op.create_table(
        "acquaintances",
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("familiarity", sa.String(16), nullable=True),
        sa.Column("named_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name="fk_acquaintances_character_id",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["characters.id"], name="fk_acquaintances_person_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("character_id", "person_id", name="pk_acquaintances"),
    )
    op.create_index("ix_acquaintances_person_id", "acquaintances", ["person_id"])
    op.create_table(
        "alterances",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("exposure", sa.String(16), nullable=True),
        sa.Column("onset", sa.String(16), nullable=False),
        sa.Column("pronounced", sa.Boolean(), nullable=False),
        sa.Column("announced", sa.Boolean(), nullable=False),
        sa.Column("signs", sa.Text(), nullable=False),
        sa.Column("appearance", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("type", sa.String(16), nullable=False),
        sa.Column("effects", sa.Text(), nullable=False),
        sa.Column("suggestion", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"],
            ["characters.id"],
            name="fk_alterances_character_id",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name="pk_alterances"),
        sa.UniqueConstraint("character_id", "key", name="uq_alterances_character_id_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "edits",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name="fk_edits_character_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name="fk_edits_member_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_edits"),
    )
    op.create_index("ix_edits_character_id", "edits", ["character_id"])
    op.create_table(
        "macros",
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("dice", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name="fk_macros_character_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("character_id", "key", name="pk_macros"),
    )
    op.create_table(
        "readings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("strega_id", sa.Integer(), nullable=False),
        sa.Column("target_id", sa.Integer(), nullable=False),
        sa.Column("other_id", sa.Integer(), nullable=False),
        sa.Column("suit", sa.String(16), nullable=False),
        sa.Column("absent", sa.String(16), nullable=False),
        sa.Column("familiarity", sa.String(16), nullable=True),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("finding", sa.String(16), nullable=False),
        sa.Column("revealed", sa.Boolean(), nullable=False),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
        sa.Column("opened_day", sa.Integer(), nullable=False),
        sa.Column("opened_move", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_readings_campaign_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["other_id"], ["characters.id"], name="fk_readings_other_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["strega_id"], ["characters.id"], name="fk_readings_strega_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["target_id"], ["characters.id"], name="fk_readings_target_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_readings"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_readings_campaign_id", "readings", ["campaign_id"])
    op.create_index("ix_readings_other_id", "readings", ["other_id"])
    op.create_index("ix_readings_strega_id", "readings", ["strega_id"])
    op.create_index(
        "ix_readings_target_id_other_id_suit", "readings", ["target_id", "other_id", "suit"]
    )
    op.create_table(
        "seats",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_seats_campaign_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name="fk_seats_character_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name="fk_seats_member_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "member_id", name="pk_seats"),
    )
    op.create_index("ix_seats_character_id", "seats", ["character_id"])
    op.create_table(
        "strands",
        sa.Column("first_id", sa.Integer(), nullable=False),
        sa.Column("second_id", sa.Integer(), nullable=False),
        sa.Column("suit", sa.String(16), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.Column("direction", sa.String(16), nullable=True),
        sa.Column("flavor", sa.Text(), nullable=True),
        sa.Column("born_day", sa.Integer(), nullable=True),
        sa.Column("importance_first", sa.String(16), nullable=True),
        sa.Column("importance_second", sa.String(16), nullable=True),
        sa.CheckConstraint("first_id < second_id", name="ck_strands_ordered"),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_strands_campaign_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["first_id"], ["characters.id"], name="fk_strands_first_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["second_id"], ["characters.id"], name="fk_strands_second_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("first_id", "second_id", "suit", name="pk_strands"),
    )
    op.create_index("ix_strands_campaign_id", "strands", ["campaign_id"])
    op.create_index("ix_strands_second_id", "strands", ["second_id"])
    op.create_table(
        "glimpses",
        sa.Column("reading_id", sa.Integer(), nullable=False),
        sa.Column("detail", sa.String(16), nullable=False),
        sa.Column("value", sa.Text(), nullable=True),
        sa.Column("gone", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["reading_id"], ["readings.id"], name="fk_glimpses_reading_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("reading_id", "detail", name="pk_glimpses"),
    )
    op.create_table(
        "rolls",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("member_id", sa.BigInteger(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("visibility", sa.String(16), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("dice", sa.Text(), nullable=True),
        sa.Column("lots", sa.Text(), nullable=True),
        sa.Column("reading_id", sa.Integer(), nullable=True),
        sa.Column("detail", sa.String(16), nullable=True),
        sa.Column("repeated", sa.Boolean(), nullable=False),
        sa.Column("changed_by_id", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("(dice IS NULL) <> (lots IS NULL)", name="ck_rolls_kind"),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_rolls_campaign_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["changed_by_id"], ["members.id"], name="fk_rolls_changed_by_id", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name="fk_rolls_character_id", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.id"], name="fk_rolls_member_id", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["reading_id"], ["readings.id"], name="fk_rolls_reading_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_rolls"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_rolls_campaign_id", "rolls", ["campaign_id"])
    op.create_index("ix_rolls_character_id", "rolls", ["character_id"])
    op.create_index("ix_rolls_reading_id", "rolls", ["reading_id"])
    op.create_table(
        "ledger",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("resets", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("roll_id", sa.Integer(), nullable=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["character_id"], ["characters.id"], name="fk_ledger_character_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["roll_id"], ["rolls.id"], name="fk_ledger_roll_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_ledger"),
    )
    op.create_index("ix_ledger_character_id", "ledger", ["character_id"])
    op.create_index("ix_ledger_roll_id", "ledger", ["roll_id"])
