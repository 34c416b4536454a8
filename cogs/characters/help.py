"""This feature's lines of /help."""

from campaign.core.settings import Games
from cogs.dispatch.tips import ForPlayers, ForTheGM, tip

tip(
    ForPlayers.CHARACTER,
    "`/character create` makes one. Give `stats`, or press Edit and paste a whole sheet.",
)
tip(
    ForPlayers.CHARACTER,
    "For Cast Lots, give your Disciplines: *prowess 4, survival 3, willpower 2*.",
    Games.LOTS,
)
tip(
    ForPlayers.CHARACTER,
    "For 7th Sea, give Traits and Knacks: *wits 3, cups 2*. A strega also has a mastery.",
    Games.SORTE,
)
tip(ForPlayers.CHARACTER, "`/character sheet` shows it, or anyone's page, and `/party` everyone.")
tip(ForTheGM.ALTERANCES, "`/party` answers questions such as who can see in the dark.", Games.LOTS)
