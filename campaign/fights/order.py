"""Who is in a fight, who is up, moving on, and dealing them their dice."""

from collections.abc import Collection
from contextlib import nullcontext

from sqlalchemy import bindparam, or_, select
from sqlalchemy.orm import Session, object_session

from campaign.core.changes import beyond_undo
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.fights.models import Attack, Combatant, Fight, Initiative
from rules import fights
from rules.attacks import WAITING_STAGES
from rules.fights import Actions, Hand, PhaseEnd, Rank
from rules.roll_and_keep import Trait
from rules.sheets import Stats
from storage.prepared import PreparedModels

UNANSWERED_ATTACKS = PreparedModels(
    select(Attack).where(
        Attack.campaign_id == bindparam("campaign"),
        or_(*(Attack.stage == stage for stage in WAITING_STAGES)),
        ~Attack.voided,
    )
)
"""Ask each whether it still `waits`."""


def present(fight: Fight) -> list[Combatant]:
    """Someone who is unlisted again has left, or the card would show their new name."""
    return [combatant for combatant in fight.combatants if not combatant.character.unlisted]


def combatant_of(fight: Fight | None, character: Character | None) -> Combatant | None:
    if fight is None:
        return None
    return next((found for found in present(fight) if found.character is character), None)


def fallen_npcs(fight: Fight) -> list[Combatant]:
    npcs = [combatant for combatant in present(fight) if not combatant.character.player_id]
    return list(filter(_is_knocked_out, npcs))


def standing(fight: Fight) -> list[Combatant]:
    return [combatant for combatant in present(fight) if not _is_knocked_out(combatant)]


def in_this_phase(fight: Fight) -> list[Combatant]:
    """Those who have yet to act in it, in order."""

    def rank(combatant: Combatant) -> Rank:
        unspent = combatant.actions.total(fight.phase)
        return Rank(unspent, _panache(combatant.character), combatant.chance)

    due = [combatant for combatant in standing(fight) if combatant.actions.due(fight.phase)]
    return sorted(due, key=rank, reverse=True)


def up(fight: Fight) -> Combatant | None:
    return next(iter(in_this_phase(fight)), None)


def waiting_attack(fight: Fight) -> Attack | None:
    """An attack holds the turn until its defender has answered it, or has left the fight."""
    for attack in UNANSWERED_ATTACKS.all(_session_of(fight), {"campaign": fight.campaign_id}):
        if attack.fight_id == fight.id and attack.waits and combatant_of(fight, attack.defender):
            return attack
    return None


def last_attack(fight: Fight, attacker: Character | None = None) -> Attack | None:
    """Anyone's, or that attacker's."""
    standing_attacks = select(Attack).where(Attack.fight_id == fight.id, ~Attack.voided)
    if attacker:
        # The +0 makes SQLite search this fight, and not all that the attacker has ever done.
        standing_attacks = standing_attacks.where(Attack.attacker_id + 0 == attacker.id)
    return _session_of(fight).scalar(standing_attacks.order_by(Attack.id.desc()).limit(1))


def move(fight: Fight, combatant: Combatant, actions: Actions) -> None:
    fight.step += 1
    combatant.actions = actions
    combatant.step = fight.step


def keep_moving(ctx: Context, fight: Fight) -> PhaseEnd | None:
    """Move on if nobody is left to act in this phase. Returns how things stood, if it does."""
    if up(fight) or not standing(fight) or waiting_attack(fight):
        return None
    phase_end = PhaseEnd(
        round=fight.round,
        phase=fight.phase,
        hands=tuple(Hand(combatant.actions, combatant.chance) for combatant in fight.combatants),
        next_step=fight.step + 1,
    )
    advance(ctx, fight)
    return phase_end


def keep_their_fights_moving(ctx: Context, character: Character) -> None:
    """For whatever may have knocked someone out, or brought them round."""
    theirs = select(Fight).join(Combatant).where(Combatant.character_id == character.id)
    for fight in ctx.db.scalars(theirs).all():
        keep_moving(ctx, fight)


def go_back(ctx: Context, fight: Fight, phase_end: PhaseEnd) -> None:
    """To the end of that phase, unless anything has happened since the fight moved on from it.

    A new round's throws are kept for when it comes again, so this is no way to roll again.
    """
    if fight.step != phase_end.next_step or len(fight.combatants) != len(phase_end.hands):
        return
    for combatant, hand in zip(fight.combatants, phase_end.hands, strict=True):
        if fight.round != phase_end.round:
            throw = Initiative(dice=combatant.actions.dice, chance=combatant.chance)
            throw.character_id = combatant.character_id
            ctx.db.add(throw)
        move(fight, combatant, hand.actions)
        combatant.chance = hand.chance
    fight.round = phase_end.round
    fight.phase = phase_end.phase


def advance(ctx: Context, fight: Fight, new_names: Collection[str] = ()) -> None:
    """To the next phase in which someone acts or, when there is none, to a new round."""
    fight.step += 1
    phase = _next_phase(fight)
    if phase is None:
        _start_round(ctx, fight, new_names)
        phase = _next_phase(fight)
    fight.phase = phase or 1
    for combatant in fight.combatants:
        combatant.actions = combatant.actions.entering(fight.phase)


def deal(ctx: Context, fight: Fight, combatant: Combatant, *, is_new: bool) -> None:
    """Roll a combatant's initiative for this round.

    The throw passes through the `initiatives` table, so that an undo puts it back there for next
    time. That of a character who `is_new` does not: the undo must remove that character.
    """
    character = combatant.character
    combatant.step = fight.step
    put_back = select(Initiative).filter_by(character_id=character.id).order_by(Initiative.id)
    throw = ctx.db.scalar(put_back) or Initiative(character_id=character.id, dice=())
    with beyond_undo(ctx) if ctx.change else nullcontext():
        throw.dice = fights.roll_initiative(ctx.rng, _panache(character), throw.dice)
        if not throw.id:
            throw.chance = ctx.rng.random()
        if not is_new:
            ctx.db.add(throw)
            ctx.db.flush()
    combatant.actions = Actions.thrown(throw.dice, fight.phase).entering(fight.phase)
    combatant.chance = throw.chance
    if not is_new:
        ctx.db.delete(throw)


def _session_of(fight: Fight) -> Session:
    db = object_session(fight)
    assert db
    return db


def _next_phase(fight: Fight) -> int | None:
    return fights.next_phase((combatant.actions for combatant in standing(fight)), fight.phase)


def _start_round(ctx: Context, fight: Fight, new_names: Collection[str]) -> None:
    fight.round += 1
    fight.phase = 0
    # Someone Knocked Out gets dice too, in case a Drama die or an undo brings them back.
    for combatant in sorted(present(fight), key=_is_knocked_out):
        deal(ctx, fight, combatant, is_new=combatant.character.name in new_names)


def _is_knocked_out(combatant: Combatant) -> bool:
    return combatant.character.health.knocked_out


def _panache(character: Character) -> int:
    """Ruling: a Brute Squad has Threat dice of initiative."""
    squad = character.health.squad
    if squad:
        return fights.actions_a_round(squad.threat)
    return fights.actions_a_round(Stats.of(character.stats).rank(Trait.PANACHE))
