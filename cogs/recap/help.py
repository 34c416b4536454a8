"""This feature's lines of /help."""

from cogs.dispatch.tips import ForPlayers, ForTheGM, tip

tip(ForPlayers.KEEP_UP, "`/recap` tells what has happened.", leads=True)
tip(ForTheGM.CAMPAIGN, "`/recap` has **End session**, which gives the awards.", leads=True)
