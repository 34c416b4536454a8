"""The part of a campaign that tables can change, keyed by name without case or accents."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from sqlalchemy import Row, String, cast, or_, select

from campaign.alterances.designs import GrantOptions, design_of
from campaign.alterances.models import Alterance, CatalogueEntry
from campaign.characters import counts
from campaign.core import words
from campaign.core.change_kinds import RENAMED
from campaign.core.context import Context
from campaign.core.edits import Summary, sheet_summary
from campaign.core.models import Character, Edit
from campaign.core.phrases import values_of
from campaign.core.settings import Games
from campaign.names.change_kinds import LETTERED
from campaign.sorte.models import Strand
from campaign.sorte.truth.state import Faced, StrandState, flipped
from rules.alterances import Design, Exposure
from rules.calendar import FIRST_DAY_OF_PLAY
from rules.stat_names import Count
from rules.strands import Mastery, Suit
from rules.words import fold
from transfer.spreadsheet import stamps
from transfer.spreadsheet.columns import PageField

StrandKey = tuple[str, str, Suit]
"""The two people's keys in alphabetical order. Its `StrandState` has them in that order too."""
GrantKey = tuple[str, str]
"""The bearer's key, then the Alterance's."""

_BATCH = 500


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    played: bool = False
    unlisted: bool = True
    mastery: Mastery | None = None
    stats: Mapping[str, int] = field(default_factory=dict)
    counts: Mapping[Count, int] = field(default_factory=dict)  # Those that are not 0.
    words: Mapping[PageField, str] = field(default_factory=dict)  # Those that are not blank.
    id: int | None = None  # None until they are saved.

    def text(self, page_field: PageField) -> str:
        """As it is typed, so an Arcana may be "none"."""
        return self.words.get(page_field, "")

    @property
    def stats_and_counts(self) -> dict[str, int]:
        return {**self.stats, **{count.value: amount for count, amount in self.counts.items()}}

    @property
    def summary(self) -> Summary:
        return sheet_summary(
            played=self.played,
            unlisted=self.unlisted,
            mastery=self.mastery,
            stats=self.stats_and_counts,
        )


@dataclass(frozen=True, slots=True)
class Grant:
    design: Design
    exposure: Exposure | None
    arrival: GrantOptions


@dataclass
class Snapshot:
    today: int = 0
    cast: dict[str, Person] = field(default_factory=dict)
    """Someone whom a plan renames stays under their old key."""
    strands: dict[StrandKey, StrandState] = field(default_factory=dict)
    catalogue: dict[str, Design] = field(default_factory=dict)
    grants: dict[GrantKey, Grant] = field(default_factory=dict)
    first_date: int = FIRST_DAY_OF_PLAY  # The date of day 0.
    games: Games = Games.BOTH
    mark: str = ""  # What this campaign's stamps bear.
    former_keys: Mapping[int | None, set[str]] = field(default_factory=dict)  # By a person's id.

    def has_been_called(self, person: Person, name: str) -> bool:
        if name == person.name:
            return True
        return fold(name) in {fold(person.name), *self.former_keys.get(person.id, ())}

    def copy(self) -> "Snapshot":
        return replace(
            self,
            cast=dict(self.cast),
            strands=dict(self.strands),
            catalogue=dict(self.catalogue),
            grants=dict(self.grants),
        )


def take(
    ctx: Context,
    server_id: int,
    *,
    with_strands: bool = True,
    with_grants: bool = False,
    with_counts: bool = False,
    with_former_names: bool = False,
) -> Snapshot:
    """The parts that can be left out are many, and not every caller needs them."""
    snapshot = Snapshot(
        today=ctx.today,
        first_date=ctx.campaign.first_date,
        games=ctx.campaign.games,
        mark=stamps.mark(server_id, ctx.campaign.id),
    )
    keys_by_id = {}
    counts_by_id = counts.of_everyone(ctx) if with_counts else {}
    everyone = select(Character).where(Character.campaign_id == ctx.campaign.id)
    for character in ctx.db.connection().execute(everyone):
        keys_by_id[character.id] = character.key
        snapshot.cast[character.key] = Person(
            name=character.name,
            played=character.player_id is not None,
            unlisted=character.unlisted,
            mastery=character.mastery,
            stats=character.stats,
            counts=counts_by_id.get(character.id, {}),
            words=_words_of(character),
            id=character.id,
        )
    entries = select(CatalogueEntry).where(CatalogueEntry.campaign_id == ctx.campaign.id)
    snapshot.catalogue = {entry.key: design_of(entry) for entry in ctx.db.scalars(entries)}
    if with_strands:
        snapshot.strands = _strands(ctx, keys_by_id)
    if with_grants:
        snapshot.grants = _grants(ctx, keys_by_id)
    if with_former_names:
        snapshot.former_keys = _former_keys(ctx)
    return snapshot


def _words_of(character: Row[Any]) -> dict[PageField, str]:
    texts = {
        PageField.ABOUT: character.about,
        PageField.SECRET: character.secret,
        PageField.NOTES: character.notes,
        PageField.ARCANA: words.arcana_as_typed(character.arcana),
    }
    return {page_field: text for page_field, text in texts.items() if text}


def _former_keys(ctx: Context) -> dict[int | None, set[str]]:
    kinds = (RENAMED.kind, LETTERED.kind)
    query = (
        select(Edit.character_id, Edit.parts)
        .join(Character)
        .where(Character.campaign_id == ctx.campaign.id)
        .where(or_(*(cast(Edit.parts, String).contains(kind) for kind in kinds)))
    )
    keys: defaultdict[int | None, set[str]] = defaultdict(set)
    for character_id, parts in ctx.db.execute(query):
        for part in parts:
            if part.kind in kinds:
                keys[character_id].add(fold(values_of(part)["before"]))
    return keys


def _strands(ctx: Context, keys_by_id: Mapping[int, str]) -> dict[StrandKey, StrandState]:
    state_columns = [getattr(Strand, state_field.name) for state_field in fields(StrandState)]
    query = select(Strand.first_id, Strand.second_id, Strand.suit, *state_columns)
    rows = ctx.db.connection().execute(query.where(Strand.campaign_id == ctx.campaign.id))
    return dict(
        in_key_order(keys_by_id[first_id], keys_by_id[second_id], suit, StrandState(*state))
        for first_id, second_id, suit, *state in rows
    )


def _grants(ctx: Context, keys_by_id: Mapping[int, str]) -> dict[GrantKey, Grant]:
    query = select(Alterance).join(Character).where(Character.campaign_id == ctx.campaign.id)
    grants = {}
    for alterance in ctx.db.scalars(query.execution_options(yield_per=_BATCH)):
        arrival = GrantOptions(alterance.onset, alterance.announced)
        bearer = keys_by_id[alterance.character_id]
        grants[bearer, alterance.key] = Grant(design_of(alterance), alterance.exposure, arrival)
    return grants


def in_key_order(first: str, second: str, suit: Suit, state: Faced) -> tuple[StrandKey, Faced]:
    """A strand's key, and its state flipped if the key has the two people the other way round."""
    if first < second:
        return (first, second, suit), state
    return (second, first, suit), flipped(state)
