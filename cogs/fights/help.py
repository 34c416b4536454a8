"""This feature's lines of /help."""

from campaign.core.settings import Games
from cogs.dispatch.tips import ForPlayers, ForTheGM, tip

tip(
    ForPlayers.FIGHT,
    "**Hold** keeps your action for later, and **Act** spends it on anything else.",
    Games.SORTE,
)
tip(
    ForPlayers.FIGHT,
    "`/wound` takes damage and offers the Wound Check. `/heal` takes wounds off.",
    Games.SORTE,
)
tip(ForTheGM.FIGHTS, "`/fight start` rolls initiative. **Next** passes over someone.", Games.SORTE)
tip(
    ForTheGM.FIGHTS,
    "`/fight show` has the NPCs' dice and wounds. `/wound` deals damage to anyone.",
    Games.SORTE,
)
