"""Whom a panel offers as the other person, and whom it starts with."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from campaign.core import limits
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import acquaintances
from campaign.names.models import Acquaintance
from campaign.sorte.models import OF_A_STRAND, Reading
from campaign.sorte.panels.state import Cast, PanelState
from campaign.sorte.readings import searches
from rules.strands import Absent


def with_likeliest_other(ctx: Context, state: PanelState, here: Sequence[Character]) -> PanelState:
    """Whom the strega last read this target against; or else herself; or else anyone."""
    last = _last_reading_of_target(ctx, state)
    if last and (not here or last.other in here or last.target in here):
        if state.absent or last.day != ctx.today:
            return replace(state, other_id=last.other_id)
        return replace(state, other_id=last.other_id, absent=searches.claim_of(last, here))
    if state.target_id != state.strega_id and state.absent is not Absent.OTHER:
        return state
    for person in (*here, *_recently_named(ctx, state.strega_id)):
        if person.id not in (state.strega_id, state.target_id):
            return replace(state, other_id=person.id)
    return state


def people_to_offer(
    ctx: Context, state: PanelState, cast: Cast, here: Sequence[Character]
) -> tuple[str, ...]:
    """As many names as a menu holds. Those already chosen are always among them."""
    people = [cast.strega, *here]
    # With the target out of the scene, the other must be in it. A sweep is of those here.
    must_be_here = state.is_sweep or (cast.target not in here and not state.absent)
    if not (here and must_be_here):
        people += _recently_named(ctx, cast.strega.id)
    names = [person.name for person in people if person is not cast.target]
    chosen = [person.name for person in cast.others if person.key != cast.target.key]
    fitting = list(dict.fromkeys(chosen + names))[: limits.SUGGESTIONS]
    return tuple(name for name in dict.fromkeys(names + chosen) if name in fitting)


def _last_reading_of_target(ctx: Context, state: PanelState) -> Reading | None:
    if isinstance(state.target_id, str):
        return None
    single_readings = select(Reading).where(
        Reading.strega_id == state.strega_id,
        Reading.sweep_id.is_(None),
        Reading.target_id == state.target_id,
        ~Reading.revealed,
        OF_A_STRAND,
    )
    return ctx.db.scalar(single_readings.order_by(Reading.id.desc()).limit(1))


def _recently_named(ctx: Context, strega_id: int) -> list[Character]:
    """People whom the caller knows of, with those whom the strega named most lately first."""
    # A player knows of everyone whom their own strega has named.
    named = (
        select(Character)
        .join(Acquaintance, Acquaintance.person_id == Character.id)
        .where(Acquaintance.character_id == strega_id)
        .order_by(Acquaintance.named_at.desc(), Character.key)
    )
    people = list(ctx.db.scalars(named.limit(limits.SUGGESTIONS)))
    if room := limits.SUGGESTIONS - len(people):
        rest = select(Character).where(
            Character.campaign_id == ctx.campaign.id,
            Character.id.not_in([person.id for person in people]),
        )
        if not ctx.is_gm:
            rest = rest.where(acquaintances.known_to(ctx.user_id))
        people += ctx.db.scalars(rest.order_by(Character.key).limit(room))
    return people
