"""What the streghe have shared, as far as the caller could read it. It never looks at the truth."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from sqlalchemy import bindparam, exists, or_, select

from campaign.core import recaps
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.paging import AnyRow
from campaign.core.recaps import Period, in_period
from campaign.names import acquaintances, spellings
from campaign.names.models import Acquaintance
from campaign.sorte.facts import Fact
from campaign.sorte.findings import Finding
from campaign.sorte.models import Glimpse, Reading, Share, StrandKey
from campaign.sorte.readings import knowledge, questions
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from campaign.sorte.truth.state import StrandDetails, flipped
from rules.strands import ARCANA
from storage.prepared import Prepared, each_of

PEOPLE = (Reading.strega_id, Reading.target_id, Reading.other_id)

_SHARES = (
    select(
        Share.id,
        Share.details,
        Share.day,
        Share.closed_channel_id,
        Share.names_unlisted,
        Reading.strega_id,
        Reading.target_id,
        Reading.other_id,
        Reading.suit,
        Reading.finding,
        Reading.arcana,
        Glimpse.detail,
        Glimpse.value,
        Glimpse.gone,
    )
    .join(Reading, Reading.id == Share.reading_id)
    .outerjoin(Glimpse)
    .where(~Reading.voided)
    .where(or_(Reading.finding == Finding.FOUND, Reading.finding == Finding.NOTHING))
    .order_by(Share.id + 0)  # The +0 leaves SQLite free to start from a person's readings.
)
_of_campaign = _SHARES.where(Share.campaign_id == bindparam("campaign"))
_all_listed = [exists().where(Character.id == person, ~Character.unlisted) for person in PEOPLE]
_ABOUT_PERSON = Prepared(_SHARES.where(questions.about(bindparam("person"))))
_IN_CAMPAIGN = Prepared(_of_campaign)
_IN_PERIOD = Prepared(_of_campaign.where(in_period(Share.at)))
_LISTED_IN_PERIOD = Prepared(_of_campaign.where(in_period(Share.at), *_all_listed))
_CAST = Prepared(
    select(
        Character.id, Character.name, acquaintances.known_to(bindparam("user")).label("is_known")
    ).where(Character.id.in_(each_of("ids")))
)


@dataclass(frozen=True, kw_only=True)
class Word:
    """All that one strega has told of one strand or Arcana."""

    strega: str
    first_id: int
    second_id: int
    strand: StrandView | ArcanaView
    date: str  # When she last spoke of it.

    @property
    def key(self) -> StrandKey:
        return frozenset((self.first_id, self.second_id)), self.strand.suit


@dataclass
class _Account:
    """A `Word` in the making. Its people are in the order of its first share."""

    first_share: AnyRow
    day: int = 0
    is_there: bool = False
    arcana: str | None = None
    facts: dict[Fact, Any] = field(default_factory=dict)

    def add(self, rows: Sequence[AnyRow]) -> None:
        """`rows` are one share, with each glimpse of its reading."""
        share = rows[0]
        told = [row for row in rows if row.detail in share.details]
        self.day = share.day
        self.arcana = share.arcana
        self.is_there = share.finding is Finding.FOUND and not any(row.gone for row in told)
        if not self.is_there:
            self.facts.clear()
            return
        seen = StrandDetails.of(
            {
                Fact.shown_by(row.detail): knowledge.parse_glimpse(row.detail, row.value)
                for row in told
                if row.value is not None
            }
        )
        is_flipped = share.target_id != self.first_share.target_id
        self.facts |= (flipped(seen) if is_flipped else seen).known


def by_hero(ctx: Context, hero: Character, person_id: int | None = None) -> list[Word]:
    """What the others have told one character. An NPC has no seat at the table."""
    if not hero.player_id:
        return []
    is_callers = hero.player_id == ctx.user_id
    return about(ctx, person_id, besides=[hero.id], by_callers_access=is_callers)


def about(
    ctx: Context, person_id: int | None, *, besides: Collection[int], by_callers_access: bool = True
) -> list[Word]:
    """About one person or, with None, anyone. The latest first. `besides` leaves out some streghe.

    Without `by_callers_access`, no private channel counts but the one that the caller is in.
    """
    if person_id:
        rows = _ABOUT_PERSON.rows(ctx.db, {"person": person_id})
    else:
        rows = _IN_CAMPAIGN.rows(ctx.db, {"campaign": ctx.campaign.id})
    of_others = [row for row in rows if row.strega_id not in besides]
    return _words(ctx, _readable(ctx, of_others, by_callers_access))


def during(ctx: Context, period: Period) -> list[Word]:
    """The latest first."""
    # The table's recap outlasts the moment, and an unlisted NPC may be given a secret name.
    shares = _LISTED_IN_PERIOD if recaps.is_for_table(ctx) else _IN_PERIOD
    rows = shares.rows(ctx.db, {"campaign": ctx.campaign.id, **period.bounds})
    return _words(ctx, _readable(ctx, rows, by_callers_access=True))


def _words(ctx: Context, rows: Sequence[AnyRow]) -> list[Word]:
    if not rows:
        return []
    names, stranger_ids = _names(ctx, rows)

    accounts: dict[object, _Account] = {}
    for _, grouped in groupby(rows, key=lambda row: row.id):
        of_share = list(grouped)
        share = of_share[0]
        # Someone who has been unlisted since may have a new name, which is a secret.
        if not share.names_unlisted and stranger_ids.intersection(_people_in(share)):
            continue
        key = share.strega_id, frozenset((share.target_id, share.other_id)), share.suit
        account = accounts.pop(key, None) or _Account(share)
        account.add(of_share)
        accounts[key] = account
    return [_word(ctx, account, names) for account in reversed(accounts.values())]


def _readable(ctx: Context, rows: Sequence[AnyRow], by_callers_access: bool) -> list[AnyRow]:
    is_readable = recaps.could_read if by_callers_access else recaps.is_open_here
    channel_ids = {row.closed_channel_id for row in rows}
    readable_ids = {channel_id for channel_id in channel_ids if is_readable(ctx, channel_id)}
    return [row for row in rows if row.closed_channel_id in readable_ids]


def _people_in(row: AnyRow) -> tuple[int, ...]:
    return row.strega_id, row.target_id, row.other_id


def _names(ctx: Context, rows: Sequence[AnyRow]) -> tuple[dict[int, str], set[int]]:
    """Everyone's name by id, and the ids of those whom the caller knows in no other way."""
    person_ids = list({person_id for row in rows for person_id in _people_in(row)})
    people = _CAST.rows(ctx.db, {"ids": person_ids, "user": ctx.user_id})
    stranger_ids = {person.id for person in people if not (person.is_known or ctx.is_gm)}
    if stranger_ids:
        _spell_as_told(ctx, {row.strega_id for row in rows}, stranger_ids)
    return {person.id: spellings.as_typed(ctx, person.name) for person in people}, stranger_ids


def _spell_as_told(ctx: Context, strega_ids: Iterable[int], stranger_ids: Collection[int]) -> None:
    """The stored spelling would show that the NPC existed before the strega named them."""
    spelt = select(Acquaintance.person_id, Acquaintance.spelling).where(
        Acquaintance.character_id.in_(strega_ids), Acquaintance.spelling.is_not(None)
    )
    for person_id, spelling in ctx.db.execute(spelt).all():
        if spelling and person_id in stranger_ids:
            spellings.use(ctx, ctx.db.get_one(Character, person_id), spelling)


def _word(ctx: Context, account: _Account, names: Mapping[int, str]) -> Word:
    share = account.first_share
    return Word(
        strega=names[share.strega_id],
        first_id=share.target_id,
        second_id=share.other_id,
        strand=_view(account, names),
        date=ctx.date(account.day),
    )


def _view(account: _Account, names: Mapping[int, str]) -> StrandView | ArcanaView:
    share = account.first_share
    if share.suit is ARCANA:
        return ArcanaView(names[share.target_id], account.arcana)
    details = StrandDetails.of(account.facts)
    return StrandView(
        names[share.target_id], names[share.other_id], share.suit, account.is_there, details
    )
