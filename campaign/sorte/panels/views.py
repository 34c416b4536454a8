"""A panel as the strega's player sees it: the choices, and each suit's pool and TN."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from campaign.core import drafts
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import acquaintances, presence
from campaign.sorte.panels import suggesting
from campaign.sorte.panels.state import AllSuits, Cast, PanelState, cast_of, searches_of
from campaign.sorte.readings import earlier_tries, streghe
from campaign.sorte.readings.earlier_tries import SearchHistory
from campaign.sorte.readings.searches import Search, arcana_search_for
from campaign.sorte.readings.views import RollOption
from rules import strands
from rules.errors import Refusal
from rules.roll_and_keep import Pool
from rules.strands import ARCANA, Absent, Familiarity, Knack, Suit

_FAMOUS = strands.FAMOUS_ABOVE + 1


@dataclass(frozen=True, kw_only=True)
class Panel:
    draft_id: int
    strega: str
    target: str
    others: tuple[str, ...]
    is_sweep: bool
    is_whole_scene: bool  # Then there is nobody to choose.
    people: tuple[str, ...]  # Who can be chosen.
    absences: Mapping[Absent, str | None]  # What can be claimed, with who would be absent.
    absent: Absent | None
    absentee: str | None
    familiarity: Familiarity | None
    suit: Suit | AllSuits | None
    pools: Mapping[Suit, Pool]  # The suits that the strega may try.
    offers: Mapping[Suit, RollOption]  # Those of them that have one TN.
    arcana: RollOption | None  # If the strega may try for the target's.
    obstacle: str | None


def show(ctx: Context, state: PanelState, draft_id: int | None = None) -> Panel:
    """It saves the state too, as a new draft unless one is given."""
    cast = cast_of(ctx, state)
    strega = cast.strega
    here = presence.around(ctx, strega)
    obstacle = None
    try:
        searches = searches_of(cast, state.absent, here)
    except Refusal as refusal:
        searches = []
        obstacle = str(refusal)

    shown_absent = tuple(search.absent for search in searches)
    absent = shown_absent[0] if len(set(shown_absent)) == 1 else None
    absences = _absences(state, cast)
    absentee = searches[0].absentee if absent in absences else None
    familiarity = None
    if absentee:
        familiarity = state.familiarity or acquaintances.familiarity(ctx, strega, absentee)

    arcana_searches = _arcana_searches(state, cast, here)
    histories = earlier_tries.histories(ctx, [*searches, *arcana_searches])
    tns = _tns(strega, [histories[search] for search in searches], familiarity)
    arcana = None
    if any(histories[search][ARCANA].may_try for search in arcana_searches):
        pool = streghe.pool_of(strega, ARCANA)
        arcana = RollOption(pool, strands.arcana_target(pool).tn)
    pools = {suit: streghe.pool_of(strega, suit) for suit in tns}
    offers = {}
    if absent is Absent.NOBODY or familiarity:
        offers = {
            suit: RollOption(pools[suit], min(tns[suit])) for suit in tns if len(tns[suit]) == 1
        }
    streghe.note_if_crippled(ctx, strega)

    shown = replace(state, shown_at=ctx.now, shown_absent=shown_absent)
    is_everyone_here = bool(here) and set(here) - {cast.target} == set(cast.others)
    return Panel(
        draft_id=drafts.save(ctx, shown, draft_id, drafts.PANEL),
        strega=strega.name,
        target=cast.target.name,
        others=tuple(other.name for other in cast.others),
        is_sweep=state.is_sweep,
        is_whole_scene=state.is_sweep and is_everyone_here,
        people=suggesting.people_to_offer(ctx, state, cast, here),
        absences=absences,
        absent=absent,
        absentee=absentee.name if absentee else None,
        familiarity=familiarity,
        suit=state.suit,
        pools=pools,
        offers=offers,
        arcana=arcana,
        obstacle=obstacle,
    )


def _absences(state: PanelState, cast: Cast) -> dict[Absent, str | None]:
    absences: dict[Absent, str | None] = {Absent.NOBODY: None}
    if cast.target is not cast.strega:
        absences[Absent.TARGET] = cast.target.name
    if not state.is_sweep and cast.others[0] is not cast.strega:
        absences[Absent.OTHER] = cast.others[0].name
    return absences


def _arcana_searches(state: PanelState, cast: Cast, here: Sequence[Character]) -> list[Search]:
    """The one search for the target's Arcana, or none if they are out of sight."""
    try:
        return [arcana_search_for(cast.strega, cast.target, state.absent, here)]
    except Refusal:
        return []


def _tns(
    strega: Character,
    histories: Sequence[Mapping[Knack, SearchHistory]],
    familiarity: Familiarity | None,
) -> dict[Suit, set[int]]:
    """For each suit that may be tried. A Reputation is a secret, so anyone counts as famous."""
    tns: dict[Suit, set[int]] = {}
    for suit in Suit:
        pool = streghe.pool_of(strega, suit)
        for by_suit in histories:
            history = by_suit[suit]
            if history.may_try:
                target = strands.finding_target(pool, familiarity, _FAMOUS, history.found_days_ago)
                tns.setdefault(suit, set()).add(target.tn)
    return tns
