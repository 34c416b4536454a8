"""Reading a stat block. Every line of it is accounted for in the result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import regex

from rules.errors import Refusal
from rules.roll_and_keep import Trait
from rules.stat_blocks import left_out_sections, markup, patterns, vocabulary
from rules.stat_blocks.lines import Line, read_line, unreadable
from rules.stat_names import Count, Stat, combat_knack, count_named, martial_skill, meaning
from rules.stats import How, StatChange
from rules.strands import Mastery
from rules.weapons import Weapon
from rules.words import fold

MOST_CHARACTERS = 4_000  # What a form's field holds.


class Unread(NamedTuple):
    """A line that was not understood. Nothing is taken from it."""

    number: int
    line: str
    why: str


@dataclass
class StatBlock:
    stats: dict[str, StatChange] = field(default_factory=dict)
    """By the player's spelling, in lower case."""
    counts: dict[Count, StatChange] = field(default_factory=dict)
    weapons: list[Weapon] = field(default_factory=list)
    mastery: Mastery | None = None
    notes: list[str] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    """Such as Traits or Courtier, which group stats and are no part of a sheet."""
    derived: list[str] = field(default_factory=list)
    """What Moirai printed and works out afresh, such as "Passive Defence 15 (from Parry)"."""
    left_out: list[str] = field(default_factory=list)
    """The headings of what Moirai printed besides the sheet, such as Alterances."""


def read_block(text: str, most: int = MOST_CHARACTERS) -> StatBlock:
    """It is refused only for its length. For anything else, look at the result's `unread`."""
    if len(text) > most:
        raise Refusal(
            f"A stat block is at most {most:,} characters, and that one has {len(text):,}."
        )
    return _BlockReader(text).read()


def parse_changes(text: str) -> dict[str, StatChange]:
    """For where only stats and counts belong, such as a table's cell. Anything else is refused."""
    block = _BlockReader(text).read()
    if block.unread:
        raise Refusal(block.unread[0].why)
    if block.notes:
        raise unreadable(block.notes[0])
    if block.weapons or block.mastery or block.left_out:
        raise Refusal("Only stats go here, each a name and a whole number, as in wits 3, cups 2.")
    if block.headings and not (block.stats or block.counts):
        raise unreadable(block.headings[0])
    return block.stats | {count.value: change for count, change in block.counts.items()}


def parse_stats(text: str) -> dict[str, int]:
    """Like `parse_changes`, for where there is no earlier number to adjust."""
    changes = parse_changes(text)
    for name, change in changes.items():
        if change.how is How.ADJUST:
            raise Refusal(f"Give {name} as a plain number here, without += or -=.")
    return {name: change.amount for name, change in changes.items()}


class _BlockReader:
    def __init__(self, text: str) -> None:
        self.typed_lines = text.splitlines()
        self.block = StatBlock()
        self.group = ""  # A heading on a line of its own, which goes for the lines below it.
        self.is_group_noted = False  # It is the last note, until a stat shows it to be a heading.
        self.spellings: dict[str, str] = {}
        self.changes: dict[str, StatChange] = {}  # Of stats and counts, by key.
        self.weapons: dict[str, Weapon] = {}

    def read(self) -> StatBlock:
        left_out = left_out_sections.find(self.typed_lines)
        self.block.left_out = list(dict.fromkeys(left_out.values()))
        for number, typed in enumerate(self.typed_lines, start=1):
            if number in left_out:
                self.group = ""
                continue
            try:
                self.line(typed)
            except Refusal as refusal:
                self.block.unread.append(Unread(number, typed.strip(), str(refusal)))
                self.group = ""  # That line may have been the next heading.
        for key, change in self.changes.items():
            name = self.spellings[key]
            if count := count_named(name):
                self.block.counts[count] = change
            else:
                self.block.stats[name] = change
        self.block.weapons = list(self.weapons.values())
        return self.block

    def line(self, typed: str) -> None:
        if note := markup.wholly_quoted(typed):
            self.block.notes.append(note)
            self.group = ""
            return
        text = markup.for_reading(typed)
        if patterns.RULED_LINE.fullmatch(text):
            return
        heading = text.removesuffix(":").strip()
        if fold(heading) in vocabulary.HEADINGS:
            self.block.headings.append(heading)
            self.group = ""
        elif label := _note_label(text):
            self.labelled_line(typed, text, starts_with_number=bool(label["number"]))
        elif patterns.LAST_RANK.search(text):
            self.add(read_line(text, self.group))
        else:
            self.line_of_words(typed, text)

    def labelled_line(self, typed: str, text: str, *, starts_with_number: bool) -> None:
        """Such as "Wealth: 12 guilders", which is a note, though "Wealth: 12" is a stat."""
        line = _read_if_clear(text) if starts_with_number else None
        if line:
            self.add(line)
            return
        for ranked in patterns.WORD_WITH_A_RANK.finditer(text):
            if meaning(ranked["word"]) in (*Trait, Stat.REPUTATION):
                raise Refusal(f"That line is a note. Put {ranked['word']} on a line of its own.")
        self.note(typed)

    def line_of_words(self, typed: str, text: str) -> None:
        if line := _read_if_clear(text):  # A mastery needs no number.
            self.add(line)
            return
        if _is_a_trait_with_no_rank(text):
            raise unreadable(text)
        self.note(typed)
        heading = text.removesuffix(":").strip()
        is_a_skill = martial_skill(heading) or fold(heading) in vocabulary.CIVIL_SKILLS
        if is_a_skill or text.endswith(":"):
            self.group = heading
            self.is_group_noted = True

    def note(self, typed: str) -> None:
        self.block.notes.append(markup.without_markup(typed))
        self.group = ""

    def add(self, line: Line) -> None:
        """All of the line or, if it contradicts anything, none of it."""
        changes = _checked_changes(line, self.changes)
        weapons = _checked_weapons(line, self.weapons)
        masteries = {*line.masteries, self.block.mastery} - {None}
        if len(masteries) > 1:
            raise Refusal("That gives two masteries. Give one.")

        self.changes |= changes
        self.weapons |= weapons
        for name, _ in line.stats:
            self.spellings.setdefault(_key(name), name)
        self.block.mastery = next(iter(masteries), None)
        if line.stats and self.group and self.is_group_noted:
            self.block.notes.pop()
            self.block.headings.append(self.group)
            self.is_group_noted = False
        self.block.headings += line.headings
        self.block.derived += line.derived
        if line.headings:
            self.group = ""


def _key(name: str) -> str:
    return fold(count_named(name) or name)


def _checked_changes(line: Line, earlier: Mapping[str, StatChange]) -> dict[str, StatChange]:
    """A stat may be given twice, as under two Skills, if both times set it to the same number."""
    changes: dict[str, StatChange] = {}
    for name, change in line.stats:
        key = _key(name)
        first = changes.get(key) or earlier.get(key)
        if first is None:
            changes[key] = change
            continue
        knack = combat_knack(name)
        if knack and not knack.skill:
            raise Refusal(f"That gives {name} twice. Say with what, as in {name} (knife) 2.")
        if first.amount != change.amount or How.ADJUST in (first.how, change.how):
            raise Refusal(f"That gives {name} twice, as {first.amount} and {change.amount}.")
    return changes


def _checked_weapons(line: Line, earlier: Mapping[str, Weapon]) -> dict[str, Weapon]:
    weapons: dict[str, Weapon] = {}
    for weapon in line.weapons:
        key = fold(weapon.name)
        first = weapons.setdefault(key, earlier.get(key, weapon))
        if first.dice != weapon.dice:
            raise Refusal(f"That gives {weapon.name} twice, as {first.dice} and {weapon.dice}.")
    return weapons


def _read_if_clear(text: str) -> Line | None:
    try:
        return read_line(text)
    except Refusal:
        return None


def _note_label(text: str) -> regex.Match[str] | None:
    label = patterns.LABEL.match(text)
    return label if label and fold(label["name"]) in vocabulary.NOTE_LABELS else None


def _is_a_trait_with_no_rank(text: str) -> bool:
    """Such as "Brawn:" or "Brawn three", which as a note would leave the Trait unset, unsaid."""
    words = text.replace(":", " ").split()
    return len(words) in (1, 2) and isinstance(meaning(words[0]), Trait)
