"""Where a table may not do what its writer meant: edits that it can't make, and likely slips."""

from collections.abc import Iterator, Mapping, Sequence

from rules.alterances import Design, EffectKind
from rules.matching import near_miss
from rules.phrasing import series
from transfer.spreadsheet import workbooks
from transfer.spreadsheet.applying import word_changes
from transfer.spreadsheet.applying.recognising import NEW_NAME
from transfer.spreadsheet.cell_values import key_of
from transfer.spreadsheet.columns import BEGAN, CAST_COLUMNS, ENDS, STRAND_DETAILS
from transfer.spreadsheet.parsing.tables import ParsedRow, ParsedTables
from transfer.spreadsheet.snapshot import Person, Snapshot, in_key_order

_NAMES_COMPARED = 25  # Each is compared with the whole cast.
_SHORTEST_SLIP = 4  # Shorter names in one file are often a letter apart.
_MOST_LISTED = 200


def about(tables: ParsedTables, before: Snapshot, after: Snapshot) -> list[str]:
    cautions = []
    if kept := list(_blanked(tables, before, after)):
        cautions.append(f"A blank cell clears nothing, so these stay: {_listed(kept)}.")
    if newer := list(word_changes.newer_than_the_file(tables, after)):
        cautions.append(f"These have changed since the export, so they stay: {_listed(newer)}.")
    people = after.cast | before.cast  # By the names that the rows use, which is before a rename.
    spellings = [
        *_respelt(tables.cast, ["name"], people),
        *_respelt(tables.strands, ENDS, people),
        *_respelt(tables.alterances, ["name"], after.catalogue),
    ]
    if spellings:
        cautions.append(
            f"Accents, case and spacing rename nothing, so I read {_listed(spellings)}."
        )
    if any(_changes_player(row, after) for row in tables.cast):
        cautions.append("A table never changes who plays whom. Do that with /character edit.")
    return [*cautions, *_renamed_in_secret(tables, before), *_likely_slips(tables, before, after)]


def _renamed_in_secret(tables: ParsedTables, before: Snapshot) -> Iterator[str]:
    for row in tables.cast:
        name = row.values["name"]
        if NEW_NAME in row.values and before.cast[key_of(name)].unlisted:
            yield f"Any player who knows {name} will see the name {row.values[NEW_NAME]}."


def _listed(things: list[str]) -> str:
    different = list(dict.fromkeys(things))
    if len(different) <= _MOST_LISTED:
        return series(different)
    return series([*different[:_MOST_LISTED], f"{len(different) - _MOST_LISTED:,} more"])


def _changes_player(row: ParsedRow, after: Snapshot) -> bool:
    is_npc = not after.cast[key_of(row.values["name"])].played
    return bool(row.values.get("npc", is_npc) != is_npc)


def _respelt(
    rows: list[ParsedRow], columns: Sequence[str], known: Mapping[str, Person | Design]
) -> Iterator[str]:
    """Names that differ in accents, case or spacing from the campaign's, or an earlier row's."""
    names = dict.fromkeys(row.values[column] for row in rows for column in columns)
    for name in names:
        existing = known.get(key_of(name))
        if existing and existing.name != name:
            yield f"“{name}” as {existing.name}"


def _blanked(tables: ParsedTables, before: Snapshot, after: Snapshot) -> Iterator[str]:
    """What the campaign has, where an exported workbook would show it and the file has a blank."""
    stated_stats = _stated_stats(tables)
    for row in tables.cast:
        key = key_of(row.values["name"])
        yield from _blanked_on_sheet(row, after.cast[key], stated_stats[key])
    for row in tables.strands:
        if _is_recorded(row, before):  # Only what was there already can stay.
            yield from _blanked_on_strand(row, after)
    for row in tables.alterances:
        design = after.catalogue.get(key_of(row.values["name"]))
        if design is None or "target" in row.values:
            continue
        cells = workbooks.catalogue_cells(design)
        for column in _blank_columns(row, cells, (*EffectKind, "appearance")):
            yield f"{column} of {design.name}"


def _stated_stats(tables: ParsedTables) -> dict[str, set[str]]:
    """The keys of the stats that the file gives each character, in any of its rows."""
    stated: dict[str, set[str]] = {}
    for row in tables.cast:
        stats = [*row.stats, *row.values.get("stats", ())]
        stated.setdefault(key_of(row.values["name"]), set()).update(map(key_of, stats))
    return stated


def _blanked_on_sheet(row: ParsedRow, person: Person, stated_stats: set[str]) -> Iterator[str]:
    if _blank_columns(row, {"mastery": person.mastery}, ("mastery",)):
        yield f"{person.name}'s mastery"
    # An exported workbook has every stat somewhere. Any other table may give just a few.
    is_exported = row.origin.roles.issuperset(CAST_COLUMNS)
    for stat, value in person.stats.items():
        if key_of(stat) in stated_stats:
            continue
        if key_of(stat) in row.origin.stat_keys or (is_exported and workbooks.can_be_listed(stat)):
            yield f"{person.name}'s {stat} {value}"


def _is_recorded(row: ParsedRow, campaign: Snapshot) -> bool:
    first, second = sorted(key_of(row.values[end]) for end in ENDS)
    return (first, second, row.values["suit"]) in campaign.strands


def _blanked_on_strand(row: ParsedRow, after: Snapshot) -> Iterator[str]:
    first = key_of(row.values["first"])
    second = key_of(row.values["second"])
    suit = row.values["suit"]
    state = after.strands[min(first, second), max(first, second), suit]
    _, state_as_in_row = in_key_order(first, second, suit, state)  # A second flip undoes the first.
    cells = workbooks.strand_cells(state_as_in_row, after)
    if "age" in row.values or BEGAN in row.values:  # Either says both.
        cells.update({"age": None, BEGAN: None})
    people = f"{after.cast[first].name} and {after.cast[second].name}"
    for column in _blank_columns(row, cells, STRAND_DETAILS):
        yield f"{column} of {people} in {suit.title()}"


def _blank_columns(
    row: ParsedRow, exported: Mapping[str, object], columns: tuple[str, ...]
) -> list[str]:
    """The columns in which the row has a blank cell, where an export would have a value."""
    return [
        column
        for column in columns
        if column in row.origin.roles
        and column not in row.values
        and exported.get(column) is not None
    ]


def _likely_slips(tables: ParsedTables, before: Snapshot, after: Snapshot) -> Iterator[str]:
    known_names = [person.name for person in before.cast.values()]
    new_names = [person.name for key, person in after.cast.items() if key not in before.cast]
    cast_list = {row.values["name"] for row in tables.cast}
    for index, name in enumerate(new_names[:_NAMES_COMPARED]):
        # Someone whom only a strand names may also be a slip for another name in the file.
        is_deliberate = name in cast_list or any(map(str.isdigit, name))
        candidates = known_names if is_deliberate else [*known_names, *new_names[:index]]
        meant = _full_name_for(name, candidates)
        if meant is None:
            meant = near_miss(name, candidates if len(name) >= _SHORTEST_SLIP else known_names)
        if meant:
            yield f"{name} would be someone new. If you meant {meant}, correct the file."


def _full_name_for(first_name: str, names: list[str]) -> str | None:
    start = f"{first_name.lower()} "
    return next((name for name in names if name.lower().startswith(start)), None)
