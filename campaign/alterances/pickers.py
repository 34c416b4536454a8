"""The GM's private picker, for a grant with no name."""

from dataclasses import dataclass, replace

from campaign.alterances import catalogue, exposure, granting
from campaign.alterances.designs import AlteranceInput, GrantOptions, parse_due
from campaign.alterances.granting import GrantResult
from campaign.alterances.models import alterances_of
from campaign.core import drafts
from campaign.core.access import require_gm
from campaign.core.change_kinds import CREATE
from campaign.core.changes import describe, rows_so_far, undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.page import Page
from rules.alterances import AlteranceType, Design, Onset
from rules.errors import Refusal
from rules.phrasing import series

PAGE = 15


@dataclass(frozen=True)
class PickerState:
    character_id: int
    wording: AlteranceInput  # Its name is the latest random draw.
    arrival: GrantOptions
    from_exposure: bool = False
    other_ids: tuple[int, ...] = ()  # If it is for several people.


@dataclass(frozen=True, kw_only=True)
class Picker:
    draft_id: int
    bearers: tuple[str, ...]
    type: AlteranceType | None
    designs: Page[Design]
    drawn: Design | None
    arrival: GrantOptions


@undoable
def start(ctx: Context, target: str, wording: AlteranceInput, arrival: GrantOptions) -> Picker:
    require_gm(ctx)
    if wording.effects:
        raise Refusal("Give the new Alterance a name, or leave its effects out to pick one.")
    first, *others = granting.named_bearers(ctx, target)
    made = [row.row["name"] for row in rows_so_far(ctx) if row.table == "characters"]
    describe(ctx, CREATE.of(character=series(made or [first.name])))  # If anyone is new.
    other_ids = tuple(person.id for person in others)
    state = PickerState(first.id, replace(wording, type=None), arrival, other_ids=other_ids)
    return browse(ctx, drafts.save(ctx, state, lifetime=drafts.PANEL), wording.type, 0)


def for_exposure(ctx: Context, character_id: int, *, drawing: bool) -> Picker:
    ctx.fetch(Character, character_id)
    require_gm(ctx)
    state = PickerState(character_id, AlteranceInput(), GrantOptions(), from_exposure=True)
    draft_id = drafts.save(ctx, state, lifetime=drafts.PANEL)
    return draw(ctx, draft_id, None) if drawing else browse(ctx, draft_id, None, 0)


def set_onset(ctx: Context, draft_id: int, onset: Onset, due: str, *, drawn: bool) -> Picker:
    """`drawn` is whether the picker was showing a random draw, which it then shows again."""
    state, _ = _load(ctx, draft_id)
    due_in = parse_due(due) if due.strip() else None
    arrival = replace(state.arrival, onset=onset, due_in=due_in)
    drafts.save(ctx, replace(state, arrival=arrival), draft_id, drafts.PANEL)
    picker = browse(ctx, draft_id, None, 0)
    if drawn:
        return replace(picker, drawn=catalogue.look_up(ctx, state.wording.name or ""))
    return picker


def browse(ctx: Context, draft_id: int, type_: AlteranceType | None, page: int) -> Picker:
    state, people = _load(ctx, draft_id)
    return Picker(
        draft_id=draft_id,
        bearers=tuple(person.name for person in people),
        type=type_,
        designs=Page.of(_on_offer(ctx, people, type_), page, PAGE),
        drawn=None,
        arrival=state.arrival,
    )


def draw(ctx: Context, draft_id: int, type_: AlteranceType | None) -> Picker:
    """Draw one at random. It is only shown, since a GM may want a veto."""
    state, people = _load(ctx, draft_id)
    designs = _on_offer(ctx, people, type_)
    if not designs:
        raise Refusal("There is none of those left to draw: they already have every one.")
    drawn = designs[ctx.rng.randint(1, len(designs)) - 1]
    wording = replace(state.wording, name=drawn.name)
    drafts.save(ctx, replace(state, wording=wording), draft_id, drafts.PANEL)
    return Picker(
        draft_id=draft_id,
        bearers=tuple(person.name for person in people),
        type=type_,
        designs=Page.of(designs, 0, PAGE),
        drawn=drawn,
        arrival=state.arrival,
    )


@undoable
def grant(ctx: Context, draft_id: int, name: str | None = None) -> list[GrantResult]:
    """Grant the one picked or, with no name, the one drawn."""
    state, people = _load(ctx, draft_id)
    drafts.use_up(ctx, draft_id)
    wording = replace(state.wording, name=name or state.wording.name)
    if state.from_exposure:
        wording = replace(wording, exposure=exposure.use_up(ctx, people[0]))
    return granting.grant_to_all(ctx, people, wording, state.arrival)


def _load(ctx: Context, draft_id: int) -> tuple[PickerState, list[Character]]:
    state = drafts.load(ctx, draft_id, PickerState)
    people = [ctx.fetch(Character, id_) for id_ in (state.character_id, *state.other_ids)]
    require_gm(ctx)
    return state, people


def _on_offer(ctx: Context, people: list[Character], type_: AlteranceType | None) -> list[Design]:
    held = {alterance.key for person in people for alterance in alterances_of(person)}
    offered = catalogue.visible(ctx, type_)
    designs = [design for key, design in offered.items() if key not in held]
    return sorted(designs, key=lambda design: list(AlteranceType).index(design.type))
