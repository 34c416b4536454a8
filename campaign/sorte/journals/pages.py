"""Which strands go on a page of a journal. It loads no more of the journal than it must."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from sqlalchemy import Row, bindparam, exists, or_, select
from sqlalchemy.orm import aliased

from campaign.core import paging
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.page import Page
from campaign.sorte.findings import Finding
from campaign.sorte.journals import heard
from campaign.sorte.journals.heard import Word
from campaign.sorte.models import Reading, StrandKey
from campaign.sorte.readings import knowledge, questions
from campaign.sorte.readings.knowledge import JOURNALLED, Knowledge
from rules.strands import ARCANA, Detail, Importance
from storage.prepared import Prepared, PreparedModels, each_of

PAGE = 5  # Finds, which fit in one message even with the longest names and flavors.
_PAIRS_ON_A_PAGE = 5  # Of four strands each, so that the whole page fits in one menu.

StrandRow = Row[*tuple[Any, ...]]
"""The newest reading of a strand, with `told` (its last finding) and `ever_found`."""

_chosen = aliased(Reading)
_OF_CHOSEN_STRAND = (
    questions.between(_chosen.target_id, _chosen.other_id),
    Reading.suit == _chosen.suit,
    Reading.strega_id + 0 == _chosen.strega_id,  # The +0 makes SQLite use the pair's index.
    *JOURNALLED,
)
_LAST_FINDING = (
    select(Reading.finding)
    .where(*_OF_CHOSEN_STRAND, Reading.finding != Finding.WAITING)
    .order_by((Reading.id + 0).desc())
    .limit(1)
)
_NEWEST = (
    select(
        _chosen.id,
        _chosen.target_id,
        _chosen.other_id,
        _chosen.suit,
        _LAST_FINDING.scalar_subquery().label("told"),
        exists().where(*_OF_CHOSEN_STRAND, Reading.finding == Finding.FOUND).label("ever_found"),
    )
    .where(~_chosen.voided, _chosen.finding != Finding.FAILED)
    .where(~exists().where(*_OF_CHOSEN_STRAND, Reading.id + 0 > _chosen.id))
    .order_by(_chosen.id.desc())
    .limit(bindparam("most"))
)
_ABOUT_PEOPLE = (
    or_(_chosen.target_id.in_(each_of("people")), _chosen.other_id.in_(each_of("people"))),
    _chosen.strega_id + 0 == bindparam("strega"),
)
_STRANDS = Prepared(_NEWEST.where(_chosen.strega_id == bindparam("strega")))
_STRANDS_OF_PEOPLE = Prepared(_NEWEST.where(*_ABOUT_PEOPLE))
_SAW_TOP = _chosen.glimpses.any(detail=Detail.IMPORTANCE, value=Importance.TOP.value)
_TOPS_OF_PEOPLE = Prepared(select(_chosen.id).where(*_ABOUT_PEOPLE, _SAW_TOP))
_OF_SAME_STRANDS = PreparedModels(
    select(Reading)
    .distinct()
    .where(_chosen.id.in_(each_of("ids")), *_OF_CHOSEN_STRAND)
    .order_by(Reading.id)
)


@dataclass
class PageOfStrands:
    found: list[StrandRow] = field(default_factory=list)  # Now or once.
    words: list[Word] = field(default_factory=list)  # What other streghe have told.
    unfound: list[StrandRow] = field(default_factory=list)


def load(ctx: Context, owner: Character, person_id: int | None, number: int) -> Page[PageOfStrands]:
    """Its one item is the page's strands, and its total counts the whole journal's."""
    strands = _STRANDS_OF_PEOPLE if person_id else _STRANDS
    whose = {"strega": owner.id, "people": [person_id] if person_id else []}
    horizon = paging.horizon(number, PAGE)
    rows = strands.rows(ctx.db, whose | {"most": horizon + 1})
    is_cut_short = len(rows) > horizon
    # Finds come first, so the latest strands are enough if their finds reach past this page.
    finds = sum(row.told is Finding.FOUND for row in rows)
    if is_cut_short and finds <= (number + 1) * PAGE:
        rows = strands.rows(ctx.db, whose | {"most": sys.maxsize})
        is_cut_short = False
    words = [] if is_cut_short else heard.by_hero(ctx, owner, person_id)
    page = Page.of(_paginated(rows, words), number, 1)
    return replace(page, total=len(rows) + len(words), more_than=horizon if is_cut_short else None)


def finds_about(ctx: Context, strega_id: int, person_id: int) -> list[StrandRow]:
    """The person's strands that the strega last saw to be there, the latest first.

    Their Arcana is among them, if she has been told whether they have one.
    """
    parameters = {"strega": strega_id, "people": [person_id], "most": sys.maxsize}
    rows = _STRANDS_OF_PEOPLE.rows(ctx.db, parameters)
    return [row for row in rows if row.told is Finding.FOUND or (row.told and row.suit is ARCANA)]


def knowledge_for(ctx: Context, strega_id: int, page: PageOfStrands) -> dict[StrandKey, Knowledge]:
    """Of the page's strands, and of any that were seen to be top strands of its finds' people."""
    people = {person for row in page.found for person in (row.target_id, row.other_id)}
    tops = _TOPS_OF_PEOPLE.rows(ctx.db, {"strega": strega_id, "people": list(people)})
    return knowledge_of(ctx, [row.id for row in (*page.found, *page.unfound, *tops)])


def knowledge_of(ctx: Context, reading_ids: Sequence[int]) -> dict[StrandKey, Knowledge]:
    """All that one strega knows of the strands of these readings of hers."""
    readings = _OF_SAME_STRANDS.all(ctx.db, {"ids": reading_ids})
    return {known.latest.strand: known for known in knowledge.grouped(ctx, readings)}


def strand_of(row: StrandRow) -> StrandKey:
    return frozenset((row.target_id, row.other_id)), row.suit


def _paginated(strands: Iterable[StrandRow], words: Sequence[Word]) -> list[PageOfStrands]:
    """Finds and Arcana come first, then lost finds, others' words, and what was never found."""
    finds = []
    lost = []
    unfound_by_pair: dict[frozenset[int], list[StrandRow]] = {}
    for strand in strands:
        if strand.told is Finding.FOUND or strand.suit is ARCANA:
            finds.append(strand)
        elif strand.ever_found:
            lost.append(strand)
        else:
            pair = frozenset((strand.target_id, strand.other_id))
            unfound_by_pair.setdefault(pair, []).append(strand)
    entries: list[StrandRow | Word] = [*finds, *lost, *words]

    pages: list[PageOfStrands] = []
    for place, entry in enumerate(entries):
        if place % PAGE == 0:
            pages.append(PageOfStrands())
        if isinstance(entry, Word):
            pages[-1].words.append(entry)
        else:
            pages[-1].found.append(entry)
    pairs = list(unfound_by_pair.values())
    for start in range(0, len(pairs), _PAIRS_ON_A_PAGE):
        fits_on_last_page = start == 0 and len(entries) % PAGE
        if not fits_on_last_page:
            pages.append(PageOfStrands())
        pages[-1].unfound = list(chain(*pairs[start : start + _PAIRS_ON_A_PAGE]))
    return pages or [PageOfStrands()]
