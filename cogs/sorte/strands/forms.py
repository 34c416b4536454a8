"""The form in which a GM edits or cuts a strand, and the menu that opens it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from campaign.core import limits
from campaign.core.prompts import fingerprint
from campaign.sorte.facts import DETAIL_FACTS, Fact
from campaign.sorte.strands.editing import EditableStrand, StrandId
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import StrandDetails
from cogs.dispatch.messages import Button, Field, Form, Menu, custom_id
from cogs.sorte import wording
from cogs.sorte.answers import forms as answer_forms
from rules.strands import ABOUT, Suit, direction_sentence

_UNRECORDED = "unrecorded"
_CUT = "cut"
_CHOICES = (Fact.DIRECTION, Fact.IMPORTANCE_FIRST, Fact.IMPORTANCE_SECOND)


@dataclass(frozen=True)
class Origin:
    """Where the GM came from: a page of /strand list or, with no page, the person's own page."""

    person_id: int | None
    list_page: int | None = None

    def way_back(self, person: str) -> Button:
        if self.list_page is None and self.person_id:
            return wording.page_button(self.person_id, person)
        return Button("Back to the list", custom_id("strands", self.person_id, self.list_page or 0))


def menu(strands: Iterable[EditableStrand], origin: Origin) -> Menu:
    truths = {" ".join(map(str, strand.id)): strand.truth for strand in strands}
    return Menu(
        "Open a strand",
        custom_id("strand_pick", origin.person_id, origin.list_page),
        {value: _label(truth, origin) for value, truth in truths.items()},
        hints={value: _hint(truth) for value, truth in truths.items()},
    )


def picked(value: str) -> StrandId:
    """From a value of `menu`."""
    first_id, second_id, suit = value.split()
    return StrandId(int(first_id), int(second_id), Suit(suit))


def opener(strand_id: StrandId, origin: Origin) -> str:
    """The id of a button that opens the form."""
    return custom_id("strand_edit_form", *strand_id, origin.person_id, origin.list_page)


def editing(strand: EditableStrand, origin: Origin, seen: str | None = None) -> Form:
    """`seen` is given for a refused form that opens again, with what was typed over the old one."""
    truth = strand.truth
    blank = answer_forms.blank_fields(truth)
    recorded = {fact: str(value) for fact, value in truth.described.known.items()}
    fields = [_field(blank[fact], recorded.get(fact), truth) for fact in DETAIL_FACTS]
    arguments = *strand.id, origin.person_id, origin.list_page, seen or fingerprint(strand)
    title = wording.strand_label(truth.suit, truth.first, truth.second)
    return Form(title, custom_id("strand_edit", *arguments), fields)


def edited(fields: Mapping[str, str]) -> StrandDetails | None:
    """None to cut the strand."""
    if fields.get(Fact.DIRECTION) == _CUT:
        return None
    unrecorded = [choice for choice in _CHOICES if fields.get(choice) == _UNRECORDED]
    given = {name: value for name, value in fields.items() if name not in unrecorded}
    return answer_forms.described(given)


def naming(person_id: int, person: str) -> Form:
    suits = {suit.value: suit.title() for suit in Suit}
    fields = [
        Field("name", "Who is at the other end?", "A new name becomes an NPC", most=limits.NAME),
        Field("suit", "Suit", options=suits, hints={suit.value: ABOUT[suit] for suit in Suit}),
    ]
    return Form(f"A strand of {person}", custom_id("strand_name", person_id), fields)


def _field(blank: Field, recorded: str | None, truth: StrandView) -> Field:
    """A choice is required, since only then is it drawn as radio buttons."""
    if blank.options is None:
        return replace(blank, value=recorded, required=False)
    if blank.id != Fact.DIRECTION:
        options = {**blank.options, _UNRECORDED: "Not recorded"}
        return replace(blank, options=options, value=recorded or _UNRECORDED, required=True)
    options = {
        **blank.options,
        _UNRECORDED: "It is there, with no direction recorded",
        _CUT: "No such strand: cut it",
    }
    # A form holds only five fields, so this one also says whether the strand is there.
    chosen = (recorded or _UNRECORDED) if truth.present else None
    return replace(blank, options=options, value=chosen, required=True)


def _label(truth: StrandView, origin: Origin) -> str:
    if origin.person_id:
        return f"{truth.suit.title()} with {truth.second}"
    return wording.strand_label(truth.suit, truth.first, truth.second)


def _hint(truth: StrandView) -> str:
    if not truth.present:
        return "No such strand"
    if direction := truth.described.direction:
        return direction_sentence(truth.suit, direction, truth.first, truth.second)
    return ""
