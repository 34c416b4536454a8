"""Counting markdown elements. Discord's clients show only the first hundred of a text."""

import re

MOST_ELEMENTS = 90  # Discord documents neither the limit nor how it counts, so this leaves room.

_ELEMENT = re.compile(
    r"""
    \\.                                             # Escaped, and so plain text.
    | (?P<element>
        ```[\s\S]*?``` | `[^`\n]+`
        | <[@#/t][^>\n]+>                           # A mention or a time.
        | [\u2600-\u27bf\U0001f000-\U0001faff]      # An emoji.
        | (?P<mark>\*\*|~~|__|\|\||\*) (?P<inner>(?:\\.|[^\\\n])+?) (?P=mark)(?!\*)
    )""",
    re.VERBOSE,
)
_MAY_START_ONE = re.compile(r"[`<*~_|\u2600-\u27bf\U0001f000-\U0001faff]")  # Far quicker to count.


def elements(text: str) -> int:
    return sum(map(_elements_in, _ELEMENT.finditer(text)))


def split(text: str) -> list[str]:
    """Pieces with few enough elements. Each ends with a line if it can, and never in an element."""
    if len(_MAY_START_ONE.findall(text)) <= MOST_ELEMENTS:
        return [text]
    pieces = []
    piece_start = 0
    in_piece = 0  # Elements so far.
    line_start = 0
    in_line = 0
    previous_end = 0
    for found in _ELEMENT.finditer(text):
        line_break = text.rfind("\n", previous_end, found.start())
        if line_break >= 0:
            line_start = line_break + 1
            in_line = 0
        previous_end = found.end()
        added = _elements_in(found)
        if in_piece + added > MOST_ELEMENTS:
            if in_line + added > MOST_ELEMENTS:  # The line is too much by itself, so it is cut.
                line_start = found.start()
                in_line = 0
            pieces.append(text[piece_start:line_start])
            piece_start = line_start
            in_piece = in_line
        in_piece += added
        in_line += added
    return [*pieces, text[piece_start:]]


def _elements_in(found: re.Match[str]) -> int:
    if not found["element"]:
        return 0
    return 1 + elements(found["inner"] or "")
