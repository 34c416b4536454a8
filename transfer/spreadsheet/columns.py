"""The three kinds of table in our own format, and their columns."""

import re
from enum import StrEnum

from campaign.core import limits
from campaign.core.settings import Games
from rules.words import fold


class TableKind(StrEnum):
    CAST = "cast"
    STRANDS = "strands"
    ALTERANCES = "alterances"

    def is_of(self, games: Games) -> bool:
        """Whether a campaign that plays these games has such things."""
        if self is TableKind.CAST:
            return True
        return games.includes(Games.SORTE if self is TableKind.STRANDS else Games.LOTS)


class PageField(StrEnum):
    """Where a cast's text goes on a character's page. Each is also our heading for it."""

    ABOUT = "about"
    SECRET = "secret"
    NOTES = "player_notes"  # A column that is only called Notes is the GM's own.
    ARCANA = "arcana_name"  # Numbers under Arcana are the Knack.


PAGE_FIELDS = frozenset(PageField)
ENDS = ("first", "second")
"""The columns of a strand's two people."""
CAST_COLUMNS = ("name", "mastery", "npc", "unlisted", "stats")
STRAND_COLUMNS = (
    "first",
    "second",
    "suit",
    "direction",
    "flavor",
    "age",
    "importance_first",
    "importance_second",
    "cut",
)
BEGAN = "began"
"""A strand's first day as a date, for one that no age can describe."""
STRAND_DETAILS = ("direction", "flavor", "age", BEGAN, "importance_first", "importance_second")
CATALOGUE_COLUMNS = (
    "name",
    "type",
    "bonus",
    "bonus_discipline",
    "penalty",
    "penalty_discipline",
    "grants",
    "removes",
    "eases",
    "worsens",
    "appearance",
)
GRANT_COLUMNS = ("target", "exposure", "onset", "announce")

COLUMNS = {
    TableKind.CAST: CAST_COLUMNS,
    TableKind.STRANDS: (*STRAND_COLUMNS, BEGAN),
    TableKind.ALTERANCES: (*CATALOGUE_COLUMNS, *GRANT_COLUMNS),
}
EVERY_COLUMN = frozenset(column for columns in COLUMNS.values() for column in columns)
REQUIRED = {
    TableKind.CAST: ("name",),
    TableKind.STRANDS: ("first", "second", "suit"),
    TableKind.ALTERANCES: ("name",),
}

# A column's role is what it is read as: one of the columns above, or one of these.
STAT = "stat"
ID = "id"
SURNAME = "surname"
EFFECT = "effect"  # A benefit or a drawback, by the row's type.
STAMP = "moirai_id"  # An exported workbook's hidden column.
SHARED_ROLES = frozenset({STAT, *PageField})
"""Those that several columns may have."""
ROLES = {
    TableKind.CAST: ("name", *PageField, STAT, ID, SURNAME, *CAST_COLUMNS[1:]),
    TableKind.STRANDS: COLUMNS[TableKind.STRANDS],
    TableKind.ALTERANCES: ("name", EFFECT, *COLUMNS[TableKind.ALTERANCES][1:]),
}

SORTE_ROLES = ("mastery", PageField.ARCANA)
"""A cast's roles that mean nothing in Cast Lots."""

_SPELLINGS = {column.replace("_", ""): column for column in (*EVERY_COLUMN, STAMP)} | {
    "flavour": "flavor",
    "age(years)": "age",
    "firstimportance": "importance_first",
    "secondimportance": "importance_second",
}


def column_of(heading: str) -> str:
    """The column of ours that a heading names, or else the heading without case or accents."""
    key = fold(heading[: limits.NAME + 1])
    return _SPELLINGS.get(re.sub(r"[-_.:*]", "", key), key)
