"""Clearing what was picked in a menu when its message is updated, as Discord's own apps do."""

from itertools import count
from typing import Any

import simcord
from simcord.components import walk_components

_FIRST_UNUSED_NUMBER = 1_000


def clear_on_update(env: simcord.Env) -> None:
    """SimCord's page remembers a pick by the component's number, so each update renumbers menus."""
    edit_message = env.backend.edit_message
    numbers = count(_FIRST_UNUSED_NUMBER)

    def edit_and_renumber(channel_id: int, message_id: int, fields: dict[str, Any]) -> Any:
        message = edit_message(channel_id, message_id, fields)
        for component in walk_components(message.components):
            is_menu = "placeholder" in component
            if is_menu:
                component["id"] = next(numbers)
        return message

    env.backend.edit_message = edit_and_renumber  # type: ignore[method-assign]
