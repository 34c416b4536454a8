"""Roll & Keep, and the stats and Drama dice that go with it."""

from collections.abc import Iterable

from cogs.reference.topics import RULING, page
from rules import contests, strands
from rules import roll_and_keep as rk
from rules.phrasing import series
from rules.stat_names import Stat, names_of, titled


def _other_names() -> Iterable[str]:
    for stat in (*rk.Trait, *strands.Suit, *Stat):
        english, *others = map(titled, names_of(stat))
        if others:
            yield f"**{english}**: {', '.join(others)}"


_CAPPED = series(f"{pool} is {pool.capped()}" for pool in (rk.Pool(12, 6), rk.Pool(12, 9)))


PAGES = (
    page(
        "Roll & Keep",
        f"For XkY, roll X d{rk.SIDES} and add the best Y. A check rolls Trait + Knack and keeps "
        "Trait. A total equal to the Target Number (TN) succeeds.",
        [
            f"A {rk.SIDES} explodes: roll again and add it to the same die, without limit.",
            "You never keep more dice than you roll.",
            f"You roll {rk.MOST_DICE} dice at most. Each die past that becomes a kept die, and "
            f"each kept die past that is +{rk.SPARE_DIE_BONUS}: {_CAPPED}.",
            f"A Raise, called before the roll, adds {rk.RAISE} to the TN. "
            f"A Free Raise adds {rk.RAISE} to the total.",
            "With no rank in the Knack you are unskilled: no die explodes, "
            f"and the TN is {rk.UNSKILLED_PENALTY} higher.",
        ],
        f"{RULING} the book ties no Knack to one Trait, so a Knack alone asks for its Trait. "
        "The one that you last rolled it with comes first. Otherwise Finesse does for Attack and "
        "for Knacks of agility, such as Climbing and Stealth, and Wits for the rest.",
        keywords="raises unskilled exploding ten dice rule trait knack",
    ),
    page(
        "Contested rolls",
        f"Each side rolls against {contests.TN_A_RANK} × the other's Trait, or against TN "
        f"{contests.tn_against(0)} if that Trait is 0.",
        [
            "If only one succeeds, that side wins.",
            "If both succeed, the higher total wins.",
            "If neither does, the contest goes on.",
        ],
        "`/check against` calls one.",
        f"{RULING} it also goes on when both succeed with equal totals. Against several people, "
        "the opponent rolls once, and that roll is compared with each of theirs.",
        keywords="contest contested against versus",
    ),
    page(
        "Names of stats",
        "The rules know these stats by any of their names, whatever the case or accents. A sheet "
        "keeps your spelling. Where it has two names for one stat, the English one counts.",
        _other_names(),
        keywords="french german spanish italian language translation traits",
    ),
    page(
        "Drama dice",
        "After a Roll & Keep roll you may spend a Drama die: one more exploding die, added to the "
        "total. `/points refill` gives each player character as many as their lowest Trait "
        f"({series(map(str.title, rk.Trait), 'or')}).",
        f"{RULING} it explodes even on an unskilled roll, and ignores the ten-dice cap. A new "
        "hero gets that many at once, when the sheet first has all five Traits.",
        "When a story ends, each unspent Drama die becomes 1 XP. **End session**, on a GM's "
        f"`/recap`, does that and refills them. {RULING} only each player's active character "
        "earns XP there.",
        keywords="xp experience",
    ),
)
