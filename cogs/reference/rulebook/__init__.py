"""The rules in our own words. A number that `rules` holds comes from there, so it cannot drift."""

from dataclasses import replace

from campaign.core.settings import Games
from cogs.reference.rulebook import cast_lots, fights, general, roll_and_keep, sorte

_OF_SORTE = (*roll_and_keep.PAGES, *sorte.PAGES, *fights.PAGES)

TOPICS = (
    *(replace(topic, game=Games.SORTE) for topic in _OF_SORTE),
    *(replace(topic, game=Games.LOTS) for topic in cast_lots.PAGES),
    *general.PAGES,
)
