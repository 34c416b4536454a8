"""The games' own stats and counts, by every name that players give them."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.lots import Discipline
from rules.roll_and_keep import Trait
from rules.strands import Knack, Suit
from rules.words import fold


class Stat(StrEnum):
    """The stats that a rule reads, besides Traits, suits and Disciplines."""

    ARCANA = "arcana"
    ATTACK = "attack"
    PARRY = "parry"
    FOOTWORK = "footwork"
    REPUTATION = "reputation"
    PASSIVE_DEFENCE = "passive defence"
    HENCHMAN = "henchman"
    BRUTES = "brutes"
    THREAT = "threat"
    DAMAGE = "damage"


class Count(StrEnum):
    """Written like a stat, but counted elsewhere than on the sheet."""

    FLESH_WOUNDS = "flesh wounds"
    DRAMATIC_WOUNDS = "dramatic wounds"
    DRAMA_DICE = "drama dice"
    XP = "xp"
    STORY_POINTS = "story points"
    DEVELOPMENT_POINTS = "development points"
    PORTENTS = "portents"


class MartialSkill(StrEnum):
    """What an Attack or a Parry is made with, as in Attack (Fencing)."""

    BOW = "bow"
    BUCKLER = "buckler"
    CROSSBOW = "crossbow"
    DIRTY_FIGHTING = "dirty fighting"
    FENCING = "fencing"
    FIREARMS = "firearms"
    HEAVY_WEAPON = "heavy weapon"
    KNIFE = "knife"
    PANZERHAND = "panzerhand"
    POLEARM = "polearm"
    PUGILISM = "pugilism"
    WHIP = "whip"


Meaning = Trait | Knack | Discipline | Stat | Count

# Each also goes by its value, which is its English name. Case, accents and spaces never matter.
# The other languages are in the order French, German, Spanish, Italian.
_OTHER_NAMES: dict[Meaning | MartialSkill, tuple[str, ...]] = {
    Trait.BRAWN: ("gaillardise", "kraft", "fortaleza", "forza"),
    Trait.FINESSE: ("dextérité", "gewandtheit", "sutileza", "finezza"),
    Trait.WITS: ("esprit", "verstand", "intelecto", "ingegno"),
    Trait.RESOLVE: ("détermination", "entschlossenheit", "resolución", "risolutezza"),
    Trait.PANACHE: ("elan", "donaire"),
    Suit.CUPS: ("coupes", "kelche", "copas", "coppe"),
    Suit.COINS: ("deniers", "münzen", "muenzen", "oros", "denari"),
    Suit.SWORDS: ("épées", "schwerter", "espadas", "spade"),
    Suit.RODS: ("staves", "bâtons", "stäbe", "staebe", "bastos", "bastoni"),
    Stat.ARCANA: ("arcane",),
    Stat.ATTACK: ("attaque", "angriff", "ataque", "attacco"),
    Stat.PARRY: ("parade", "parada", "parata"),
    Stat.FOOTWORK: ("jeu de jambes", "beinarbeit", "juego de pies", "gioco di gambe"),
    Stat.REPUTATION: ("reputación", "reputazione"),
    Stat.PASSIVE_DEFENCE: ("passive defense", "tn to be hit", "nd pour être touché"),
    Stat.THREAT: ("threat rating", "tr"),
    Count.FLESH_WOUNDS: ("flesh wound", "fw", "blessures légères"),
    Count.DRAMATIC_WOUNDS: ("dramatic wound", "dw", "blessures graves"),
    Count.DRAMA_DICE: ("drama die", "drama", "dés d'héroïsme"),
    Count.XP: ("exp", "experience", "experience points", "experience point"),
    Count.STORY_POINTS: ("story point",),
    Count.DEVELOPMENT_POINTS: ("development point",),
    Count.PORTENTS: ("portent",),
    MartialSkill.BOW: ("archer", "archery", "arc", "bogen", "arco"),
    MartialSkill.CROSSBOW: ("arbalète", "armbrust", "ballesta", "balestra"),
    MartialSkill.FENCING: ("escrime", "fechten", "esgrima", "scherma"),
    MartialSkill.FIREARMS: ("firearm", "armes à feu"),
    MartialSkill.HEAVY_WEAPON: ("heavy weapons", "arme lourde", "armes lourdes"),
    MartialSkill.KNIFE: ("knives", "couteau", "messer", "cuchillo", "coltello"),
    MartialSkill.POLEARM: ("polearms",),
    MartialSkill.PUGILISM: ("pugilat",),
}
_ALL_MEANINGS: tuple[Meaning, ...] = (*Trait, *Suit, *Discipline, *Stat, *Count)
_ABBREVIATIONS = {"nd", "tn", "tr", "xp"}
_WITH_BRACKETS = re.compile(r"(?P<knack>[^()]+)\((?P<skill>[^()]+)\)")
_WORD = re.compile(r"[^\s(/-]+")


def names_of(known: Meaning | MartialSkill) -> tuple[str, ...]:
    """The English name comes first."""
    return (known.value, *_OTHER_NAMES.get(known, ()))


_MEANINGS = {fold(name): known for known in _ALL_MEANINGS for name in names_of(known)}
_MARTIAL_SKILLS = {fold(name): skill for skill in MartialSkill for name in names_of(skill)}


class CombatKnack(NamedTuple):
    """An Attack or a Parry."""

    kind: Stat
    skill: str
    """As it is written on the sheet. Empty if the name gives none."""


def meaning(name: str) -> Meaning | None:
    """What the games call this stat. Attack (Fencing) is more than Attack: see `combat_knack`."""
    return _MEANINGS.get(fold(name))


def martial_skill(name: str) -> MartialSkill | None:
    return _MARTIAL_SKILLS.get(fold(name))


@lru_cache(maxsize=4096)
def combat_knack(name: str) -> CombatKnack | None:
    """Reads "Attack", "Attaque (Escrime)", "attack fencing" and "fencing attack"."""
    if kind := _attack_or_parry(name):
        return CombatKnack(kind, skill="")
    if parts := _WITH_BRACKETS.fullmatch(name):
        kind = _attack_or_parry(parts["knack"])
        return CombatKnack(kind, parts["skill"].strip()) if kind else None
    first_word, _, after_first = name.partition(" ")
    before_last, _, last_word = name.rpartition(" ")
    for word, skill in ((first_word, after_first), (last_word, before_last)):
        kind = _attack_or_parry(word)
        if kind and martial_skill(skill):
            return CombatKnack(kind, skill)
    return None


@lru_cache(maxsize=4096)
def in_english(name: str) -> str:
    """The games' English name for this stat, or else the name as it is."""
    knack = combat_knack(name)
    if knack and knack.skill:
        return f"{knack.kind} ({martial_skill(knack.skill) or knack.skill})"
    return str(meaning(name) or name)


def count_named(name: str) -> Count | None:
    known = meaning(name)
    return known if isinstance(known, Count) else None


def trait_in(pool: str) -> Trait | None:
    """The Trait of a pool such as "wits+etiquette", for when there is no one sheet to go by."""
    for name in pool.partition("·")[0].split("+"):
        known = meaning(name)
        if isinstance(known, Trait):
            return known
    return None


def titled(name: str) -> str:
    """A stat's name for showing. Unlike `str.title`, it leaves the s of "swordsman's" alone."""
    title = _WORD.sub(_capitalised, name)
    return title if title.lower() == name.lower() else name  # ß has no capital of its own.


def _capitalised(word: re.Match[str]) -> str:
    return word[0].upper() if word[0] in _ABBREVIATIONS else word[0].capitalize()


def _attack_or_parry(name: str) -> Stat | None:
    known = meaning(name)
    if known is Stat.ATTACK or known is Stat.PARRY:
        return known
    return None
