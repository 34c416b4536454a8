"""A fight's public card."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select

from campaign.core import cards
from campaign.core.access import gms
from campaign.core.cards import Touched, TurnCardKind
from campaign.core.context import Context
from campaign.core.users import Mention
from campaign.fights import order, views
from campaign.fights.models import Combatant, Fight
from campaign.fights.views import FightView


@dataclass(frozen=True)
class FightCard:
    fight: FightView
    whose_turn: tuple[Mention, ...]  # With an NPC up, or nobody, it is the GMs'.


class _Fights(TurnCardKind[Fight]):
    name = "fight"
    when_gone = "The fight is over."
    model = Fight

    def view(self, ctx: Context, subject: Fight) -> FightCard:
        fight = views.of(subject, for_gm=False)
        if fight.waiting:  # The attack's own card has called its defender.
            return FightCard(fight, whose_turn=())
        if fight.up and fight.up.player_id:
            return FightCard(fight, whose_turn=(Mention(fight.up.player_id),))
        return FightCard(fight, whose_turn=gms(ctx))

    def affected(self, ctx: Context, touched: Touched) -> Iterable[int]:
        sheets = touched.values("characters", "id") | touched.values("wounds", "character_id")
        return (
            touched.values("fights", "id")
            | touched.values("combatants", "fight_id")
            | touched.values("attacks", "fight_id")
            | _fights_of(ctx, sheets)
        )

    def every(self, ctx: Context) -> Iterable[int]:
        return ctx.db.scalars(select(Fight.id).filter_by(campaign_id=ctx.campaign.id))

    def channel_id(self, subject: Fight) -> int:
        return subject.channel_id

    def turn(self, subject: Fight) -> tuple[object, ...] | None:
        """It stays above an attack that waits, and comes below each one that is over."""
        if order.waiting_attack(subject):
            return None
        moment: tuple[object, ...] = (subject.id, subject.round, subject.phase)
        if attack := order.last_attack(subject):
            moment += (attack.id,)
        up = order.up(subject)
        if up is None:
            return (*moment, None, None)
        return (*moment, up.character.id, up.character.player_id)


FIGHT = cards.KINDS.add(_Fights())


def _fights_of(ctx: Context, character_ids: set[int]) -> set[int]:
    return cards.ids_where(ctx, Combatant.fight_id, Combatant.character_id, character_ids)
