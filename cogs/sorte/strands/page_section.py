"""The strands and the read Arcana on a person's page, with their menu and buttons."""

from campaign.sorte.strands.of_person import KnownArcana, KnownStrand, PersonStrands
from campaign.sorte.truth.records import StrandView
from cogs.dispatch.messages import Button, Row, custom_id
from cogs.dispatch.text import aside, bold, bullet, dotted, lines, plain
from cogs.sorte import wording
from cogs.sorte.journals.replies import whose_word
from cogs.sorte.strands import edit_replies, forms
from cogs.sorte.strands.forms import Origin
from rules.phrasing import counted
from rules.strands import Importance, direction_sentence

_IMPORTANCE = {**wording.IMPORTANCE, Importance.TOP: "top three"}


def text(strands: PersonStrands | None) -> str:
    if not (strands and strands.total):
        return ""
    folded = strands.total - len(strands.shown)
    more = aside(f"And {folded:,} more.") if folded else ""
    return lines("**Strands**", *map(_line, strands.shown), more)


def arcana(strands: PersonStrands | None) -> str:
    """A line for each strega's reading of it."""
    read = strands.arcana if strands else ()
    return lines(*(dotted(arcana_line(known.arcana.name), _source(known)) for known in read))


def arcana_line(name: str | None) -> str:
    if name is None:
        return ""
    return f"Arcana: {bold(name)}" if name else "Arcana: none"


def rows(strands: PersonStrands | None) -> list[Row]:
    if strands is None:
        return []
    by_name = sorted(strands.editable, key=lambda strand: strand.truth.second.casefold())
    return [forms.menu(by_name, Origin(strands.person_id)), _buttons(strands)]


def _buttons(strands: PersonStrands) -> list[Button]:
    person_id = strands.person_id
    offered = []
    if strands.can_read:
        offered.append(Button("Read strands", custom_id("read_person", person_id)))
    if strands.for_gm:
        offered.append(edit_replies.add_button(person_id))
    if strands.for_gm and strands.total > len(strands.shown):
        offered.append(Button(f"All {strands.total:,} strands", custom_id("strands", person_id, 0)))
    if strands.journal_of and (strands.total or strands.arcana):
        offered.append(Button("Journal", custom_id("journal", strands.journal_of, person_id, 0)))
    return offered


def _line(known: KnownStrand) -> str:
    strand = known.strand
    other = bold(strand.second)
    head = f"{strand.suit.title()} with {other}"
    if direction := strand.described.direction:
        sentence = direction_sentence(strand.suit, direction, plain(strand.first), other)
        head = f"{strand.suit.title()}: {sentence}"
    return bullet(dotted(head, *_briefly(strand), _source(known)))


def _source(known: KnownStrand | KnownArcana) -> str | None:
    if known.word:
        return aside(whose_word(known.word))
    return aside(f"seen {known.seen_on}") if known.seen_on else None


def _briefly(strand: StrandView) -> list[str]:
    first = plain(strand.first)
    second = plain(strand.second)
    known = strand.described
    said = []
    if known.flavor:
        said.append(plain(known.flavor))
    if known.age == 0:
        said.append("under a year old")
    elif known.age:
        said.append(f"{counted(known.age, 'year')} old")
    if known.importance_first:
        said.append(f"to {first}, {_IMPORTANCE[known.importance_first]}")
    if known.importance_second:
        said.append(f"to {second}, {_IMPORTANCE[known.importance_second]}")
    return said
