"""The sections of a printed page that no paste copies, such as its Alterances and its secret."""

from collections.abc import Sequence
from itertools import pairwise

from rules.stat_blocks import markup, vocabulary
from rules.words import fold

_BULLET = "•"


def find(lines: Sequence[str]) -> dict[int, str]:
    """For each line of such a section, by its number from 1: the section's heading."""
    headings: dict[int, str] = {}
    for number, (above, line) in enumerate(pairwise(lines), start=2):
        if not line.lstrip().startswith(_BULLET):
            continue
        if heading := headings.get(number - 1) or _heading(above):
            headings[number - 1] = heading
            headings[number] = heading
    return headings


def _heading(line: str) -> str | None:
    heading, _, _ = markup.without_markup(line).partition(",")
    return heading if fold(heading) in vocabulary.LEFT_OUT_HEADINGS else None
