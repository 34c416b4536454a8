"""A recap, for its caller and for the table."""

from itertools import islice

from discord import ButtonStyle
from discord.utils import format_dt

from campaign.recap.telling import Recap, TableRecap
from cogs.dispatch.messages import MENU, Button, Menu, Reply, Row, custom_id
from cogs.dispatch.text import aside, label, lines, paragraphs, small
from cogs.recap.fitting import fitted

# In lines on a phone. The table's part has a height of its own, so that Share posts what was seen.
_HEIGHT = 20
_TABLES_HEIGHT = 14


def private(recap: Recap, *, in_full: bool = False) -> Reply:
    table = recap.table
    shared = fitted(table.items, None if in_full else _TABLES_HEIGHT)
    own = fitted(recap.besides, None if in_full else _HEIGHT - shared.height)
    own_part = lines(aside("The table does not know this:"), own.text) if own.text else None
    is_empty = not (table.items or recap.besides)
    content = lines(_heading(table), _nothing(table) if is_empty else None, _reach(recap))

    actions = []
    if recap.can_end:
        ending = custom_id("session_end_form", table.campaign_id, table.number)
        actions.append(Button("End session", ending, ButtonStyle.primary))
    if table.items or table.summary or table.first_date:
        sharing = custom_id("recap_share", table.campaign_id, table.number, table.fingerprint)
        actions.append(Button("Share", sharing))
    if not (in_full or (shared.is_whole and own.is_whole)):
        actions.append(Button("Show all", custom_id("recap", table.campaign_id, table.number, 1)))
    rows: list[Row] = [_people_menu(recap), [*actions, *_other_sessions(table)]]
    return Reply(content, paragraphs([shared.text, own_part]), rows)


def for_table(table: TableRecap) -> Reply:
    own = Button("My recap", custom_id("recap_open", table.campaign_id, table.number))
    body = fitted(table.items, _TABLES_HEIGHT).text
    return Reply(_heading(table), body, [[own]], private=False)


def _heading(table: TableRecap) -> str:
    title = (
        f"**Session {table.number}**" if table.has_ended else f"**Session {table.number} so far**"
    )
    dates = f"{table.first_date} to {table.last_date}" if table.first_date else table.last_date
    story = small("The story ends here.") if table.ends_story else None
    return lines(title, dates, label(table.summary), story)


def _nothing(table: TableRecap) -> str | None:
    if table.has_ended or table.first_date:
        return None
    if table.number == 1:
        return "There is nothing to tell yet."
    return f"There is nothing to tell since session {table.number - 1} ended."


def _reach(recap: Recap) -> str | None:
    if recap.goes_back_to is None:
        return None
    return small(f"The first recap goes back to {format_dt(recap.goes_back_to, 'D')}.")


def _people_menu(recap: Recap) -> Menu:
    items = (*recap.table.items, *recap.besides)
    names = {name: name for item in items for name in item.people}
    return Menu("Open someone's page", custom_id("sheet_pick"), dict(islice(names.items(), MENU)))


def _other_sessions(table: TableRecap) -> list[Button]:
    numbers = []
    if table.number > 1:
        numbers.append(table.number - 1)
    if table.has_ended:
        numbers.append(table.number + 1)
    return [
        Button(f"Session {number}", custom_id("recap", table.campaign_id, number, 0))
        for number in numbers
    ]
