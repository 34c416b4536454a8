"""Awards, in a recap."""

from campaign.points.recap import Awarded
from cogs.dispatch.text import plain
from cogs.dispatch.wordings import RecapLine, recap_item
from cogs.points.replies import gain_or_loss
from rules.phrasing import series


@recap_item.register
def awarded(award: Awarded) -> RecapLine:
    points = ", ".join(gain_or_loss(kind, amount) for kind, amount in award.amounts.items())
    return RecapLine("Awards", f"{series(map(plain, award.heroes))}: {points}", stands_alone=True)
