"""/readstrand: rolling at once if the player has said enough, and otherwise opening a panel."""

from dataclasses import dataclass, replace

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import lookup, presence, several
from campaign.sorte.limits import SWEEP_LIMIT
from campaign.sorte.panels import choosing, rolling, suggesting, views
from campaign.sorte.panels.rolling import Step
from campaign.sorte.panels.state import AllSuits, PanelState, named
from campaign.sorte.panels.views import Panel
from campaign.sorte.readings import playing, searches, streghe
from campaign.sorte.truth.state import check_in_sight
from rules.errors import Refusal
from rules.strands import ARCANA, Absent, Familiarity, Knack


@dataclass(frozen=True)
class ReadingOptions:
    """The command's options, with names as they were typed."""

    target: str
    others: str | None = None
    suit: Knack | AllSuits | None = None
    absent: Absent | None = None
    familiarity: Familiarity | None = None
    strega: str | None = None
    everyone: bool = False


def start(ctx: Context, options: ReadingOptions) -> Step:
    check_in_sight(options.absent)
    if options.suit is ARCANA and (options.others is not None or options.everyone):
        raise Refusal("An Arcana is one person's. Name them as the target, and nobody else.")
    strega = streghe.acting(ctx, options.strega)
    streghe.require_wits(strega)
    target = lookup.known_or_name(ctx, options.target)
    state = PanelState(
        strega_id=strega.id,
        target_id=named(target),
        other_id=strega.id,
        absent=options.absent,
        familiarity=options.familiarity,
    )
    here = presence.around(ctx, strega)
    if options.suit is ARCANA:
        return rolling.read_arcana(ctx, state, here)

    state = replace(state, suit=options.suit)
    people: list[Character | str] = list(here) if options.everyone else []
    if options.others is not None:
        people += several.read(ctx, options.others, capacity=SWEEP_LIMIT)
    others = [named(person) for person in people]
    lacks_scene = options.everyone and not here
    if lacks_scene:
        choosing.note_no_scene(ctx, strega)

    if options.everyone or len(others) > 1:
        state = state.with_others(others)
    elif others:
        state = replace(state, other_id=others[0])
    else:
        # The other person is only a guess, so a familiarity can be remembered only of the target.
        if options.absent is not Absent.OTHER:
            state = choosing.remember_familiarity(ctx, state)
        return views.show(ctx, suggesting.with_likeliest_other(ctx, state, here))

    if options.suit and state.people and not lacks_scene:
        return rolling.roll_now(ctx, state, options.suit, here, found=[strega, target, *people])
    return views.show(ctx, choosing.remember_familiarity(ctx, state))


def start_on(ctx: Context, person_id: int) -> Step:
    """From a person's page."""
    return start(ctx, ReadingOptions(target=lookup.find(ctx, person_id).name))


def after(ctx: Context, reading_id: int) -> Panel:
    """The panel as it was for this reading, to go on to another suit or person."""
    reading = playing.own_reading(ctx, reading_id)
    strega = streghe.still_a_strega(reading.strega)
    here = presence.around(ctx, strega)
    state = PanelState(strega_id=strega.id, target_id=reading.target_id, other_id=strega.id)
    if reading.is_of_arcana:
        return views.show(ctx, suggesting.with_likeliest_other(ctx, state, here))
    absent = searches.claim_of(reading, here)
    return views.show(ctx, replace(state, other_id=reading.other_id, absent=absent))
