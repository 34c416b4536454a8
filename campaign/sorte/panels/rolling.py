"""The buttons of a panel that roll: for one strand, a sweep or an Arcana."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from campaign.core import drafts
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import lookup, presence
from campaign.sorte.panels import choosing, views
from campaign.sorte.panels.state import AllSuits, PanelState, cast_of, searches_of
from campaign.sorte.panels.views import Panel
from campaign.sorte.readings.playing import ReadingResult, read
from campaign.sorte.readings.searches import arcana_search_for
from campaign.sorte.sweeps.playing import SweepResult, sweep
from rules.strands import ARCANA, Knack, Suit

_FRESH_FOR = timedelta(hours=1)

Step = Panel | ReadingResult | SweepResult


def roll(ctx: Context, draft_id: int, suit: Knack | AllSuits) -> Step:
    """Roll, unless the TNs that the panel showed may no longer hold."""
    state, strega = choosing.load(ctx, draft_id)
    if state.shown_at and ctx.now - state.shown_at > _FRESH_FOR:
        ctx.note("That panel was old, so nothing was rolled. These are her TNs now.")
        return views.show(ctx, state, draft_id)
    here = presence.around(ctx, strega)
    if suit is ARCANA:
        drafts.use_up(ctx, draft_id)
        return read_arcana(ctx, state, here)
    searches = searches_of(cast_of(ctx, state), state.absent, here)
    if state.shown_absent not in (None, tuple(search.absent for search in searches)):
        ctx.note("The scene has changed, so nothing was rolled. These are her TNs now.")
        return views.show(ctx, state, draft_id)
    drafts.use_up(ctx, draft_id)
    return roll_now(ctx, state, suit, here)


def roll_now(
    ctx: Context,
    state: PanelState,
    suit: Suit | AllSuits,
    here: Sequence[Character],
    found: Sequence[Character | str] = (),
) -> ReadingResult | SweepResult:
    cast = cast_of(ctx, state, stranger=partial(lookup.met, ctx), found=found)
    searches = searches_of(cast, state.absent, here)
    if len(searches) == 1 and isinstance(suit, Suit):
        return read(ctx, searches[0], suit, state.familiarity)
    suits = [suit] if isinstance(suit, Suit) else list(Suit)
    return sweep(ctx, dict.fromkeys(searches, suits), state.familiarity)


def read_arcana(ctx: Context, state: PanelState, here: Sequence[Character]) -> ReadingResult:
    cast = cast_of(ctx, state.with_others([]), stranger=partial(lookup.met, ctx))
    search = arcana_search_for(cast.strega, cast.target, state.absent, here)
    return read(ctx, search, ARCANA, familiarity=None)
