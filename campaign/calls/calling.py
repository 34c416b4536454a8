"""A GM calls one Check of several characters: one card, with a row for each."""

from dataclasses import dataclass

from campaign.calls import answering, call_views, change_kinds, dice_calling, lots_calling, news
from campaign.calls.call_input import CallInput
from campaign.calls.call_views import CalledViews
from campaign.calls.cards import CALLED_CHECK
from campaign.calls.limits import CALL_LIMIT
from campaign.calls.lots_calling import Reminder
from campaign.calls.models import CalledCheck
from campaign.core import cards, limits
from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.visibility import Visibility
from campaign.names import lookup, several
from rules.errors import Refusal


@dataclass(frozen=True)
class CallResult:
    views: CalledViews
    reminders: tuple[Reminder, ...]


def call(ctx: Context, given: CallInput) -> CallResult:
    if given.visibility is Visibility.BLIND:  # It throws the dice at once, so it can't be undone.
        check = _add_check(ctx, given)
        answering.throw(ctx, check, check.calls)
    else:
        check = _add_and_post(ctx, given)
    news.drop_earlier_tallies(ctx)
    reminders = () if check.roll_and_keep else lots_calling.reminders(check)
    return CallResult(call_views.for_caller_and_table(ctx, check), reminders)


@undoable
def _add_and_post(ctx: Context, given: CallInput) -> CalledCheck:
    check = _add_check(ctx, given)
    describe(ctx, change_kinds.CALL.of(attribute=check.attribute), public=True)
    cards.ensure(ctx, CALLED_CHECK, check.id)
    return check


def _add_check(ctx: Context, given: CallInput) -> CalledCheck:
    require_gm(ctx)
    if given.their_attribute and not given.against:
        raise Refusal("their_attribute is the opponent's, so name them with against.")
    named = several.party_or_named(ctx, given.who)
    opponent = lookup.find(ctx, given.against) if given.against else None
    people = [person for person in named if person is not opponent]
    if not people:
        raise Refusal("Nobody opposes themselves. Name someone else with who.")
    CALL_LIMIT.check(len(people))

    if dice_calling.is_asked_for(ctx, given):
        check = dice_calling.new_check(ctx, given, people, opponent)
    else:
        check = lots_calling.new_check(ctx, given, people, opponent)
    check.campaign_id = ctx.campaign.id
    check.label = limits.tidy(given.label, "A label", limits.LABEL)
    check.attack = given.attack
    check.opposed = opponent is not None
    check.visibility = given.visibility
    check.channel_id = ctx.here
    ctx.db.add(check)
    ctx.db.flush()
    return check
