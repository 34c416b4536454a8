"""Laying out a recap's items under their headings, in as much room as a phone has."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap

from campaign.core.recaps import Item
from cogs.dispatch import wordings
from cogs.dispatch.text import bullet, dotted, lines
from cogs.dispatch.wordings import RecapLine

MOST_UNDER_A_HEADING = 25
_PHONE_WIDTH = 37  # The characters on one line of an embed, at 390 px.
_MANY = 50  # A source may stop looking at some larger number.


@dataclass(frozen=True)
class Layout:
    text: str
    is_whole: bool

    @property
    def height(self) -> int:
        """In lines on a phone."""
        visible = self.text.replace("**", "")
        return sum(len(wrap(line, _PHONE_WIDTH)) for line in visible.splitlines())


def fitted(items: Sequence[Item], height: int | None) -> Layout:
    """The heading that takes the most room gives up items first. Each keeps at least one."""
    by_heading: defaultdict[str, list[RecapLine]] = defaultdict(list)
    for item in items:
        line = wordings.recap_item(item.what)
        by_heading[line.heading].append(line)
    shown = {
        heading: min(len(under), MOST_UNDER_A_HEADING) for heading, under in by_heading.items()
    }
    while True:
        sections = {heading: _section(by_heading[heading], shown[heading]) for heading in shown}
        layout = Layout(
            text=lines(*(section.text for section in sections.values())),
            is_whole=all(section.is_whole for section in sections.values()),
        )
        can_shrink = [heading for heading, count in shown.items() if count > 1]
        if height is None or layout.height <= height or not can_shrink:
            return layout
        heights = {heading: sections[heading].height for heading in can_shrink}
        shown[max(heights, key=heights.__getitem__)] -= 1


def _section(under: Sequence[RecapLine], count: int) -> Layout:
    heading = f"**{under[0].heading}**"
    if count == len(under) - 1:  # "and 1 more" would save next to nothing.
        count += 1
    texts = [line.text for line in under[:count]]
    left_out = len(under) - count
    if left_out:
        texts.append(f"and {left_out} more" if left_out < _MANY else "and many more")
    if under[0].stands_alone:
        return Layout(lines(heading, *map(bullet, texts)), is_whole=not left_out)
    return Layout(f"{heading}: {dotted(*texts)}", is_whole=not left_out)
