"""What a strega's player does with a hunt: roll it, and add a Drama die to one of its failures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from campaign.core.access import require_control
from campaign.core.context import Context
from campaign.core.models import Character, Roll
from campaign.core.settings import AskGM
from campaign.dice import drama
from campaign.dice.drama import DramaOffer
from campaign.names import lookup
from campaign.sorte.models import Reading
from campaign.sorte.readings import hunt_offers, knowledge, playing, questions, streghe, views
from campaign.sorte.readings.hunt_offers import Hunt, HuntOffer
from campaign.sorte.sweeps import grids
from campaign.sorte.truth.records import StrandView
from rules.errors import Refusal
from rules.rolls import Rolled
from rules.strands import Detail, details_earned

_MOST_DRAMA_OFFERS = 5


@dataclass(frozen=True, kw_only=True)
class HuntRoll:
    reading_id: int
    seen: StrandView  # With only the details that this roll has shown.
    dice: Rolled
    waits: bool
    drama: DramaOffer | None  # Only the nearest misses have one.


@dataclass(frozen=True, kw_only=True)
class HuntResult:
    """Each of the finds' rolls for one detail, as the strega sees it."""

    person: str
    detail: Detail
    rolls: tuple[HuntRoll, ...]
    gm_asked: bool
    for_gm: bool
    offer: HuntOffer  # Of the other details.


@dataclass(frozen=True)
class _OpenFinds:
    """What a `Hunt` names, as it stands now."""

    strega: Character
    person: Character
    finds: list[Reading]  # The open ones.


def roll(ctx: Context, hunt: Hunt, detail: Detail) -> HuntResult:
    hunted = _load(ctx, hunt)
    if not hunted.finds:
        raise Refusal("Those finds have closed. She must find the strands again with /readstrand.")
    lacking = hunt_offers.lacking_detail(hunted.finds, detail)
    if not lacking:
        raise Refusal(f"She has had her try at the {detail} of each of those strands.")
    streghe.note_if_crippled(ctx, hunted.strega)
    with questions.asking_gms(ctx, hunted.finds):
        for find in lacking:
            playing.roll_for_detail(ctx, find, detail)
    return _result(ctx, hunt, hunted, detail)


def spend_drama(ctx: Context, hunt: Hunt, roll_id: int, spent: int) -> HuntResult:
    failure = ctx.fetch(Roll, roll_id)
    reading = playing.own_reading(ctx, failure.reading_id or 0)
    hunted = _load(ctx, hunt)
    if reading not in hunted.finds or not failure.detail:
        raise Refusal(playing.SETTLED)
    with questions.asking_gms(ctx, hunted.finds):
        playing.add_drama_die(ctx, reading, failure, spent)
    return _result(ctx, hunt, hunted, failure.detail)


def _load(ctx: Context, hunt: Hunt) -> _OpenFinds:
    if hunt.sweep_id:
        in_sweep = grids.load(ctx, hunt.sweep_id)
        strega = in_sweep[0].strega
        require_control(ctx, strega)
        person = in_sweep[0].target
        readings = grids.in_cells(in_sweep, grids.made_good(ctx, in_sweep))
    else:
        strega = lookup.acting(ctx, hunt.strega_id)
        person = lookup.find(ctx, hunt.person_id)
        readings = hunt_offers.recent_finds(ctx, strega, person)
    streghe.require_wits(streghe.still_a_strega(strega))
    return _OpenFinds(strega, person, hunt_offers.open_among(ctx, readings))


def _result(ctx: Context, hunt: Hunt, hunted: _OpenFinds, detail: Detail) -> HuntResult:
    rolls = {find: roll for find in hunted.finds for roll in find.rolls if roll.detail is detail}
    offers = _drama_offers(ctx, [roll for find, roll in rolls.items() if roll is find.rolls[-1]])
    return HuntResult(
        person=hunted.person.name,
        detail=detail,
        rolls=tuple(_shown(ctx, find, roll, offers.get(roll.id)) for find, roll in rolls.items()),
        gm_asked=ctx.campaign.ask_gm is not AskGM.NEVER,
        for_gm=ctx.is_gm,
        offer=hunt_offers.of(ctx, hunt, hunted.finds),
    )


def _drama_offers(ctx: Context, rolls: Sequence[Roll]) -> dict[int, DramaOffer]:
    """By roll. Any other failure takes its Drama die on its own reading."""
    shortfalls = {roll: _shortfall(roll) for roll in rolls}
    nearest_first = sorted(rolls, key=shortfalls.__getitem__)
    misses = (roll for roll in nearest_first if shortfalls[roll] > 0)
    offers = filter(None, (drama.offer(ctx, roll, views.is_latest_try) for roll in misses))
    return {offer.roll_id: offer for offer in islice(offers, _MOST_DRAMA_OFFERS)}


def _shortfall(roll: Roll) -> int:
    assert roll.dice
    assert roll.dice.plan.target
    return roll.dice.plan.target.tn - roll.total


def _shown(ctx: Context, find: Reading, roll: Roll, offer: DramaOffer | None) -> HuntRoll:
    assert roll.dice
    assert roll.detail
    earned = details_earned(roll.detail, ctx.campaign.details) if roll.dice.succeeded else ()
    seen = StrandView(
        find.target.name,
        find.other.name,
        find.strand_suit,
        present=not find.strand_has_gone,
        described=knowledge.learned(find).only(earned),
    )
    waits = any(detail in earned for detail in questions.waiting_details(find))
    return HuntRoll(reading_id=find.id, seen=seen, dice=roll.dice, waits=waits, drama=offer)
