"""/scene."""

from typing import Annotated

from campaign.scenes import scenes
from cogs.dispatch.cog import GroupCog, command, control
from cogs.dispatch.messages import Reply
from cogs.dispatch.options import PartyOrPeople, Suggested
from cogs.dispatch.request import Request
from cogs.scenes import replies


class Scenes(GroupCog, group_name="scene", group_description="Who is here"):
    @command()
    async def start(
        self, request: Request, name: str | None = None, people: PartyOrPeople | None = None
    ) -> Reply:
        """Start this channel's scene, with every player's character in it (GM)

        Args:
            name: Such as The wedding ball
            people: Who else is here, such as Marco, Guard x3. A new name becomes an NPC
        """
        request.previewing(replies.start_preview)
        return replies.started(await request.write(scenes.start, name, people))

    @command()
    async def add(self, request: Request, people: PartyOrPeople) -> Reply:
        """Bring people into the scene (GM)

        Args:
            people: Names or mentions, such as Marco, Guard x3. A new name becomes an NPC
        """
        request.previewing(replies.add_preview)
        return replies.added(await request.write(scenes.add, people))

    @command()
    async def remove(
        self, request: Request, people: Annotated[str, Suggested(scenes.suggestions)]
    ) -> Reply:
        """Take people out of the scene (GM)

        Args:
            people: Names or mentions, such as Marco, Guard x3
        """
        scene, leavers = await request.write(scenes.remove, people)
        return replies.removed(scene, leavers)

    @command()
    async def end(self, request: Request) -> Reply:
        """End the scene (GM)"""
        return replies.ended(await request.write(scenes.end))

    @control("scene_end")
    async def end_one(self, request: Request, scene_id: int) -> Reply:
        return replies.ended(await request.write(scenes.end, scene_id))

    @command()
    async def show(self, request: Request) -> Reply:
        """Who is here. A strega can start a reading from it"""
        return replies.card(await request.read(scenes.show))
