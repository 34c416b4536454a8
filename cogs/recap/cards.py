"""The table's recap of a session that has ended."""

from campaign.recap.telling import TableRecap
from cogs.dispatch.messages import Reply
from cogs.dispatch.wordings import card
from cogs.recap import replies


@card.register
def recap_card(recap: TableRecap) -> Reply:
    return replies.for_table(recap)
