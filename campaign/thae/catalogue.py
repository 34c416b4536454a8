"""The Alterances on offer: the starter entries, which anyone may read, and the campaign's own."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, func, select

from campaign import limits
from campaign.models import Alterance, CatalogueEntry
from campaign.table import Table
from campaign.values import Page
from rules.alterances import AlteranceType, Design
from rules.errors import Refusal
from rules.words import fold, suggest

PAGE = 5


@dataclass(frozen=True)
class Listing:
    type: AlteranceType | None
    designs: Page[Design]


@cache
def starter() -> tuple[Design, ...]:
    text = files("campaign.thae").joinpath("starter.toml").read_text(encoding="utf-8")
    return TypeAdapter(tuple[Design, ...]).validate_python(tomllib.loads(text)["alterance"])


def design_of(row: Alterance | CatalogueEntry) -> Design:
    return Design(row.name, row.type, row.effects, row.suggestion)


def columns_of(design: Design) -> dict[str, object]:
    """The inverse of `design_of`."""
    return {
        "name": design.name,
        "key": fold(design.name),
        "type": design.type,
        "effects": design.effects,
        "suggestion": design.appearance,
    }


def visible(table: Table, type_: AlteranceType | None = None) -> dict[str, Design]:
    """By key, in order. A campaign's own entry hides a starter entry of the same name."""
    designs = {fold(design.name): design for design in starter()}
    if table.is_gm:
        own = select(CatalogueEntry).where(_own(table))
        designs |= {row.key: design_of(row) for row in table.db.scalars(own)}
    return {key: designs[key] for key in sorted(designs) if type_ in (None, designs[key].type)}


def add(table: Table, design: Design) -> None:
    held = table.db.scalar(select(func.count()).where(_own(table)))
    limits.check_count((held or 0) + 1, limits.CATALOGUE, "A catalogue", "Alterances")
    table.db.add(CatalogueEntry(campaign_id=table.campaign.id, **columns_of(design)))


def remove(table: Table, typed: str) -> str:
    table.require_gm()
    name = look_up(table, typed).name
    entry = table.db.scalar(select(CatalogueEntry).where(_own(table)).filter_by(key=fold(name)))
    if entry is None:
        raise Refusal(f"{name} is a starter entry. Only the campaign's own can be removed.")
    text = f"Remove {name} from the catalogue? Whoever bears it keeps it."
    table.confirm(f"remove entry {table.campaign.id} {entry.key}", text)
    table.db.delete(entry)
    return name


def browse(table: Table, type_: AlteranceType | None, page: int = 0) -> Listing:
    return Listing(type_, Page.of(list(visible(table, type_).values()), page, PAGE))


def look_up(table: Table, typed: str) -> Design:
    designs = visible(table)
    matches = [design for key, design in designs.items() if fold(typed) in key]
    if design := designs.get(fold(typed)) or (matches[0] if len(matches) == 1 else None):
        return design
    advice = suggest(typed, (design.name for design in matches or designs.values()))
    raise Refusal(f"The catalogue has no “{typed}”.{advice or ' Leave name out to browse it.'}")


def suggestions(table: Table, typed: str) -> list[str]:
    return [design.name for key, design in visible(table).items() if fold(typed) in key]


def _own(table: Table) -> ColumnElement[bool]:
    return CatalogueEntry.campaign_id == table.campaign.id
