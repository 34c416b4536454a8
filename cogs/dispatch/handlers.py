"""A cog's method, and how a press or a stored request gets its arguments to it."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, get_type_hints

from discord import ComponentType
from pydantic import TypeAdapter, ValidationError

from cogs.dispatch.messages import Answer, without_nonce
from rules.errors import Refusal

UNKNOWN = "I don't know that button or command any more. Please run the command again."


class Handler:
    """A cog's method, which can also be called with arguments that were stored as text."""

    def __init__(self, method: Callable[..., Awaitable[Answer]]) -> None:
        self.method = method
        _request, *parameters = inspect.signature(method).parameters.values()
        self.parameters = [parameter.name for parameter in parameters]
        self._required = {
            parameter.name for parameter in parameters if parameter.default is parameter.empty
        }
        self._adapters: dict[str, TypeAdapter[Any]] = {}

    def parse_arguments(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        if not self._required <= stored.keys():  # It is from a version that gave fewer.
            raise Refusal(UNKNOWN)
        if not self._adapters:
            hints = get_type_hints(self.method)
            self._adapters = {name: TypeAdapter(hints[name]) for name in self.parameters}
        try:
            return {name: self._adapters[name].validate_python(stored[name]) for name in stored}
        except (KeyError, ValidationError):
            raise Refusal(UNKNOWN) from None

    def arguments_of_press(self, from_id: list[str], data: Mapping[str, Any]) -> dict[str, Any]:
        """The id's arguments in order, then a menu's `values` or a form's `fields`."""
        in_order = zip(self.parameters, without_nonce(from_id), strict=False)
        arguments: dict[str, Any] = {name: text or None for name, text in in_order}
        if "values" in self.parameters:
            arguments["values"] = data.get("values", [])
        if "fields" in self.parameters:
            arguments["fields"] = {field["custom_id"]: _value_of(field) for field in _fields(data)}
        return arguments


def typed_text(data: Mapping[str, Any]) -> list[str]:
    """What was typed in a submitted form, as opposed to chosen."""
    boxes = (field for field in _fields(data) if field["type"] == ComponentType.text_input.value)
    return [_value_of(box) for box in boxes]


def _fields(data: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """Each of a submitted form's is inside its label."""
    return (label["component"] for label in data.get("components", []) if "component" in label)


def _value_of(field: Mapping[str, Any]) -> str:
    return ",".join(field.get("values") or [field.get("value") or ""])
