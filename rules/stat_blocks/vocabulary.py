"""The words of a stat block that are not stats."""

from rules.strands import Mastery
from rules.words import fold


def _keys(names: str) -> frozenset[str]:
    return frozenset(map(fold, names.split(",")))


# No stat starts with one of these, so they need no colon.
SURE_HEADINGS = _keys("traits, disciplines, knacks")
HEADINGS = SURE_HEADINGS | _keys(
    "attributes, stats, statistics, skills, civil skills, martial skills, skills and knacks,"
    "skills & knacks, combat, defence, defense, defences, defenses, weapon, weapons, equipment,"
    "civil, martial, gear, other, wounds, points, wounds and points, notes, sorte, sorcery,"
    "caractéristiques, compétences, armes, eigenschaften, fertigkeiten, waffen, rasgos, armas,"
    "tratti, armi"
)
LEFT_OUT_HEADINGS = _keys(
    "gifts, aberrations, parities, signs, tier shifts, capabilities, thresholds, the thae,"
    "share leaves out, secret"
)
# What follows one of these and a colon is a note, even with numbers in it: Backgrounds: Vow (2).
NOTE_LABELS = _keys(
    "advantage, advantages, background, backgrounds, language, languages, virtue, hubris, vice,"
    "flaw, wile, name, nation, nationality, religion, profession, description, appearance, height,"
    "weight, wealth, income, born, note, notes, avantages, langues"
)
# The book's Skills, besides the martial ones. Each is a group of Knacks.
CIVIL_SKILLS = _keys(
    "acrobat, artist, athlete, commander, courtesan, courtier, criminal, doctor, hunter, merchant,"
    "performer, rider, sailor, scholar, servant, spy, streetwise"
)
# The columns of a table of pools, as in "Footwork: Passive 15, Active 5k2".
POOL_COLUMNS = _keys("passive, active, to hit, dmg, initiative roll, wound check")
# A name that starts or ends with one of these is part of a sentence: "Born in 1645".
SENTENCE_STARTS = _keys("he, she, they, i, you, we, his, her, their, my")
SENTENCE_ENDS = _keys("an, the, in, at, of, on, to, for, by, with, from, since, is, was, has, had")
MASTERIES = {
    "apprentice": Mastery.CLOTHO,
    "adept": Mastery.LACHESIS,
    "master": Mastery.ATROPOS,
    **{mastery.value: mastery for mastery in Mastery},
}
