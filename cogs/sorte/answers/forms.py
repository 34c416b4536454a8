"""The form in which a GM describes a strand."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from campaign.core import limits
from campaign.sorte.answers.strand_questions import OpenQuestion
from campaign.sorte.facts import DETAIL_FACTS, Fact
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import StrandDetails, parse_age
from cogs.dispatch.messages import Field, Form, custom_id
from cogs.sorte import wording
from rules.errors import Refusal
from rules.phrasing import series
from rules.strands import FLAVORS, Direction, Importance, direction_sentence

_EXAMPLES = 4
_PARSERS: Mapping[Fact, Callable[[str], object]] = {
    Fact.DIRECTION: Direction,
    Fact.FLAVOR: str,
    Fact.AGE: parse_age,
    Fact.IMPORTANCE_FIRST: Importance,
    Fact.IMPORTANCE_SECOND: Importance,
}


def describing(asked: OpenQuestion, control: str) -> Form:
    """What was earned. Under `ask_gm: always`, all the rest too, to bring it up to date."""
    facts = DETAIL_FACTS if asked.asks_always else asked.earned
    if not facts:
        raise Refusal("She has earned no detail of that strand, so there is nothing to describe.")
    strand = asked.truth
    blank = blank_fields(strand)
    values = {fact: str(value) for fact, value in strand.described.known.items()}
    for fact, person in (
        (Fact.IMPORTANCE_FIRST, strand.first),
        (Fact.IMPORTANCE_SECOND, strand.second),
    ):
        if person in asked.top_places:
            blank[fact] = replace(
                blank[fact], hint=wording.top_places(person, asked.top_places[person])
            )
    fields = [
        replace(blank[fact], value=values.get(fact), required=fact in asked.earned)
        for fact in facts
    ]
    title = wording.strand_label(strand.suit, strand.first, strand.second)
    return Form(title, custom_id(control, asked.reading_id), fields)


def described(fields: Mapping[str, str]) -> StrandDetails:
    typed = {fact: fields.get(fact, "").strip() for fact in DETAIL_FACTS}
    return StrandDetails.of({fact: parse(fact, text) for fact, text in typed.items() if text})


def parse(fact: Fact, typed: str) -> object:
    return _PARSERS[fact](typed)


def blank_fields(strand: StrandView) -> dict[str, Field]:
    directions = {
        direction.value: direction_sentence(strand.suit, direction, strand.first, strand.second)
        for direction in Direction
    }
    ranks = {rank.value: words.capitalize() for rank, words in wording.IMPORTANCE.items()}
    usual_flavors = series(FLAVORS[strand.suit][:_EXAMPLES], "or")
    fields = [
        Field("direction", "Direction", "Which way does it run?", options=directions),
        Field("flavor", "Flavor", f"Such as {usual_flavors}", most=limits.LABEL),
        Field("age", "Age", "How long it has lasted, such as 3 years", most=30),
        Field("importance_first", f"Importance to {strand.first}", options=ranks),
        Field("importance_second", f"Importance to {strand.second}", options=ranks),
    ]
    return {field.id: field for field in fields}
