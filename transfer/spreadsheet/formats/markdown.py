"""The cells of a Markdown table, as its reader sees them."""

import re
from collections.abc import Iterable

from markdown_it import MarkdownIt

RULE = re.compile(r"[\s:|]*-{3}[-\s:|]*")
"""The line under the header."""

_MARKUP = re.compile(r"[*_`\[<\\&]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_PARSER = MarkdownIt()


def is_table(lines: Iterable[str]) -> bool:
    """Whether lines that are separated by bars are Markdown, as against plain data."""
    return any(line.lstrip().startswith("|") or RULE.fullmatch(line) for line in lines)


def hide_escaped_bars(line: str) -> str:
    """So that they separate no cells. `plain_text` brings them back."""
    return line.replace("\\|", "&#124;")


def plain_text(cell: str) -> str:
    if not _MARKUP.search(cell):  # Most cells have none, and parsing is slow.
        return cell
    return "\n".join(map(_plain_line, _LINE_BREAK.split(cell)))


def _plain_line(line: str) -> str:
    [inline] = _PARSER.parseInline(line)
    text = "".join(token.content for token in inline.children or ())
    return _WIKI_LINK.sub(r"\1", text)
