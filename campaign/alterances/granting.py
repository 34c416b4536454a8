"""A GM grants an Alterance, makes a gradual one pronounced, or takes one away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.alterances import bearers, cards, catalogue, change_kinds, designs, recap
from campaign.alterances.bearers import AlteranceView
from campaign.alterances.designs import AlteranceInput, GrantOptions
from campaign.alterances.limits import ALTERANCE_LIMIT, GRANT_LIMIT
from campaign.alterances.models import Alterance, alterances_of
from campaign.core import unread
from campaign.core.access import require_gm
from campaign.core.change_kinds import ChangeKind
from campaign.core.changes import describe, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.prompts import ask, confirm
from campaign.names import several
from rules.alterances import Design, Effect
from rules.errors import Refusal
from rules.matching import near_miss
from rules.words import fold

_MOST_SUGGESTED = 4
_TO_MAKE_ONE = "To make a new one, give it an effect or a type."


@dataclass(frozen=True)
class GrantResult:
    alterance: AlteranceView
    is_announced: bool
    replaced: tuple[Effect, ...] = ()  # The catalogue's effects that the GM's own pushed out.
    due: str | None = None


@undoable
def grant_named(
    ctx: Context, target: str, given: AlteranceInput, options: GrantOptions
) -> list[GrantResult]:
    require_gm(ctx)
    return grant_to_all(ctx, named_bearers(ctx, target), given, options)


def named_bearers(ctx: Context, typed: str) -> list[Character]:
    people = several.party_or_named(ctx, typed)
    GRANT_LIMIT.check(len(people))
    return people


def grant_to_all(
    ctx: Context, people: Sequence[Character], given: AlteranceInput, options: GrantOptions
) -> list[GrantResult]:
    """Each has a copy and an announcement of their own, and one Undo takes them all back."""
    results = [grant(ctx, person, given, options) for person in people]
    if len(results) > 1:
        deed = change_kinds.GRANT_TO_SEVERAL.of(
            bearers=[person.name for person in people], alterance=results[0].alterance.title
        )
        describe(ctx, deed, public=any(result.is_announced for result in results))
    return results


def grant(
    ctx: Context, character: Character, given: AlteranceInput, options: GrantOptions
) -> GrantResult:
    """A name that the catalogue lacks joins it."""
    entry = _entry_meant(ctx, given)
    design = designs.designed(given, entry)
    replaced: tuple[Effect, ...] = ()
    if entry is None:
        catalogue.add(ctx, design)
    elif design.effects != entry.effects:
        ctx.note(f"This copy has your effects. The catalogue's {entry.name} is unchanged.")
        replaced = tuple(effect for effect in entry.effects if effect not in design.effects)

    bearers.refuse_second(character, design.name)
    ALTERANCE_LIMIT.check(len(alterances_of(character)) + 1)
    due_day = None if options.due_in is None else ctx.today + options.due_in
    columns = designs.grant_columns(design, options, played=character.player_id is not None)
    alterance = Alterance(character=character, exposure=given.exposure, due_day=due_day, **columns)
    ctx.db.add(alterance)
    ctx.db.flush()
    due = None if due_day is None else ctx.date(due_day)
    return replace(_announce(ctx, change_kinds.GRANT, alterance), replaced=replaced, due=due)


def advance_named(ctx: Context, target: str, typed: str, announce: bool | None) -> GrantResult:
    return advance(ctx, bearers.find_as_gm(ctx, target, typed).id, announce)


@undoable
def advance(ctx: Context, alterance_id: int, announce: bool | None = None) -> GrantResult:
    alterance = bearers.fetch_as_gm(ctx, alterance_id)
    if alterance.pronounced:
        raise Refusal(f"{alterance.name} is pronounced already.")
    unread.mark_looked(ctx)
    alterance.pronounced = True
    if announce is not None:
        alterance.announced = announce and alterance.character.player_id is not None
    return _announce(ctx, change_kinds.ADVANCE, alterance)


@undoable
def remove(ctx: Context, target: str, typed: str) -> AlteranceView:
    alterance = bearers.find_as_gm(ctx, target, typed)
    held = bearers.view(alterance, for_gm=True)
    ctx.db.delete(alterance)
    describe(ctx, change_kinds.REMOVE.of(bearer=held.bearer, alterance=held.title))
    confirm(ctx, f"Take {held.title} from {held.bearer}? Its effects and description go with it.")
    return held


def _entry_meant(ctx: Context, given: AlteranceInput) -> Design | None:
    """The catalogue's entry, or None for a new one. A name with no effects may be a slip."""
    name = designs.tidy_name(given.name)
    entry = catalogue.named(ctx, name)
    if entry or given.effects:
        return entry
    could_be_new = given.type is not None
    names = [design.name for design in catalogue.visible(ctx).values()]
    candidates = _candidates(name, names, could_be_new=could_be_new)
    if could_be_new and not candidates:
        return None
    unknown = f"The catalogue has no “{name}”, and you gave it no effects."
    if not candidates:
        raise Refusal(f"{unknown} Leave out the name to browse. {_TO_MAKE_ONE}")
    options = {candidate: candidate for candidate in candidates}
    question = f"{unknown} Did you mean this?"
    if could_be_new:
        options[""] = f"Make {name}"
    else:
        question += f" {_TO_MAKE_ONE}"
    return catalogue.named(ctx, ask(ctx, f"alterance {fold(name)}", question, options))


def _candidates(typed: str, names: Sequence[str], *, could_be_new: bool) -> list[str]:
    if slip := near_miss(typed, names):
        return [slip]
    if could_be_new:
        return []
    return [name for name in names if fold(typed) in fold(name)][:_MOST_SUGGESTED]


def _announce(ctx: Context, kind: ChangeKind, alterance: Alterance) -> GrantResult:
    held = bearers.view(alterance, for_gm=True)
    is_announced = bearers.is_announced(alterance)
    recap.log_change(ctx, alterance)
    if is_announced:
        cards.post_announcement(ctx, alterance)
    describe(ctx, kind.of(bearer=held.bearer, alterance=held.title), public=is_announced)
    return GrantResult(held, is_announced)
