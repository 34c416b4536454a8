"""Taking wounds, and healing them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from campaign.core.access import require_control
from campaign.core.advice import how_to_add
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.edits import differences, log_edit
from campaign.core.models import Character, Presence, Scene, Weapon, Wounds
from campaign.core.phrases import Phrase
from campaign.fights import change_kinds, order, recap
from campaign.fights.limits import FIGHT_LIMIT, FLESH_LIMIT
from campaign.fights.models import Combatant, Fight
from campaign.names import autocomplete, lookup, several
from rules.errors import Refusal
from rules.matching import containing
from rules.phrasing import series
from rules.roll_and_keep import Pool, Trait
from rules.sheets import Stats
from rules.wounds import Health, lacking_for_wound_check, wound_check_pool


@dataclass(frozen=True, kw_only=True)
class WoundsView:
    """An NPC's is for a GM alone."""

    character_id: int
    name: str
    player_id: int | None
    health: Health
    check_owed: bool


@dataclass(frozen=True, kw_only=True)
class Wounded:
    wounds: WoundsView
    amount: int
    firearm: bool
    pool: Pool | None  # Of the Wound Check.
    needs: str | None  # How to give the sheet what that check lacks.
    by_player: bool
    post_in: int | None  # Where the player will see it, if not here.


@dataclass(frozen=True)
class Healed:
    wounds: WoundsView
    before: WoundsView
    post_in: int | None


def view_wounds(character: Character) -> WoundsView:
    health = character.health
    wounds = character.wounds
    return WoundsView(
        character_id=character.id,
        name=character.name,
        player_id=character.player_id,
        health=health,
        check_owed=bool(wounds and wounds.owed and not health.squad),
    )


@undoable
def wound(ctx: Context, targets: str, amount: int, firearm: bool) -> list[Wounded]:
    people = _controlled(ctx, targets)
    wounded = [_wound(ctx, character, amount, firearm) for character in people]
    if len(people) == 1:
        deed = change_kinds.WOUND.of(character=people[0].name, amount=wounded[0].amount)
    else:
        names = [character.name for character in people]
        deed = change_kinds.WOUND_SEVERAL.of(people=names, amount=amount)
    _conclude(ctx, deed, people)
    return wounded


@undoable
def heal(ctx: Context, targets: str, flesh: int | None, dramatic: int | None) -> list[Healed]:
    """Of several people, those with no such wounds are passed over."""
    people = _controlled(ctx, targets)
    healed = {}
    for character in people:
        if healing := _heal(ctx, character, flesh, dramatic):
            healed[character] = healing
    if not healed:
        refusal = "None of them has such wounds to heal."
        if len(people) == 1:
            refusal = f"{people[0].name} has no such wounds to heal."
        if any(character.health.dramatic for character in people):
            refusal += " To heal a Dramatic Wound, add dramatic: 1."
        raise Refusal(refusal)
    names = [character.name for character in healed]
    if len(names) == 1:
        deed = change_kinds.HEAL.of(character=names[0])
    else:
        deed = change_kinds.HEAL_SEVERAL.of(people=names)
    _conclude(ctx, deed, list(healed))
    return list(healed.values())


def suggestions(ctx: Context, typed: str) -> list[str]:
    if ctx.is_gm:
        return [*containing(["party"], typed), *autocomplete.several_people(ctx, typed)]
    return autocomplete.own_characters(ctx, typed)


def add_flesh(ctx: Context, character: Character, amount: int, *, firearm: bool) -> int:
    """Returns how many were added. A Brute Squad loses brutes instead, as many as it has."""
    before = character.health
    wounds = character.wounds or Wounds(flesh=0, dramatic=0)
    character.wounds = wounds
    if before.squad:
        amount = min(amount, before.squad.standing)
    elif firearm:  # Ruling: one check covers all wounds since the last, and any firearm counts.
        wounds.owed = Weapon.FIREARM
    elif wounds.owed is None:
        wounds.owed = Weapon.OTHER
    wounds.flesh += amount
    FLESH_LIMIT.check(wounds.flesh)
    _log(ctx, character, before)
    recap.log_wounds(ctx, character, channel_to_post_in(ctx, character), flesh=amount)
    return amount


def restore(ctx: Context, character: Character, health: Health, owed: Weapon | None) -> None:
    """Set the counts to these, for wounds that should never have been dealt."""
    before = character.health
    wounds = character.wounds
    assert wounds
    FLESH_LIMIT.check(health.flesh)
    wounds.flesh = health.flesh
    wounds.dramatic = health.dramatic
    wounds.owed = owed
    wounds.after_healing()
    _log(ctx, character, before)


def _controlled(ctx: Context, typed: str) -> list[Character]:
    named = several.read(ctx, typed, lookup.find, FIGHT_LIMIT)
    people = [person for person in named if isinstance(person, Character)]
    for character in people:
        require_control(ctx, character)
    return people


def _wound(ctx: Context, character: Character, amount: int, firearm: bool) -> Wounded:
    squad = character.health.squad
    if squad and not squad.standing:
        raise Refusal(f"{character.name} has no brute left standing.")
    added = add_flesh(ctx, character, amount, firearm=firearm)
    assert character.wounds
    needs = None if squad else check_needs(character)
    brawn = Stats.of(character.stats).rank(Trait.BRAWN)
    return Wounded(
        wounds=view_wounds(character),
        amount=added,
        firearm=character.wounds.owed is Weapon.FIREARM,
        pool=None if squad or needs else wound_check_pool(brawn),
        needs=needs,
        by_player=character.player_id == ctx.user_id,
        post_in=channel_to_post_in(ctx, character),
    )


def _heal(
    ctx: Context, character: Character, flesh: int | None, dramatic: int | None
) -> Healed | None:
    before = view_wounds(character)
    if flesh is None and dramatic is None:
        flesh = before.health.flesh
    has_such_wounds = (flesh and before.health.flesh) or (dramatic and before.health.dramatic)
    if not (character.wounds and has_such_wounds):
        return None
    _take_off(character.wounds, flesh=flesh or 0, dramatic=dramatic or 0)
    _log(ctx, character, before.health)
    return Healed(view_wounds(character), before, channel_to_post_in(ctx, character))


def _take_off(wounds: Wounds, *, flesh: int, dramatic: int) -> None:
    wounds.flesh = max(wounds.flesh - flesh, 0)
    wounds.dramatic = max(wounds.dramatic - dramatic, 0)
    wounds.after_healing()


def _conclude(ctx: Context, deed: Phrase, people: Sequence[Character]) -> None:
    """The table hears of an undo if it saw the change, as it does for any player's character."""
    heroes = [character for character in people if character.player_id]
    post_in = channel_to_post_in(ctx, heroes[0]) if heroes else None
    describe(ctx, deed, public=bool(heroes), channel_id=post_in)
    for character in people:
        order.keep_their_fights_moving(ctx, character)


def _log(ctx: Context, character: Character, before: Health) -> None:
    """For the GM's history."""
    if changed := differences(_counts(before), _counts(character.health)):
        log_edit(ctx, character, *changed)


def _counts(health: Health) -> dict[str, int]:
    return {"flesh wounds": health.flesh, "dramatic wounds": health.dramatic}


def channel_to_post_in(ctx: Context, character: Character) -> int | None:
    """From the GMs' own channel, the channel of a player character's fight, or else scene."""
    if not (character.player_id and ctx.in_gm_channel):
        return None
    fights = select(Fight.channel_id).join(Combatant).filter_by(character_id=character.id)
    scenes = select(Scene.channel_id).join(Presence).filter_by(character_id=character.id)
    return ctx.db.scalar(fights) or ctx.db.scalar(scenes)


def check_needs(character: Character) -> str | None:
    missing = lacking_for_wound_check(character.stats)
    if not missing:
        return None
    return (
        f"A Wound Check needs {character.name}'s {series(map(str.title, missing))}. "
        f"{how_to_add(character, missing)}, then press Wound Check. The wounds are kept."
    )
