"""Putting users' text, and a few common things, into Discord's markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from rules.phrasing import counted

if TYPE_CHECKING:  # `moirai roll` words its dice with this file, and must not load the models.
    from campaign.core.page import Page
    from campaign.core.users import Mention

# discord.py's own escaping misses mentions, masked links and headings, and leaves addresses live.
_MARKUP = re.compile(
    r"[\\*_~|`\[\]<]|:(?=//)|@(?=everyone|here)|^[#>+-]|(?<=^\d)\.(?= )", re.MULTILINE
)
_EMOJI = re.compile(r"(<a?:\w{2,32}:\d{1,20}>)", re.ASCII)
_EMOJI_OR_MENTION = re.compile(r"(<(?:a?:\w{2,32}:|@[!&]?|#)\d{1,20}>)", re.ASCII)
_BAR = 12  # Narrow enough for a phone.


def plain(text: str) -> str:
    """Shown as typed."""
    return _escaped(text, _EMOJI)


def label(text: str) -> str:
    """Shown as in chat, with its mentions. They ping nobody: only a `Reply`'s `pings` do."""
    return _escaped(text, _EMOJI_OR_MENTION)


def _escaped(text: str, spared: re.Pattern[str]) -> str:
    if not _MARKUP.search(text):
        return text
    pieces = spared.split(text)  # Every other one is a match.
    pieces[::2] = [_MARKUP.sub(r"\\\g<0>", piece) for piece in pieces[::2]]
    return "".join(pieces)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def small(text: str) -> str:
    """A footnote in a message's content."""
    return f"-# {text}"


def aside(text: str) -> str:
    """A footnote in an embed, where not every client draws small text."""
    return f"*{text}*"


def lines(*parts: str | None) -> str:
    """One on each line, leaving out the empty ones."""
    return "\n".join(filter(None, parts))


def paragraphs(parts: Iterable[str | None]) -> str:
    """Some clients close up an empty line in an embed, so each holds a zero-width space."""
    return "\n\u200b\n".join(filter(None, parts))


def bullet(text: str) -> str:
    """Not a markdown list, which would indent whatever follows it."""
    return f"• {text}"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def mention(who: Mention) -> str:
    return f"<@&{who.id}>" if who.is_role else f"<@{who.id}>"


def mentions(who: Iterable[Mention]) -> str:
    return ", ".join(map(mention, who))


def percent(chance: float, decimals: int = 0) -> str:
    """Only the impossible shows as 0%, and only the certain as 100%."""
    step = 10**-decimals
    if 0 < chance * 100 < step / 2:
        return f"<{step}%"
    if 100 - step / 2 <= chance * 100 < 100:
        return f">{100 - step}%"
    return f"{chance:.{decimals}%}"


def tally(page: Page[Any], singular: str, plural: str | None = None) -> str:
    if page.more_than:
        return dotted(
            f"more than {counted(page.more_than, singular, plural)}", f"page {page.number + 1}"
        )
    return dotted(counted(page.total, singular, plural), page_number(page))


def page_number(page: Page[Any]) -> str:
    return f"page {page.number + 1} of {page.pages}" if page.pages > 1 else ""


def chart(rows: Iterable[tuple[str, float, str]]) -> str:
    """Each row is a label, how full its bar is, and a figure."""
    rows = list(rows)
    width = max(len(label) for label, _, _ in rows)
    bars = (
        f"{label:<{width}} {'█' * round(full * _BAR):·<{_BAR}} {figure:>6}"
        for label, full, figure in rows
    )
    return lines("```", *bars, "```")
