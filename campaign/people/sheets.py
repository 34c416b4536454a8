"""A character's sheet, as much of it as one viewer may see."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaign import drafts
from campaign.models import Character
from campaign.people import naming, points
from campaign.table import Table
from campaign.thae import bearers
from campaign.thae.bearers import Borne
from rules.errors import Refusal
from rules.points import Points
from rules.strands import Mastery


@dataclass(frozen=True)
class Sheet:
    id: int
    name: str
    player_id: int | None
    whole: bool = False
    """False for an onlooker, who gets only `looks`."""
    looks: tuple[str, ...] = ()
    unlisted: bool = False
    mastery: Mastery | None = None
    stats: Mapping[str, int] = field(default_factory=dict)
    alterances: tuple[Borne, ...] = ()
    points: Mapping[Points, int] = field(default_factory=dict)


def show(table: Table, typed: str | None) -> Sheet:
    return of(table, naming.acting(table, None) if typed is None else naming.find(table, typed))


def reopen(table: Table, character_id: int) -> Sheet:
    character = table.fetch(Character, character_id)
    if character.unlisted and not table.is_gm:
        raise Refusal("Only a GM can see that sheet now.")
    return of(table, character)


def share(table: Table, character_id: int, message_id: int) -> Sheet:
    """What her player knows or, of an NPC, what an onlooker would see."""
    character = table.fetch(Character, character_id)
    table.require_control(character)
    if character.unlisted:
        raise Refusal("That would give away an unlisted name. List them with /character edit.")
    drafts.press_once(table, message_id)
    return _whole(table, character, for_gm=False) if character.player_id else _outward(character)


def of(table: Table, character: Character) -> Sheet:
    if table.controls(character):
        return _whole(table, character, for_gm=table.is_gm)
    outward = _outward(character)
    return outward if character.player_id else replace(outward, looks=())


def _outward(character: Character) -> Sheet:
    looks = tuple(filter(None, map(bearers.looks, character.alterances)))
    return Sheet(character.id, character.name, character.player_id, looks=looks)


def _whole(table: Table, character: Character, *, for_gm: bool) -> Sheet:
    return Sheet(
        character.id,
        character.name,
        character.player_id,
        whole=True,
        unlisted=character.unlisted,
        mastery=character.mastery,
        stats=character.stats,
        alterances=tuple(bearers.view(borne, for_gm=for_gm) for borne in character.alterances),
        points=points.balances(table, character),
    )
