"""The cells of an exported workbook that have been cleared, or spelt another way."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from campaign.sorte.truth.state import StrandState
from rules.alterances import Design
from transfer.spreadsheet.cell_values import key_of
from transfer.spreadsheet.columns import BEGAN
from transfer.spreadsheet.parsing.tables import ParsedRow

_DETAILS = ("direction", "flavor", "importance_first", "importance_second")


def roles(row: ParsedRow) -> set[str]:
    """Deleting a whole column clears nothing."""
    if row.was is None:
        return set()
    return {role for role in row.was.filled if role in row.origin.roles and role not in row.values}


def stat_keys(row: ParsedRow, given_keys: Collection[str]) -> set[str]:
    if row.was is None:
        return set()
    shown = set(map(key_of, row.was.stats)) & row.origin.stat_keys
    if "stats" in row.origin.roles:
        shown.update(map(key_of, row.was.listed_stats))
    return shown.difference(given_keys)


def entry(row: ParsedRow, design: Design) -> Design:
    if row.was and row.values["name"] not in row.was.names:
        design = replace(design, name=row.values["name"])
    return replace(design, appearance="") if "appearance" in roles(row) else design


def strand(row: ParsedRow, state: StrandState) -> StrandState:
    """`state` has its two people in the row's order."""
    cleared = roles(row)
    dates = {"age", BEGAN}
    if cleared & dates and dates.isdisjoint(row.values):
        state = replace(state, born_day=None)
    blanks: dict[str, Any] = dict.fromkeys(cleared.intersection(_DETAILS))
    return replace(state, **blanks)
