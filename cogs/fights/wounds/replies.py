"""The answers to /wound, /heal and a Wound Check. An NPC's are private."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from campaign.core.users import Mention
from campaign.fights.wound_checks import WoundCheck
from campaign.fights.wounds import Healed, Wounded
from cogs.dice import wording as dice
from cogs.dice.replies import drama_label
from cogs.dispatch.messages import GREEN, RED, Button, Post, Reply, Row, buttons_or_menu, custom_id
from cogs.dispatch.text import bold, lines, mention, plain
from cogs.fights.wounds import wording
from rules.phrasing import counted, series

Done = TypeVar("Done", Wounded, Healed, WoundCheck)


def wounded(everyone: Sequence[Wounded]) -> Reply:
    return _addressed(everyone, _wounds_taken)


def healed(everyone: Sequence[Healed]) -> Reply:
    return _addressed(everyone, lambda some: Reply(lines(*map(_healing, some))))


def checked(check: WoundCheck) -> Reply:
    return _addressed([check], lambda _: _check(check))


def _addressed(everyone: Sequence[Done], word: Callable[[Sequence[Done]], Reply]) -> Reply:
    """The table sees the players' characters, and only the GM sees the NPCs."""
    heroes = [done for done in everyone if done.wounds.player_id]
    npcs = [done for done in everyone if not done.wounds.player_id]
    if not heroes:
        return word(npcs)
    public = replace(word(heroes), private=False)
    post_in = heroes[0].post_in
    if npcs:  # Anyone can open a public answer, and read the NPCs' names in its options.
        return word(npcs).then(Post(public, post_in))
    if post_in:
        return Reply(f"Posted in <#{post_in}>.").then(Post(public, post_in))
    return public


def _wounds_taken(everyone: Sequence[Wounded]) -> Reply:
    pings = [player for player in map(_player_to_tell, everyone) if player]
    return Reply(lines(*map(_wound, everyone)), rows=[_check_row(everyone)], pings=pings)


def _player_to_tell(done: Wounded) -> Mention | None:
    player_id = done.wounds.player_id
    return Mention(player_id) if player_id and not done.by_player else None


def _wound(done: Wounded) -> str:
    wounds = done.wounds
    name = bold(wounds.name)
    if wounds.health.squad:
        news = f"{name} loses **{counted(done.amount, 'brute')}**."
        return lines(news, f"Now: {wording.state(wounds)}.")
    taken = wording.flesh_wounds(done.amount)
    if wounds.health.flesh == done.amount:
        news = f"{name} takes **{taken}**."
    else:
        news = f"{name} takes **{taken}**, which makes {wounds.health.flesh:,}."
    if player := _player_to_tell(done):
        news = f"{news} {mention(player)}"
    return lines(news, _check_to_make(done))


def _check_row(everyone: Sequence[Wounded]) -> Row:
    """One person's check takes the message's place. Of several, each gets a message."""
    owing = {
        done.wounds.character_id: done.wounds.name for done in everyone if done.wounds.check_owed
    }
    if len(everyone) == 1:
        return [wording.check_button(character_id, in_place=True) for character_id in owing]
    return buttons_or_menu("Wound Check", "wound_check", owing, most=4)


def _check_to_make(done: Wounded) -> str:
    if done.needs:
        return plain(done.needs)
    tn = done.wounds.health.flesh
    if done.firearm:
        return f"Wound Check: {done.pool} against TN {tn}, for a firearm."
    return f"Wound Check: {done.pool} against TN {tn}."


def _check(check: WoundCheck) -> Reply:
    wounds = check.wounds
    plan = check.rolled.plan
    assert plan.target
    outcome = wording.check_outcome(
        bold(wounds.name), flesh=plan.target.tn, dramatic=check.dramatic
    )
    effect = wording.effect(plain(wounds.name), wounds.health) if check.dramatic else None
    buttons = []
    if offer := check.drama:
        control = custom_id("wound_drama", offer.roll_id, offer.spent)
        buttons.append(Button(drama_label(offer), control))
    content = lines(outcome, effect, _total_against_tn(check))
    now = f"Now: {wording.state(wounds) or 'unhurt'}"
    body = lines(dice.faces(check.rolled.throws[0]), now)
    return Reply(content, body, [buttons], colour=RED if check.dramatic else GREEN)


def _total_against_tn(check: WoundCheck) -> str:
    """How far it missed matters only when that cost more than one Dramatic Wound."""
    plan = check.rolled.plan
    assert plan.target
    total = check.rolled.throws[0].total
    result = f"Wound Check {plan} **= {total}** against TN {plan.target.tn}"
    if check.dramatic <= 1:
        return f"{result}."
    missed_by = plan.target.tn - total
    if check.firearm:
        return f"{result}, missed by {missed_by} with a firearm."
    return f"{result}, missed by {missed_by}."


def _healing(done: Healed) -> str:
    return lines(_what_healed(done), f"Now: {wording.state(done.wounds) or 'unhurt'}.")


def _what_healed(done: Healed) -> str:
    name = bold(done.wounds.name)
    before = done.before.health
    after = done.wounds.health
    flesh = before.flesh - after.flesh
    if before.squad:
        return f"{name} gets {counted(flesh, 'brute')} back."
    counts = wording.counts(dramatic=before.dramatic - after.dramatic, flesh=flesh)
    lost = series(reversed(counts))  # In the order of /heal's options.
    if done.before.check_owed and not done.wounds.check_owed:
        return f"{name} heals {lost}, without the Wound Check that was owed."
    return f"{name} heals {lost}."
