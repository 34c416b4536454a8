"""The GM's private picker, for a grant with no name."""

from dataclasses import dataclass, replace

from campaign import drafts
from campaign.models import Character
from campaign.people import naming
from campaign.table import Table
from campaign.thae import alterances, catalogue
from campaign.thae.alterances import Altered, Arrival, Wording
from campaign.values import Page
from rules.alterances import AlteranceType, Design
from rules.errors import Refusal

PAGE = 15


@dataclass(frozen=True)
class Order:
    character_id: int
    wording: Wording
    """Its name is that of the latest random draw."""
    arrival: Arrival


@dataclass(frozen=True)
class Picker:
    draft_id: int
    bearer: str
    type: AlteranceType | None
    designs: Page[Design]
    drawn: Design | None = None


def start(table: Table, target: str, wording: Wording, arrival: Arrival) -> Picker:
    table.require_gm()
    if wording.effects:
        raise Refusal("Give the new Alterance a name, or leave its effects out to pick one.")
    order = Order(naming.find_or_make(table, target).id, replace(wording, type=None), arrival)
    return browse(table, drafts.save(table, order), wording.type, 0)


def browse(table: Table, draft_id: int, type_: AlteranceType | None, page: int) -> Picker:
    _, character = _load(table, draft_id)
    designs = _on_offer(table, character, type_)
    return Picker(draft_id, character.name, type_, Page.of(designs, page, PAGE))


def draw(table: Table, draft_id: int, type_: AlteranceType | None) -> Picker:
    """Draw one at random. It is only shown, since a GM may want a veto."""
    order, character = _load(table, draft_id)
    designs = _on_offer(table, character, type_)
    if not designs:
        raise Refusal(f"{character.name} already has every one of those.")
    drawn = designs[table.rng.randint(1, len(designs)) - 1]
    drafts.save(table, replace(order, wording=replace(order.wording, name=drawn.name)), draft_id)
    return Picker(draft_id, character.name, type_, Page.of(designs, 0, PAGE), drawn)


def grant(table: Table, draft_id: int, name: str | None) -> Altered:
    """Grant the one picked or, with no name, the one drawn."""
    order, character = _load(table, draft_id)
    drafts.use_up(table, draft_id)
    wording = replace(order.wording, name=name or order.wording.name)
    return alterances.grant(table, character, wording, order.arrival)


def _load(table: Table, draft_id: int) -> tuple[Order, Character]:
    order = drafts.load(table, draft_id, Order)
    character = table.fetch(Character, order.character_id)
    table.require_gm()
    return order, character


def _on_offer(table: Table, character: Character, type_: AlteranceType | None) -> list[Design]:
    borne = {alterance.key for alterance in character.alterances}
    designs = [d for key, d in catalogue.visible(table, type_).items() if key not in borne]
    return sorted(designs, key=lambda design: list(AlteranceType).index(design.type))
