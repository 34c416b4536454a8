"""Fights and wounds, in a recap."""

from collections.abc import Sequence

from campaign.fights.recap import FightFought, WoundsTaken
from cogs.dispatch.text import plain
from cogs.dispatch.wordings import RecapLine, recap_item
from rules.phrasing import counted, series

_MOST_NAMED = 3


@recap_item.register
def fight_fought(fight: FightFought) -> RecapLine:
    """No log says who was on which side."""
    if fight.heroes and fight.npcs:
        return RecapLine("Fights", f"with {_some(fight.npcs)}")
    return RecapLine("Fights", f"among {_some(fight.heroes or fight.npcs)}")


@recap_item.register
def wounds_taken(wounds: WoundsTaken) -> RecapLine:
    taken = []
    if wounds.dramatic:
        taken.append(f"{wounds.dramatic:,} Dramatic")
    if wounds.flesh:
        taken.append(f"{wounds.flesh:,} Flesh")
    return RecapLine("Wounds taken", f"{plain(wounds.hero)} {series(taken)}")


def _some(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return series(map(plain, names))
    named = names[: _MOST_NAMED - 1]
    return series([*map(plain, named), counted(len(names) - len(named), "other")])
