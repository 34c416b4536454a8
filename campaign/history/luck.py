"""How the dice have fallen in public."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Text, select, type_coerce

import rules.lots
import rules.roll_and_keep
from campaign.core.context import Context
from campaign.core.lots import StoredLots
from campaign.core.models import Roll
from campaign.core.visibility import Visibility
from campaign.history.logs import IN_CAMPAIGN, OF_CHARACTER, parameters
from campaign.names import lookup
from rules.rolls import Rolled

LUCK_ROLLS = 2_000

_DICE = TypeAdapter(Rolled)
_LOTS = TypeAdapter(StoredLots)


@dataclass(frozen=True)
class Sample:
    """Rolls as they are stored. Parsing and counting them is too slow for a transaction."""

    character: str | None
    rolls: Sequence[tuple[str | None, str | None]]  # The dice and the Lots of each, as JSON.
    secret: bool  # Whether it names an unlisted NPC.


@dataclass(frozen=True)
class Luck:
    character: str | None
    rolls: int
    faces: Mapping[int, Counter[int]]  # How often each face came up, by the number of sides.
    secret: bool  # Whether it names an unlisted NPC.


def sample(ctx: Context, character: str | None) -> Sample:
    named = lookup.find(ctx, character) if character else None
    whose = OF_CHARACTER if named else IN_CAMPAIGN
    stored = select(type_coerce(Roll.dice, Text), type_coerce(Roll.lots, Text))
    public = stored.where(Roll.visibility == Visibility.PUBLIC, whose)
    latest = public.order_by(Roll.id.desc()).limit(LUCK_ROLLS)
    rolls = ctx.db.execute(latest, parameters(ctx, named)).all()
    if named is None:
        return Sample(character=None, rolls=rolls, secret=False)
    return Sample(character=named.name, rolls=rolls, secret=named.unlisted)


def count(sample: Sample) -> Luck:
    faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for dice, lots in sample.rolls:
        if lots:
            cast = _LOTS.validate_json(lots).cast
            faces[rules.lots.SIDES].update((cast.weal, cast.woe))
        if dice:
            _count_dice(_DICE.validate_json(dice), faces)
    return Luck(
        character=sample.character,
        rolls=len(sample.rolls),
        faces=dict(sorted(faces.items())),
        secret=sample.secret,
    )


def _count_dice(rolled: Rolled, faces: defaultdict[int, Counter[int]]) -> None:
    for throw in rolled.throws:
        for handful in throw.handfuls:
            faces[handful.sides].update(face for die in handful.dice for face in die.faces)
        for die in throw.drama:
            faces[rules.roll_and_keep.SIDES].update(die.faces)
