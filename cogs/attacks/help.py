"""This feature's lines of /help."""

from campaign.core.settings import Games
from cogs.dispatch.tips import ForPlayers, ForTheGM, tip

tip(
    ForPlayers.FIGHT,
    "When you are up, press **Attack** or use `/attack`. When hit, **Defend** or **Take it**.",
    Games.SORTE,
    leads=True,
)
tip(ForTheGM.FIGHTS, "You answer an `/attack` on an NPC. **Void** takes one back.", Games.SORTE)
