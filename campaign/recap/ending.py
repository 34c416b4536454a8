"""A GM ends a session: its summary, its awards, the end of the scene and perhaps of the story."""

from dataclasses import dataclass

from campaign.core import cards, happenings, limits
from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character, Happened
from campaign.names import members
from campaign.points import balance_changes, ledger
from campaign.points import change_kinds as causes
from campaign.points.balance_changes import Refill
from campaign.recap import change_kinds, sessions
from campaign.recap.cards import RECAP
from campaign.recap.models import GameSession
from campaign.scenes import scenes
from campaign.scenes.scenes import SceneView
from rules.errors import Refusal
from rules.keyboards import plain_keys
from rules.points import Points

LONGEST_SUMMARY = limits.LABEL
_LARGEST_AWARD = 1_000
_AWARDED = (Points.XP, Points.STORY)


@dataclass(frozen=True, kw_only=True)
class EndForm:
    """What the form asks, which depends on the campaign's games."""

    campaign_id: int
    number: int
    heroes: tuple[str, ...]
    awards: tuple[Points, ...]
    asks_about_story: bool


@dataclass(frozen=True, kw_only=True)
class EndInput:
    summary: str
    awards: dict[Points, str]  # As they were typed.
    ends_story: bool


@dataclass(frozen=True, kw_only=True)
class Ended:
    number: int
    heroes: tuple[str, ...]
    awards: dict[Points, int]  # To each hero.
    refills: tuple[Refill, ...]
    scene: SceneView | None
    posted_in: int | None  # If not here.


def form(ctx: Context, campaign_id: int | None, number: int) -> EndForm:
    _require_under_way(ctx, campaign_id, number)
    games = ctx.campaign.games
    heroes = _heroes(ctx)
    return EndForm(
        campaign_id=ctx.campaign.id,
        number=number,
        heroes=tuple(hero.name for hero in heroes),
        awards=tuple(kind for kind in _AWARDED if heroes and games.counts(kind)),
        asks_about_story=bool(heroes) and games.counts(Points.DRAMA),
    )


@undoable
def end(ctx: Context, campaign_id: int, number: int, given: EndInput) -> Ended:
    _require_under_way(ctx, campaign_id, number)
    summary = limits.tidy(given.summary, "A summary", LONGEST_SUMMARY)
    amounts = {kind: _read_award(typed) for kind, typed in given.awards.items()}
    awards = {kind: amount for kind, amount in amounts.items() if amount}
    heroes = _heroes(ctx)
    cause = causes.FOR_SESSION.of(number=number)
    refills = []
    for hero in heroes:
        for kind, amount in awards.items():
            ledger.enter(ctx, hero, ledger.Entry(kind, amount, cause, announced=True))
        if given.ends_story:
            refills.append(balance_changes.end_story(ctx, hero))
    closed_id_of_scene = scenes.closed_channel_of_current(ctx)
    scene = scenes.close_current(ctx)
    channel_id = _where_to_post(ctx, scene)
    closed_id = ctx.closed_channel_id() if channel_id == ctx.here else closed_id_of_scene
    happenings.record(ctx, Happened.SESSION_ENDED, public=True, closed_channel_id=closed_id)
    session = _close(ctx, summary, ends_story=given.ends_story)
    cards.ensure(ctx, RECAP, session.id, channel_id)
    describe(ctx, change_kinds.END.of(number=number), channel_id=channel_id)
    return Ended(
        number=number,
        heroes=tuple(hero.name for hero in heroes),
        awards=awards,
        refills=tuple(refills),
        scene=scene,
        posted_in=None if channel_id == ctx.here else channel_id,
    )


def _require_under_way(ctx: Context, campaign_id: int | None, number: int) -> None:
    """The button names its session, so two GMs or two presses end it once."""
    sessions.use_campaign(ctx, campaign_id)
    require_gm(ctx)
    under_way = sessions.current_number(ctx)
    if number < under_way:
        raise Refusal(f"Session {number} has been ended already.")
    if number > under_way:
        raise Refusal(f"Session {under_way} is under way again. Use /recap to end it.")


def _heroes(ctx: Context) -> list[Character]:
    """Ruling: each player's active character, so a spare one earns nothing."""
    return sorted(members.playing(ctx).values(), key=lambda hero: hero.key)


def _read_award(typed: str) -> int:
    digits = plain_keys(typed).strip().removeprefix("+") or "0"
    if not (digits.isdecimal() and int(digits) <= _LARGEST_AWARD):
        raise Refusal(
            f"I can't read “{typed}” as an award. Give one number, from 0 to {_LARGEST_AWARD:,}. "
            "/points award gives someone more."
        )
    return int(digits)


def _close(ctx: Context, summary: str, *, ends_story: bool) -> GameSession:
    """Whatever is logged after this belongs to the next session."""
    span = sessions.current(ctx)
    session = GameSession(
        campaign_id=ctx.campaign.id,
        number=span.number,
        since=span.since,
        until=ctx.log_time,
        first_day=span.first_day,
        last_day=span.last_day,
        summary=summary,
        ends_story=ends_story,
    )
    ctx.db.add(session)
    ctx.campaign.session_ended_at = session.until
    ctx.db.flush()
    return session


def _where_to_post(ctx: Context, scene: SceneView | None) -> int:
    if not ctx.in_gm_channel:
        return ctx.here
    if scene and scene.channel_id != ctx.here:
        return scene.channel_id
    ctx.note("The players can't see the recap here. At the table, /recap can Share it.")
    return ctx.here
