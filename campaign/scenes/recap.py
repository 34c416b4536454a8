"""For a recap: the scenes, and the people first met in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from campaign.core import recaps
from campaign.core.cards import Touched
from campaign.core.context import Context
from campaign.core.recaps import Item, Period, Source, Topic
from campaign.scenes import sightings
from campaign.scenes.models import LoggedScene, Stay


@dataclass(frozen=True)
class ScenePlayed:
    name: str


@dataclass(frozen=True)
class FirstMet:
    name: str


class _Scenes(Source):
    topic = Topic.SCENES

    def items(self, ctx: Context, period: Period) -> Iterator[Item]:
        """A scene with no name is told by the people met in it."""
        for_table = recaps.is_for_table(ctx)
        scenes = sightings.scenes_in(ctx, period, for_table=for_table)
        for name in dict.fromkeys(scene.name for scene in scenes if scene.name):
            yield Item(ScenePlayed(name))
        for person in sightings.first_met(ctx, period, for_table=for_table):
            yield Item(FirstMet(person.name), (person.name,))

    def affected(self, ctx: Context, touched: Touched) -> set[datetime]:
        stays = touched.rows(Stay.__tablename__)
        # Someone who is merged with an old acquaintance was no longer first met when they were.
        merged_ids = [stay.row["character_id"] for stay in stays if stay.alters("character_id")]
        return (
            recaps.moments_changed(touched, LoggedScene.at)
            | recaps.moments_changed(touched, Stay.at)
            | recaps.moments_where(ctx, Stay.at, Stay.character_id, [*touched.people, *merged_ids])
        )


recaps.SOURCES.add(_Scenes())
