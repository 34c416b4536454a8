"""A strand in a GM's form, and whom a new one could join."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select

from campaign.core.access import require_gm
from campaign.core.changes import undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.prompts import check_previewed, fingerprint
from campaign.names import lookup, presence
from campaign.sorte.answers.answering import AnswerResult
from campaign.sorte.strands import recording
from campaign.sorte.truth import records
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import StrandDetails
from rules.strands import Suit

MOST_OFFERED = 75  # Three menus. Anyone else is typed.


class StrandId(NamedTuple):
    first_id: int
    second_id: int
    suit: Suit


@dataclass(frozen=True)
class EditableStrand:
    id: StrandId
    truth: StrandView


@dataclass(frozen=True)
class OtherEnds:
    """Names by id, in alphabetical order."""

    person_id: int
    person: str
    in_scene: dict[int, str]
    elsewhere: dict[int, str]


@dataclass(frozen=True)
class Added:
    id: StrandId
    result: AnswerResult


def show(ctx: Context, strand_id: StrandId) -> EditableStrand:
    first = _for_gm(ctx, strand_id.first_id)
    second = _for_gm(ctx, strand_id.second_id)
    return EditableStrand(strand_id, records.view(ctx, first, second, strand_id.suit))


@undoable
def save(ctx: Context, strand_id: StrandId, seen: str, new: StrandDetails | None) -> AnswerResult:
    """`seen` is the fingerprint of what the form began with."""
    current = show(ctx, strand_id)
    check_previewed(seen, fingerprint(current), current)
    first = ctx.fetch(Character, strand_id.first_id)
    second = ctx.fetch(Character, strand_id.second_id)
    return recording.record_between(ctx, first, second, strand_id.suit, new, is_whole=True)


def other_ends(ctx: Context, person_id: int) -> OtherEnds:
    """In a large cast: those in the scene, the heroes and the newest NPCs."""
    person = _for_gm(ctx, person_id)
    in_scene = {other.id: other.name for other in presence.people(ctx) if other is not person}
    likeliest = (
        select(Character.id, Character.name, Character.key)
        .where(Character.campaign_id == ctx.campaign.id)
        .where(Character.id.not_in([person.id, *in_scene]))
        .order_by(Character.player_id.is_(None), Character.id.desc())
        .limit(MOST_OFFERED)
    )
    by_name = sorted(ctx.db.execute(likeliest), key=lambda other: other.key)
    return OtherEnds(person.id, person.name, in_scene, {other.id: other.name for other in by_name})


def of_each_suit(ctx: Context, first_id: int, second_id: int) -> list[EditableStrand]:
    return [show(ctx, StrandId(first_id, second_id, suit)) for suit in Suit]


def name_of(ctx: Context, person_id: int) -> str:
    return _for_gm(ctx, person_id).name


@undoable
def add_by_name(ctx: Context, person_id: int, typed: str, suit: Suit) -> Added:
    """A new name becomes an NPC."""
    person = _for_gm(ctx, person_id)
    other = lookup.find_or_make(ctx, typed)
    result = recording.record_between(ctx, person, other, suit, StrandDetails())
    return Added(StrandId(person.id, other.id, suit), result)


def _for_gm(ctx: Context, person_id: int) -> Character:
    person = lookup.find(ctx, person_id)  # First, since it chooses the button's campaign.
    require_gm(ctx)
    return person
