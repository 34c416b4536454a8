"""The buttons of an attack: Defend, Take it, Drama die, Look and Reveal."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from campaign.attacks import finding, news, steps, views
from campaign.attacks.cards import ATTACK
from campaign.attacks.views import AttackView
from campaign.core import cards
from campaign.core.access import controls, not_allowed, require_gm
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.dice import drama, log
from campaign.fights import wound_checks
from campaign.fights.models import Attack
from rules.attacks import Stage
from rules.errors import Refusal


@dataclass(frozen=True)
class Answered:
    own: AttackView  # As the caller may see it.
    table: AttackView


def look(ctx: Context, attack_id: int) -> AttackView:
    attack = ctx.fetch(Attack, attack_id)
    if not (ctx.is_gm or (attack.defender and controls(ctx, attack.defender))):
        raise not_allowed(ctx, "The card shows all that the table may know. The rest is the GM's.")
    return views.of(ctx, attack, for_gm=ctx.is_gm)


def defend(ctx: Context, attack_id: int, card_id: int | None) -> Answered:
    """`card_id` is the message that was pressed, if that is the public card."""
    attack = ctx.fetch(Attack, attack_id)
    defender = _require_choice(ctx, attack)
    if attack.stage is Stage.DEFENCE_FAILED:
        raise Refusal("That Active Defence has been rolled. Add a Drama die, or press Take it.")
    with _stepping(ctx, attack, card_id):
        steps.defend(ctx, attack, defender)
        if attack.waits:
            news.call_defender(ctx, attack)
    return _answered(ctx, attack)


def take(ctx: Context, attack_id: int, card_id: int | None) -> Answered:
    attack = ctx.fetch(Attack, attack_id)
    _require_choice(ctx, attack)
    with _stepping(ctx, attack, card_id):
        steps.land(ctx, attack)
    return _answered(ctx, attack)


def spend_drama(ctx: Context, roll_id: int, spent: int, card_id: int | None) -> Answered:
    roll = log.fetch(ctx, roll_id)
    log.require_roller(ctx, roll)
    attack = next(iter(finding.with_rolls(ctx, [roll.id])), None)
    if attack is None or finding.open_roll(attack) is not roll:
        raise Refusal("That roll is settled, so a Drama die can no longer change it.")
    with _stepping(ctx, attack, card_id):
        if roll is attack.check:
            wound_checks.rework(ctx, roll, spent)
        elif roll is attack.defence:
            drama.spend(ctx, roll, spent)
            steps.after_defence_roll(ctx, attack)
        else:
            drama.spend(ctx, roll, spent)
            steps.after_attack_roll(ctx, attack)
            news.call_defender(ctx, attack)
    return _answered(ctx, attack)


def reveal(ctx: Context, attack_id: int) -> AttackView:
    attack = ctx.fetch(Attack, attack_id)
    require_gm(ctx)
    log.reveal(views.unrevealed(attack))
    cards.mark_urgent(ctx, ATTACK, attack.id)
    return views.of(ctx, attack, for_gm=True)


def _require_choice(ctx: Context, attack: Attack) -> Character:
    """Returns the defender."""
    defender = attack.defender
    if defender is None or not attack.has_target:
        raise Refusal("That attack's target is gone, so it does nothing.")
    if not controls(ctx, defender):
        raise not_allowed(ctx, "Only the defender's player or a GM can answer an attack.")
    if attack.voided:
        raise Refusal("A GM has voided that attack.")
    if not attack.waits:
        raise Refusal("That attack has been answered already.")
    return defender


@contextmanager
def _stepping(ctx: Context, attack: Attack, card_id: int | None) -> Iterator[None]:
    """The attack's card is drawn before the fight's. One that was imported gets a card now."""
    channel_id = attack.fight.channel_id if attack.fight and not card_id else None
    cards.ensure(ctx, ATTACK, attack.id, channel_id, card_id)
    with wound_checks.redrawing_cards(ctx):
        yield
        steps.release_the_turn(ctx, attack)


def _answered(ctx: Context, attack: Attack) -> Answered:
    table = views.of(ctx, attack, for_gm=False)
    return Answered(views.of(ctx, attack, for_gm=True) if ctx.is_gm else table, table)
