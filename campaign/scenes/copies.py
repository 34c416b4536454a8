"""Numbered copies of an NPC: Guard 1 to Guard 3, from "Guard x3"."""

from collections.abc import Container, Iterable
from copy import deepcopy
from dataclasses import dataclass

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.dice import macros
from campaign.names import lookup, registry
from campaign.names.multiples import Multiple
from campaign.names.searching import known_names
from rules.errors import Refusal
from rules.matching import near_miss
from rules.phrasing import counted
from rules.words import fold

# What a copy takes from its original, besides macros. Wounds, points and strands stay behind.
_SHEET_COLUMNS = ("stats", "mastery", "weapons", "notes", "about", "secret", "arcana")


@dataclass(frozen=True, kw_only=True)
class Copies:
    """For the GM's preview."""

    name: str
    has_original: bool
    close_name: str | None  # With no original, a name that this may be a typo of.
    new: tuple[str, ...]
    passed_over: tuple[str, ...]  # They have the numbered name, but are no fresh copy.


def numbered(
    ctx: Context, multiple: Multiple, taken_keys: Container[str]
) -> tuple[list[Character], Copies]:
    """The copies with the lowest numbers, except those whose names are taken in this place.

    One who exists is used again if a new copy would be no different, so a scene's guards are also
    its fight's. Otherwise that number is passed over, and nobody's sheet or wounds are touched.
    """
    original = _original(ctx, multiple)
    name = original.name if original else lookup.new_name(multiple.name)
    close_name = None if original else _close_name(ctx, name)
    people: list[Character] = []
    new = []
    passed_over = []
    number = 0
    while len(people) < multiple.count:
        number += 1
        numbered_name = f"{name} {number}"
        if fold(numbered_name) in taken_keys:
            continue
        npc = registry.by_name(ctx, numbered_name)
        if npc is None:
            npc = registry.make(ctx, numbered_name, unlisted=False)
            new.append(npc.name)
            if original:
                copy_sheet(ctx, original, npc)
        elif not _is_fresh_copy(npc, original):
            passed_over.append(npc.name)
            continue
        people.append(npc)
    copies = Copies(
        name=name,
        has_original=original is not None,
        close_name=close_name,
        new=tuple(new),
        passed_over=tuple(passed_over),
    )
    return people, copies


def among(people: Iterable[Character], multiple: Multiple, place: str) -> list[Character]:
    """As many of those who are numbered copies as it asks for, from the lowest number."""
    _check_count(multiple)
    by_number = {}
    for person in people:
        name, _, number = person.name.rpartition(" ")
        if number.isdecimal() and fold(name) == fold(multiple.name):
            by_number[int(number)] = person
    if len(by_number) < multiple.count:
        there = counted(len(by_number), "numbered copy", "numbered copies")
        raise Refusal(f"The {place} has {there} of {multiple.name}, and not {multiple.count:,}.")
    return [by_number[number] for number in sorted(by_number)[: multiple.count]]


def copy_sheet(ctx: Context, original: Character, copy: Character) -> None:
    for column in _SHEET_COLUMNS:
        setattr(copy, column, deepcopy(getattr(original, column)))
    macros.copy_all(ctx, original, copy)


def _original(ctx: Context, multiple: Multiple) -> Character | None:
    """Only by the whole name, since Guard is also a part of Guard 1 and of Captain of the Guard."""
    _check_count(multiple)
    original = registry.by_name(ctx, multiple.name)
    if original is None:
        registry.check_not_the_party(multiple.name)
        if multiple.name.startswith(("@", "<@")):
            raise Refusal("Only an NPC can be copied, and that names a member.")
    elif original.player_id:
        raise Refusal(f"Only an NPC can be copied, and {original.name} is a player's character.")
    return original


def _check_count(multiple: Multiple) -> None:
    if multiple.count < 1:
        raise Refusal(f"That asks for none of {multiple.name}. Give a number from 1, as in x3.")


def _close_name(ctx: Context, name: str) -> str | None:
    unnumbered = (known for known in known_names(ctx) if not known[-1].isdigit())
    return near_miss(name, unnumbered)


def _is_fresh_copy(character: Character, original: Character | None) -> bool:
    health = character.health
    if character.player_id or health.flesh or health.dramatic:
        return False
    if original is None:
        return True
    return all(getattr(character, column) == getattr(original, column) for column in _SHEET_COLUMNS)
