"""/undo and the Undo button: who may take back what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.core import cards, changes, reminders, undo_rules
from campaign.core.access import gms
from campaign.core.changes import ChangeView
from campaign.core.context import Context
from campaign.core.errors import NotAllowed
from campaign.core.models import Change
from campaign.core.models.policies import undone_tables
from campaign.core.page import Page
from campaign.core.phrases import Phrase
from campaign.core.undo_rules import Voidable
from campaign.core.users import Mention
from campaign.undo import as_player, diagnosing, reverting, telling
from campaign.undo.obstacles import Obstacle, VoidFirst
from rules.errors import Refusal
from storage import changelog

PAGE = 25

_TOO_OLD = (
    f"That can no longer be undone. Undo reaches back {changes.LIFETIME.days} days and "
    f"{changes.MOST_KEPT} changes for each member, and not past the import of a whole campaign."
)


@dataclass(frozen=True, kw_only=True)
class UndoPreview:
    change: ChangeView
    obstacle: Obstacle | None
    restored: Mapping[str, int]  # Deleted rows that would come back, by table. For a GM only.
    removed: Mapping[str, int]
    choices: Page[ChangeView]
    gms: tuple[Mention, ...]


@dataclass(frozen=True, kw_only=True)
class Undone:
    change: ChangeView
    voided: tuple[Phrase, ...]
    by: str
    announced_in: int | None
    today: str


def preview(ctx: Context, change_id: int | None = None, page: int = 0) -> UndoPreview:
    """By default, of the caller's latest change. For a GM who has made none, of anyone's."""
    chosen = _allowed(ctx, change_id) if change_id else None
    choices = _choices(ctx)
    if not choices:
        raise Refusal("There is nothing of yours to undo. Rolls can't be taken back.")
    own_choices = (choice for choice in choices if choice.member_id == ctx.user_id)
    change = chosen or next(own_choices, choices[0])
    shown = Page.of(choices, page, PAGE)
    listed = shown.holding([changes.view(choice) for choice in shown.items])

    ctx.switch_to_write()  # Only trying it shows whether it can be done.
    obstacle = _obstacle(ctx, change)
    rows = changelog.net(change.rows) if ctx.is_gm else []
    return UndoPreview(
        change=changes.view(change),
        obstacle=obstacle,
        restored=Counter(row.table for row in rows if not row.after),
        removed=Counter(row.table for row in rows if not row.before),
        choices=listed,
        gms=gms(ctx),
    )


def undo(ctx: Context, change_id: int, voiding: str | None = None) -> Undone | UndoPreview:
    """If it is blocked, the preview says why.

    `voiding` is the fingerprint of the play that the GM has agreed to void with it.
    """
    change = _allowed(ctx, change_id)
    obstacle = _obstacle(ctx, change)
    voidable = []
    if isinstance(obstacle, VoidFirst) and obstacle.fingerprint == voiding:
        voidable = undo_rules.voidable_play(ctx, change)
    elif obstacle:
        return preview(ctx, change_id)

    if ctx.is_gm:
        reverting.put_back(ctx, change.rows)
    else:
        as_player.revert(ctx, change)
    cards.mark_affected(ctx, change.rows)
    reminders.mark_affected(ctx, change.rows)
    telling.tell_of_undo(ctx, change)
    if voidable:
        _void(ctx, voidable)

    change.undone_by_id = ctx.user_id
    change.undone_at = ctx.now
    change.rows = []
    return Undone(
        change=changes.view(change),
        voided=tuple(play.what for play in voidable),
        by=ctx.caller.user.name,
        announced_in=change.announced_in,
        today=ctx.date(ctx.today),
    )


def _void(ctx: Context, voidable: Sequence[Voidable]) -> None:
    """This is final, since what the play rested on is gone."""
    with cards.marking_affected(ctx, undone_tables()):
        for play in voidable:
            play.void(ctx)


def _choices(ctx: Context) -> Sequence[Change]:
    recent = changes.recent(ctx)
    if not ctx.is_gm:
        recent = recent.where(Change.member_id == ctx.user_id, ~Change.by_gm)
    return ctx.db.scalars(recent).all()


def _allowed(ctx: Context, change_id: int) -> Change:
    if ctx.db.get(Change, change_id) is None:
        raise Refusal(_TOO_OLD)
    change = ctx.fetch(Change, change_id)
    if not (ctx.is_gm or changes.is_callers(ctx, change)):
        raise NotAllowed("Only whoever made that change, or a GM, can undo it.", gms(ctx))
    if change.undone_at:
        raise Refusal("That has been undone already.")
    if change.at <= ctx.now - changes.LIFETIME:
        raise Refusal(_TOO_OLD)
    return change


def _obstacle(ctx: Context, change: Change) -> Obstacle | None:
    if ctx.is_gm:
        return diagnosing.obstacle(ctx, change, change.rows)
    return as_player.obstacle(ctx, change)
