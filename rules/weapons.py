"""Weapons and their damage, from 7th Sea (first edition)."""

from dataclasses import dataclass

import regex

from rules.roll_and_keep import Pool, Trait
from rules.sheets import Stats, skill_of
from rules.stat_names import MartialSkill
from rules.words import fold

# The first that fits is meant: a heavy crossbow is a crossbow.
_WORDS_BY_SKILL = {
    MartialSkill.FIREARMS: (
        "pistol pistolet pistole pistola musket mousquet muskete mosquete moschetto"
    ),
    MartialSkill.CROSSBOW: "crossbow arbalète armbrust ballesta balestra",
    MartialSkill.BOW: "bow longbow shortbow arc bogen arco",
    MartialSkill.KNIFE: "knife knives dagger stiletto dirk gauche couteau dague",
    MartialSkill.HEAVY_WEAPON: "heavy broadsword claymore zweihander axe",
    MartialSkill.FENCING: "fencing rapier rapière smallsword foil sabre saber cutlass",
    MartialSkill.PUGILISM: "fist",
}
_RANGED = (MartialSkill.BOW, MartialSkill.CROSSBOW, MartialSkill.FIREARMS)
_WORD = regex.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Weapon:
    """Such as Rapier 2k2. It may roll nothing of its own, as fists do."""

    name: str
    rolled: int
    kept: int

    @property
    def dice(self) -> str:
        return f"{self.rolled}k{self.kept}"

    @property
    def skill(self) -> MartialSkill | None:
        """What it is wielded with, if its name says."""
        words = {fold(word).removesuffix("s") for word in _WORD.findall(self.name)}
        for skill, its_words in _WORDS_BY_SKILL.items():
            if any(fold(word).removesuffix("s") in words for word in its_words.split()):
                return skill
        return None

    @property
    def is_firearm(self) -> bool:
        return self.skill is MartialSkill.FIREARMS

    @property
    def is_melee(self) -> bool:
        """It is, unless it is named as a bow, a crossbow, a pistol or a musket."""
        return self.skill not in _RANGED

    def damage(self, stats: Stats, raises: int = 0) -> Pool:
        """Brawn adds rolled dice in melee, and each Raise on the attack adds one."""
        brawn = stats.require(Trait.BRAWN) if self.is_melee else 0
        return Pool(rolled=self.rolled + brawn + raises, kept=self.kept)


FISTS = Weapon("fists", 0, 1)
_USUAL_WEAPONS = {
    MartialSkill.KNIFE: Weapon("knife", 1, 2),
    MartialSkill.FENCING: Weapon("fencing sword", 2, 2),
    MartialSkill.HEAVY_WEAPON: Weapon("heavy weapon", 3, 2),
    MartialSkill.BOW: Weapon("bow", 2, 2),
    MartialSkill.CROSSBOW: Weapon("crossbow", 2, 3),
    MartialSkill.FIREARMS: Weapon("pistol", 4, 3),  # Ruling: a pistol, sooner than a musket.
}
COMMON_WEAPONS = (FISTS, *_USUAL_WEAPONS.values(), Weapon("musket", 5, 3))


def usual_weapon(attack_knack: str) -> Weapon:
    """For a sheet with no weapon: a fencing sword from Attack (Fencing), or else fists."""
    skill = skill_of(attack_knack)
    return _USUAL_WEAPONS.get(skill, FISTS) if skill else FISTS
