"""The inbox: a few lines and a button for each thing that waits."""

from dataclasses import replace

from discord import ButtonStyle

from campaign.inbox.listing import Inbox
from cogs.dispatch import wordings
from cogs.dispatch.messages import Reply, page_buttons
from cogs.dispatch.text import bold, dotted, lines, paragraphs, tally
from rules.phrasing import series


def inbox(inbox: Inbox) -> Reply:
    page = inbox.items
    elsewhere = None
    if inbox.elsewhere:
        elsewhere = f"You have news in {series(map(bold, inbox.elsewhere))}."
    if not page.total:
        return Reply(lines("**Inbox**: nothing is waiting for you here.", elsewhere))

    items = [wordings.inbox_item(item) for item in page.items]
    item_buttons = [
        replace(item.button, label=f"{item.button.label} {number}", style=ButtonStyle.primary)
        for number, item in enumerate(items, 1)
        if item.button
    ]
    paging_buttons = page_buttons(page, "inbox_page", inbox.campaign_id)
    bulk_buttons = dict.fromkeys(item.for_all for item in items if item.for_all)
    return Reply(
        lines(
            dotted("**Inbox**", tally(page, "thing is waiting", "things are waiting")), elsewhere
        ),
        paragraphs(f"**{number}.** {item.text}" for number, item in enumerate(items, 1)),
        [item_buttons, [*paging_buttons, *bulk_buttons]],
    )
