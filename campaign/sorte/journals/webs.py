"""Which strands go in a picture: a character's journal or, for a GM, the truth."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import aliased

from campaign.core import events
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.prompts import check_previewed, fingerprint
from campaign.names import lookup, spellings
from campaign.sorte import shares
from campaign.sorte.findings import Finding
from campaign.sorte.journals import heard, listing
from campaign.sorte.journals.heard import Word
from campaign.sorte.models import OF_A_STRAND, Glimpse, Reading, Strand
from campaign.sorte.readings.knowledge import JOURNALLED
from campaign.sorte.shares import SharedPart
from campaign.sorte.truth import records
from campaign.sorte.truth.arcana import ArcanaView
from rules.errors import Refusal
from rules.strands import Detail, Direction, Suit

_target = aliased(Character)
_other = aliased(Character)
_DIRECTION = select(Glimpse.value).where(
    Glimpse.reading_id == Reading.id, Glimpse.detail == Detail.DIRECTION
)
_SEEN = (
    select(
        Reading.id,
        _target.name,
        _other.name,
        Reading.suit,
        Reading.finding,
        Reading.glimpses.any(Glimpse.gone),
        _DIRECTION.scalar_subquery(),
    )
    .join(_target, Reading.target)
    .join(_other, Reading.other)
    .where(Reading.strega_id == bindparam("strega"), *JOURNALLED, OF_A_STRAND)
    .order_by(Reading.id)
)


class WebStrand(NamedTuple):
    first: str
    second: str
    suit: Suit
    direction: Direction | None


@dataclass(frozen=True, kw_only=True)
class Web:
    strega_id: int | None  # Whose journal it is. None for the truth, which is never shared.
    strega: str | None
    centre_id: int | None
    centre: str | None
    date: str
    strands: list[WebStrand]
    words: tuple[Word, ...]  # Those by which a strand, or its direction, is in the picture.


@dataclass(slots=True)
class _Belief:
    """What a strega's `Knowledge` gives of one strand, as far as a picture shows it."""

    first: str  # Its people are in the order first read.
    second: str
    suit: Suit
    direction: Direction | None = None
    is_there: bool | None = None  # None while she waits to be told.
    reading_id: int = 0
    direction_reading_id: int = 0

    @property
    def strand(self) -> WebStrand:
        return WebStrand(self.first, self.second, self.suit, self.direction)


def show(ctx: Context, character: str | int | None, person: str | int | None) -> Web:
    wants_truth = character is None and ctx.is_gm
    strega = None if wants_truth else listing.owner(ctx, character)
    centre = lookup.find(ctx, person) if person else None
    strands, words = _known(ctx, strega) if strega else (_true(ctx), [])
    names = {name for strand in strands for name in (strand.first, strand.second)}
    if not strands or (centre and centre.name not in names):
        raise Refusal(_nothing_to_draw(strega, centre))
    return Web(
        strega_id=strega.id if strega else None,
        strega=strega.name if strega else None,
        centre_id=centre.id if centre else None,
        centre=centre.name if centre else None,
        date=ctx.date(ctx.today),
        strands=strands,
        words=tuple(words),
    )


def share(ctx: Context, web: Web, drawn: Collection[str], message_id: int) -> None:
    """`drawn` are the people in its picture, which may leave some out."""
    assert web.strega_id
    current = show(ctx, web.strega_id, web.centre_id)
    check_previewed(fingerprint(web), fingerprint(current), current)
    events.press_once(ctx, message_id)
    in_picture = (
        belief
        for belief in _beliefs(ctx, web.strega_id)
        if belief.is_there and belief.first in drawn and belief.second in drawn
    )
    shares.tell_table(ctx, _parts(ctx, in_picture))


def _parts(ctx: Context, beliefs: Iterable[_Belief]) -> list[SharedPart]:
    """A picture tells that a strand is there, and which way it runs."""
    details: dict[int, list[Detail]] = {}
    for belief in beliefs:
        details[belief.reading_id] = []
        if belief.direction:
            details[belief.direction_reading_id] = [Detail.DIRECTION]
    readings = select(Reading).where(Reading.id.in_(details)).order_by(Reading.id)
    return [SharedPart(reading, details[reading.id]) for reading in ctx.db.scalars(readings)]


def _nothing_to_draw(strega: Character | None, centre: Character | None) -> str:
    strands = f"strands of {centre.name}" if centre else "strands"
    if strega is None:
        return f"No {strands} are recorded yet. Add one with /strand set."
    if strega.mastery:
        return f"{strega.name} has found no {strands} yet. Look for one with /readstrand."
    return f"{strega.name} has been told of no {strands} yet. A strega can Share what she sees."


def _true(ctx: Context) -> list[WebStrand]:
    require_gm(ctx)
    rows = ctx.db.execute(records.with_names(ctx).where(Strand.present))
    return [WebStrand(row.first, row.second, row.suit, row.direction) for row in rows]


def _known(ctx: Context, owner: Character) -> tuple[list[WebStrand], list[Word]]:
    """The owner's own sight counts first, and then the latest word."""
    strands: dict[object, WebStrand | None] = {}  # None for one that is not there.
    for belief in _beliefs(ctx, owner.id):
        key = _key(belief.first, belief.second, belief.suit)
        strands[key] = belief.strand if belief.is_there else None

    words = []
    for word in heard.by_hero(ctx, owner):
        view = word.strand
        if isinstance(view, ArcanaView):
            continue
        told = WebStrand(view.first, view.second, view.suit, view.described.direction)
        key = _key(view.first, view.second, view.suit)
        known = strands.setdefault(key, told if view.present else None)
        adds_direction = known and told.direction and not known.direction
        if known is told or adds_direction:
            strands[key] = told
            words.append(word)
    return list(filter(None, strands.values())), words


def _key(first: str, second: str, suit: Suit) -> object:
    return (first, second, suit) if first < second else (second, first, suit)


def _beliefs(ctx: Context, strega_id: int) -> list[_Belief]:
    """Of each strand that she has been told of. A web needs all her readings, so rows are plain."""
    beliefs: dict[object, _Belief] = {}
    rows = ctx.db.connection().execute(_SEEN, {"strega": strega_id}).all()
    for reading_id, target, other, suit, finding, gone, seen_direction in rows:
        assert isinstance(suit, Suit)
        key = _key(target, other, suit)
        belief = beliefs.setdefault(key, _Belief(target, other, suit))
        if finding is Finding.WAITING:
            continue
        belief.is_there = finding is Finding.FOUND and not gone
        belief.reading_id = reading_id
        if not belief.is_there:
            belief.direction = None
        elif seen_direction:
            direction = Direction(seen_direction)
            belief.direction = direction if target == belief.first else direction.flipped()
            belief.direction_reading_id = reading_id

    told = [belief for belief in beliefs.values() if belief.is_there is not None]
    for belief in told:
        belief.first = spellings.as_typed(ctx, belief.first)
        belief.second = spellings.as_typed(ctx, belief.second)
    return told
