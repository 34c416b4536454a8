"""A character's sheet."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from campaign.alterances.bearers import AlteranceView
from campaign.characters.sheets import Sheet
from campaign.core.settings import Games
from cogs.alterances import wording as alterances
from cogs.dispatch.messages import Reply, Row, buttons_or_menu
from cogs.dispatch.text import bold, bullet, dotted, lines, paragraphs, plain
from cogs.fights.wounds import wording as wound_wording
from cogs.points import replies as points
from rules.alterances import CAPABILITIES, THRESHOLDS, TIER_SHIFT, EffectKind
from rules.phrasing import counted
from rules.stat_blocks.layout import Entry, Part
from rules.stat_names import Count

_LONGEST_LINE = 1_000  # Short enough that a page can always break between lines.
_LONGEST_PARAGRAPH = 1_900  # With every character escaped, it still fits on a page.


def shared(sheet: Sheet) -> Reply:
    """Onlookers could not turn its pages, so it goes out whole."""
    return Reply(lines(heading(sheet), plain(sheet.about)), body(sheet, shared=True), private=False)


def gm_controls(sheets: Sequence[Sheet]) -> list[Row]:
    awards = {}
    tells = {}
    for sheet in sheets:
        if not sheet.for_gm:
            continue
        for alterance in sheet.alterances:
            label = f"{alterance.title} ({sheet.name})" if len(sheets) > 1 else alterance.title
            if sheet.player_id:
                awards[alterance.id] = label
            if alterance.tell and alterance.looks and not sheet.unlisted:
                tells[alterance.id] = label
    return [
        buttons_or_menu("Award a Story Point", "hook_award", awards),
        buttons_or_menu("Show tell", "tell_show", tells),
    ]


def wounds(sheet: Sheet) -> str:
    return wound_wording.state(sheet.wounds) if sheet.wounds else ""


def points_held(sheet: Sheet) -> str:
    """Only the kinds that this campaign's games have."""
    in_play = {kind: held for kind, held in sheet.points.items() if sheet.games.counts(kind)}
    return points.balances(in_play)


def alterance_line(alterance: AlteranceView, *, shared: bool) -> str:
    stage = "only signs so far" if alterance.design and not alterance.pronounced else ""
    exposure = f"{alterance.exposure} exposure" if alterance.exposure else ""
    title = dotted(plain(alterance.title), stage)
    return bullet(dotted(f"{title}: {_looks(alterance, shared=shared)}", exposure))


def short_lines(text: str) -> list[str]:
    """Its lines, with any that a page could not hold broken between words."""
    return [
        piece
        for line in text.splitlines()
        for piece in textwrap.wrap(line, _LONGEST_PARAGRAPH, break_on_hyphens=False)
    ]


def _looks(alterance: AlteranceView, *, shared: bool) -> str:
    if alterance.tell:
        return f"{plain(alterance.looks)} (a tell)"
    if alterance.looks:
        return plain(alterance.looks)
    return "nothing plain to see" if shared else "not yet described (`/alterance describe`)"


def heading(sheet: Sheet) -> str:
    return dotted(
        bold(sheet.name),
        f"{sheet.mastery.title()} strega" if sheet.mastery else "",
        _standing(sheet),
        wounds(sheet) if _is_squad(sheet) else "",
        counted(len(sheet.alterances), "Alterance") if sheet.alterances else "",
    )


def _standing(sheet: Sheet) -> str:
    if sheet.player_id:
        return f"<@{sheet.player_id}>"
    return "unlisted NPC" if sheet.unlisted else "NPC"


def body(sheet: Sheet, *, shared: bool) -> str:
    if not sheet.whole:
        return lines(*(f"> {plain(look)}" for look in sheet.looks))
    return paragraphs(
        [
            "No stats yet." if shared and not sheet.stats else "",
            *_parts(sheet),
            *_alterances_by_type(sheet.alterances, shared=shared),
            _section("Tier Shifts", _effects(sheet.alterances, TIER_SHIFT)),
            _section("Capabilities", _effects(sheet.alterances, CAPABILITIES)),
            _section("Thresholds", _effects(sheet.alterances, THRESHOLDS)),
            _exposure(sheet),
            _unshared(sheet.unshared),
        ]
    )


def _parts(sheet: Sheet) -> Iterator[str]:
    """Pasted into the form, these give the same sheet."""
    layout = sheet.layout()
    for part in Part:
        if part is Part.COUNTS:  # In the words that /wound and /points use.
            yield _section("Wounds", [_wound_counts(sheet)])
            yield _section("Points", [points.balances(sheet.points)])
        elif part in layout:
            yield _section(_title(part, sheet.games), _part_lines(part, layout[part]))


def _title(part: Part, games: Games) -> str:
    return "Stats" if part is Part.KNACKS and games is Games.LOTS else part


def _wound_counts(sheet: Sheet) -> str:
    """How a Brute Squad stands is in the heading, since it follows from the count."""
    if not _is_squad(sheet):
        return wounds(sheet)
    felled = sheet.counts.get(Count.FLESH_WOUNDS)
    dramatic = sheet.counts.get(Count.DRAMATIC_WOUNDS)
    return dotted(
        wound_wording.dramatic_wounds(dramatic) if dramatic else "",
        wound_wording.flesh_wounds(felled) if felled else "",
    )


def _is_squad(sheet: Sheet) -> bool:
    return bool(sheet.wounds and sheet.wounds.health.squad)


def _part_lines(part: Part, entries: Sequence[Entry]) -> list[str]:
    if part is Part.NOTES:
        return [plain(line) for note in entries for line in short_lines(note.name)]
    filled = [""]
    for entry in map(_entry, entries):
        if len(filled[-1]) + len(entry) > _LONGEST_LINE:
            filled.append("")
        filled[-1] = dotted(filled[-1], entry)
    return filled


def _entry(entry: Entry) -> str:
    """A rank that wrapped to the next line would seem to belong to the name after it."""
    name = plain(entry.name)
    return f"{name}\N{NO-BREAK SPACE}**{entry.value}**" if entry.value else name


def _alterances_by_type(held: Iterable[AlteranceView], *, shared: bool) -> list[str]:
    by_title: dict[str, list[str]] = {
        title: [] for title in (*alterances.PLURALS.values(), "Signs")
    }
    for alterance in held:
        title = alterances.PLURALS[alterance.design.type] if alterance.design else "Signs"
        by_title[title].append(alterance_line(alterance, shared=shared))
    return [_section(title, entries) for title, entries in by_title.items()]


def _effects(held: Iterable[AlteranceView], kinds: Iterable[EffectKind]) -> list[str]:
    return [
        bullet(dotted(alterances.effect(effect), plain(alterance.title)))
        for alterance in held
        if alterance.pronounced and alterance.design
        for effect in alterance.design.effects
        if effect.kind in kinds
    ]


def _exposure(sheet: Sheet) -> str:
    if not sheet.exposure:
        return ""
    return _section("The Thae", [bullet(alterances.exposure(sheet.exposure).capitalize())])


def _unshared(titles: Sequence[str]) -> str:
    if not titles:
        return ""
    listed = (bullet(plain(title)) for title in titles)
    return lines("**Share leaves out**, since the table has not been told", *listed)


def _section(title: str, entries: Iterable[str]) -> str:
    text = lines(*entries)
    return lines(f"**{title}**", text) if text else ""
