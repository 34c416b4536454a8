"""Scenes, in a recap."""

from campaign.scenes.recap import FirstMet, ScenePlayed
from cogs.dispatch.text import plain
from cogs.dispatch.wordings import RecapLine, recap_item


@recap_item.register
def scene_played(scene: ScenePlayed) -> RecapLine:
    return RecapLine("Scenes", plain(scene.name))


@recap_item.register
def first_met(person: FirstMet) -> RecapLine:
    return RecapLine("First met", plain(person.name))
