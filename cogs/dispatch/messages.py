"""An answer as plain values. Only `rendering` turns one into a Discord message."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from discord import ButtonStyle

from campaign.core.context import Context
from campaign.core.page import Page
from campaign.core.users import Mention
from rules.errors import Refusal

VIOLET = 0x8E6FD0
GREEN = 0x3BA55D
RED = 0xD9534F
GREY = 0x8A8F98

ROW = 5
MENU = 25

_NONCE = re.compile(r"#[0-9a-f]{8}")


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    url: str | None = None

    @classmethod
    def link(cls, label: str, url: str) -> "Button":
        """Pressing it sends the bot nothing."""
        return cls(label, "", ButtonStyle.link, url)


@dataclass(frozen=True)
class Menu:
    prompt: str
    id: str
    options: Mapping[str, str]  # Each value, with its label.
    chosen: Sequence[str | None] = ()
    many: bool = False
    hints: Mapping[str, str] | None = None
    of_members: bool = False  # Discord's own picker, which gives a member's id.


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Reply:
    content: str  # Holds the result, since some people turn embeds off.
    body: str = ""
    rows: Sequence[Row] = ()
    colour: int = VIOLET
    files: Sequence[File] = ()
    private: bool = True
    pings: Sequence[Mention] = ()
    replaces: bool = False  # Whether it replaces the message whose button was pressed.
    posts: Sequence["Post"] = ()
    on_sent: Callable[[Context, int, int], None] | None = None
    """An action that is given the channel and message, once this has been sent in public."""

    def in_place(self) -> "Reply":
        return replace(self, replaces=True)

    def with_button(self, button: Button) -> "Reply":
        """After the last button or, where there is no room, on a new row."""
        rows = [row for row in self.rows if row]
        last = rows[-1] if rows else None
        if last and not isinstance(last, Menu) and len(last) < ROW:
            return replace(self, rows=[*rows[:-1], [*last, button]])
        return replace(self, rows=[*rows, [button]])

    def has_button(self, label: str) -> bool:
        buttons = (button for row in self.rows if not isinstance(row, Menu) for button in row)
        return any(button.label == label for button in buttons)

    def then(self, *posts: "Post") -> "Reply":
        return replace(self, posts=(*self.posts, *posts))


@dataclass(frozen=True)
class Post:
    """A message that follows an answer, here or in another channel."""

    reply: Reply
    channel_id: int | None = None
    private: bool = False  # Only for the caller.
    instead_of: int | None = None  # An old message, which goes once this one is posted.


@dataclass(frozen=True)
class Field:
    """A box to type in or, with `options`, a choice. `forms` decides how that is drawn."""

    id: str
    label: str
    hint: str | None = None
    value: str | None = None
    required: bool = True
    most: int = 100
    options: Mapping[str, str] | None = None
    hints: Mapping[str, str] | None = None
    many: bool = False  # Its value is then those chosen, joined by commas.


@dataclass(frozen=True)
class Form:
    title: str
    id: str
    fields: Sequence[Field]

    def __post_init__(self) -> None:
        if not self.fields:  # Discord refuses an empty form.
            raise Refusal("That button is out of date: there is nothing left to fill in.")


Answer = Reply | Form


def custom_id(control: str, *arguments: int | str | None) -> str:
    """Names a `@control` and its arguments. Clients can read it, so it must hold no secret."""
    texts = ("" if argument is None else str(argument) for argument in arguments)
    return ":".join([control, *texts])


def with_nonce(control_id: str) -> str:
    """An id for the same control that no client has seen before."""
    return f"{control_id}:#{secrets.token_hex(4)}"


def without_nonce(arguments: Sequence[str]) -> Sequence[str]:
    has_nonce = arguments and _NONCE.fullmatch(arguments[-1])
    return arguments[:-1] if has_nonce else arguments


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]


def buttons_or_menu(prompt: str, control: str, labels: Mapping[int, str], most: int = 3) -> Row:
    """One press either way. The control takes an id or, from the menu, `values`."""
    if len(labels) <= most:
        return [
            Button(f"{prompt}: {label}", custom_id(control, row_id))
            for row_id, label in labels.items()
        ]
    options = {str(row_id): label for row_id, label in islice(labels.items(), MENU)}
    return Menu(prompt, custom_id(control, None), options)


def page_buttons(page: Page[Any], control: str, *arguments: int | str | None) -> list[Button]:
    """Previous and Next. The page number is the control's last argument."""
    turns = {"Previous": page.number - 1, "Next": page.number + 1}
    return [
        Button(label, custom_id(control, *arguments, number))
        for label, number in turns.items()
        if 0 <= number < page.pages
    ]
