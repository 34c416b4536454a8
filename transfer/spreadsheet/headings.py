"""What other programs and people call a table's columns, and how to tell a header by them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.core import limits
from rules.stat_names import Stat, meaning
from rules.stats import KNOWN_STAT_KEYS
from rules.words import fold
from transfer.spreadsheet.columns import (
    EFFECT,
    EVERY_COLUMN,
    ID,
    REQUIRED,
    STAMP,
    PageField,
    TableKind,
    column_of,
)

ALIASES: dict[TableKind, dict[str, list[str]]] = {
    TableKind.CAST: {
        "name": [
            "label",
            "charactername",
            "fullname",
            "npcname",
            "character",
            "person",
            "npc",
            "firstname",
            "givenname",
            "forename",
        ],
    },
    TableKind.STRANDS: {
        "suit": [
            "relationship",
            "relation",
            "relationshiptype",
            "relationtype",
            "tie",
            "type",
            "kind",
            "connection",
            "bond",
            "label",
            "category",
            "interaction",
            "predicate",
        ],
    },
    TableKind.ALTERANCES: {
        "name": ["alterance", "mutation", "title", "label", "result"],
        "type": ["kind", "category"],
        "grants": ["benefit", "benefits", "advantage"],
        "worsens": ["drawback", "drawbacks", "disadvantage"],
        EFFECT: ["effect", "effects", "effecttext", "description"],
        "appearance": ["look", "looks", "description"],
    },
}
"""For each role, the `bare` headings that suggest it, the likeliest first."""

SURNAMES = ("surname", "lastname", "familyname")
REMARKS = ("note", "notes", "comment", "comments", "remarks", "description", "player")
"""Columns that a cast list often has, and that are clearly not stats."""
_PAGE_FIELDS = {
    **{field.replace("_", ""): field for field in PageField},
    "secrets": PageField.SECRET,
    "playersnotes": PageField.NOTES,
    "virtuehubris": PageField.ARCANA,
    "virtueorhubris": PageField.ARCANA,
}
_ID_HEADINGS = ("id", "no", "nr", "index", "row")
_ABOUT_A_PERSON = re.compile(
    "affiliation|alias|alignment|allegiance|ancestry|background|class|country|faction|family"
    "|father|gender|goal|home|house|job|location|mother|nation|nationality|occupation"
    "|personality|profession|race|rank|role|sex|species|spouse|status|tags|title"
    "|age|appearance|bio|biography|city|fears?|flaws?|history|hooks?|hubris|looks?|motivation"
    "|motive|quirks?|religion|residence|summary|virtue|voice|wants|(gm|dm|my|private)(notes?|only)"
)
_OF_A_RANDOM_TABLE = re.compile(r"roll|\d*d\d+|effect\w*|alterance|mutation|benefits?|drawbacks?")

_ONE_WAY_PAIRS = [
    (f"{origin}{ending}", f"{goal}{ending}")
    for origin, goal in (
        ("source", "target"),
        ("from", "to"),
        ("start", "end"),
        ("head", "tail"),
        ("subject", "object"),
    )
    for ending in ("", "id", "name", "label")
    if (origin, ending) != ("start", "")  # A bare Start and End are more often dates.
]
_EVEN_PAIRS = [
    (f"{noun}{first}", f"{noun}{second}")
    for noun in ("character", "char", "person", "name", "npc", "node", "actor", "id")
    for first, second in (("1", "2"), ("a", "b"))
]
_PAIRS = [*_ONE_WAY_PAIRS, *_EVEN_PAIRS]

_OURS = {*EVERY_COLUMN, *KNOWN_STAT_KEYS}
_NAME_ALIASES = {*ALIASES[TableKind.CAST]["name"], "alterance", "mutation"}
_RECOGNISED = {
    *_OURS,
    ID,
    *(heading for pair in _PAIRS for heading in pair),
    *(alias for by_role in ALIASES.values() for aliases in by_role.values() for alias in aliases),
}


class Likeness(NamedTuple):
    """How much a row looks like a header. A title may hold one such word, but a header has more."""

    own_headings: int = 0
    aliases: int = 0


def likeness(cells: Sequence[str]) -> Likeness:
    columns = set(map(column_of, cells))
    if "name" in columns or is_our_strand_header(cells):
        return Likeness(own_headings=len(columns & _OURS))
    headings = set(map(bare, cells))
    if headings & _NAME_ALIASES or pair_of_people(cells):
        return Likeness(aliases=len(headings & _RECOGNISED))
    return Likeness()


def bare(heading: str) -> str:
    """A heading with only its letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", fold(heading[: limits.NAME + 1]))


def is_our_strand_header(headings: Iterable[str]) -> bool:
    columns = set(map(column_of, headings))
    return len(columns.intersection(REQUIRED[TableKind.STRANDS])) > 1


def pair_of_people(headings: Iterable[str]) -> tuple[int, int] | None:
    """The indexes of two headings such as From and To. Alone, a Source may be a book."""
    bare_headings = [bare(heading) for heading in headings]
    for first, second in _PAIRS:
        if first in bare_headings and second in bare_headings:
            return bare_headings.index(first), bare_headings.index(second)
    return None


def imply_a_direction(heading: str, other_heading: str) -> bool:
    """From and To do, in either order. Character 1 and Character 2 do not."""
    given = {bare(heading), bare(other_heading)}
    return any(given == set(pair) for pair in _ONE_WAY_PAIRS)


def is_of_ids(heading: str) -> bool:
    return bare(heading) in _ID_HEADINGS or heading.strip() == "#"


def page_field(heading: str) -> PageField | None:
    """The field of a character's page that a heading names."""
    return PageField.ARCANA if is_the_arcana_knack(heading) else _PAGE_FIELDS.get(bare(heading))


def only_names(field: PageField, heading: str) -> bool:
    """Whether the heading would add nothing to its text, once that is in this field."""
    return page_field(heading) is field or (field is PageField.NOTES and bare(heading) == "notes")


def is_the_arcana_knack(heading: str) -> bool:
    return meaning(heading[: limits.NAME + 1]) is Stat.ARCANA


def is_a_remark(heading: str) -> bool:
    return column_of(heading) in REMARKS or bare(heading) in _PAGE_FIELDS


def is_about_a_person(heading: str) -> bool:
    """Whether a list of people often has such a column of text."""
    return is_a_remark(heading) or bool(_ABOUT_A_PERSON.fullmatch(bare(heading)))


def is_of_a_random_table(heading: str) -> bool:
    return bool(_OF_A_RANDOM_TABLE.fullmatch(bare(heading)))


def can_only_be_a_stat(heading: str) -> bool:
    """Whether a cast list can have this heading without its meaning something else."""
    column = column_of(heading)
    has_a_meaning = column in (*EVERY_COLUMN, STAMP) or is_a_remark(heading) or is_of_ids(heading)
    return heading.isprintable() and not has_a_meaning
