"""A person's page."""

from discord import ButtonStyle

from campaign.characters.pages import PersonPage
from campaign.characters.sheets import Sheet
from campaign.core.page import Page
from campaign.scenes.sightings import Sighting
from cogs.characters import sheet_replies
from cogs.dispatch.messages import Button, Reply, custom_id, page_buttons
from cogs.dispatch.rendering import DESCRIPTION, chunks
from cogs.dispatch.text import bullet, dotted, lines, page_number, paragraphs, plain, small
from cogs.fights.wounds import wording as wound_wording
from cogs.sorte.strands import page_section


def page(person: PersonPage, page_wanted: int = 0) -> Reply:
    sheet = person.sheet
    own_part = paragraphs([_secret(person.secret), sheet_replies.body(sheet, shared=False)])
    body = paragraphs([own_part or _hint(sheet), page_section.text(person.strands)])
    shown = Page.of(chunks(body, DESCRIPTION), page_wanted, 1)
    content = lines(
        dotted(sheet_replies.heading(sheet), page_number(shown)),
        plain(sheet.about),
        page_section.arcana_line(person.arcana) or page_section.arcana(person.strands),
        _sighting(person.sighting),
    )
    buttons = [*page_buttons(shown, "sheet", sheet.id), *_sheet_buttons(sheet)]
    rows = [*sheet_replies.gm_controls([sheet]), buttons, *page_section.rows(person.strands)]
    return Reply(content, "".join(shown.items), rows)


def _secret(secret: str) -> str:
    if not secret:
        return ""
    pieces = (bullet(plain(piece)) for piece in sheet_replies.short_lines(secret))
    return lines("**Secret**, for GMs only", *pieces)


def _hint(sheet: Sheet) -> str:
    return "No stats yet. Press Edit to type or paste them." if sheet.whole else ""


def _sighting(seen: Sighting | None) -> str:
    if seen is None:
        return ""
    if seen.is_still_there:
        return small(dotted("In the scene now", plain(seen.scene)))
    return small(dotted(f"Last seen {seen.date}", plain(seen.scene)))


def _sheet_buttons(sheet: Sheet) -> list[Button]:
    buttons = []
    if sheet.wounds and sheet.wounds.check_owed:
        buttons.append(wound_wording.check_button(sheet.wounds.character_id))
    if sheet.whole:
        style = ButtonStyle.secondary if sheet.stats or sheet.about else ButtonStyle.primary
        buttons.append(Button("Edit", custom_id("sheet_edit_form", sheet.id), style))
    if sheet.whole and not sheet.unlisted:
        buttons.append(Button("Share", custom_id("sheet_share", sheet.id, sheet.fingerprint)))
    return buttons
