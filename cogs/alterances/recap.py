"""Alterances, in a recap."""

from campaign.alterances.recap import Altered
from cogs.dispatch.text import plain
from cogs.dispatch.wordings import RecapLine, recap_item


@recap_item.register
def altered(change: Altered) -> RecapLine:
    bearer = plain(change.bearer)
    if change.alterance is None:
        text = f"{bearer} showed strange signs"
    elif change.only_signs:
        text = f"{bearer} showed signs of {plain(change.alterance)}"
    else:
        text = f"{bearer} gained {plain(change.alterance)}"
    return RecapLine("Alterances", text)
