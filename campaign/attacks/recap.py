"""For a recap: who wounded whom. What that did to an NPC stays the GM's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select

from campaign.core import recaps
from campaign.core.access import controls
from campaign.core.cards import Touched
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.recaps import Item, Period, Source, Topic, in_period
from campaign.fights.models import Attack
from rules.attacks import Stage
from storage.prepared import Prepared

_LANDED = Prepared(
    select(Attack.attacker_id, Attack.defender_id, Attack.closed_channel_id)
    .where(
        in_period(Attack.at),
        # The +0 makes SQLite start from the period, and not from all the campaign's attacks.
        Attack.campaign_id + 0 == bindparam("campaign"),
        Attack.stage == Stage.LANDED,
        ~Attack.voided,
        Attack.attacker_id != Attack.defender_id,  # Also false once either is deleted.
    )
    .order_by(Attack.at, Attack.id)
)


@dataclass(frozen=True, kw_only=True)
class Hits:
    attacker: str
    defender: str
    count: int


class _Attacks(Source):
    topic = Topic.HITS

    def items(self, ctx: Context, period: Period) -> Iterator[Item]:
        counts: Counter[tuple[Character, Character]] = Counter()
        for attack in _LANDED.rows(ctx.db, {"campaign": ctx.campaign.id, **period.bounds}):
            attacker = ctx.db.get_one(Character, attack.attacker_id)
            defender = ctx.db.get_one(Character, attack.defender_id)
            was_there = controls(ctx, attacker) or controls(ctx, defender)
            is_known = was_there or recaps.could_read(ctx, attack.closed_channel_id)
            if is_known and not (attacker.unlisted or defender.unlisted):
                counts[attacker, defender] += 1
        for (attacker, defender), count in counts.most_common():
            hits = Hits(attacker=attacker.name, defender=defender.name, count=count)
            yield Item(hits, (attacker.name, defender.name))

    def affected(self, ctx: Context, touched: Touched) -> set[datetime]:
        return (
            recaps.moments_changed(touched, Attack.at)
            | recaps.moments_where(ctx, Attack.at, Attack.attacker_id, touched.people)
            | recaps.moments_where(ctx, Attack.at, Attack.defender_id, touched.people)
        )


recaps.SOURCES.add(_Attacks())
