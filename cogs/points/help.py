"""This feature's lines of /help."""

from campaign.core.settings import Games
from cogs.dispatch.tips import ForPlayers, ForTheGM, tip

tip(ForPlayers.CHARACTER, "`/points convert` spends its Story Points.", Games.LOTS)
tip(ForTheGM.ALTERANCES, "`/points award` gives Story Points.", Games.LOTS)
