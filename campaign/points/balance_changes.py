"""Spending, converting and refilling points."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaign.core import limits
from campaign.core.access import require_gm
from campaign.core.change_kinds import ChangeKind
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import lookup, members
from campaign.points import change_kinds, ledger
from campaign.points.ledger import Entry
from rules.errors import Refusal
from rules.points import Points, StartingDrama, starting_drama, xp_for


@dataclass(frozen=True, kw_only=True)
class BalanceChange:
    name: str
    entries: tuple[Entry, ...]
    balances: Mapping[Points, int]  # Of the kinds that changed.
    public: bool
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class Refill:
    name: str
    had: int
    drama: StartingDrama


@undoable
def spend(
    ctx: Context, typed: str | None, kind: Points, amount: int, reason: str | None = None
) -> BalanceChange:
    reason = limits.tidy(reason, "A reason", limits.TEXT)
    cause = None if reason else change_kinds.SPENT.of()
    change = _enter_all(ctx, lookup.acting(ctx, typed), Entry(kind, -amount, cause, reason))
    _describe(ctx, change_kinds.SPEND, change)
    return replace(change, reason=reason)


@undoable
def convert(ctx: Context, typed: str | None, into: Points, amount: int) -> BalanceChange:
    character = lookup.acting(ctx, typed)
    campaign = ctx.campaign
    costs = {Points.DEVELOPMENT: campaign.development_cost, Points.PORTENT: campaign.portent_cost}
    cause = change_kinds.CONVERTED.of()
    paid = Entry(Points.STORY, -amount * costs[into], cause)
    bought = Entry(into, amount, cause)
    change = _enter_all(ctx, character, paid, bought)
    _describe(ctx, change_kinds.CONVERT, change)
    return change


@undoable
def refill(ctx: Context, amount: int | None) -> list[Refill]:
    require_gm(ctx)
    heroes = members.heroes(ctx)
    if not heroes:
        raise Refusal("There are no player characters yet.")
    describe(ctx, change_kinds.REFILL.of(), public=True)
    return [_refill(ctx, hero, amount) for hero in heroes]


def end_story(ctx: Context, hero: Character) -> Refill:
    """Each unspent Drama die becomes XP, and the hero starts the next story with new ones."""
    if unspent := ledger.balance(ctx, hero, Points.DRAMA):
        cause = change_kinds.UNSPENT_DRAMA.of()
        ledger.enter(ctx, hero, Entry(Points.DRAMA, -unspent, change_kinds.CONVERTED.of()))
        ledger.enter(ctx, hero, Entry(Points.XP, xp_for(unspent), cause, announced=True))
    return replace(_refill(ctx, hero, None), had=unspent)


def _refill(ctx: Context, hero: Character, amount: int | None) -> Refill:
    had = ledger.balance(ctx, hero, Points.DRAMA)
    drama = starting_drama(hero.stats) if amount is None else StartingDrama(amount, lacking=())
    if drama.dice is not None:
        entry = Entry(Points.DRAMA, drama.dice, change_kinds.REFILLED.of(), resets=True)
        ledger.enter(ctx, hero, entry)
    return Refill(name=hero.name, had=had, drama=drama)


def _enter_all(ctx: Context, character: Character, *entries: Entry) -> BalanceChange:
    for entry in entries:
        ledger.enter(ctx, character, entry)
    return BalanceChange(
        name=character.name,
        entries=entries,
        balances={entry.kind: ledger.balance(ctx, character, entry.kind) for entry in entries},
        public=bool(character.player_id),
    )


def _describe(ctx: Context, kind: ChangeKind, change: BalanceChange) -> None:
    """A conversion is described by what it bought, which is its last entry."""
    entry = change.entries[-1]
    deed = kind.of(character=change.name, points=(entry.kind, abs(entry.amount)))
    describe(ctx, deed, public=change.public)
