"""What a kind of change is. Each feature declares its own in its `change_kinds.py`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaign.core.phrases import WORDINGS, Wording, by_kind, wording


@dataclass(frozen=True)
class ChangeKind(Wording):
    """Its text follows the maker's name in /undo, so its values must be no secret from them."""

    in_public: str | None = None  # What the table is told of its undoing, if that must be less.
    only_gm_undoes: bool = False
    is_move: bool = False  # Moves are so many that they are counted apart from other changes.
    has_many_rows: bool = False  # Its preview then says how many of what would come and go.


class _Changed(Wording):
    def text_for(self, values: Mapping[str, Any]) -> str:
        if values["before"] is None:
            return "{what} {after}"
        if values["after"] is None:
            return "{what} {before} removed"
        return self.text


def change_kind(kind: str, text: str, **options: Any) -> ChangeKind:
    declared = ChangeKind(kind, text, **options)
    WORDINGS.add(declared)
    return declared


def kind_named(kind: str) -> ChangeKind:
    declared = by_kind()[kind]
    assert isinstance(declared, ChangeKind), kind
    return declared


def moves() -> list[str]:
    kinds = (declared for declared in WORDINGS if isinstance(declared, ChangeKind))
    return [declared.kind for declared in kinds if declared.is_move]


CREATE = change_kind("create", "made {character:person}")

# The parts of an edit that any feature may log.
CHANGED = WORDINGS.add(_Changed("changed", "{what:stat} {before} → {after}"))
RENAMED = wording("renamed", "Name {before:person} → {after:person}")
NOTE = wording("note", "{text}")
