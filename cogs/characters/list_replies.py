"""The party at a glance, and the list of characters."""

from collections.abc import Iterator

from campaign.characters.party import Party
from campaign.characters.roster import RosterEntry
from campaign.characters.sheets import Sheet
from campaign.core.page import Page
from campaign.core.settings import Games
from cogs.alterances import wording as alterances
from cogs.characters import sheet_replies
from cogs.dispatch.messages import Menu, Reply, Row, custom_id, page_buttons
from cogs.dispatch.rendering import clip
from cogs.dispatch.text import bold, bullet, dotted, lines, paragraphs, plain, tally
from rules.lots import Discipline
from rules.roll_and_keep import Trait
from rules.stat_names import meaning

_ABOUT_IN_A_LIST = 48


def party(shown: Party) -> Reply:
    page = shown.sheets
    title = dotted("**The party**", f"“{plain(shown.search)}”" if shown.search else "")
    if not page.total and shown.search:
        return Reply(f"{title}: nobody has that.")
    if not page.total:
        return Reply(f"{title}: no player characters yet.")
    rows = [*sheet_replies.gm_controls(page.items), page_buttons(page, "party", shown.draft_id)]
    heroes = (_hero(sheet, was_searched=bool(shown.search)) for sheet in page.items)
    return Reply(dotted(title, tally(page, "character")), paragraphs(heroes), rows)


def roster(page: Page[RosterEntry]) -> Reply:
    if not page.total:
        return Reply("There is nobody yet. Make a character with `/character create`.")
    body = lines(*map(_roster_line, page.items))
    names = {entry.name: entry.name for entry in page.items}
    rows: list[Row] = [
        Menu("Open someone's page", custom_id("sheet_pick"), names),
        page_buttons(page, "roster"),
    ]
    return Reply(tally(page, "character"), body, rows)


def _hero(sheet: Sheet, *, was_searched: bool) -> str:
    if not sheet.whole:
        return lines(bold(sheet.name), *(bullet(plain(look)) for look in sheet.looks))
    shown = sheet.stats if was_searched else _main_stats(sheet)
    stats = (f"{plain(stat.title())} {sheet.stats[stat]}" for stat in shown)
    exposure = alterances.exposure(sheet.exposure) if sheet.exposure else ""
    return lines(
        dotted(bold(sheet.name), *stats),
        sheet_replies.wounds(sheet),
        *_alterances_with_effects(sheet),
        dotted(sheet_replies.points_held(sheet), exposure),
    )


def _main_stats(sheet: Sheet) -> list[str]:
    """Traits, in the book's order, and Disciplines. A search finds the rest."""
    by_meaning = {meaning(stat): stat for stat in sheet.stats}
    main: list[Trait | Discipline] = []
    if sheet.games.includes(Games.SORTE):
        main += Trait
    if sheet.games.includes(Games.LOTS):
        main += Discipline
    return [by_meaning[stat] for stat in main if stat in by_meaning]


def _alterances_with_effects(sheet: Sheet) -> Iterator[str]:
    for alterance in sheet.alterances:
        yield sheet_replies.alterance_line(alterance, shared=False)
        if alterance.design and alterance.pronounced:
            for effect in alterance.design.effects:
                yield f"\N{EM SPACE}{alterances.effect(effect)}"


def _roster_line(entry: RosterEntry) -> str:
    return dotted(
        bold(entry.name),
        plain(clip(entry.about, _ABOUT_IN_A_LIST)),
        f"played by {plain(entry.player)}" if entry.player else "",
        "active" if entry.active else "",
        "unlisted" if entry.unlisted else "",
    )
