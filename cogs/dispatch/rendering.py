"""Fitting a `Reply` within Discord's limits, which discord.py does not check."""

import io
from collections.abc import Sequence
from typing import Any

import discord
from discord import ComponentType, ui

from cogs.dispatch import markdown
from cogs.dispatch.messages import Button, File, Menu, Reply, Row, with_nonce

CONTENT = 2_000
DESCRIPTION = 4_096
EMBEDS = 6_000
MOST_EMBEDS = 10
BUTTON_LABEL = 80
CHOICE = 100


def size(text: str) -> int:
    """The length in UTF-16 units, the stricter of the ways in which Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (most - 1)]
    return kept.decode("utf-16-le", "ignore") + "…"  # Half of a character is dropped.


def chunks(text: str, most: int) -> list[str]:
    """Whole lines, in as few pieces as will hold them. One overlong line is a piece by itself."""
    pieces: list[str] = []
    for line in text.splitlines():
        if pieces and size(pieces[-1]) + size(line) < most:
            pieces[-1] += f"\n{line}"
        else:
            pieces.append(line)
    return [piece for piece in pieces if piece.strip()]


def message(reply: Reply, *, editing: bool = False) -> dict[str, Any]:
    """The arguments with which discord.py sends a reply, or puts it over another message."""
    content, descriptions, attached = _fitted(reply)
    embeds = [discord.Embed(description=text, colour=reply.colour) for text in descriptions]
    files = [
        discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in attached
    ]
    pings = () if editing else reply.pings  # Allowing one would add them to a private thread.
    arguments: dict[str, Any] = {
        "content": content,
        "embeds": embeds,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False,
            replied_user=False,
            users=[discord.Object(ping.id) for ping in pings if not ping.is_role],
            roles=[discord.Object(ping.id) for ping in pings if ping.is_role],
        ),
    }
    view = _view(reply)
    if editing:
        return arguments | {"attachments": files, "view": view}
    if files:
        arguments["files"] = files
    if view:
        arguments["view"] = view
    return arguments


def fits_as_content(text: str) -> bool:
    return size(text) <= CONTENT and len(markdown.split(text)) == 1


def _fitted(reply: Reply) -> tuple[str, list[str], Sequence[File]]:
    """Nothing is cut silently: what overflows moves to the embeds, and from there to a file."""
    content = reply.content
    body = reply.body
    files = reply.files
    if not fits_as_content(content):
        body = f"{content}\n{body}"
        content = clip(markdown.split(content)[0], CONTENT // 4)
    pieces = _descriptions(body)
    too_long = size(body) > EMBEDS or any(size(piece) > DESCRIPTION for piece in pieces)
    if too_long or len(pieces) > MOST_EMBEDS:
        files = [*files, File("answer.md", body.encode(errors="replace"))]
        *pieces, last = _descriptions(clip(body, DESCRIPTION - CHOICE))[:MOST_EMBEDS]
        pieces.append(f"{last}\n**Too long to show. The file has all of it.**")
    return content, pieces, files


def _descriptions(body: str) -> list[str]:
    return [piece for part in markdown.split(body) for piece in chunks(part, DESCRIPTION)]


def _view(reply: Reply) -> ui.View | None:
    rows = [row for row in reply.rows if _has_controls(row)]
    return _Rows(rows) if rows else None


def _has_controls(row: Row) -> bool:
    if isinstance(row, Menu):
        return bool(row.options) or row.of_members
    return bool(row)


class _Rows(ui.View):
    """Components as Discord takes them. discord.py's own items are slow to make."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # discord.py keeps no stopped view. Presses are routed by id instead.

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {"type": ComponentType.action_row.value, "components": _components(row)}
            for row in self._rows
        ]


def _components(row: Row) -> list[Any]:
    return [select(row).to_component_dict()] if isinstance(row, Menu) else list(map(_button, row))


def _button(button: Button) -> dict[str, Any]:
    target = {"url": button.url} if button.url else {"custom_id": button.id}
    return {
        "type": ComponentType.button.value,
        "style": button.style.value,
        "label": clip(button.label, BUTTON_LABEL),
        **target,
    }


def select(menu: Menu, *, required: bool = True) -> ui.Item[Any]:
    if menu.of_members:
        # On the desktop, an edit clears this kind of menu only if its id changes.
        return ui.UserSelect(custom_id=with_nonce(menu.id), placeholder=menu.prompt)
    options = [discord.SelectOption(**option) for option in option_arguments(menu)]
    return ui.Select(
        custom_id=menu.id,
        placeholder=clip(menu.prompt, CHOICE),
        options=options,
        min_values=int(required and not menu.many),
        max_values=len(options) if menu.many else 1,
        required=required and not menu.many,
    )


def option_arguments(menu: Menu) -> list[dict[str, Any]]:
    """As discord.py takes them for a menu's options, for radio buttons and for checkboxes."""
    hints = menu.hints or {}
    return [
        {
            "label": clip(label, CHOICE),
            "value": value,
            "description": clip(hints[value], CHOICE) if hints.get(value) else None,
            "default": value in menu.chosen,
        }
        for value, label in menu.options.items()
    ]
