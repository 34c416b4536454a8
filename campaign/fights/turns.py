"""The buttons of a fight: Act, Hold, Interrupt and Next."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.core.access import require_gm
from campaign.core.change_kinds import ChangeKind
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.errors import Outdated
from campaign.fights import change_kinds, finding, order, presses, views
from campaign.fights.models import Fight
from campaign.fights.presses import Need, Press
from campaign.fights.views import FightView
from rules.errors import Refusal
from rules.fights import INTERRUPT_COST, PHASES, Actions


@dataclass(frozen=True, kw_only=True)
class _Move:
    kind: ChangeKind
    need: Need
    dice_after: Callable[[Actions, int], Actions]  # It takes the dice and the phase.
    spends: bool


_ACT = _Move(
    kind=change_kinds.ACT, need=presses.AN_ACTION, dice_after=Actions.after_acting, spends=True
)
_HOLD = _Move(
    kind=change_kinds.HOLD,
    need=Need(
        is_met=Actions.due,
        question="Who holds?",
        refusal="{who} has no action in this phase to hold.",
    ),
    dice_after=Actions.after_holding,
    spends=False,
)
_INTERRUPT = _Move(
    kind=change_kinds.INTERRUPT,
    need=Need(
        is_met=Actions.can_interrupt,
        question="Who interrupts?",
        refusal=(
            f"{{who}} has fewer than {INTERRUPT_COST} dice for later phases, "
            "which an Interrupt costs."
        ),
    ),
    dice_after=lambda actions, _phase: actions.after_interrupting(),
    spends=True,
)


@undoable
def act(ctx: Context, press: Press) -> FightView:
    return _make(ctx, press, _ACT)


@undoable
def hold(ctx: Context, press: Press) -> FightView:
    return _make(ctx, press, _HOLD)


@undoable
def interrupt(ctx: Context, press: Press) -> FightView:
    return _make(ctx, press, _INTERRUPT)


@undoable
def move_on(ctx: Context, press: Press, drawn_in: tuple[int, int]) -> FightView:
    """Whoever is up holds, so that passing over an absent player costs that player nothing.

    `drawn_in` is the round and phase in which the button was drawn. A button from earlier in this
    phase still works if it would pass over nobody.
    """
    fight = finding.by_id(ctx, press.fight_id)
    require_gm(ctx)
    presses.refuse_while_an_attack_waits(fight)
    up = order.up(fight)
    is_harmless_if_late = up is None and drawn_in == (fight.round, fight.phase)
    if press.step != fight.step and not is_harmless_if_late:
        raise presses.moved_on(ctx, fight)
    if not order.standing(fight):
        raise Refusal("Nobody is left who can act. Use /fight add or /fight end.")
    if up:
        order.move(fight, up, up.actions.after_holding(fight.phase))
    order.keep_moving(ctx, fight)
    deed = change_kinds.NEXT.of(round=fight.round, phase=fight.phase)
    describe(ctx, deed, channel_id=fight.channel_id)
    return _view(ctx, fight, press)


def _make(ctx: Context, press: Press, move: _Move) -> FightView:
    fight = finding.by_id(ctx, press.fight_id)
    is_gm_in_public = ctx.is_gm and press.in_public
    if move.spends and is_gm_in_public and not presses.is_for_callers_own(ctx, fight, press):
        # The public card may have passed to someone else under the GM's finger.
        advice = "Nothing is spent yet. Spend other people's dice from this private view."
        raise Outdated(views.of(fight, for_gm=True), advice)
    mover = presses.mover(ctx, fight, press, move.need)
    order.move(fight, mover, move.dice_after(mover.actions, fight.phase))
    describe(ctx, move.kind.of(character=mover.character.name), channel_id=fight.channel_id)
    if order.keep_moving(ctx, fight) and fight.phase == PHASES:
        # Otherwise a player's undo would be refused only if an NPC's held dice had fallen due.
        assert ctx.change
        ctx.change.only_gm_undoes = True
    return _view(ctx, fight, press)


def _view(ctx: Context, fight: Fight, press: Press) -> FightView:
    return views.of(fight, for_gm=ctx.is_gm and not press.in_public)
