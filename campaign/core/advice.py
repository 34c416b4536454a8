"""Telling someone what to type, so that it works as shown."""

from collections.abc import Sequence

from campaign.core.models import Character
from rules.roll_and_keep import Trait
from rules.sheets import Stats


def how_to_add(character: Character, lacked: Sequence[str]) -> str:
    """A Trait brings the other Traits that the sheet lacks, so that play stops only once."""
    stats = list(lacked)
    if not set(lacked).isdisjoint(Trait):
        on_sheet = Stats.of(character.stats).traits
        stats += [trait for trait in Trait if trait not in on_sheet and trait not in lacked]
    example = ", ".join(f"{stat} 2" for stat in stats)
    command = f"/character edit character: {character.name} stats: {example}"
    return f"Use {command} with the right numbers"
