"""The difference between two snapshots, in words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from campaign.core.edits import Summary, differences
from campaign.core.phrases import in_words
from campaign.sorte.truth.state import StrandState
from rules.alterances import Design, Effect
from rules.calendar import format_date
from rules.strands import Suit, direction_sentence
from transfer.spreadsheet.applying import word_changes
from transfer.spreadsheet.snapshot import Grant, GrantKey, Person, Snapshot, StrandKey

Key = TypeVar("Key")
Thing = TypeVar("Thing")

_CLEAR_WITHOUT_A_LABEL = ("Standing", "Mastery", "type", "effects")


@dataclass(frozen=True)
class Changes:
    """What happens to one kind of thing, a line for each."""

    singular: str
    plural: str
    added: tuple[str, ...]
    changed: tuple[str, ...]


class _Description(NamedTuple):
    title: str
    details: Summary
    suit: Suit | None = None  # Of a strand.
    words: tuple[str, ...] = ()  # What is new on a character's page.


def between(before: Snapshot, after: Snapshot) -> tuple[Changes, ...]:
    cast = _lines(before.cast, after.cast, partial(_describe_person, before))
    strands = _lines(before.strands, after.strands, partial(_describe_strand, after))
    entries = _lines(before.catalogue, after.catalogue, _describe_entry)
    grants = _lines(before.grants, after.grants, partial(_describe_grant, after))
    every_kind = (
        Changes("character", "characters", *cast),
        Changes("strand", "strands", *strands),
        Changes("catalogue entry", "catalogue entries", *entries),
        Changes("granted Alterance", "granted Alterances", *grants),
    )
    return tuple(changes for changes in every_kind if changes.added or changes.changed)


def differing(before: Mapping[Key, Thing], after: Mapping[Key, Thing]) -> dict[Key, Thing]:
    """Whatever is new or changed."""
    return {key: thing for key, thing in after.items() if before.get(key) != thing}


def _lines(
    before: Mapping[Key, Thing],
    after: Mapping[Key, Thing],
    describe: Callable[[Key, Thing], _Description],
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The lines of what is added, and of what is changed. Renames come first, to be seen."""
    added = []
    renamed: list[str] = []
    changed: list[str] = []
    for key, thing in differing(before, after).items():
        new = describe(key, thing)
        if key in before:
            old = describe(key, before[key])
            lines = changed if new.title == old.title else renamed
            lines.append(_line_for_changed(old, new))
        else:
            added.append(_line_for_new(new))
    return tuple(added), (*renamed, *changed)


def _line_for_changed(old: _Description, new: _Description) -> str:
    title = new.title if new.title == old.title else f"{old.title} → {new.title}"
    if new.suit and "cut" in new.details:
        return _line(title, ["cut"])
    edits = [in_words(edit) for edit in differences(old.details, new.details)]
    return _line(title, [*edits, *new.words])


def _line_for_new(description: _Description) -> str:
    details = dict(description.details)
    # A strand's direction names both people, so it can stand in for the title.
    if description.suit and "direction" in details:
        title = f"{details.pop('direction')} ({description.suit.title()})"
        return _line(title, _labelled(details))
    return _line(description.title, [*_labelled(details), *description.words])


def _line(title: str, parts: list[str]) -> str:
    return f"{title}: {', '.join(parts)}" if parts else title


def _labelled(details: Summary) -> list[str]:
    return [
        str(detail) if label in _CLEAR_WITHOUT_A_LABEL else f"{label} {detail}"
        for label, detail in details.items()
        if detail is not None
    ]


def _describe_person(before: Snapshot, key: str, person: Person) -> _Description:
    words = tuple(word_changes.gains(before.cast.get(key), person))
    return _Description(person.name, person.summary, words=words)


def _describe_strand(snapshot: Snapshot, key: StrandKey, state: StrandState) -> _Description:
    first_key, second_key, suit = key
    first = snapshot.cast[first_key].name
    second = snapshot.cast[second_key].name
    details: dict[str, object] = {}
    if not state.present:
        details["cut"] = "yes"
    if state.direction:
        details["direction"] = direction_sentence(suit, state.direction, first, second)
    details["flavor"] = state.flavor
    if state.born_day is not None and state.born_day > snapshot.today:
        details["begins"] = format_date(snapshot.first_date + state.born_day)
    else:
        details["age"] = state.details(snapshot.today).age
    details[f"importance to {first}"] = state.importance_first
    details[f"importance to {second}"] = state.importance_second
    return _Description(f"{first} and {second}, {suit.title()}", details, suit)


def _describe_entry(_key: str, design: Design) -> _Description:
    return _Description(design.name, _design_details(design))


def _describe_grant(snapshot: Snapshot, key: GrantKey, grant: Grant) -> _Description:
    bearer_key, _ = key
    details = _design_details(grant.design)
    details["exposure"] = grant.exposure
    details["onset"] = grant.arrival.onset
    return _Description(f"{grant.design.name} on {snapshot.cast[bearer_key].name}", details)


def _design_details(design: Design) -> dict[str, object]:
    effects = "; ".join(map(_effect_in_words, design.effects))
    return {"type": design.type, "effects": effects or None, "look": design.appearance or None}


def _effect_in_words(effect: Effect) -> str:
    if effect.discipline:
        return f"{effect.kind} {effect.text} ({effect.discipline})"
    return f"{effect.kind} {effect.text}"
