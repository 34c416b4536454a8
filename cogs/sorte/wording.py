"""Strands and Arcana in words, and what several of Sorte's answers share."""

from collections.abc import Mapping, Sequence

from campaign.sorte.facts import Fact
from campaign.sorte.readings.hunt_offers import HuntOffer
from campaign.sorte.readings.table_notices import TableNotice
from campaign.sorte.readings.views import ReadingView, RollOption
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import StrandDetails
from cogs.dispatch.messages import VIOLET, Button, Post, Reply, custom_id
from cogs.dispatch.text import bold, dotted, lines, percent, plain
from rules.phrasing import counted
from rules.strands import (
    ARCANA,
    MOST_TOP_STRANDS,
    Detail,
    Familiarity,
    Importance,
    Knack,
    Suit,
    direction_sentence,
)

COLOURS: Mapping[Knack, int] = {
    Suit.CUPS: 0x4C9BE8,
    Suit.COINS: 0xE8C547,
    Suit.SWORDS: 0xE0524D,
    Suit.RODS: 0x4DB870,
    ARCANA: VIOLET,
}
BACK_TO_JOURNAL = "Back to the journal"
GONE = "The strand has since gone."
IMPORTANCE = {
    Importance.TOP: "one of the three most important",
    Importance.VERY: "very important",
    Importance.MODERATE: "moderately important",
    Importance.LESS: "less important",
}
_KNOWS = {
    Familiarity.DAILY: "sees {person} daily",
    Familiarity.WEEKLY: "sees {person} weekly",
    Familiarity.RARELY: "rarely sees {person}",
    Familiarity.ONCE: "has met {person} once",
    Familiarity.NEVER: "has never met {person}",
}
_CAN_TELL = {
    Detail.DIRECTION: "which way it runs",
    Detail.FLAVOR: "what flavor it has",
    Detail.AGE: "how old it is",
    Detail.IMPORTANCE: "how much it matters to {person}",
}


def knows(familiarity: Familiarity, person: str) -> str:
    """Such as "sees Marco daily"."""
    return _KNOWS[familiarity].format(person=plain(person))


def can_tell(detail: Detail, person: str) -> str:
    """What a detail tells a strega. `person` is the one to whom its importance belongs."""
    return _CAN_TELL[detail].format(person=plain(person))


def table_notice(notice: TableNotice | None) -> list[Post]:
    """The same words and button for a sweep as for one reading, however either went."""
    if notice is None:
        return []
    look = Button("Look", custom_id("notice", notice.last_reading_id))
    reply = Reply(f"{bold(notice.strega)} studies the strands.", rows=[[look]])
    return [Post(reply, notice.channel_id)]


def strand(suit: Knack, first: str, second: str) -> str:
    """What a reading is of."""
    if suit is ARCANA:
        return f"**Arcana** of {bold(first)}"
    return f"**{suit.title()}** between {bold(first)} and {bold(second)}"


def strand_label(suit: Knack, first: str, second: str) -> str:
    """For a menu or a form's title, where there is no markdown."""
    if suit is ARCANA:
        return f"Arcana: {first}"
    return f"{suit.title()}: {first} and {second}"


def initials(names: Sequence[str]) -> str:
    """Such as "A–L", for one of several menus that share out a list in alphabetical order."""
    first = names[0][0].upper()
    last = names[-1][0].upper()
    return first if first == last else f"{first}–{last}"


def strand_with(view: StrandView, person: str) -> str:
    """In a list of one person's strands, such as "Cups with Anna". It is not yet markdown."""
    other = view.second if view.first == person else view.first
    return f"{view.suit.title()} with {other}"


def page_button(person_id: int, name: str) -> Button:
    return Button(f"{name}'s page", custom_id("sheet", person_id, 0))


def details(
    suit: Suit,
    first: str,
    second: str,
    described: StrandDetails,
    dates: Mapping[Fact, str] | None = None,
) -> list[str]:
    """A sentence for each detail that is known. `dates` says when some of them were seen."""
    sentences = []
    for fact, statement in _statements(suit, plain(first), plain(second), described).items():
        if dates and fact in dates:
            sentences.append(f"{statement} (seen {dates[fact]}).")
        else:
            sentences.append(f"{statement}.")
    return sentences


def details_of(view: StrandView) -> list[str]:
    return details(view.suit, view.first, view.second, view.described)


def described(view: StrandView | ArcanaView) -> str:
    """The strand or Arcana and all that is known of it, or that it is not there."""
    if isinstance(view, ArcanaView):
        return f"{strand(ARCANA, view.person, view.person)}: {arcana_name(view)}."
    named = strand(view.suit, view.first, view.second)
    if view.present is None:
        return f"{named}: not recorded."
    if not view.present:
        return f"{named}: no such strand."
    return lines(named, *details_of(view))


def arcana_name(view: ArcanaView) -> str:
    if view.name is None:
        return "not recorded"
    return plain(view.name) or "none"


def sees(strega: str, seen: StrandView | ArcanaView) -> str:
    if isinstance(seen, ArcanaView):
        if seen.name:
            return f"{bold(strega)} sees the **Arcana** of {bold(seen.person)}: {plain(seen.name)}."
        return f"{bold(strega)} sees that {bold(seen.person)} has no **Arcana**."
    named = strand(seen.suit, seen.first, seen.second)
    if not seen.present:
        return f"{bold(strega)} sees no {named}."
    return lines(f"{bold(strega)} sees {named}.", *details_of(seen))


def voided(view: ReadingView) -> Reply:
    named = strand(view.suit, view.target, view.other)
    text = f"A GM has voided this reading, so it counts for nothing: {named}."
    return Reply(text, rows=[back_to_sweep(view)])


def back_to_sweep(view: ReadingView) -> list[Button]:
    return [Button("Whole sweep", custom_id("sweep_back", view.sweep_id))] if view.sweep_id else []


def detail_buttons(reading_id: int, offers: Mapping[Detail, RollOption]) -> list[Button]:
    return [
        Button(dotted(detail.title(), prospect(offer)), custom_id("detail", reading_id, detail))
        for detail, offer in offers.items()
        if offer.available
    ]


def hunt_buttons(offer: HuntOffer | None) -> list[Button]:
    """One for each detail that some open find lacks."""
    if offer is None:
        return []
    hunt = offer.hunt
    buttons = []
    for detail, option in offer.options.items():
        tn = f"TN {option.tn}" if option.tn else None
        label = dotted(detail.title(), counted(option.finds, "find"), tn)
        control = custom_id("hunt", hunt.strega_id, hunt.person_id, hunt.sweep_id, detail)
        buttons.append(Button(label, control))
    return buttons


def awaited(question: str, *, gm_asked: bool) -> str:
    """`question` is such as "how old it is"."""
    if gm_asked:
        return f"The GM has been asked {question}."
    return f"The GM has yet to record {question}."


def top_places(person: str, left: int) -> str:
    """It is not yet markdown."""
    return f"{person} has {counted(left, 'top place')} left, of {MOST_TOP_STRANDS}."


def prospect(offer: RollOption) -> str:
    return f"TN {offer.tn} · {percent(offer.chance)}"


def _statements(suit: Suit, first: str, second: str, known: StrandDetails) -> dict[Fact, str]:
    said = {}
    if known.direction:
        said[Fact.DIRECTION] = direction_sentence(suit, known.direction, first, second)
    if known.flavor:
        said[Fact.FLAVOR] = f"Its flavor: {plain(known.flavor)}"
    if known.age == 0:
        said[Fact.AGE] = "It is under a year old"
    elif known.age:
        said[Fact.AGE] = f"It is about {counted(known.age, 'year')} old"
    if known.importance_first:
        said[Fact.IMPORTANCE_FIRST] = f"To {first} it is {IMPORTANCE[known.importance_first]}"
    if known.importance_second:
        said[Fact.IMPORTANCE_SECOND] = f"To {second} it is {IMPORTANCE[known.importance_second]}"
    return said
