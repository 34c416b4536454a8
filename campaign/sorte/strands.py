"""What a GM does to strands."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, select
from sqlalchemy.orm import aliased

from campaign.models import Character, Reading, Strand
from campaign.people import naming
from campaign.sorte import answers, journals, questions, readings, searches, sights, truth
from campaign.sorte.answers import Answered
from campaign.sorte.questions import Told
from campaign.sorte.searches import Search
from campaign.sorte.sights import Sight
from campaign.sorte.truth import Described, Truth
from campaign.table import Table
from campaign.values import Finding, Page
from rules.errors import Refusal
from rules.strands import SEEN_AT_ONCE, Absent, Detail, Suit
from rules.words import series

PAGE = 8


@dataclass(frozen=True)
class Listed:
    truth: Truth
    known_by: Mapping[str, tuple[Detail, ...]]
    """Each strega who believes that it is there, with the details that she has seen."""


@dataclass(frozen=True)
class Listing:
    person_id: int | None
    person: str | None
    strands: Page[Listed]


def record(table: Table, first: str, second: str, suit: Suit, new: Described | None) -> Answered:
    """Set a strand or, with None, cut it."""
    table.require_gm()
    one, other = naming.find_or_make(table, first), naming.find_or_make(table, second)
    was = truth.view(table, one, other, suit)
    if new is None:
        truth.store(table, one.id, other.id, suit, truth.CUT)
    else:
        truth.record(table, one, other, suit, new)
    return answers.settled(table, one, other, was)


def reveal(
    table: Table, names: tuple[str, str, str], suit: Suit, details: str | None
) -> tuple[Sight, tuple[Told, ...]]:
    """`names` are the strega's and the two people's. Ruling: a reveal counts as a find."""
    table.require_gm()
    strega = searches.acting_strega(table, names[0])
    first, second = (naming.find_or_make(table, typed) for typed in names[1:])
    search = Search(strega, first, second, Absent.NOBODY)
    if truth.view(table, first, second, suit).present is False:
        raise Refusal("That strand is recorded as not there. Record it with /strand set first.")
    truth.record(table, first, second, suit, Described())
    told = questions.settle_strand(table, first.id, second.id, suit)

    for person in {first, second} - {strega}:
        naming.introduce(table, strega, person)
    reading = readings.begin(table, search, suit, Finding.FOUND)
    reading.revealed = True
    table.db.flush()
    questions.add_glimpses(reading, _details(details, strega))
    questions.settle(table, reading, truth.facts_between(table, first.id, second.id, suit))
    if missing := questions.waiting_details(reading):
        table.note(f"Not recorded, so not shown: {series(missing)}.")
        reading.glimpses = [glimpse for glimpse in reading.glimpses if glimpse.value is not None]
    if player := strega.player_id:
        others = tuple(one for one in told if one.player_id != player)
        told = (*others, Told(reading.id, player, reading.channel_id))
        if reading.channel_id == table.campaign.gm_channel:
            table.note("Her player may not see a ping in this channel. It is in her /journal.")
    return sights.of(table, reading), told


def listing(table: Table, person: str | None) -> Listing:
    table.require_gm()
    return reopen(table, naming.find(table, person).id if person else None, 0)


def reopen(table: Table, person_id: int | None, page: int) -> Listing:
    person = table.fetch(Character, person_id) if person_id else None
    table.require_gm()
    strands = recorded(table)
    if person:
        strands = strands.where(truth.touching(person.id))
    shown = Page.of(table.db.execute(strands).all(), page, PAGE)
    listed = [_listed(table, row.first_id, row.second_id, row.suit) for row in shown.items]
    name = person.name if person else None
    return Listing(person_id, name, shown.holding(listed))


def recorded(table: Table) -> Select[*tuple[Any, ...]]:
    """The campaign's strands with both names, those that are there first."""
    first, second = aliased(Character), aliased(Character)
    names = first.name.label("first"), second.name.label("second")
    return (
        select(Strand.first_id, Strand.second_id, Strand.suit, Strand.direction, *names)
        .join(first, first.id == Strand.first_id)
        .join(second, second.id == Strand.second_id)
        .where(Strand.campaign_id == table.campaign.id)
        .order_by(~Strand.present, first.key, second.key, Strand.suit)
    )


def _listed(table: Table, first_id: int, second_id: int, suit: Suit) -> Listed:
    known_by = {}
    pair = questions.between(first_id, second_id)
    for known in journals.knowledge(table, pair, Reading.suit == suit):
        if known.finding is Finding.FOUND:
            seen = known.sightings
            details = tuple(d for d in Detail if any(name.startswith(d) for name in seen))
            known_by[known.latest.strega.name] = details
    first, second = table.db.get_one(Character, first_id), table.db.get_one(Character, second_id)
    return Listed(truth.view(table, first, second, suit), known_by)


def _details(typed: str | None, strega: Character) -> tuple[Detail, ...]:
    """Left out, they are what her mastery would see on finding the strand."""
    if typed is None:
        return SEEN_AT_ONCE[strega.mastery] if strega.mastery else ()
    words = set(re.findall(r"\w+", typed.lower().replace("flavour", "flavor"))) - {"and", "none"}
    if unknown := words - {"all", *Detail}:
        raise Refusal(f"“{min(unknown)}” is no detail. Give all, none, or any of {series(Detail)}.")
    return tuple(detail for detail in Detail if words & {"all", detail})
