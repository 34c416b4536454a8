"""Lists of text from a file, which may be too long for a message."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from cogs.dispatch.messages import File
from cogs.dispatch.rendering import clip
from cogs.dispatch.text import aside, bullet, lines, plain

MOST_SHOWN = 10
LONG_LINE = 300
SHORT_LINE = 160
_LARGEST_ATTACHMENT = 5 * 2**20


@dataclass(frozen=True)
class Listing:
    texts: Sequence[str]
    most_shown: int = MOST_SHOWN
    longest_line: int = SHORT_LINE

    def shown(self) -> str:
        """With bullets, since on a phone most lines wrap."""
        texts = self.texts[: self.most_shown]
        shown = [bullet(plain(clip(text, self.longest_line))) for text in texts]
        if len(self.texts) > self.most_shown:
            shown.append(aside(f"… and {len(self.texts) - self.most_shown:,} more"))
        return lines(*shown)

    def shown_under(self, title: str) -> str:
        """Nothing, if the list is empty."""
        return lines(f"**{title}**", self.shown()) if self.texts else ""

    @property
    def is_cut(self) -> bool:
        has_long_lines = any(len(text) > self.longest_line for text in self.texts)
        return has_long_lines or len(self.texts) > self.most_shown


def attached_if_cut(filename: str, *listings: Listing) -> list[File]:
    """A file with all of the lists, if the message has no room for one of them."""
    if not any(listing.is_cut for listing in listings):
        return []
    data = bytearray()
    for text in chain.from_iterable(listing.texts for listing in listings):
        if len(data) > _LARGEST_ATTACHMENT:
            data += b"The rest is too long to list.\n"
            break
        data += f"{text}\n".encode()
    return [File(filename, bytes(data))]
