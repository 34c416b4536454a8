"""The sessions of a long campaign, each with a fight and some wounds."""

from collections import defaultdict
from datetime import timedelta
from random import Random
from typing import Any

from campaign.core.models import Campaign, Character, Happened, Happening, Roll
from campaign.recap.models import GameSession
from storage.columns import Base

Rows = defaultdict[type[Base], list[dict[str, Any]]]

_ROLLS_IN_A_SESSION = 200


def add_sessions(rows: Rows, rng: Random) -> None:
    """The last is still under way, and is as long as any other."""
    cast = [person for person in rows[Character] if not person["unlisted"]]
    hero_ids = [person["id"] for person in cast if person["player_id"]]
    npc_ids = [person["id"] for person in cast if not person["player_id"]]
    starts = [roll["at"] for roll in rows[Roll][::_ROLLS_IN_A_SESSION]]
    for number, since in enumerate(starts, 1):
        happened = {"public": True, "number": number, "at": since + timedelta(seconds=1)}
        fighter_ids = [*hero_ids, rng.choice(npc_ids)]
        for kind, ids in ((Happened.FOUGHT, fighter_ids), (Happened.FLESH_WOUNDS, hero_ids)):
            rows[Happening] += [happened | {"kind": kind, "character_id": person} for person in ids]
        if number < len(starts):
            until = starts[number]
            bounds = {"since": since, "until": until, "first_day": 0, "last_day": 0}
            rows[GameSession].append(
                {"number": number, "summary": "", "ends_story": False} | bounds
            )
            rows[Campaign][0]["session_ended_at"] = until
