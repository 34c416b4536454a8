"""/rules and /help."""

from typing import Annotated

from campaign.campaigns import management
from campaign.core.access import is_gm_or_would_be
from campaign.core.context import Context
from cogs.dispatch.cog import Cog, command, control
from cogs.dispatch.messages import Reply
from cogs.dispatch.options import Suggested
from cogs.dispatch.request import Request
from cogs.reference import replies
from cogs.reference.searching import search
from rules.errors import Refusal


def _titles(typed: str) -> list[str]:
    return [topic.title for topic in search(typed)]


def _titles_of_own_games(ctx: Context, typed: str) -> list[str]:
    games = management.settings(ctx).games
    return [topic.title for topic in search(typed) if games.includes(topic.game)]


TopicName = Annotated[str, Suggested(_titles_of_own_games, otherwise=_titles)]


class Reference(Cog):
    @command(anywhere=True)
    async def rules(self, request: Request, topic: TopicName | None = None) -> Reply:
        """Look up a rule

        Args:
            topic: Any word, such as discount, Raise or FUMBLE
        """
        return await self._rules(request, topic)

    @control("rules")
    async def choose_topic(self, request: Request, values: list[str]) -> Reply:
        return (await self._rules(request, values[0])).in_place()

    @command("help", anywhere=True)
    async def first_steps(self, request: Request) -> Reply:
        """First steps, for players and for the GM"""
        settings = await request.anywhere().read(management.settings)
        if await request.anywhere().read(is_gm_or_would_be):
            return replies.guide(settings.games, self.dispatcher.command_ids, for_gm=True)
        return replies.main_commands(settings.games, self.dispatcher.command_ids)

    @control("help")
    async def other_guide(self, request: Request, for_gm: bool) -> Reply:
        settings = await request.anywhere().read(management.settings)
        return replies.guide(settings.games, self.dispatcher.command_ids, for_gm=for_gm).in_place()

    async def _rules(self, request: Request, typed: str | None) -> Reply:
        topic = None
        if typed:
            found = search(typed)
            if not found:
                raise Refusal(f"No rule mentions “{typed}”. Use /rules alone to see the topics.")
            topic = found[0]
        return replies.rules(topic, await request.anywhere().read(management.settings))
