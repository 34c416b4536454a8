"""A fight's card, and the GM's private copy of it."""

from dataclasses import replace

from discord import ButtonStyle

from campaign.core.errors import Outdated
from campaign.fights.management import Ended, StartPreview
from campaign.fights.views import Fighter, FightView
from campaign.scenes.arrivals import Arrivals
from cogs.dispatch.messages import (
    Button,
    Field,
    Form,
    Menu,
    Post,
    Reply,
    Row,
    buttons_or_menu,
    custom_id,
)
from cogs.dispatch.text import bold, dotted, lines, plain
from cogs.fights import aiming, wording
from cogs.fights.wounds import wording as wounds
from cogs.scenes.replies import arriving
from rules.fights import PHASES
from rules.phrasing import series


def card(fight: FightView, *, private: bool = True) -> Reply:
    turn = whose_turn(fight)
    if fight.then:
        turn = f"{turn} Then {series(map(plain, fight.then))}."
    content = lines(f"**Round {fight.round} · Phase {fight.phase}**", turn)
    rows: list[Row] = [_buttons(fight), aiming.target_menu(fight)]
    if fight.for_gm and fight.fighters:
        rows += [_out_of_turn_menu(fight), _wound_check_row(fight), _gms_buttons(fight)]
    return Reply(content, _fighters(fight), rows, private=private)


def changed(news: str, fight: FightView) -> Reply:
    reply = card(fight)
    return replace(reply, content=lines(news, reply.content))


def outdated(refusal: Outdated) -> Reply:
    """It is private, so it replaces a private copy and leaves the public card alone."""
    return changed(str(refusal), refusal.view).in_place()


def start_preview(preview: StartPreview) -> Reply:
    question = "Start a fight? The table will see who is in it."
    if preview.ends_another:
        question += " That ends the fight that is going on here."
    return Reply(question, arriving(preview.arrivals))


def add_preview(arrivals: Arrivals) -> Reply:
    return Reply("Bring them into the fight? The table will see their names.", arriving(arrivals))


def ended(fight: Ended) -> Reply:
    seen = fight.for_table
    hurt = [fighter for fighter in fight.for_gm.fighters if _is_hurt(fighter)]
    heroes = lines(*(_wounds(fighter) for fighter in seen.fighters if _is_hurt(fighter)))
    npcs = lines(*(_wounds(fighter) for fighter in hurt if not fighter.player_id))
    news = Reply(f"**The fight is over**, in round {seen.round}.", heroes)
    reminder = "Wounds stay until `/heal` takes them off." if hurt else None
    content = lines(f"Ended the fight in <#{seen.channel_id}>.", reminder)
    return Reply(content, npcs).then(Post(news, seen.channel_id))


def dice_form(fight: FightView) -> Form:
    names = {str(fighter.id): fighter.name for fighter in fight.fighters}
    hints = {
        str(fighter.id): f"Now: {wording.dice_left(fighter.actions)}"
        for fighter in fight.fighters
        if fighter.actions
    }
    hint = "A phase for each die, such as 2, 7, held. Leave it empty for none, as when surprised"
    fields = [
        Field("who", "Whose dice", options=names, hints=hints, many=True),
        Field("dice", "Their dice for this round", hint, required=False),
    ]
    return Form("Set dice", custom_id("fight_dice", fight.id), fields if names else [])


def set_dice_id(fight_id: int) -> str:
    """Every GM's copy has this button, and no other message does."""
    return custom_id("fight_dice_form", fight_id)


def whose_turn(fight: FightView) -> str:
    if not fight.fighters:
        return "Nobody is left in the fight."
    if fight.waiting:
        return f"Waiting for {bold(fight.waiting.defender)} to answer an attack."
    if fight.up is None:
        return "Nobody else acts in this phase. The GM presses Next."
    if fight.phase == PHASES:
        return f"{bold(fight.up.name)} is up. Dice not spent in this phase are lost."
    return f"{bold(fight.up.name)} is up."


def _is_hurt(fighter: Fighter) -> bool:
    return bool(fighter.wounds and (fighter.wounds.health.flesh or fighter.wounds.health.dramatic))


def _wounds(fighter: Fighter) -> str:
    assert fighter.wounds
    return f"{bold(fighter.name)}: {wounds.state(fighter.wounds)}"


def _fighters(fight: FightView) -> str:
    """A line for each whose dice the viewer may see, and then only the names of the rest."""
    shown = [_line(fighter, fight) for fighter in fight.fighters if fighter.actions]
    names = [plain(fighter.name) for fighter in fight.fighters if not fighter.actions]
    if not names:
        return lines(*shown)
    if not shown:
        return f"In the fight: {series(names)}"
    return lines(*shown, f"Also in the fight: {series(names)}")


def _line(fighter: Fighter, fight: FightView) -> str:
    assert fighter.actions
    assert fighter.wounds
    dice = None if _is_out(fighter) else wording.dice_left(fighter.actions)
    name = f"▶ {bold(fighter.name)}" if fighter == fight.up else bold(fighter.name)
    return f"{name}: {dotted(dice, wounds.state(fighter.wounds))}"


def _buttons(fight: FightView) -> list[Button]:
    if not fight.fighters:
        return []
    up = fight.up
    act_id = custom_id("fight_act", fight.id, fight.step, up.id if up else None)
    buttons = [aiming.attack_button(fight), Button("Act", act_id)]
    if up:
        buttons.append(Button("Hold", custom_id("fight_hold", fight.id, fight.step, up.id)))
    if fight.phase < PHASES:
        buttons.append(Button("Interrupt", custom_id("fight_interrupt", fight.id, fight.step)))
    next_id = custom_id("fight_next", fight.id, fight.step, fight.round, fight.phase)
    is_idle = not (up or fight.waiting)
    buttons.append(
        Button("Next", next_id, ButtonStyle.primary if is_idle else ButtonStyle.secondary)
    )
    return buttons


def _gms_buttons(fight: FightView) -> list[Button]:
    buttons = []
    if fight.waiting:
        look_id = custom_id("attack_look", fight.waiting.attack_id)
        buttons.append(Button("Answer", look_id, ButtonStyle.primary))
    if fight.up and _able_out_of_turn(fight):
        buttons.append(Button("Strike out of turn", aiming.panel_id(fight, attacker_id=None)))
    if any(_is_out(fighter) and not fighter.player_id for fighter in fight.fighters):
        buttons.append(wording.remove_fallen_button(fight.id))
    buttons.append(Button("Set dice", set_dice_id(fight.id)))
    return buttons


def _out_of_turn_menu(fight: FightView) -> Menu:
    names = {str(fighter.id): fighter.name for fighter in _able_out_of_turn(fight)}
    return Menu("Act out of turn", custom_id("fight_act_as", fight.id, fight.step), names)


def _able_out_of_turn(fight: FightView) -> list[Fighter]:
    if fight.waiting:
        return []
    others = [fighter for fighter in fight.fighters if fighter != fight.up and not _is_out(fighter)]
    return [
        fighter for fighter in others if fighter.actions and fighter.actions.can_act(fight.phase)
    ]


def _is_out(fighter: Fighter) -> bool:
    return bool(fighter.wounds and fighter.wounds.health.knocked_out)


def _wound_check_row(fight: FightView) -> Row:
    owing = {
        fighter.id: fighter.name
        for fighter in fight.fighters
        if fighter.wounds and fighter.wounds.check_owed
    }
    return buttons_or_menu("Wound Check", "wound_check", owing)
