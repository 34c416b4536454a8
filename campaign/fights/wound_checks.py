"""The Wound Check, and Drama dice spent on it."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from campaign.core import cards, notices
from campaign.core.context import Context
from campaign.core.models import Character, Roll, Weapon, Wounds
from campaign.core.news import News, SheetFact, SheetPart
from campaign.core.visibility import Visibility
from campaign.dice import drama, log
from campaign.dice.drama import DramaOffer
from campaign.fights import order, recap
from campaign.fights.limits import FLESH_LIMIT
from campaign.fights.wounds import WoundsView, channel_to_post_in, check_needs, view_wounds
from campaign.names import lookup
from rules.errors import Refusal
from rules.roll_and_keep import Target, Trait
from rules.rolls import Plan, Rolled
from rules.sheets import Stats
from rules.sources import Source
from rules.wounds import Health, dramatic_wounds, wound_check_pool
from storage.columns import Base

_CHANGED_BY_DICE = ("attacks", "combatants", "fights", "ledger", "rolls", "wounds")


@dataclass(frozen=True, kw_only=True)
class WoundCheck:
    roll_id: int
    wounds: WoundsView
    rolled: Rolled
    dramatic: int  # How many Dramatic Wounds it gave.
    firearm: bool
    drama: DramaOffer | None
    post_in: int | None


def redrawing_cards(ctx: Context) -> AbstractContextManager[None]:
    """Around a fight's dice, which are never undone and so leave no log of what they changed."""
    return cards.marking_affected(ctx, [Base.metadata.tables[name] for name in _CHANGED_BY_DICE])


def check(ctx: Context, character_id: int) -> WoundCheck:
    character = lookup.acting(ctx, character_id)
    if not view_wounds(character).check_owed:
        raise Refusal(f"{character.name} owes no Wound Check: it was made, or the wound is gone.")
    if needs := check_needs(character):
        raise Refusal(needs)
    with redrawing_cards(ctx):
        made = make(ctx, character, before=character.health)
        order.keep_their_fights_moving(ctx, character)
    return made


def spend_drama(ctx: Context, roll_id: int, spent: int) -> WoundCheck:
    roll = log.fetch(ctx, roll_id)
    log.require_roller(ctx, roll)
    with redrawing_cards(ctx):
        return rework(ctx, roll, spent)


def make(ctx: Context, character: Character, *, before: Health) -> WoundCheck:
    """Roll the check that is owed. A player whose character it is hears what changed since."""
    wounds = character.wounds
    assert wounds
    roll = _roll(ctx, character, against=wounds.flesh)
    wounds.check_id = roll.id
    wounds.checked = wounds.owed
    wounds.owed = None
    return _apply(ctx, character, roll, before)


def rework(ctx: Context, roll: Roll, spent: int) -> WoundCheck:
    """Take the failure back, add a Drama die and judge again. Wounds taken since stay."""
    character = roll.character
    if character is None:
        raise Refusal("The character who made that Wound Check is gone.")
    before = character.health
    _take_back_failure(character, roll)
    drama.spend(ctx, roll, spent)
    return _apply(ctx, character, roll, before)


def is_open(roll: Roll) -> bool:
    """Whether it is a failed Wound Check that a Drama die may still rework."""
    wounds = roll.character.wounds if roll.character else None
    return bool(wounds and wounds.check_id == roll.id and _dramatic_wounds_from(roll, wounds))


def _roll(ctx: Context, character: Character, *, against: int) -> Roll:
    is_played = character.player_id is not None
    visibility = Visibility.PUBLIC if is_played else Visibility.BLIND
    sheet = Stats.of(character.stats)
    brawn = sheet.require(Trait.BRAWN)
    plan = Plan(
        wound_check_pool(brawn),
        target=Target.of(against),
        sources=(Source.of_stat(sheet.traits[Trait.BRAWN], brawn),),
    )
    roll = log.new_roll(ctx, character, visibility, "Wound Check")
    roll.dice = plan.roll(ctx.rng)
    roll.repeated = True  # So that Again never rolls it a second time.
    log.store(ctx, roll, table_hears=is_played)
    return roll


def _take_back_failure(character: Character, roll: Roll) -> None:
    """Refused unless all that the failure did to the sheet still stands."""
    too_late = Refusal(
        f"{character.name}'s wounds have changed since that Wound Check, "
        "so a Drama die can no longer rework it."
    )
    wounds = character.wounds
    if wounds is None or wounds.check_id != roll.id:
        raise too_late
    given = _dramatic_wounds_from(roll, wounds)
    if not given:
        raise Refusal("That Wound Check has succeeded already.")
    if character.health.dramatic < given:  # As when the NPC has become a Brute Squad.
        raise too_late
    wounds.dramatic -= given
    wounds.flesh += _flesh_checked(roll)
    FLESH_LIMIT.check(wounds.flesh)


def _apply(ctx: Context, character: Character, roll: Roll, before: Health) -> WoundCheck:
    """A failure gives Dramatic Wounds, and clears the Flesh Wounds that it was rolled against."""
    wounds = character.wounds
    assert wounds
    assert roll.dice
    given = _dramatic_wounds_from(roll, wounds)
    if given:
        wounds.dramatic += given
        wounds.flesh -= _flesh_checked(roll)
    tell_player(ctx, character, before)
    gained = character.health.dramatic - before.dramatic
    recap.log_wounds(ctx, character, channel_to_post_in(ctx, character), dramatic=gained)
    return WoundCheck(
        roll_id=roll.id,
        wounds=view_wounds(character),
        rolled=roll.dice,
        dramatic=given,
        firearm=wounds.checked is Weapon.FIREARM,
        drama=drama.offer(ctx, roll) if given else None,
        post_in=channel_to_post_in(ctx, character),
    )


def _flesh_checked(roll: Roll) -> int:
    return roll.dice.plan.target.tn if roll.dice and roll.dice.plan.target else 0


def _dramatic_wounds_from(roll: Roll, wounds: Wounds) -> int:
    firearm = wounds.checked is Weapon.FIREARM
    return dramatic_wounds(_flesh_checked(roll), roll.total, firearm=firearm)


def tell_player(ctx: Context, character: Character, before: Health) -> None:
    """A roll is no undoable change, so nothing else tells a player whose GM rolled for them."""
    if character.player_id is None or character.player_id == ctx.user_id:
        return
    after = character.health
    facts = [
        SheetFact(SheetPart.WOUNDS, "flesh", str(before.flesh), str(after.flesh)),
        SheetFact(SheetPart.WOUNDS, "dramatic", str(before.dramatic), str(after.dramatic)),
    ]
    changed = [fact for fact in facts if fact.before != fact.after]
    if changed:
        notices.add(ctx, character.player_id, News.SHEET, character.id, changed)
