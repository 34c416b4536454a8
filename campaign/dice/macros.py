"""A character's saved rolls."""

from dataclasses import dataclass

from sqlalchemy import func, select

from campaign import limits
from campaign.models import Character, Macro
from campaign.people import naming
from campaign.table import Table
from campaign.values import Page
from rules import notation
from rules.errors import Refusal
from rules.rolls import Call, plan
from rules.words import fold, suggest

PAGE = 10


@dataclass(frozen=True)
class Saved:
    character_id: int
    character: str
    macros: Page[tuple[str, str]]


def find(table: Table, character: Character, name: str) -> Macro | None:
    return table.db.get(Macro, (character.id, fold(name)))


def save(table: Table, character: str | None, typed: str, dice: str) -> tuple[str, str]:
    acting = naming.acting(table, character)
    name = limits.tidy_name(typed)
    dice = limits.tidy(dice, "A dice expression", notation.MOST_CHARACTERS)
    plan(Call(dice), acting.stats)  # Better refused now than in the middle of a scene.
    if _reads_as_dice(name, acting):
        raise Refusal(f"“{name}” is itself a roll, which the macro would hide. Pick another name.")
    if old := find(table, acting, name):
        table.note(f"It was {old.dice}.")
    else:
        held = table.db.scalar(select(func.count()).where(Macro.character_id == acting.id))
        limits.check_count((held or 0) + 1, limits.MACROS, "A sheet", "macros")
    table.db.merge(Macro(character_id=acting.id, key=fold(name), name=name, dice=dice))
    return name, dice


def remove(table: Table, character: str | None, typed: str) -> str:
    acting = naming.acting(table, character)
    macro = find(table, acting, typed)
    if macro is None:
        advice = suggest(typed, names(table, acting))
        raise Refusal(f"{acting.name} has no macro called “{typed}”.{advice}")
    text = f"Delete the macro {macro.name} ({macro.dice})?"
    table.confirm(f"delete macro {acting.id} {macro.key}", text)
    table.db.delete(macro)
    return macro.name


def listing(table: Table, character: str | None) -> Saved:
    return reopen(table, naming.acting(table, character).id, 0)


def reopen(table: Table, character_id: int, page: int) -> Saved:
    character = table.fetch(Character, character_id)
    table.require_control(character)
    return Saved(character.id, character.name, Page.of(_all(table, character), page, PAGE))


def suggestions(table: Table, typed: str, character: str | None) -> list[str]:
    saved = names(table, naming.acting(table, character))
    return [name for name in saved if fold(typed) in fold(name)]


def names(table: Table, character: Character) -> list[str]:
    return [name for name, _ in _all(table, character)]


def _all(table: Table, character: Character) -> list[tuple[str, str]]:
    saved = select(Macro).where(Macro.character_id == character.id).order_by(Macro.key)
    return [(macro.name, macro.dice) for macro in table.db.scalars(saved)]


def _reads_as_dice(name: str, character: Character) -> bool:
    try:
        return not plan(Call(name), character.stats).label
    except Refusal:
        return False
