"""Putting a cast's text on a character's page, beside the words that are there already."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from campaign.core import words
from rules.errors import Refusal
from rules.words import fold
from transfer.faults import Faults
from transfer.spreadsheet.cell_values import is_placeholder
from transfer.spreadsheet.columns import STAMP, PageField
from transfer.spreadsheet.parsing.tables import ParsedRow, Passage
from transfer.spreadsheet.snapshot import Person

_TIDY: Mapping[PageField, Callable[[str], str]] = {
    PageField.ABOUT: words.tidy_about,
    PageField.SECRET: words.tidy_secret,
    PageField.NOTES: words.tidy_notes,
    PageField.ARCANA: lambda typed: words.arcana_as_typed(words.read_arcana(typed)),
}


@dataclass(frozen=True)
class _Section:
    """A passage as the page would hold it."""

    prefix: str  # Such as "House: ". Empty with no heading.
    lines: tuple[str, ...]


def of(person: Person, rows: Sequence[ParsedRow], faults: Faults) -> dict[PageField, str]:
    """A character's words after an import, given all the rows about them."""
    texts = {}
    for field in PageField:
        try:
            texts[field] = _text_after(field, person.text(field), rows)
        except Refusal as refusal:
            row = max(rows, key=lambda row: _length(passages_in(row, field)))
            longest = max(passages_in(row, field), key=lambda passage: len(passage.text))
            faults.add_cell(str(refusal), row.origin.title, row.number, longest.column)
    return {field: text for field, text in texts.items() if text}


def _length(passages: Iterable[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)


def _text_after(field: PageField, old: str, rows: Sequence[ParsedRow]) -> str:
    own_texts = []
    passages = []
    for row in rows:
        in_row = passages_in(row, field)
        if row.was and field in row.origin.own_word_fields:
            own = own_text(row, field)
            # A cell that is as it was exported must not undo what has been written since.
            old = old if row.was.had_words(field, own) else own
            own_texts = [own] if own else []
            in_row = [passage for passage in in_row if passage.heading]
        passages += in_row
    if not passages:
        return old

    texts = dict.fromkeys([*own_texts, *(passage.text for passage in passages)])
    match field:
        case PageField.ABOUT:
            return _TIDY[field](", ".join(texts))
        case PageField.ARCANA:
            return _only_arcana(texts)
        case _:
            return _with_sections(field, old, passages)


def passages_in(row: ParsedRow, field: PageField) -> list[Passage]:
    passages: list[Passage] = row.values.get(field, [])
    if STAMP in row.values:  # An exported dash is one that someone has written on the page.
        return passages
    if field is PageField.ARCANA:
        passages = [passage for passage in passages if fold(passage.text) != "unknown"]
    return [passage for passage in passages if not is_placeholder(passage.text)]


def own_text(row: ParsedRow, field: PageField) -> str:
    """What the row has in the field's own column."""
    texts = [passage.text for passage in passages_in(row, field) if not passage.heading]
    if field is PageField.ARCANA and texts:
        return _only_arcana(texts)
    return _TIDY[field]("\n".join(texts))


def lines_only_in(text: str, other: str) -> list[str]:
    other_lines = set(other.splitlines())
    return [line for line in text.splitlines() if line not in other_lines]


def _only_arcana(texts: Iterable[str]) -> str:
    name, *others = dict.fromkeys(map(_TIDY[PageField.ARCANA], texts))
    if others:
        raise Refusal(f"A character has one Arcana, and this gives {name} and {others[0]}.")
    return name


def _with_sections(field: PageField, old: str, passages: Iterable[Passage]) -> str:
    tidy = _TIDY[field]
    sections = []
    for passage in passages:
        prefix = f"{passage.heading}: " if passage.heading else ""
        sections.append(_Section(prefix, tuple(tidy(prefix + passage.text).splitlines())))
    sections = list(dict.fromkeys(sections))
    all_lines = [line for section in sections for line in section.lines]
    tidy("\n".join(all_lines))  # Refusing too much here also bounds the work below.

    wanted = Counter(all_lines)
    lines = old.splitlines()
    old_lines = set(lines)
    for section in sections:
        if old_lines.issuperset(section.lines):
            continue
        if section.prefix:
            lines = _under_its_heading(lines, section, wanted)
        else:
            lines += [line for line in section.lines if line not in old_lines]
    return tidy("\n".join(lines))


def _under_its_heading(lines: list[str], section: _Section, wanted: Counter[str]) -> list[str]:
    """In place of the line that an earlier import put under that heading, or else at the end.

    Any other line stays, since it may have been typed on the page.
    """
    own = Counter(section.lines)
    for position, line in enumerate(lines):
        is_of_another_section = wanted[line] > own[line]
        if line.startswith(section.prefix) and not is_of_another_section:
            moved = {line for line in own if wanted[line] == own[line]}
            later = [line for line in lines[position + 1 :] if line not in moved]
            return [*lines[:position], *section.lines, *later]
    return [*lines, *section.lines]
