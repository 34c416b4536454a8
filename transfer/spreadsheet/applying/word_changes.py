"""What an import does to the words on characters' pages, and who will then see them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from transfer.spreadsheet.applying import page_words
from transfer.spreadsheet.cell_values import key_of
from transfer.spreadsheet.columns import PageField
from transfer.spreadsheet.parsing.tables import ParsedTables
from transfer.spreadsheet.snapshot import Person, Snapshot

_NOUNS = {
    PageField.ABOUT: "about",
    PageField.SECRET: "secret",
    PageField.NOTES: "notes",
    PageField.ARCANA: "Arcana",
}
_NOBODY = Person("")


@dataclass(frozen=True)
class Destination:
    """A field that gets new words, and the headings of the columns that they come from."""

    field: PageField
    columns: tuple[str, ...]


def destinations(tables: ParsedTables, before: Snapshot, after: Snapshot) -> list[Destination]:
    columns: defaultdict[PageField, dict[str, None]] = defaultdict(dict)
    for row in tables.cast:
        key = key_of(row.values["name"])
        for field in _changed_fields(before.cast.get(key, _NOBODY), after.cast[key]):
            for passage in page_words.passages_in(row, field):
                columns[field][passage.column] = None
    return [Destination(field, tuple(columns[field])) for field in PageField if field in columns]


def gains(old: Person | None, new: Person) -> Iterator[str]:
    """For a character's line in the preview."""
    old = old or _NOBODY
    for field in _changed_fields(old, new):
        added = page_words.lines_only_in(new.text(field), old.text(field))
        if added:
            yield f"{_NOUNS[field]} {_quoted(added)}"
        else:
            yield f"{_NOUNS[field]} {'edited' if new.text(field) else 'cleared'}"


def losses(before: Snapshot, after: Snapshot) -> Iterator[str]:
    """The words that would no longer be on a page."""
    for key, old in before.cast.items():
        new = after.cast[key]
        for field in _changed_fields(old, new):
            removed = page_words.lines_only_in(old.text(field), new.text(field))
            if removed:
                yield f"From {old.name}'s {_NOUNS[field]}: {_quoted(removed)}"


def newer_than_the_file(tables: ParsedTables, after: Snapshot) -> Iterator[str]:
    """The fields that have been written on since the workbook was exported, and so stay."""
    for row in tables.cast:
        if row.was is None:
            continue
        person = after.cast[key_of(row.values["name"])]
        for field in sorted(row.origin.own_word_fields):
            own = page_words.own_text(row, field)
            has_other_columns = any(passage.heading for passage in row.values.get(field, ()))
            if own != person.text(field) and not has_other_columns:
                yield f"{person.name}'s {_NOUNS[field]}"


def _changed_fields(old: Person, new: Person) -> list[PageField]:
    if old.words == new.words:
        return []
    return [field for field in PageField if old.text(field) != new.text(field)]


def _quoted(lines: list[str]) -> str:
    return f"“{' / '.join(lines)}”"
