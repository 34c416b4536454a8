"""The answer to /campaign export."""

from collections.abc import Sequence

from cogs.dispatch.messages import File, Reply
from cogs.dispatch.text import lines, small
from transfer.exporting import ExportedFile, Format

_ABOUT = {
    Format.JSON: "The whole campaign. `/campaign import` brings it back, here or anywhere.",
    Format.XLSX: "The campaign as sheets. Edit them, then use `/campaign import`.",
}
_IN_PARTS = {
    Format.JSON: "It is in {count} parts. Keep them all, and import them one after another.",
    Format.XLSX: "It is in {count} parts. Each can be imported by itself.",
}


def exported(format_: Format, files: Sequence[ExportedFile]) -> list[Reply]:
    """A message for each file."""
    count = len(files)
    introduction = lines(
        _ABOUT[format_],
        _IN_PARTS[format_].format(count=count) if count > 1 else None,
        small("It holds every secret, so keep it from players."),
    )
    replies = []
    for number, file in enumerate(files, 1):
        text = introduction if number == 1 else f"Part {number} of {count}."
        replies.append(Reply(text, files=[File(file.name, file.data)]))
    return replies
