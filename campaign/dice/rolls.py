"""Rolling dice, and the Again and Drama buttons."""

from dataclasses import replace

from campaign.core import cards, limits
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.visibility import Visibility
from campaign.dice import drama, log, planning, views
from campaign.dice.cards import DICE
from campaign.dice.views import DiceViews
from campaign.names import lookup
from rules.errors import Refusal
from rules.rolls import Plan, RollRequest
from storage.columns import Base


def roll(
    ctx: Context,
    request: RollRequest,
    label: str | None,
    character: str | None,
    visibility: Visibility,
) -> DiceViews:
    roller = lookup.acting_if_any(ctx, character)
    planned = planning.plan_for(ctx, request, roller)
    is_result_only = log.visibility_for(roller, visibility) is Visibility.RESULT_ONLY
    # Each of several rolls keeps its own label. So does an NPC's: it may be a secret macro's name.
    if planned.also or is_result_only:
        planned = Plan.of(*map(_with_tidy_label, planned.parts))
    else:
        label = label or planned.label
        planned = replace(planned, label="")
    return _throw(ctx, planned, roller, visibility, label)


def again(ctx: Context, roll_id: int) -> DiceViews:
    earlier = log.fetch(ctx, roll_id)
    log.require_roller(ctx, earlier)
    if earlier.repeated or earlier.dice is None:
        raise Refusal("That was rolled again already. Press Again on the newer roll.")
    earlier.repeated = True
    cards.mark_urgent(ctx, DICE, roll_id)  # Its Again button goes.
    planned = earlier.dice.plan
    if earlier.character:
        planned = planning.as_things_stand(planned, earlier.character)
    return _throw(ctx, planned, earlier.character, earlier.visibility, earlier.label)


def spend_drama(ctx: Context, roll_id: int, spent: int) -> tuple[DiceViews, bool]:
    """Also returns whether the roll has a card, which will show the new total by itself."""
    made = log.fetch(ctx, roll_id)
    log.require_roller(ctx, made)
    # It may be a called Check's row.
    with cards.marking_affected(ctx, [Base.metadata.tables["rolls"]]):
        drama.spend(ctx, made, spent)
    has_card = cards.mark_urgent(ctx, DICE, roll_id)
    return views.for_caller_and_table(ctx, made), has_card


def _with_tidy_label(part: Plan) -> Plan:
    return replace(part, label=limits.tidy(part.label, "A label", limits.LABEL))


def _throw(
    ctx: Context,
    planned: Plan,
    character: Character | None,
    visibility: Visibility,
    label: str | None,
) -> DiceViews:
    made = log.new_roll(ctx, character, visibility, label)
    made.dice = planned.roll(ctx.rng)
    return views.for_caller_and_table(ctx, made)
