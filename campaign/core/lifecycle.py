"""What a feature does by code when a character is merged, deleted, retired, unlisted or listed.

It declares that in its `policies.py`. Most tables need only the policy on their key.
"""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import ColumnElement

from campaign.core.context import Context
from campaign.core.features import Registry
from campaign.core.models import Character
from campaign.core.models.policies import OnRetire, character_keys, models
from storage.columns import Base


class Rows(NamedTuple):
    model: type[Base]
    condition: ColumnElement[bool]


MERGE_STEPS: Registry[Callable[[Context, Character, Character], None]] = Registry("policies")
on_merge = MERGE_STEPS.add
"""Gets the character who goes and the one who stays, before any key is moved by its policy."""

DELETE_STEPS: Registry[Callable[[Context, Character], None]] = Registry("policies")
on_delete = DELETE_STEPS.add
"""Runs just before the character is deleted."""

RETIRE_STEPS: Registry[Callable[[Context, Character], None]] = Registry("policies")
on_retire = RETIRE_STEPS.add
"""Runs once the character has become an unlisted NPC."""

UNLIST_STEPS: Registry[Callable[[Context, Character], None]] = Registry("policies")
on_unlist = UNLIST_STEPS.add
"""Runs when a GM unlists an NPC, who may come back under another name."""

LIST_STEPS: Registry[Callable[[Context, Character], None]] = Registry("policies")
on_list = LIST_STEPS.add
"""Runs when an unlisted NPC is listed, and so is named wherever the table sees them."""

SECRETS: Registry[Callable[[int], Rows]] = Registry("policies")
secrets = SECRETS.add
"""Gets a character's id. It is `OnRetire.SECRET` for only some of a table's rows."""


def set_unlisted(ctx: Context, character: Character, *, unlisted: bool) -> None:
    if character.unlisted != unlisted:
        character.unlisted = unlisted
        follow_listing(ctx, character)


def follow_listing(ctx: Context, character: Character) -> None:
    """For a character who has just been unlisted, or listed."""
    for step in UNLIST_STEPS if character.unlisted else LIST_STEPS:
        step(ctx, character)


def secrets_about(character_id: int) -> list[Rows]:
    """The rows for whose sake a character is retired rather than deleted."""
    by_policy = [
        Rows(models()[key.table.name], key == character_id)
        for key in character_keys(OnRetire.SECRET)
    ]
    return by_policy + [declared(character_id) for declared in SECRETS]
