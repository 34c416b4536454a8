"""The ledger of Story Points, Development Points, Portents and Drama dice."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import bindparam, select

from campaign import limits
from campaign.models import Character, LedgerEntry
from campaign.people import naming
from campaign.table import Table
from campaign.thae import bearers
from campaign.values import Page
from rules.errors import Refusal
from rules.points import Points, starting_drama

PAGE = 10

_AMOUNTS = (
    select(LedgerEntry.kind, LedgerEntry.amount, LedgerEntry.resets)
    .where(LedgerEntry.character_id == bindparam("character"))
    .order_by(LedgerEntry.id)
)


@dataclass(frozen=True)
class Entry:
    kind: Points
    amount: int
    reason: str
    resets: bool = False


@dataclass(frozen=True)
class Change:
    name: str
    entries: tuple[Entry, ...]
    balances: Mapping[Points, int]
    public: bool
    reason: str = ""


@dataclass(frozen=True)
class Account:
    character_id: int
    name: str
    balances: Mapping[Points, int]
    entries: Page[Entry]


def balances(table: Table, character: Character) -> dict[Points, int]:
    held = dict.fromkeys(Points, 0)
    for kind, amount, resets in table.db.execute(_AMOUNTS, {"character": character.id}):
        held[kind] = amount if resets else held[kind] + amount
    return held


def enter(table: Table, character: Character, entry: Entry, roll_id: int | None = None) -> None:
    """The one way into the ledger, which never goes below zero."""
    if entry.amount < 0 and (held := balances(table, character)[entry.kind]) < -entry.amount:
        raise Refusal(
            f"That takes {entry.kind.worded(-entry.amount)}, and {character.name} has {held}."
        )
    row = LedgerEntry(character_id=character.id, roll_id=roll_id, at=table.now, **vars(entry))
    table.db.add(row)


def award(table: Table, target: str, entry: Entry, alterance: str | None = None) -> Change:
    """`alterance` names the one that made the story. It is left out while it is a secret."""
    table.require_gm()
    if not entry.amount:
        raise Refusal("Give an amount other than 0. A negative one takes points back.")
    character = naming.find(table, target)
    reasons = [entry.reason]
    hook = bearers.find(table, character, alterance) if alterance else None
    if hook and hook.pronounced:
        reasons.insert(0, hook.name)
    reason = limits.tidy(": ".join(filter(None, reasons)), "A reason", limits.TEXT)
    entry = Entry(entry.kind, entry.amount, reason)
    change = _change(table, character, entry)
    secret = hook is not None and not bearers.is_public(hook)
    return replace(change, reason=entry.reason, public=change.public and not secret)


def spend(table: Table, typed: str | None, kind: Points, amount: int) -> Change:
    return _change(table, naming.acting(table, typed), Entry(kind, -amount, "spent"))


def convert(table: Table, typed: str | None, into: Points, amount: int) -> Change:
    character = naming.acting(table, typed)
    campaign = table.campaign
    costs = {Points.DEVELOPMENT: campaign.development_cost, Points.PORTENT: campaign.portent_cost}
    paid = Entry(Points.STORY, -amount * costs[into], "converted")
    return _change(table, character, paid, Entry(into, amount, "converted"))


def refill(table: Table, amount: int | None) -> dict[str, int | None]:
    """Each player character's new Drama dice, or None for one with no Trait to go by."""
    table.require_gm()
    played = select(Character).where(
        Character.campaign_id == table.campaign.id, Character.player_id.is_not(None)
    )
    refilled: dict[str, int | None] = {}
    for character in table.db.scalars(played.order_by(Character.key)):
        dice = starting_drama(character.stats) if amount is None else amount
        if dice is not None:
            enter(table, character, Entry(Points.DRAMA, dice, "refilled", resets=True))
        refilled[character.name] = dice
    if not refilled:
        raise Refusal("There are no player characters yet.")
    return refilled


def show(table: Table, typed: str | None) -> Account:
    return reopen(table, naming.acting(table, typed).id, 0)


def reopen(table: Table, character_id: int, page: int) -> Account:
    character = table.fetch(Character, character_id)
    table.require_control(character)
    rows = select(LedgerEntry).where(LedgerEntry.character_id == character.id)
    entries = [
        Entry(row.kind, row.amount, row.reason, row.resets)
        for row in table.db.scalars(rows.order_by(LedgerEntry.id.desc()))
    ]
    held = balances(table, character)
    return Account(character.id, character.name, held, Page.of(entries, page, PAGE))


def _change(table: Table, character: Character, *entries: Entry) -> Change:
    for entry in entries:
        enter(table, character, entry)
    held = balances(table, character)
    touched = {entry.kind: held[entry.kind] for entry in entries}
    return Change(character.name, entries, touched, public=bool(character.player_id))
