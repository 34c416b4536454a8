"""Starting a fight, people joining and leaving it, and its end."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.prompts import confirm
from campaign.fights import change_kinds, finding, order, recap, views
from campaign.fights.limits import FIGHT_LIMIT
from campaign.fights.models import Combatant, Fight
from campaign.fights.views import FightView
from campaign.names import autocomplete, presence, several
from campaign.scenes import arrivals
from campaign.scenes.arrivals import Arrivals, Arriving
from rules.errors import Refusal
from rules.fights import Actions
from rules.phrasing import series
from rules.roll_and_keep import Trait
from rules.sheets import Stats


@dataclass(frozen=True)
class StartPreview:
    arrivals: Arrivals
    ends_another: bool


@dataclass(frozen=True)
class Ended:
    for_gm: FightView
    for_table: FightView


@undoable
def start(ctx: Context, people: str | None) -> FightView:
    require_gm(ctx)
    if ctx.in_gm_channel:
        raise Refusal(
            "The players would not see a fight's card in the GMs' channel. "
            "Start it at the table. You can then run it from here with /fight show."
        )
    if people:
        named = arrivals.named(ctx, people)
    else:
        named = list(presence.people(ctx) or several.party(ctx))
    ends_another = _end_any_here(ctx)
    fight = Fight(campaign_id=ctx.campaign.id, channel_id=ctx.here, round=0, phase=0, step=0)
    ctx.db.add(fight)
    joined, arrived = _join(ctx, fight, named, people)
    describe(ctx, change_kinds.START.of(), public=True)
    if ends_another or arrived.new or arrived.copies or arrived.unlisted:
        confirm(ctx, StartPreview(arrived, ends_another), instead=arrived.corrections)
    order.advance(ctx, fight, arrived.just_made)
    if not any(combatant.character.player_id for combatant in joined):
        ctx.note("No player character is in it. /fight add people: party brings them in.")
    return views.of(fight, for_gm=True)


@undoable
def add(ctx: Context, people: str) -> FightView:
    require_gm(ctx)
    fight = finding.here(ctx)
    joined, arrived = _join(ctx, fight, arrivals.named(ctx, people), people)
    if not joined:
        raise Refusal("They are in the fight already.")
    describe(ctx, change_kinds.ADD.of(people=arrived.people), channel_id=fight.channel_id)
    if arrived.need_confirming:
        confirm(ctx, arrived, instead=arrived.corrections)
    fight.step += 1
    for combatant in joined:
        order.deal(ctx, fight, combatant, is_new=combatant.character.name in arrived.just_made)
    order.keep_moving(ctx, fight)
    return views.of(fight, for_gm=True)


@undoable
def remove(ctx: Context, people: str) -> FightView:
    require_gm(ctx)
    fight = finding.here(ctx)
    return _remove(ctx, fight, arrivals.leaving(ctx, people, _people(fight), "fight"))


@undoable
def remove_fallen(ctx: Context, fight_id: int) -> FightView:
    """This is how the table learns that an NPC is out."""
    fight = finding.by_id(ctx, fight_id)
    require_gm(ctx)
    fallen = [combatant.character for combatant in order.fallen_npcs(fight)]
    if not fallen:
        raise Refusal("No NPC in the fight is Knocked Out.")
    return _remove(ctx, fight, fallen)


@undoable
def end(ctx: Context) -> Ended:
    require_gm(ctx)
    fight = finding.here(ctx)
    ended = Ended(views.of(fight, for_gm=True), views.of(fight, for_gm=False))
    ctx.db.delete(fight)
    describe(ctx, change_kinds.END.of(), channel_id=fight.channel_id)
    return ended


def suggestions(ctx: Context, typed: str) -> list[str]:
    """Those who could leave."""
    return autocomplete.several_among(typed, _people(finding.here(ctx)))


def _remove(ctx: Context, fight: Fight, leaving: Sequence[Character]) -> FightView:
    fight.combatants = [
        combatant for combatant in fight.combatants if combatant.character not in leaving
    ]
    names = [character.name for character in leaving]
    describe(ctx, change_kinds.REMOVE.of(people=names), channel_id=fight.channel_id)
    order.keep_moving(ctx, fight)
    return views.of(fight, for_gm=True)


def _end_any_here(ctx: Context) -> bool:
    """Returns whether there was one."""
    for fight in finding.in_campaign(ctx):
        if fight.channel_id == ctx.here:
            ctx.db.delete(fight)
            ctx.db.flush()
            return True
    return False


def _people(fight: Fight) -> list[Character]:
    return [combatant.character for combatant in order.present(fight)]


def _join(
    ctx: Context, fight: Fight, people: Sequence[Arriving], typed: str | None
) -> tuple[list[Combatant], Arrivals]:
    """They have no dice yet, since none may be thrown before a Confirm."""
    fight.combatants = order.present(fight)
    ctx.db.flush()
    arriving, arrived = arrivals.admit(ctx, people, _people(fight), FIGHT_LIMIT, typed)
    joined = [
        Combatant(character=character, actions=Actions(), chance=0, step=fight.step)
        for character in arriving
    ]
    fight.combatants += joined
    recap.log_fighters(ctx, fight, arriving)
    if slow := [character.name for character in arriving if _lacks_panache(character)]:
        ctx.note(f"No Panache on the sheet, so one action a round: {series(slow)}.")
    return joined, arrived


def _lacks_panache(character: Character) -> bool:
    return Trait.PANACHE not in Stats.of(character.stats).traits and not character.health.squad
