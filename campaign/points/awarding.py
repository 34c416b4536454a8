"""A GM gives points to one or several people, or takes some back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.alterances import bearers
from campaign.alterances.models import Alterance
from campaign.core import events, limits
from campaign.core.access import require_gm
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.phrases import Phrase
from campaign.core.settings import Games
from campaign.names import lookup, several
from campaign.points import change_kinds, ledger
from campaign.points.ledger import Entry
from rules.errors import Refusal
from rules.points import Points


@dataclass(frozen=True, kw_only=True)
class Recipient:
    name: str
    balance: int
    is_announced: bool  # Whether the table is told that they had the award.


@dataclass(frozen=True, kw_only=True)
class Award:
    entry: Entry
    recipients: tuple[Recipient, ...]
    names_a_secret: bool  # The command's options do, so its own answer is private.


@undoable
def award(
    ctx: Context,
    target: str,
    amount: int,
    kind: Points | None = None,
    reason: str = "",
    alterance: str | None = None,
) -> Award:
    """`alterance` names the one that made the story."""
    require_gm(ctx)
    if not amount:
        raise Refusal("Give an amount other than 0. A negative one takes points back.")
    named = several.read(ctx, target, resolve=lookup.find)
    people = [person for person in named if isinstance(person, Character)]
    if alterance and len(people) > 1:
        raise Refusal("An Alterance has one bearer. Name one person, or leave out the Alterance.")
    hook = bearers.find(ctx, people[0], alterance) if alterance else None
    if kind is None:
        kind = Points.DRAMA if ctx.campaign.games is Games.SORTE and not hook else Points.STORY
    reason = limits.tidy(reason, "A reason", limits.TEXT)
    return _give(ctx, people, Entry(kind, amount, _cause(amount, hook), reason), hook)


@undoable
def award_for(ctx: Context, alterance_id: int, message_id: int) -> Award:
    """A Story Point for the story that an Alterance has made."""
    hook = bearers.fetch_as_gm(ctx, alterance_id)
    events.press_once(ctx, message_id, "award", alterance_id)
    return _give(ctx, [hook.character], Entry(Points.STORY, 1, _cause(1, hook)), hook)


def _cause(amount: int, hook: Alterance | None) -> Phrase | None:
    """An Alterance that is still only signs is a secret from its bearer, so it is not named."""
    if hook and hook.pronounced:
        return change_kinds.FOR_ALTERANCE.of(alterance=hook.name)
    return change_kinds.TAKEN_BACK.of() if amount < 0 else None


def _give(ctx: Context, people: Sequence[Character], entry: Entry, hook: Alterance | None) -> Award:
    hook_is_secret = hook is not None and not bearers.is_public(hook)
    cause_is_secret = hook is not None and hook.pronounced and hook_is_secret
    entry = replace(entry, closed_channel_id=ctx.closed_channel_id())
    recipients = []
    for person in people:
        is_announced = person.player_id is not None and not cause_is_secret
        ledger.enter(ctx, person, replace(entry, announced=is_announced))
        balance = ledger.balance(ctx, person, entry.kind)
        recipients.append(Recipient(name=person.name, balance=balance, is_announced=is_announced))
    is_public = any(recipient.is_announced for recipient in recipients)
    describe(ctx, _deed(entry, [person.name for person in people]), public=is_public)
    names_an_npc = any(person.player_id is None for person in people)
    return Award(
        entry=entry, recipients=tuple(recipients), names_a_secret=hook_is_secret or names_an_npc
    )


def _deed(entry: Entry, names: Sequence[str]) -> Phrase:
    points = entry.kind, abs(entry.amount)
    if len(names) > 1:
        kind = change_kinds.AWARD_EACH if entry.amount > 0 else change_kinds.DEDUCT_EACH
        return kind.of(people=names, points=points)
    kind = change_kinds.AWARD if entry.amount > 0 else change_kinds.DEDUCT
    return kind.of(character=names[0], points=points)
