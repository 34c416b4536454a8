"""Called Checks that wait for someone, and how those that are over went."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from sqlalchemy import ColumnElement, select

from campaign.calls import call_views
from campaign.calls.call_views import CalledCard, CalledViews
from campaign.calls.dice_rolling import TNGiven
from campaign.calls.models import CalledCharacter, CalledCheck
from campaign.core import notices
from campaign.core.context import Context
from campaign.core.inbox import ItemBuilder, Section, source
from campaign.core.models import Character
from campaign.core.news import News


@dataclass(frozen=True)
class OpenCheck:
    """For a GM: it waits for players."""

    card: CalledCard


@dataclass(frozen=True)
class FinishedCheck:
    card: CalledCard


@source(Section.CALLS)
def called_checks(ctx: Context) -> Iterator[ItemBuilder]:
    check_ids = _waiting_for(ctx, Character.player_id == ctx.user_id)
    if ctx.is_gm:
        waiting_for_npcs = _waiting_for(ctx, Character.player_id.is_(None))
        check_ids |= waiting_for_npcs - _waiting_for(ctx, Character.player_id.is_not(None))
        check_ids |= _without_difficulty(ctx)
    for check_id in sorted(check_ids, reverse=True):
        yield partial(_views, ctx, check_id)


@source(Section.WAITING_FOR_OTHERS)
def open_checks(ctx: Context) -> Iterator[ItemBuilder]:
    if ctx.is_gm:
        for check_id in sorted(_waiting_for(ctx, Character.player_id != ctx.user_id), reverse=True):
            yield partial(_open_check, ctx, check_id)


@source(Section.SEEN_AT_A_GLANCE)
def finished_checks(ctx: Context) -> Iterator[ItemBuilder]:
    if ctx.is_gm:
        for check_id in notices.by_subject(ctx, [News.ALL_IN]):
            yield partial(_finished_check, ctx, check_id)


@source(Section.SEEN_AT_A_GLANCE)
def given_a_tn(ctx: Context) -> Iterator[ItemBuilder]:
    for check_id in notices.by_subject(ctx, [News.TN_GIVEN]):
        yield partial(_given_a_tn, ctx, check_id)


def _views(ctx: Context, check_id: int) -> CalledViews:
    return call_views.for_caller_and_table(ctx, ctx.db.get_one(CalledCheck, check_id))


def _open_check(ctx: Context, check_id: int) -> OpenCheck:
    return OpenCheck(_views(ctx, check_id).own)


def _finished_check(ctx: Context, check_id: int) -> FinishedCheck:
    notices.mark_seen(ctx, [News.ALL_IN], [check_id])
    return FinishedCheck(_views(ctx, check_id).own)


def _given_a_tn(ctx: Context, check_id: int) -> TNGiven:
    notices.mark_seen(ctx, [News.TN_GIVEN], [check_id])
    return TNGiven(check_id)


def _waiting_for(ctx: Context, whom: ColumnElement[bool]) -> set[int]:
    """The ids of the Checks in which such a character has yet to cast."""
    uncast = select(CalledCharacter.check_id).where(
        CalledCharacter.roll_id.is_(None),
        CalledCharacter.character.has(whom & (Character.campaign_id == ctx.campaign.id)),
    )
    return set(ctx.db.scalars(uncast))


def _without_difficulty(ctx: Context) -> set[int]:
    unresolved = select(CalledCheck.id).where(
        CalledCheck.campaign_id == ctx.campaign.id,
        CalledCheck.difficulty.is_(None),
        CalledCheck.calls.any(CalledCharacter.roll_id.is_not(None)),
    )
    return set(ctx.db.scalars(unresolved))
