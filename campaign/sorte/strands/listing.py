"""/strand list: the truth, and who knows of each strand."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from sqlalchemy import ColumnExpressionArgument, select

from campaign.core import paging
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.page import Page
from campaign.names import lookup
from campaign.sorte.answers import outdated
from campaign.sorte.findings import Finding
from campaign.sorte.models import Strand
from campaign.sorte.readings import knowledge
from campaign.sorte.strands.editing import EditableStrand, StrandId
from campaign.sorte.truth import records
from rules.strands import Detail

PAGE = 8
_NOT_THERE_ON_A_PAGE = 16  # They share a line, and the page's one menu.


@dataclass(frozen=True)
class StrandEntry:
    strand: EditableStrand
    known_by: Mapping[str, tuple[Detail, ...]]
    """Each strega who believes that it is there, with the details that she has seen."""
    outdated: tuple[str, ...]  # The streghe whose journals say otherwise.


@dataclass(frozen=True)
class StrandList:
    person_id: int | None
    person: str | None
    strands: Page[StrandEntry]  # Its total counts only those that are there.
    not_there: tuple[StrandEntry, ...]  # These begin on the last page of the others.


def list_strands(ctx: Context, about: str | int | None, page: int = 0) -> StrandList:
    if isinstance(about, int):
        ctx.fetch(Character, about)  # This chooses the button's campaign.
    require_gm(ctx)
    person = lookup.find(ctx, about) if about else None
    strands = records.with_names(ctx)
    wanted = Strand.campaign_id == ctx.campaign.id
    if person:
        wanted = records.touching(person.id)
        strands = strands.where(wanted)

    there = paging.count(ctx, select(Strand).where(wanted, Strand.present))
    not_there = paging.count(ctx, select(Strand).where(wanted, ~Strand.present))
    last_of_there = max(ceil(there / PAGE) - 1, 0)
    pages = last_of_there + max(ceil(not_there / _NOT_THERE_ON_A_PAGE), 1)
    number = min(max(page, 0), pages - 1)

    def entries(which: ColumnExpressionArgument[bool], batch: int, size: int) -> list[StrandEntry]:
        rows = ctx.db.execute(strands.where(which).offset(batch * size).limit(size)).all()
        return [_entry(ctx, _id_of(row, person)) for row in rows]

    shown = entries(Strand.present, number, PAGE) if number <= last_of_there else []
    folded = []
    if number >= last_of_there:
        folded = entries(~Strand.present, number - last_of_there, _NOT_THERE_ON_A_PAGE)
    return StrandList(
        person_id=person.id if person else None,
        person=person.name if person else None,
        strands=Page(shown, number, pages, there),
        not_there=tuple(folded),
    )


def _id_of(row: paging.AnyRow, person: Character | None) -> StrandId:
    """With the list's person first."""
    if person and person.id == row.second_id:
        return StrandId(row.second_id, row.first_id, row.suit)
    return StrandId(row.first_id, row.second_id, row.suit)


def _entry(ctx: Context, strand_id: StrandId) -> StrandEntry:
    known_by = {}
    outdated_streghe = []
    for known in knowledge.of_strand(ctx, *strand_id):
        if outdated.facts(ctx, known):
            outdated_streghe.append(known.strega.name)
        if known.finding is Finding.FOUND:
            seen = {fact.detail for fact in known.sightings}
            known_by[known.strega.name] = tuple(detail for detail in Detail if detail in seen)
    first = ctx.db.get_one(Character, strand_id.first_id)
    second = ctx.db.get_one(Character, strand_id.second_id)
    strand = EditableStrand(strand_id, records.view(ctx, first, second, strand_id.suit))
    return StrandEntry(strand, known_by, tuple(outdated_streghe))
