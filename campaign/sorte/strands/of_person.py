"""The strands and Arcana on a person's page: for a GM the truth, and for others what they know."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import case, select

from campaign.core import paging
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.settings import Games
from campaign.names import members
from campaign.sorte.journals import heard, pages
from campaign.sorte.journals.heard import Word
from campaign.sorte.models import Strand
from campaign.sorte.readings import knowledge
from campaign.sorte.strands.editing import EditableStrand, StrandId
from campaign.sorte.truth import records
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from rules.strands import ARCANA, Importance

MOST_SHOWN = 6
_MOST_ARCANA = 3  # One for each strega who has read it.
MOST_TO_OPEN = 25  # One menu.


@dataclass(frozen=True)
class KnownStrand:
    """The page's person is its first."""

    strand: StrandView
    seen_on: str | None = None  # The date, if the viewer's own strega saw it.
    word: Word | None = None  # If another strega told of it.


@dataclass(frozen=True)
class KnownArcana:
    """As it was read, whatever it is now."""

    arcana: ArcanaView
    seen_on: str | None = None
    word: Word | None = None


@dataclass(frozen=True, kw_only=True)
class PersonStrands:
    person_id: int
    shown: Sequence[KnownStrand]
    total: int
    arcana: Sequence[KnownArcana] = ()  # A GM has the true one on the sheet instead.
    for_gm: bool
    editable: Sequence[EditableStrand] = ()
    journal_of: int | None = None  # The viewer's character, whose journal has the rest.
    can_read: bool  # Whether the viewer has a strega who could read this person.


def show(ctx: Context, person: Character) -> PersonStrands | None:
    """None in a campaign without Sorte."""
    if not ctx.campaign.games.includes(Games.SORTE):
        return None
    own = members.played_by(ctx, ctx.user_id)
    active = members.active(ctx, ctx.user_id)
    if active:
        own = [active, *(character for character in own if character is not active)]
    streghe = [character for character in own if character.mastery]
    can_read = any(strega is not person for strega in streghe)
    if ctx.is_gm:
        return _true(ctx, person, can_read=can_read)
    return _known(ctx, person, [*streghe, *own], can_read=can_read)


def _true(ctx: Context, person: Character, *, can_read: bool) -> PersonStrands:
    """Those that matter most to the person come first."""
    is_first = Strand.first_id == person.id
    importance = case((is_first, Strand.importance_first), else_=Strand.importance_second)
    ranks = {level.value: rank for rank, level in enumerate(Importance)}
    theirs = select(Strand).where(records.touching(person.id), Strand.present)
    with_names = (
        theirs.add_columns(Character.id, Character.name)
        .join(Character, Character.id == Strand.first_id + Strand.second_id - person.id)
        .order_by(case(ranks, value=importance, else_=len(ranks)), Character.key, Strand.suit)
        .limit(MOST_TO_OPEN)
    )
    editable = []
    for strand, other_id, other in ctx.db.execute(with_names):
        details = records.record_of(strand, person.id).state.details(ctx.today)
        truth = StrandView(person.name, other, strand.suit, present=True, described=details)
        editable.append(EditableStrand(StrandId(person.id, other_id, strand.suit), truth))
    return PersonStrands(
        person_id=person.id,
        shown=[KnownStrand(strand.truth) for strand in editable[:MOST_SHOWN]],
        total=paging.count(ctx, theirs),
        for_gm=True,
        editable=editable,
        can_read=can_read,
    )


def _known(
    ctx: Context, person: Character, own: Sequence[Character], *, can_read: bool
) -> PersonStrands:
    """The finds of the viewer's own characters, and then the word of others."""
    own_ids = list(dict.fromkeys(character.id for character in own))
    shown: list[KnownStrand] = []
    arcana: list[KnownArcana] = []
    total = 0
    for own_id in own_ids:
        rows = pages.finds_about(ctx, own_id, person.id)
        arcana += (_seen_arcana(ctx, row) for row in rows if row.suit is ARCANA)
        finds = [row for row in rows if row.suit is not ARCANA]
        total += len(finds)
        shown += _seen(ctx, person, finds[: MOST_SHOWN - len(shown)])

    for word in heard.about(ctx, person.id, besides=own_ids):
        if isinstance(word.strand, ArcanaView):
            arcana.append(KnownArcana(word.strand, word=word))
        elif word.strand.present:
            total += 1
            strand = word.strand if word.first_id == person.id else word.strand.flipped()
            shown.append(KnownStrand(strand, word=word))
    return PersonStrands(
        person_id=person.id,
        shown=shown[:MOST_SHOWN],
        total=total,
        arcana=arcana[:_MOST_ARCANA],
        for_gm=False,
        journal_of=next(iter(own_ids), None),
        can_read=can_read,
    )


def _seen_arcana(ctx: Context, row: pages.StrandRow) -> KnownArcana:
    [known] = pages.knowledge_of(ctx, [row.id]).values()
    return KnownArcana(knowledge.arcana_shown(known.latest), seen_on=ctx.date(known.latest.day))


def _seen(ctx: Context, person: Character, finds: Sequence[pages.StrandRow]) -> list[KnownStrand]:
    if not finds:
        return []
    loaded = pages.knowledge_of(ctx, [row.id for row in finds])
    seen = []
    for row in finds:
        known = loaded[pages.strand_of(row)]
        strand = known.strand_view if known.first is person else known.strand_view.flipped()
        seen.append(KnownStrand(strand, seen_on=ctx.date(known.latest.day)))
    return seen
