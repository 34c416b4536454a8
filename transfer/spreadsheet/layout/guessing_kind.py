"""Whether a table holds a cast, strands or Alterances, going by its headings and then its cells."""

from itertools import combinations
from typing import NamedTuple

from rules.alterances import EffectKind
from rules.stats import KNOWN_STAT_KEYS
from transfer.spreadsheet import headings
from transfer.spreadsheet.cell_values import is_blank, key_of, try_read
from transfer.spreadsheet.columns import CAST_COLUMNS, STAT, PageField, TableKind, column_of
from transfer.spreadsheet.headings import ALIASES
from transfer.spreadsheet.layout.layouts import Layout
from transfer.spreadsheet.layout.vocabulary import column_suggests
from transfer.spreadsheet.sheets import Sheet

_COLUMNS_COMPARED = 6
_ONLY_IN_A_CAST = {*KNOWN_STAT_KEYS, *CAST_COLUMNS} - {"name"}
_ONLY_IN_ALTERANCES = {*map(str, EffectKind), "type", "target"}

_UNKNOWN = "I can't tell from the headings what this table holds."
_MIXED = "These headings mix a cast list's with an Alterance's (type, target or an effect)."
_UNEXPLAINED = "Most of these columns are unusual for a list of characters."
_GRID = (
    "The headings are also the names of the rows, as in a grid of who knows whom. "
    "For strands, I need a row for each: from, to and type."
)


class KindGuess(NamedTuple):
    kind: TableKind
    doubt: str | None = None


def guess_kind(sheet: Sheet) -> KindGuess:
    indexes = {column_of(heading): index for index, heading in enumerate(sheet.headings)}
    if headings.is_our_strand_header(sheet.headings):
        return KindGuess(TableKind.STRANDS)
    if "name" not in indexes and headings.pair_of_people(sheet.headings):
        return KindGuess(TableKind.STRANDS)

    if "type" in indexes and _holds_other_types(sheet, indexes["type"]):
        del indexes["type"]
    cast_columns = indexes.keys() & _ONLY_IN_A_CAST
    alterance_columns = indexes.keys() & _ONLY_IN_ALTERANCES
    if alterance_columns == {"target"} and _has_words_for_suits(sheet):
        return KindGuess(TableKind.STRANDS, _UNKNOWN)
    if alterance_columns and cast_columns:
        return KindGuess(TableKind.CAST, _MIXED)
    if alterance_columns:
        only_type = alterance_columns == {"type"}
        is_sure = "name" in indexes and (not only_type or _types_are_ours(sheet, indexes["type"]))
        return KindGuess(TableKind.ALTERANCES, None if is_sure else _UNKNOWN)
    if cast_columns:
        return KindGuess(TableKind.CAST, None if sheet.has_known_header else _UNKNOWN)
    return _guess_by_cells(sheet, indexes.get("name"))


def doubt_cast(layout: Layout, sheet: Sheet) -> str | None:
    """Any table with a column of names passes for a cast, so the other columns must bear it out."""
    if layout.kind is not TableKind.CAST:
        return None
    if _is_a_grid(sheet):
        return _GRID
    if layout.doubts:
        return None
    explained = 0
    unexplained = 0
    for column in layout.columns:
        heading = sheet.headings[column.index]
        if column.role and column.role != "name" and column_of(heading) in _ONLY_IN_A_CAST:
            return None
        if column.role == STAT:
            continue  # Any table may have numbers, so they are no sign either way.
        if column.role not in (None, PageField.SECRET) or headings.is_about_a_person(heading):
            explained += 1
        elif sheet.holds_text(column.index):
            unexplained += 1
    return _UNEXPLAINED if unexplained > explained else None


def columns_sharing_a_name(sheet: Sheet, indexes: list[int]) -> tuple[int, ...]:
    """The first two of these columns that have a text in common, as a strand's two people would."""
    for first, second in combinations(indexes[:_COLUMNS_COMPARED], 2):
        shared = sheet.cell_counts[first].keys() & sheet.cell_counts[second].keys()
        if not all(map(is_blank, shared)):
            return first, second
    return ()


def _guess_by_cells(sheet: Sheet, name_index: int | None) -> KindGuess:
    text_columns = sheet.text_columns()
    if len(text_columns) > 1 and _is_a_random_table(sheet):
        return KindGuess(TableKind.ALTERANCES, _UNKNOWN)
    if name_index is None:
        name_index = next(iter(sheet.columns_headed(ALIASES[TableKind.CAST]["name"])), None)
    if name_index is None or not sheet.has_known_header:
        has_two_people = columns_sharing_a_name(sheet, text_columns)
        return KindGuess(TableKind.STRANDS if has_two_people else TableKind.CAST, _UNKNOWN)

    # A cast names each person once. A list of ties names them again, in two columns.
    not_remarks = [
        index for index in text_columns if not headings.is_a_remark(sheet.headings[index])
    ]
    names = sheet.cell_counts[name_index]
    repeats_names = len(names) < names.total()
    names_are_in_two_columns = name_index in columns_sharing_a_name(sheet, not_remarks)
    if names_are_in_two_columns and (repeats_names or _has_words_for_suits(sheet)):
        return KindGuess(TableKind.STRANDS, _UNKNOWN)
    return KindGuess(TableKind.CAST)


def _holds_other_types(sheet: Sheet, index: int) -> bool:
    """A cast has types too, such as Villain."""
    return bool(sheet.cell_counts[index]) and not column_suggests("type", sheet, index)


def _types_are_ours(sheet: Sheet, index: int) -> bool:
    """Words such as Good only sound like our types, and a cast might have them."""
    types = sheet.cell_counts[index]
    return not types or _is_a_random_table(sheet) or any(try_read("type", cell) for cell in types)


def _has_words_for_suits(sheet: Sheet) -> bool:
    candidates = sheet.columns_headed(ALIASES[TableKind.STRANDS]["suit"])
    return any(column_suggests("suit", sheet, index) for index in candidates)


def _is_a_random_table(sheet: Sheet) -> bool:
    return any(map(headings.is_of_a_random_table, sheet.headings))


def _is_a_grid(sheet: Sheet) -> bool:
    """Whether every heading after the first is also in the first column."""
    _, (_corner, *top_cells) = sheet.top_line
    across = {key_of(cell) for cell in top_cells if cell.strip()}
    down = {key_of(cell) for cell in sheet.cell_counts[0]}
    return len(across) > 1 and across <= down
