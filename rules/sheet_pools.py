"""The pool that a Trait and a Knack make, or a Brute Squad's stats."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.errors import Refusal
from rules.lots import Discipline
from rules.matching import suggest
from rules.roll_and_keep import Pool, Trait, knack_pool
from rules.sheets import LEAST_THREAT, Stats
from rules.sources import Source
from rules.stat_names import Count, Stat, in_english, meaning, titled
from rules.strands import Suit
from rules.wounds import Squad

# The book ties no Knack to one Trait, but Attack is rolled with Finesse and a defence with Wits.
# Ruling: these are offered with Finesse first, and the rest with Wits. It changes no roll.
_FINESSE_KNACKS = frozenset(
    (
        *("attack", "balance", "climbing", "dancing", "feint", "jab", "kick", "knotwork"),
        *("leaping", "lockpicking", "lunge", "pickpocket", "ride", "rigging", "shadowing"),
        *("sprinting", "stealth", "swimming", "swinging", "tagging", "throw", "throwing"),
    )
)
_NEVER_DICE = (Stat.REPUTATION, Stat.PASSIVE_DEFENCE, Stat.HENCHMAN, *Count)
_SQUAD_STATS = (Stat.BRUTES, Stat.THREAT)
ONE_TRAIT_AND_ONE_KNACK = "A pool from the sheet is one Trait plus one Knack, such as wits+cups."


class NeedsTrait(Refusal):
    """A Knack was named alone. Ask which of `traits`, and plan again with it as the `trait`."""

    def __init__(self, knack: str, traits: tuple[str, ...]) -> None:
        super().__init__(knack, traits)
        self.knack = knack
        self.traits = traits
        """As the sheet spells them, the usual one first."""

    def __str__(self) -> str:
        return f"A Knack is rolled with a Trait, as in {self.traits[0]}+{self.knack}."


class LacksKnack(Refusal):
    """A Trait was named with a Knack that the sheet lacks. Planned as `unskilled`, it rolls."""

    def __init__(self, trait: str, knack: str, known: tuple[str, ...]) -> None:
        super().__init__(trait, knack, known)
        self.trait = trait
        self.knack = knack
        self._known = known

    @property
    def suggestion(self) -> str:
        """A sentence to append, or nothing when no name is close."""
        return suggest(self.knack, self._known)

    def __str__(self) -> str:
        return f"“{self.knack}” is no stat or macro of yours.{self.suggestion}"


class SheetPool(NamedTuple):
    pool: Pool
    sources: tuple[Source, ...]


def traits_for(knack: str, stats: Stats) -> tuple[str, ...]:
    """The Traits that a Knack can be rolled with, as the sheet spells them, the usual one first."""
    without_brackets = in_english(knack).partition("(")[0].strip()
    usual = Trait.FINESSE if without_brackets in _FINESSE_KNACKS else Trait.WITS
    in_order = sorted(stats.traits, key=lambda trait: trait is not usual)
    spellings = [stats.traits[trait] for trait in in_order]
    return tuple(spelling for spelling in spellings if stats.ranks[spelling] > 0)


def is_trait(name: str) -> bool:
    return isinstance(meaning(name), Trait)


def is_squad_stat(name: str, stats: Stats) -> bool:
    return meaning(name) in _SQUAD_STATS and stats.is_squad(npc=True)


def refuse_unless_dice(name: str) -> None:
    if meaning(name) in _NEVER_DICE:
        raise Refusal(f"{titled(name)} is never a pool. Roll a Trait, or a Trait plus a Knack.")


def squad_pool(stats: Stats, standing: int | None) -> SheetPool:
    """`standing` is None for a squad at full strength."""
    threat = max(stats.require(Stat.THREAT), LEAST_THREAT)
    brutes = stats.require(Stat.BRUTES) if standing is None else standing
    pool = Squad(brutes, threat).pool
    if pool is None:
        raise Refusal("No brute of that squad is left standing.")
    sources = (Source.of_stat(Stat.BRUTES.value, brutes), Source.of_stat(Stat.THREAT.value, threat))
    return SheetPool(pool, sources)


def pool_of(names: Sequence[str], stats: Stats) -> SheetPool:
    """Roll Trait + Knack and keep Trait. If neither stat is a Trait, the first is kept.

    A name that the sheet lacks is a Knack at no rank.
    """
    if len(names) > 2:
        raise Refusal(ONE_TRAIT_AND_ONE_KNACK)
    kept_stat, *knacks = sorted(names, key=lambda name: not is_trait(name))
    _refuse_unless_kept(kept_stat, stats)
    sources = tuple(Source.of_stat(name, stats.ranks.get(name, 0)) for name in names)
    rank = stats.ranks[kept_stat]
    if not knacks:
        return SheetPool(Pool(rolled=rank, kept=rank), sources)
    return SheetPool(knack_pool(rank, stats.ranks.get(knacks[0], 0)), sources)


def trait_for_lone_knack(name: str, stats: Stats, chosen: str | None) -> str | None:
    """None if this stat is rolled by itself, as any is on a sheet with no Traits."""
    is_knack = name in stats.knacks or isinstance(meaning(name), Suit)
    traits = traits_for(name, stats)
    if not (is_knack and traits):
        return None
    trait = stats.spelling(chosen) if chosen else None
    if trait not in traits:
        raise NeedsTrait(name, traits)
    return trait


def _refuse_unless_kept(name: str, stats: Stats) -> None:
    known = meaning(name)
    if isinstance(known, Suit):
        raise Refusal(f"A Knack is rolled with a Trait, as in wits+{name}.")
    if isinstance(known, Discipline):
        raise Refusal(f"{titled(name)} is a Discipline. Use /castlots for a Check of it.")
    rank = stats.ranks[name]
    if rank < 1:
        raise Refusal(f"{titled(name)} is {rank} on the sheet, which leaves no dice to keep.")
