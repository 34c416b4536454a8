"""Attacks, in a recap."""

from campaign.attacks.recap import Hits
from cogs.dispatch.text import plain
from cogs.dispatch.wordings import RecapLine, recap_item


@recap_item.register
def hits(landed: Hits) -> RecapLine:
    text = f"{plain(landed.attacker)} hit {plain(landed.defender)}"
    return RecapLine("Attacks", f"{text} {landed.count} times" if landed.count > 1 else text)
