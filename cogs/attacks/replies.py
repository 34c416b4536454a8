"""An attack's card, its private copies, and the answers to its buttons."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from campaign.attacks import cards
from campaign.attacks.answering import Answered
from campaign.attacks.striking import Struck
from campaign.attacks.views import AttackView
from campaign.attacks.voiding import Refund, Voided
from campaign.core.users import Mention
from cogs.attacks import wording
from cogs.dice.replies import drama_label
from cogs.dispatch.messages import Button, Post, Reply, custom_id, in_rows
from cogs.dispatch.text import bold, lines, plain, small
from cogs.fights import replies as fight_replies
from cogs.fights import wording as fight_wording
from cogs.fights.wounds import wording as wounds
from rules.points import Points


def card(attack: AttackView) -> Reply:
    buttons = _next_steps(attack)
    if not attack.voided:
        if attack.involves_npc:
            buttons.append(Button("Look", custom_id("attack_look", attack.id)))
        buttons.append(_void_button(attack))
    return Reply(wording.whole(attack), rows=[buttons], private=False, pings=_called(attack))


def in_private(attack: AttackView) -> Reply:
    buttons = _next_steps(attack)
    secrets = attack.secrets
    if secrets is None or attack.voided:
        return Reply(wording.whole(attack), rows=[buttons])
    buttons += _fallen_buttons(attack)
    if secrets.can_reveal:
        buttons.append(Button("Reveal", custom_id("attack_reveal", attack.id)))
    buttons.append(_void_button(attack))
    return Reply(lines(wording.whole(attack), _state_now(attack)), rows=in_rows(buttons))


def struck(done: Struck) -> Reply:
    attack = done.attack
    if done.is_the_card:
        return replace(card(attack), on_sent=partial(cards.adopt, attack_id=attack.id))
    reply = in_private(attack) if attack.secrets else Reply(wording.headline(attack))
    place = small(f"Posted in <#{done.posted_in}>.") if done.posted_in else None
    return replace(reply, content=lines(reply.content, place))


def struck_from_fight(done: Struck, *, in_public: bool, on_gms_copy: bool) -> Reply:
    """The attack's card is posted by itself. This takes the place of what was pressed."""
    fight = done.fight
    headline = wording.headline(done.attack)
    if fight and in_public:
        return fight_replies.card(fight, private=False).in_place()
    is_gms_turn = fight and fight.up and not fight.up.player_id
    if fight and (on_gms_copy or is_gms_turn):
        return fight_replies.changed(headline, fight).in_place()
    return Reply(headline).in_place()


def answered(done: Answered, *, on_card: bool) -> Reply:
    if not on_card:
        return in_private(done.own).in_place()
    reply = card(done.table).in_place()
    aside = _for_the_gm(done)
    return reply.then(Post(aside, private=True)) if aside else reply


def voided(done: Voided) -> Reply:
    said = ["The attack is void.", *map(_refund, done.refunds)]
    if done.drama_dice:
        said.append(f"Given back: {Points.DRAMA.worded(done.drama_dice)}.")
    if done.wounds:
        state = wounds.state(done.wounds) or "unhurt"
        said.append(f"Its wounds are taken back. {bold(done.wounds.name)} now: {state}.")
    return Reply(lines(*said))


def _for_the_gm(done: Answered) -> Reply | None:
    """What the card leaves out, for a GM who has answered for an NPC."""
    attack = done.own
    said = []
    if _hidden_check(done):
        said += [wording.check_outcome(attack), _state_now(attack), wording.check_roll(attack)]
    if attack.defence != done.table.defence:
        said.append(wording.defence_roll(attack))
    buttons = [*_next_steps(attack), *_fallen_buttons(attack)]
    return Reply(lines(*said), rows=in_rows(buttons)) if any(said) else None


def _hidden_check(done: Answered) -> bool:
    """Whether there is a Wound Check, made or still owed, that the card does not show."""
    own = done.own.landing
    public = done.table.landing
    return bool(own and public and (own.check, own.owing_id) != (public.check, public.owing_id))


def _state_now(attack: AttackView) -> str | None:
    """None if the Wound Check's outcome says it all."""
    secrets = attack.secrets
    if not (secrets and secrets.wounds and attack.landing):
        return None
    check = attack.landing.check
    if check and check.after == secrets.wounds.health and check.after.dramatic == check.dramatic:
        return None
    now = f"{bold(secrets.wounds.name)} now: {wounds.state(secrets.wounds) or 'unhurt'}."
    return lines(now, plain(secrets.needs or ""))


def _called(attack: AttackView) -> tuple[Mention, ...]:
    if attack.choice:
        return attack.choice.by
    unasked = attack.landing.unasked if attack.landing else None
    return (unasked,) if unasked and not attack.voided else ()


def _next_steps(attack: AttackView) -> list[Button]:
    if attack.voided:
        return []
    buttons = []
    choice = attack.choice
    if choice and choice.can_defend:
        buttons.append(Button("Defend", custom_id("attack_defend", attack.id), ButtonStyle.primary))
    if offer := attack.drama:
        control = custom_id("attack_drama", offer.roll_id, offer.spent)
        buttons.append(Button(drama_label(offer), control))
    if choice:
        buttons.append(Button("Take it", custom_id("attack_take", attack.id), ButtonStyle.primary))
    if attack.landing and attack.landing.owing_id:
        buttons.append(wounds.check_button(attack.landing.owing_id))
    return buttons


def _fallen_buttons(attack: AttackView) -> list[Button]:
    fight_id = attack.secrets.fallen_in if attack.secrets else None
    return [fight_wording.remove_fallen_button(fight_id)] if fight_id else []


def _void_button(attack: AttackView) -> Button:
    return Button("Void", custom_id("attack_void", attack.id))


def _refund(refund: Refund) -> str:
    name = bold(refund.name)
    if refund.actions is None:
        return f"{name} gets no action back, since that round is over."
    return f"{name} gets back {fight_wording.dice_spent(refund.actions)}."
