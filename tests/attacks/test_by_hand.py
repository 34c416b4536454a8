"""An attack leaves what the same faces would by hand, with /roll, /wound, Act and Interrupt.

Both worlds run the commands' actions on a real database. The hand's numbers are from the rules.
"""

from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import product
from random import Random

import pytest
from sqlalchemy import select

from campaign.attacks import answering, striking, voiding
from campaign.attacks.striking import Stance, TypedAttack
from campaign.core.access import require_gm
from campaign.core.caller import Caller
from campaign.core.context import Context
from campaign.core.models import Character, Wounds
from campaign.core.users import Identity
from campaign.core.visibility import Visibility
from campaign.dice import rolls
from campaign.fights import turns, wound_checks, wounds
from campaign.fights.models import Combatant, Fight
from campaign.fights.presses import Press
from campaign.names import members
from campaign.points import ledger
from rules.fights import Actions
from rules.points import Points
from rules.rolls import RollRequest
from rules.weapons import Weapon
from storage import schema
from storage.connection import Session, adopt

GM = Identity(1, "gm", "gm")
PHASE = 4
KINDS = ("hero", "villain", "henchman", "squad")
WEAPONS = (Weapon("rapier", 2, 2), Weapon("pistol", 4, 3), Weapon("bow", 2, 2))


@dataclass
class Side:
    name: str
    kind: str
    stats: dict
    weapon: Weapon
    flesh: int
    dramatic: int
    drama: int
    actions: Actions

    @classmethod
    def random(cls, name, kind, chance):
        stats = {trait: chance.randint(2, 4) for trait in ("brawn", "finesse", "wits", "resolve")}
        stats |= {knack: chance.randint(0, 3) for knack in ("attack", "parry", "footwork")}
        dramatic = chance.choice([0, stats["resolve"]])
        if kind == "henchman":
            stats["henchman"] = 1
            dramatic = 0
        if kind == "squad":
            stats = {"brutes": chance.randint(5, 9), "threat": chance.randint(1, 4)}
            dramatic = 0
        dice = sorted(chance.choices(range(PHASE, 10), k=chance.randint(0, 3)))
        actions = Actions(tuple(dice), held=chance.choice([0, 0, 1]))
        weapon = chance.choice(WEAPONS)
        drama = chance.choice([0, 2])
        return cls(name, kind, stats, weapon, chance.randint(0, 4), dramatic, drama, actions)

    @property
    def defence_knack(self):
        return max(self.stats["parry"], self.stats["footwork"])

    @property
    def passive_defence(self):
        return 5 + 5 * (self.stats["threat"] if self.kind == "squad" else self.defence_knack)


@pytest.fixture(scope="module")
def world():
    """Gives a fight of two sides in phase 4, which is rolled back afterwards."""
    raw = schema.open_blank()

    @contextmanager
    def fight_of(sides, seed):
        with Session(sql) as db:
            raw.execute("BEGIN")
            caller = Caller(user=GM, now=datetime.now(UTC), channel_id=1, manages_server=True)
            ctx = Context(db, caller, Random(seed))
            for member in (GM, Identity(2, "player", "player")):
                members.remember(ctx, member)
            require_gm(ctx)
            fight = Fight(campaign_id=ctx.campaign.id, channel_id=1, round=1, phase=PHASE, step=0)
            db.add(fight)
            for side in sides:
                join(ctx, fight, side)
            # Someone else is always up, so that the fight stays in this phase.
            join(ctx, fight, Side("Idler", "villain", {}, WEAPONS[0], 0, 0, 0, Actions((PHASE,))))
            yield ctx, fight
        raw.rollback()

    with closing(adopt(raw)) as sql:
        yield fight_of


def join(ctx, fight, side):
    character = Character(
        campaign_id=ctx.campaign.id,
        name=side.name,
        key=side.name.lower(),
        player_id=2 if side.kind == "hero" else None,
        stats=side.stats,
        weapons=(side.weapon,),
        wounds=Wounds(flesh=side.flesh, dramatic=side.dramatic),
    )
    fight.combatants.append(Combatant(character=character, actions=side.actions, chance=0, step=0))
    ctx.db.flush()
    ledger.enter(ctx, character, ledger.Entry(Points.DRAMA, side.drama))


def state(ctx):
    return [
        (found.character.health, found.actions, ledger.balance(ctx, found.character, Points.DRAMA))
        for found in ctx.db.scalars(select(Combatant).order_by(Combatant.id))
    ]


def with_the_card(ctx, raises, defends):
    """Everyone spends a Drama die whenever it is offered."""
    typed = TypedAttack(target="Defender", character="Attacker", raises=raises)
    attack = striking.attack(ctx, typed).attack
    while attack.drama or attack.choice:
        if attack.drama:
            attack = answering.spend_drama(ctx, attack.drama.roll_id, attack.drama.spent, None).own
        elif attack.choice.can_defend and defends:
            attack = answering.defend(ctx, attack.id, None).own
        else:
            attack = answering.take(ctx, attack.id, None).own
    return attack


def roll(ctx, side, request):
    """Returns the total, and whether it met its TN once Drama dice have been spent on a failure."""
    card = rolls.roll(ctx, request, None, side.name, Visibility.PUBLIC).own
    while request.tn and card.result.drama and not card.result.rolled.succeeded:
        card = rolls.spend_drama(ctx, card.id, card.result.drama.spent)[0].own
    return card.result.rolled.throws[0].total, card.result.rolled.succeeded


def knack_roll(trait, knack, tn, raises=0):
    return RollRequest(f"{trait + knack}k{trait}", tn=tn, raises=raises, unskilled=not knack)


def by_hand(ctx, fight, attacker, defender, raises, defends):
    def press(action, place):
        action(ctx, Press(fight.id, fight.step, False, fight.combatants[place].character_id))

    press(turns.act, 0)
    tn = defender.passive_defence
    if attacker.kind == "squad":
        standing = attacker.stats["brutes"] - attacker.flesh
        request = RollRequest(f"{min(standing, 6)}k{attacker.stats['threat']}", tn, raises)
    else:
        request = knack_roll(attacker.stats["finesse"], attacker.stats["attack"], tn, raises)
    total, has_hit = roll(ctx, attacker, request)
    if not has_hit:
        return
    hits = min(1 + (total - tn - 5 * raises) // 5, standing) if attacker.kind == "squad" else 1
    if defender.kind == "squad":
        wounds.wound(ctx, defender.name, hits * (1 + raises), False)
        return

    has_action = defender.actions.held or PHASE in defender.actions.dice
    if defends and (has_action or len(defender.actions.dice) >= 2):
        press(turns.act if has_action else turns.interrupt, 1)
        request = knack_roll(defender.stats["wits"], defender.defence_knack, total)
        if roll(ctx, defender, request)[1]:
            return

    weapon = attacker.weapon
    firearm = attacker.kind != "squad" and weapon.name == "pistol"
    damage = 6 * hits
    if attacker.kind != "squad":
        rolled = (
            weapon.rolled + raises + (attacker.stats["brawn"] if weapon.name == "rapier" else 0)
        )
        request = RollRequest(f"{rolled}k{weapon.kept}", explode=firearm or None)
        damage, _ = roll(ctx, attacker, request)
    wounds.wound(ctx, defender.name, damage, firearm)
    check = wound_checks.check(ctx, fight.combatants[1].character_id)
    while check.drama:
        check = wound_checks.spend_drama(ctx, check.drama.roll_id, check.drama.spent)


def test_the_same_faces_leave_the_same_wounds_and_dice_and_void_puts_them_back(world):
    outcomes = Counter()
    for seed, (first, second, _) in enumerate(product(KINDS, KINDS, range(6))):
        chance = Random(seed)
        sides = Side.random("Attacker", first, chance), Side.random("Defender", second, chance)
        sides[0].actions += Actions((PHASE,))
        raises = chance.choice([0, 0, 1, 2])
        defends = chance.random() < 0.6
        with world(sides, seed) as (ctx, fight):
            by_hand(ctx, fight, *sides, raises, defends)
            expected = state(ctx), ctx.rng.getstate()
        with world(sides, seed) as (ctx, fight):
            before = state(ctx)
            attack = with_the_card(ctx, raises, defends)
            assert (state(ctx), ctx.rng.getstate()) == expected, (seed, sides)
            outcomes[attack.stage] += 1
            outcomes["dramatic"] += state(ctx)[1][0].dramatic > before[1][0].dramatic
            voiding.void(ctx, attack.id)
            assert state(ctx) == before, (seed, sides)
    assert min(outcomes[key] for key in ("missed", "defended", "landed", "dramatic")) >= 3


@pytest.mark.parametrize(
    ("raises", "published"), [(0, 82), (1, 52), (2, 31), (3, 16)]
)  # 6k3 at TN 20 and up.
def test_the_chance_shown_is_the_published_one(world, raises, published):
    stats = {"brawn": 2, "finesse": 3, "attack": 3, "parry": 3}
    sides = [Side(name, "hero", stats, WEAPONS[0], 0, 0, 0, Actions((PHASE,))) for name in "AB"]
    with world(sides, 0) as (ctx, fight):
        press = Press(fight.id, fight.step, False, fight.combatants[0].character_id)
        targets = striking.open_panel(ctx, press, Stance(raises=raises)).aim.targets
    assert [round(target.chance * 100) for target in targets if target.name == "B"] == [published]
