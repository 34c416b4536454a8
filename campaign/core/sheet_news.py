"""From the rows that an action changed to what each player's own sheet now shows differently.

A feature whose rows show on a sheet declares how in its `policies.py`, with `shown_on_sheet`.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from sqlalchemy import select

from campaign.core import notices, nudges
from campaign.core.context import Context
from campaign.core.features import Registry
from campaign.core.models import Character
from campaign.core.models.policies import policy_of
from campaign.core.news import News, SheetFact, SheetPart
from campaign.core.phrases import Phrase
from campaign.core.prompts import fingerprint
from rules.weapons import Weapon
from storage import changelog
from storage.changelog import RawRow, RowChange
from storage.columns import Base


@dataclass(frozen=True)
class Line:
    """One thing on a sheet."""

    part: SheetPart
    name: str = ""
    row_id: int | None = None  # Tells two of one name apart.


Shown = dict[Line, str | None]
ShowRow = Callable[[RawRow, Phrase], Shown]
"""Gets a row, and the deed that changed it."""

_SHOWN: Registry[tuple[str, ShowRow]] = Registry("policies")


@dataclass(frozen=True)
class HandedOver:
    """For a nudge: a character has become the player's, or has stopped being theirs."""

    gained: bool


@dataclass
class _Sheet:
    before: Shown = field(default_factory=dict)
    after: Shown = field(default_factory=dict)

    def differences(self) -> Iterator[SheetFact]:
        for line in self.before | self.after:
            before = self.before.get(line)
            after = self.after.get(line)
            if before != after:
                yield SheetFact(line.part, line.name, before, after)


def shown_on_sheet(model: type[Base]) -> Callable[[ShowRow], ShowRow]:
    def declare(show: ShowRow) -> ShowRow:
        _SHOWN.add((model.__tablename__, show))
        return show

    return declare


def tell(ctx: Context, deed: Phrase, rows: Sequence[RowChange]) -> None:
    """The rows of a change that is being undone are given backwards."""
    shows = dict(_SHOWN)
    sheets: defaultdict[int, _Sheet] = defaultdict(_Sheet)
    handed_over_ids = set()
    for change in changelog.net(row for row in rows if row.table in shows):
        owner = policy_of(change.table).owner
        if _player_id(change.before) != _player_id(change.after):
            _tell_of_handover(ctx, change)
            handed_over_ids.add(change.row[owner])
        if change.before:
            sheets[change.before[owner]].before |= shows[change.table](change.before, deed)
        if change.after:
            sheets[change.after[owner]].after |= shows[change.table](change.after, deed)

    played_by_others = select(Character.id, Character.player_id).where(
        Character.campaign_id == ctx.campaign.id, Character.player_id != ctx.user_id
    )
    for character_id, player_id in ctx.db.execute(played_by_others).all():
        facts = list(sheets[character_id].differences())
        if facts and player_id and character_id not in handed_over_ids:
            notices.add(ctx, player_id, News.SHEET, character_id, facts)


def _tell_of_handover(ctx: Context, change: RowChange) -> None:
    for row, news in ((change.before, News.LOST), (change.after, News.GAINED)):
        player_id = _player_id(row)
        if row and player_id and player_id != ctx.user_id:
            name = SheetFact(SheetPart.NAME, row["name"], None, None)
            notices.add(ctx, player_id, news, row["id"], [name])
            if change.before:  # Whatever made a new character announces itself.
                nudges.tell(ctx, player_id, HandedOver(gained=news is News.GAINED))


def _player_id(row: RawRow | None) -> int | None:
    return row.get("player_id") if row else None


@shown_on_sheet(Character)
def _name_and_stats(row: RawRow, _deed: Phrase) -> Shown:
    shown: Shown = {Line(SheetPart.NAME): row["name"], Line(SheetPart.MASTERY): row["mastery"]}
    for stat, value in json.loads(row["stats"]).items():
        shown[Line(SheetPart.STAT, stat)] = str(value)
    # Rows that were logged before sheets had weapons and words lack those columns.
    for weapon in json.loads(row.get("weapons", "[]")):
        shown[Line(SheetPart.WEAPON, weapon["name"])] = Weapon(**weapon).dice
    for part in (SheetPart.ABOUT, SheetPart.NOTES):  # The secret is no news.
        if text := row.get(part):
            shown[Line(part)] = fingerprint(text)
    if row.get("arcana") is not None:
        shown[Line(SheetPart.ARCANA)] = fingerprint(row["arcana"])
    return shown
