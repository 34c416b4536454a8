"""Sharing a sweep's strands out among menus, since it can have more than one menu holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from cogs.dispatch.messages import MENU, ROW
from cogs.sorte import wording
from rules.strands import Suit

MOST_MENUS = ROW - 1  # The last row is for buttons.


@dataclass(frozen=True)
class MenuShare:
    places: slice
    initials: str | None  # Such as "A–L", unless this is the only menu.

    def prompt(self, words: str) -> str:
        return f"{words} ({self.initials})" if self.initials else words


def share_out(names: Sequence[str]) -> list[MenuShare]:
    """`names` has the other person of each strand, in alphabetical order.

    The shares are of about one size.
    """
    if not names:
        return []
    if len(names) <= MENU:
        return [MenuShare(slice(0, len(names)), initials=None)]
    even_size = ceil(len(names) / ceil(len(names) / MENU))
    size = min(ceil(even_size / len(Suit)) * len(Suit), MENU)  # A person's suits stay together.
    shares = []
    for start in range(0, len(names), size):
        stop = min(start + size, len(names))
        shares.append(MenuShare(slice(start, stop), wording.initials(names[start:stop])))
    return shares[:MOST_MENUS]
