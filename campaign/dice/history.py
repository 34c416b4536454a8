"""Looking back: recent rolls, and how the dice have fallen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import Select, bindparam, func, literal, select, union_all
from sqlalchemy.orm import joinedload

from campaign.dice import log
from campaign.models import Character, Edit, Reading, Roll
from campaign.people import naming
from campaign.table import Table
from campaign.values import Lots, Page, Visibility
from rules import lots as lots_rules
from rules.lots import Lot, Outcome
from rules.roll_and_keep import SIDES
from rules.rolls import Rolled
from rules.strands import Detail, Suit

PAGE = 10
LUCK_ROLLS = 2_000

_HERE = Roll.campaign_id == bindparam("campaign")
_HERS = Roll.character_id == bindparam("character")
_ROLLS = (
    select(Roll)
    .where(Roll.id.in_(bindparam("ids")))
    .options(
        joinedload(Roll.character),
        joinedload(Roll.reading).options(joinedload(Reading.target), joinedload(Reading.other)),
    )
)


@dataclass(frozen=True)
class PastReading:
    target: str
    other: str
    suit: Suit
    detail: Detail | None
    voided: bool


@dataclass(frozen=True)
class PastRoll:
    at: datetime
    roller: str
    label: str
    visibility: Visibility
    result: Rolled | tuple[Lot, Outcome | None]
    reading: PastReading | None


@dataclass(frozen=True)
class PastEdit:
    at: datetime
    character: str
    editor: str
    text: str


@dataclass(frozen=True)
class History:
    character_id: int | None
    character: str | None
    events: Page[PastRoll | PastEdit]


@dataclass(frozen=True)
class Luck:
    character: str | None
    rolls: int
    faces: Mapping[int, Counter[int]]
    """How often each face came up, by the number of sides."""
    secret: bool
    """Whether it names an unlisted NPC."""


def show(table: Table, character: str | None) -> History:
    return reopen(table, naming.find(table, character).id if character else None, 0)


def reopen(table: Table, character_id: int | None, page: int) -> History:
    character = table.fetch(Character, character_id) if character_id else None
    whose = _whose(table, character) | {"user": table.user_id}
    counting, listing = _event_queries(for_gm=table.is_gm, of_character=character is not None)
    total = table.db.scalar(counting, whose) or 0
    shown = Page.of(range(total), page, PAGE)
    rows = table.db.execute(listing, whose | {"skip": shown.number * PAGE, "take": PAGE}).all()
    loaded = table.db.scalars(_ROLLS, {"ids": [row.id for row in rows if not row.is_edit]})
    past = {roll.id: _past_roll(table, roll) for roll in loaded}
    items = [
        _past_edit(table.db.get_one(Edit, row.id)) if row.is_edit else past[row.id] for row in rows
    ]
    name = character.name if character else None
    return History(character_id, name, shown.holding(items))


def luck(table: Table, character: str | None) -> Luck:
    named = naming.find(table, character) if character else None
    theirs = _HERS if named else _HERE
    public = select(Roll.dice, Roll.lots).where(Roll.visibility == Visibility.PUBLIC, theirs)
    latest = public.order_by(Roll.id.desc()).limit(LUCK_ROLLS)
    faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
    rolls = table.db.execute(latest, _whose(table, named)).all()
    for dice, lots in rolls:
        for sides, face in _faces(dice, lots):
            faces[sides][face] += 1
    name, secret = (named.name, named.unlisted) if named else (None, False)
    return Luck(name, len(rolls), dict(sorted(faces.items())), secret)


def _whose(table: Table, character: Character | None) -> dict[str, int]:
    # A public roll for an unlisted NPC went out under the GM's name, and stays so.
    named = character is not None and (not character.unlisted or table.is_gm)
    return {"campaign": table.campaign.id, "character": character.id if character and named else 0}


@cache
def _event_queries(*, for_gm: bool, of_character: bool) -> tuple[Select[int], Select[Any]]:
    """How many rolls and edits there are, and a page of them. Only a GM sees edits."""
    rolls = select(Roll.at, Roll.id, literal(False).label("is_edit"))
    rolls = rolls.where(_HERS if of_character else _HERE)
    edits = select(Edit.at, Edit.id, literal(True)).join(Character)
    if of_character:
        edits = edits.where(Character.id == bindparam("character"))
    else:
        edits = edits.where(Character.campaign_id == bindparam("campaign"))
    seen = union_all(rolls, edits) if for_gm else rolls.where(log.visible_to(bindparam("user")))
    events = seen.subquery()
    newest = select(events).order_by(events.c.at.desc(), events.c.is_edit, events.c.id.desc())
    page = newest.offset(bindparam("skip")).limit(bindparam("take"))
    return select(func.count()).select_from(events), page


def _past_roll(table: Table, roll: Roll) -> PastRoll:
    reading = None
    if read := roll.reading:
        people = read.target.name, read.other.name
        reading = PastReading(*people, read.suit, roll.detail, read.voided)
    name = roll.character.name if roll.character and table.is_gm else log.roller(table, roll)
    return PastRoll(roll.at, name, roll.label, roll.visibility, _result(roll), reading)


def _result(roll: Roll) -> Rolled | tuple[Lot, Outcome | None]:
    if roll.lots:
        verdict = roll.lots.verdict
        return roll.lots.cast.lot, verdict.outcome if verdict else None
    assert roll.dice, "the table's check constraint holds this"
    return roll.dice


def _past_edit(edit: Edit) -> PastEdit:
    editor = edit.member.name if edit.member else "Someone"
    return PastEdit(edit.at, edit.character.name, editor, edit.text)


def _faces(dice: Rolled | None, lots: Lots | None) -> Iterator[tuple[int, int]]:
    if lots:
        yield from ((lots_rules.SIDES, face) for face in (lots.cast.weal, lots.cast.woe))
    for throw in dice.throws if dice else ():
        for handful in throw.handfuls:
            yield from ((handful.sides, face) for die in handful.dice for face in die.faces)
        yield from ((SIDES, face) for die in throw.drama for face in die.faces)
