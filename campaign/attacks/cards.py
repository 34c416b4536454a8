"""An attack's public card."""

from collections.abc import Iterable

from campaign.attacks import finding, views
from campaign.attacks.views import AttackView
from campaign.core import cards
from campaign.core.cards import CardKind, Touched
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.dice import drama
from campaign.fights.models import Attack


class _Attacks(CardKind[Attack]):
    name = "attack"
    model = Attack

    def view(self, ctx: Context, subject: Attack) -> AttackView:
        return views.of(ctx, subject, for_gm=False)

    def affected(self, ctx: Context, touched: Touched) -> Iterable[int]:
        attack_ids = touched.values("attacks", "id")
        for side in (Attack.attacker_id, Attack.defender_id):
            attack_ids |= cards.ids_where(ctx, Attack.id, side, touched.people)
        # The card of a character's latest roll says whether they can add a Drama die.
        roll_ids = touched.values("rolls", "id")
        counted_ids = touched.values("ledger", "character_id")
        counted_ids |= touched.values("wounds", "character_id")
        for character_id in counted_ids:
            character = ctx.db.get(Character, character_id)
            latest = drama.latest_roll(ctx, character) if character else None
            if latest:
                roll_ids.add(latest.id)
        attack_ids |= {attack.id for attack in finding.with_rolls(ctx, roll_ids)}
        # One that waits shows what a defence would take, which almost any change may alter.
        return attack_ids | {attack.id for attack in finding.waiting(ctx)}


ATTACK = cards.KINDS.add(_Attacks())


def adopt(ctx: Context, channel_id: int, message_id: int, *, attack_id: int) -> None:
    cards.adopt(ctx, channel_id, message_id, kind=ATTACK, subject_id=attack_id)
