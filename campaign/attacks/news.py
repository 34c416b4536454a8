"""What people are nudged about. An edit of a card pings nobody, so its later steps need these."""

from dataclasses import dataclass

from campaign.core import nudges
from campaign.core.context import Context, GMTask
from campaign.fights import order
from campaign.fights.models import Attack
from rules.attacks import Stage


@dataclass(frozen=True)
class HeroIsHit:
    attack_id: int
    waits: bool  # For an answer. Otherwise it has landed.


@dataclass(frozen=True)
class NpcIsHit(GMTask):
    attack_id: int

    def waits(self, ctx: Context) -> bool:
        attack = ctx.db.get(Attack, self.attack_id)
        return attack is not None and attack.waits


@dataclass(frozen=True)
class SquadHasFallen:
    fight_id: int


def call_defender(ctx: Context, attack: Attack) -> None:
    """For a hit, or a failed defence, that the card's own ping did not cover."""
    defender = attack.defender
    if defender is None or defender.player_id == ctx.user_id:
        return
    channel_id = attack.fight.channel_id if attack.fight else attack.roll.channel_id
    if defender.player_id and (attack.waits or attack.stage is Stage.LANDED):
        news = HeroIsHit(attack.id, attack.waits)
        nudges.tell(ctx, defender.player_id, news, channel_id, is_on_card=True)
    elif attack.waits and not ctx.is_gm:
        nudges.ask_gms(ctx, NpcIsHit(attack.id), channel_id, is_on_card=True)


def tell_gms_if_squad_fell(ctx: Context, attack: Attack) -> None:
    """No GM is asked about a hit on a squad, and the table is not told that it was the last."""
    harm = attack.harm
    if not (harm and harm.before.squad and attack.fight) or ctx.is_gm:
        return
    was_the_last = 0 < harm.flesh == harm.before.squad.standing
    if was_the_last and order.combatant_of(attack.fight, attack.defender):
        nudges.tell_gms_secretly(ctx, SquadHasFallen(attack.fight.id))
