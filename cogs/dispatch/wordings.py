"""Words for the values that shared code passes on without knowing what they are.

A feature registers a function for each type of its own, in its `inbox.py`, `cards.py` or
`recap.py`.
"""

from dataclasses import dataclass
from functools import cache, singledispatch
from importlib import import_module
from importlib.resources import files

from cogs.dispatch.messages import Button, Reply


@dataclass(frozen=True)
class Pointer:
    """A few words on something that waits, with the button that opens it."""

    text: str
    button: Button | None = None
    for_all: Button | None = None  # In an inbox: deals with every item of its kind at once.


@dataclass(frozen=True)
class RecapLine:
    """A few words on something that happened, under the heading that it shares with its like."""

    heading: str
    text: str
    stands_alone: bool = False  # Whether it needs a line of its own.


@singledispatch
def recap_item(what: object) -> RecapLine:
    raise NotImplementedError(f"No cog words the recap item {type(what).__name__}")


@singledispatch
def inbox_item(item: object) -> Pointer:
    raise NotImplementedError(f"No cog words the inbox item {type(item).__name__}")


@singledispatch
def nudge(about: object) -> Pointer:
    """The words go in DMs too, so they name nobody. With no button, it has Inbox."""
    raise NotImplementedError(f"No cog words the nudge {type(about).__name__}")


@singledispatch
def card(view: object) -> Reply:
    """Its pings are sent only when it is first posted, or moves."""
    raise NotImplementedError(f"No cog words the card {type(view).__name__}")


@cache
def load() -> None:
    """Import the modules in which features register."""
    for folder in sorted(files("cogs").iterdir(), key=lambda entry: entry.name):
        for module in ("inbox", "cards", "recap", "help"):
            if folder.joinpath(f"{module}.py").is_file():
                import_module(f"cogs.{folder.name}.{module}")
