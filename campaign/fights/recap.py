"""For a recap: who fought, and the wounds that heroes took."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from campaign.core import happenings, recaps
from campaign.core.access import controls
from campaign.core.cards import Touched
from campaign.core.context import Context
from campaign.core.models import Character, Happened, Happening
from campaign.core.recaps import Item, Period, Source, Topic
from campaign.fights.models import Attack, Fight

_ByHero = defaultdict[Character, Counter[Happened]]


@dataclass(frozen=True, kw_only=True)
class FightFought:
    heroes: tuple[str, ...]
    npcs: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class WoundsTaken:
    hero: str
    flesh: int
    dramatic: int
    elsewhere: bool  # In a private channel or thread.


def log_fighters(ctx: Context, fight: Fight, joined: Sequence[Character]) -> None:
    ctx.db.flush()
    for character in joined:
        happenings.record(
            ctx,
            Happened.FOUGHT,
            public=True,
            closed_channel_id=ctx.closed_channel_id(fight.channel_id),
            number=fight.id,
            character_id=character.id,
        )


def log_wounds(
    ctx: Context, character: Character, channel_id: int | None, *, flesh: int = 0, dramatic: int = 0
) -> None:
    """Wounds that are taken or, if negative, taken back. Healing is neither.

    `channel_id` is where the table is told of them, if not here.
    """
    numbers = {Happened.FLESH_WOUNDS: flesh, Happened.DRAMATIC_WOUNDS: dramatic}
    _log_wounds(ctx, character, numbers, ctx.log_time, ctx.closed_channel_id(channel_id))


def log_voided(ctx: Context, attack: Attack) -> None:
    """Its wounds are taken back when and where they were dealt."""
    assert attack.defender
    assert attack.harm
    numbers = {
        Happened.FLESH_WOUNDS: -attack.harm.flesh,
        Happened.DRAMATIC_WOUNDS: -attack.dramatic,
    }
    _log_wounds(ctx, attack.defender, numbers, attack.at, attack.closed_channel_id)


def _log_wounds(
    ctx: Context,
    character: Character,
    numbers: Mapping[Happened, int],
    at: datetime,
    closed_channel_id: int | None,
) -> None:
    for kind, number in numbers.items():
        if number and character.player_id:
            happenings.record(
                ctx,
                kind,
                public=True,
                closed_channel_id=closed_channel_id,
                at=at,
                number=number,
                character_id=character.id,
            )


class _OfCharacters(Source):
    def affected(self, ctx: Context, touched: Touched) -> set[datetime]:
        theirs = recaps.moments_where(ctx, Happening.at, Happening.character_id, touched.people)
        return theirs | recaps.moments_changed(touched, Happening.at)


class _Fights(_OfCharacters):
    topic = Topic.FIGHTS

    def items(self, ctx: Context, period: Period) -> Iterator[Item]:
        by_fight: defaultdict[int, list[Happening]] = defaultdict(list)
        for joining in happenings.during(ctx, period, Happened.FOUGHT):
            by_fight[joining.number].append(joining)
        for joinings in by_fight.values():
            joined = (joining.character for joining in joinings if joining.character)
            fighters = [fighter for fighter in dict.fromkeys(joined) if not fighter.unlisted]
            was_there = any(controls(ctx, fighter) for fighter in fighters)
            if fighters and (was_there or recaps.could_read(ctx, joinings[0].closed_channel_id)):
                yield _fight(fighters)


class _Wounds(_OfCharacters):
    topic = Topic.WOUNDS

    def items(self, ctx: Context, period: Period) -> Iterator[Item]:
        here: _ByHero = defaultdict(Counter)
        elsewhere: _ByHero = defaultdict(Counter)
        kinds = Happened.FLESH_WOUNDS, Happened.DRAMATIC_WOUNDS
        for wounds in happenings.during(ctx, period, *kinds):
            hero = wounds.character
            if hero is None or hero.unlisted:
                continue
            if recaps.is_open_here(ctx, wounds.closed_channel_id):
                here[hero][wounds.kind] += wounds.number
            elif controls(ctx, hero) or recaps.could_read(ctx, wounds.closed_channel_id):
                elsewhere[hero][wounds.kind] += wounds.number
        yield from _wounds(here, elsewhere=False)
        yield from _wounds(elsewhere, elsewhere=True)


recaps.SOURCES.add(_Fights())
recaps.SOURCES.add(_Wounds())


def _fight(fighters: Sequence[Character]) -> Item:
    npcs = [fighter for fighter in fighters if not fighter.player_id]
    what = FightFought(
        heroes=tuple(fighter.name for fighter in fighters if fighter.player_id),
        npcs=tuple(npc.name for npc in npcs),
    )
    return Item(what, what.npcs)


def _wounds(by_hero: _ByHero, *, elsewhere: bool) -> Iterator[Item]:
    for hero, totals in by_hero.items():
        taken = +totals  # What is negative was taken back from an earlier session.
        if taken:
            what = WoundsTaken(
                hero=hero.name,
                flesh=taken[Happened.FLESH_WOUNDS],
                dramatic=taken[Happened.DRAMATIC_WOUNDS],
                elsewhere=elsewhere,
            )
            yield Item(what, (hero.name,))
