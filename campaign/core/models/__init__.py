"""The tables that every feature needs. A feature's own are in its `models.py`.

A `day` counts game days from the start of play, so that renaming today moves nothing.
A `key` is a name after `fold`, which is how names are compared.
"""

from campaign.core.models.bookkeeping import Card, Change, Draft, Handled, Notice, Reminded, Unread
from campaign.core.models.campaigns import GM, Campaign, Channel, Member
from campaign.core.models.characters import Character, Edit, Weapon, Wounds
from campaign.core.models.happenings import Happened, Happening
from campaign.core.models.rolls import UNRESOLVED, Roll
from campaign.core.models.scenes import Presence, Scene

__all__ = [
    "GM",
    "UNRESOLVED",
    "Campaign",
    "Card",
    "Change",
    "Channel",
    "Character",
    "Draft",
    "Edit",
    "Handled",
    "Happened",
    "Happening",
    "Member",
    "Notice",
    "Presence",
    "Reminded",
    "Roll",
    "Scene",
    "Unread",
    "Weapon",
    "Wounds",
]
