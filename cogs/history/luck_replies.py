"""The answer to /luck."""

from collections import Counter

from campaign.history.luck import LUCK_ROLLS, Luck
from cogs.dispatch.messages import Reply
from cogs.dispatch.text import aside, bold, chart, dotted, lines, paragraphs
from rules.phrasing import counted

_MOST_SIDES_CHARTED = 20


def charts(luck: Luck) -> Reply:
    title = f"**Luck** of {bold(luck.character)}" if luck.character else "**Luck**"
    if not luck.rolls:
        return Reply(f"{title}: no public rolls yet.")
    rolls = counted(luck.rolls, "public roll")
    if luck.rolls == LUCK_ROLLS:
        rolls = f"the latest {rolls}"
    averages = [_average(sides, faces) for sides, faces in luck.faces.items()]
    charted = {sides: faces for sides, faces in luck.faces.items() if sides <= _MOST_SIDES_CHARTED}
    body = paragraphs(_chart(sides, faces) for sides, faces in charted.items())
    return Reply(lines(dotted(title, rolls), *averages), body, private=luck.secret)


def _average(sides: int, faces: Counter[int]) -> str:
    thrown = faces.total()
    mean = sum(face * times for face, times in faces.items()) / thrown
    return (
        f"**d{sides}**: {thrown:,} thrown, averaging **{mean:.2f}**. "
        f"Fair dice average {(sides + 1) / 2:g}."
    )


def _chart(sides: int, faces: Counter[int]) -> str:
    most = max(faces.values())
    bars = chart((str(face), faces[face] / most, str(faces[face])) for face in range(1, sides + 1))
    fair = aside(f"Fair dice would give about {faces.total() / sides:.1f} of each.")
    return lines(f"**How often each face of a d{sides} came up**", bars, fair)
