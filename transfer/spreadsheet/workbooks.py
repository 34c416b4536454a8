"""A campaign as a workbook to edit, and the empty template. Importing either changes nothing.

openpyxl is imported only when it is used, since it is large for a process that stays.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from campaign.core import limits
from campaign.core.prompts import fingerprint
from campaign.core.settings import Games
from campaign.sorte.limits import OLDEST_STRAND
from campaign.sorte.truth.state import StrandState
from rules.alterances import Design
from rules.calendar import LAST_YEAR, YEAR, format_date
from rules.errors import Refusal
from rules.lots import Discipline
from rules.stat_blocks.reading import parse_stats
from rules.stats import KNOWN_STATS
from rules.words import fold
from transfer.spreadsheet import headings, stamps
from transfer.spreadsheet.columns import (
    BEGAN,
    CATALOGUE_COLUMNS,
    COLUMNS,
    ENDS,
    SORTE_ROLES,
    STAMP,
    STRAND_COLUMNS,
    STRAND_DETAILS,
    PageField,
    TableKind,
)
from transfer.spreadsheet.formats.lines import SheetToWrite
from transfer.spreadsheet.snapshot import Person, Snapshot
from transfer.spreadsheet.stamps import Stamp

_ALTERANCE_COLUMNS = COLUMNS[TableKind.ALTERANCES]
_WIDE = {"name", *ENDS, "flavor", "stats", BEGAN, *PageField, *_ALTERANCE_COLUMNS} - {"type"}


def of_campaign(snapshot: Snapshot, largest: int) -> list[bytes]:
    """One workbook or, if that is over `largest` bytes, several that each import by themselves."""
    from transfer.spreadsheet.formats import xlsx_writing

    sheets = {
        TableKind.CAST: _cast_sheet(snapshot),
        TableKind.STRANDS: _strand_sheet(snapshot),
        TableKind.ALTERANCES: _catalogue_sheet(snapshot),
    }
    wanted = [sheet for kind, sheet in sheets.items() if sheet.rows or kind.is_of(snapshot.games)]
    return xlsx_writing.write_within(wanted, largest)


def template(games: Games) -> bytes:
    from transfer.spreadsheet.formats import xlsx_writing

    stats = [stat for stat in KNOWN_STATS if games.includes(_game_of(stat))]
    cast_columns = _of_games(("name", "mastery", "unlisted", *PageField, *stats), games)
    sheets = {
        TableKind.CAST: SheetToWrite("Cast", cast_columns, _WIDE),
        TableKind.STRANDS: SheetToWrite("Strands", STRAND_COLUMNS, _WIDE),
        TableKind.ALTERANCES: SheetToWrite("Alterances", _ALTERANCE_COLUMNS, _WIDE),
    }
    return xlsx_writing.write([sheet for kind, sheet in sheets.items() if kind.is_of(games)])


def _game_of(stat: str) -> Games:
    return Games.LOTS if stat in list(Discipline) else Games.SORTE


def _of_games(
    columns: Sequence[str], games: Games, rows: Sequence[Mapping[str, object]] = ()
) -> list[str]:
    """A cast's columns, without those of the other game that would be empty."""
    if games.includes(Games.SORTE):
        return list(columns)
    unused = [role for role in SORTE_ROLES if not any(row.get(role) for row in rows)]
    return [column for column in columns if column not in unused]


def _stamped_sheet(
    title: str, columns: Sequence[str], rows: Sequence[Mapping[str, object]]
) -> SheetToWrite:
    """The stamps lie between other columns, so that whatever range is sorted takes them along."""
    first, *others = columns
    return SheetToWrite(title, (first, STAMP, *others), _WIDE, rows, hidden_column=STAMP)


def _filled(row: Mapping[str, object], roles: Sequence[str]) -> tuple[str, ...]:
    return tuple(role for role in roles if row.get(role) is not None)


def _ids(*people: Person) -> tuple[int, ...]:
    return tuple(person.id for person in people if person.id is not None)


def _cast_sheet(snapshot: Snapshot) -> SheetToWrite:
    stat_columns = dict.fromkeys(_stats_with_columns(snapshot))
    people = [person for _, person in sorted(snapshot.cast.items())]
    rows = [_cast_row(person, stat_columns, snapshot.mark) for person in people]
    columns = ("name", "mastery", "npc", "unlisted", *PageField, *stat_columns, "stats")
    return _stamped_sheet("Cast", _of_games(columns, snapshot.games, rows), rows)


def _stats_with_columns(snapshot: Snapshot) -> list[str]:
    """The commonest stats have columns. The rest share the column `stats`."""
    uses = Counter(stat for person in snapshot.cast.values() for stat in person.stats)
    commonest = [stat for stat, _ in uses.most_common(limits.STATS.most)]
    spellings: dict[str, str] = {}
    for stat in (*KNOWN_STATS, *commonest):
        if stat in uses and headings.can_only_be_a_stat(stat):
            spellings.setdefault(fold(stat), stat)
    return list(spellings.values())


def _cast_row(person: Person, stat_columns: Collection[str], mark: str) -> dict[str, object]:
    row: dict[str, object] = {
        "name": person.name,
        "mastery": person.mastery,
        "npc": not person.played,
        "unlisted": person.unlisted,
    }
    row.update(person.words.items())
    in_columns = []
    listed = {}
    seen_keys = set()
    for stat, value in person.stats.items():
        # Version 1 could merge two spellings onto one sheet. Only the first can be rolled.
        if fold(stat) in seen_keys:
            continue
        seen_keys.add(fold(stat))
        if stat in stat_columns:
            row[stat] = value
            in_columns.append(stat)
        elif can_be_listed(stat):
            listed[stat] = value
    row["stats"] = ", ".join(f"{stat} {value}" for stat, value in listed.items())
    stamp = Stamp(
        campaign=mark,
        names=(person.name,),
        ids=_ids(person),
        filled=_filled(row, ["mastery"]),
        stats=tuple(in_columns),
        listed_stats=tuple(listed),
        words={field: fingerprint(text) for field, text in person.words.items()},
    )
    row[STAMP] = stamps.as_cell(stamp)
    return row


def can_be_listed(stat: str) -> bool:
    """Whether the name reads back unchanged from a list of stats."""
    try:
        return parse_stats(f"wits 1, {stat} 1").keys() == {"wits", stat}
    except Refusal:
        return False


def _strand_sheet(snapshot: Snapshot) -> SheetToWrite:
    rows = []
    for (first_key, second_key, suit), state in sorted(snapshot.strands.items()):
        first = snapshot.cast[first_key]
        second = snapshot.cast[second_key]
        row = strand_cells(state, snapshot)
        row.update(first=first.name, second=second.name, suit=suit)
        stamp = Stamp(
            campaign=snapshot.mark,
            names=(first.name, second.name),
            ids=_ids(first, second),
            suit=suit,
            filled=_filled(row, STRAND_DETAILS),
        )
        row[STAMP] = stamps.as_cell(stamp)
        rows.append(row)
    needs_dates = any(BEGAN in row for row in rows)
    columns = (*STRAND_COLUMNS, BEGAN) if needs_dates else STRAND_COLUMNS
    return _stamped_sheet("Strands", columns, rows)


def strand_cells(state: StrandState, snapshot: Snapshot) -> dict[str, object]:
    """What a strand's row holds, besides its people and its suit."""
    details = state.details(snapshot.today)
    cells: dict[str, object] = dict(vars(details))
    if not state.present:
        cells["cut"] = True
    if details.age is not None and details.age > OLDEST_STRAND:
        cells["age"] = None  # It has aged past what may be typed.
    if state.born_day is not None and state.born_day > snapshot.today:
        cells["age"] = None  # The calendar has been moved back to before it began.
        date = snapshot.first_date + state.born_day
        if date // YEAR <= LAST_YEAR:
            cells[BEGAN] = format_date(date)
    return cells


def _catalogue_sheet(snapshot: Snapshot) -> SheetToWrite:
    rows = []
    for _, design in sorted(snapshot.catalogue.items()):
        row = catalogue_cells(design)
        stamp = Stamp(snapshot.mark, (design.name,), filled=_filled(row, ["appearance"]))
        rows.append(row | {STAMP: stamps.as_cell(stamp)})
    return _stamped_sheet("Catalogue", CATALOGUE_COLUMNS, rows)


def catalogue_cells(design: Design) -> dict[str, object]:
    cells: dict[str, object] = {
        "name": design.name,
        "type": design.type,
        "appearance": design.appearance or None,
    }
    # A row has room for one effect of each kind. Giving none leaves them all as they are.
    kinds = {effect.kind for effect in design.effects}
    if len(kinds) == len(design.effects):
        for effect in design.effects:
            cells[effect.kind] = effect.text
            cells[f"{effect.kind}_discipline"] = effect.discipline
    return cells
