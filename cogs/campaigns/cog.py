"""/campaign."""

from collections.abc import Callable
from typing import Annotated

import discord

from campaign.campaigns import deleting, management
from campaign.core.access import require_gm
from campaign.core.settings import AskGM, Games
from cogs.campaigns import export_replies, replies
from cogs.campaigns.imports import flow, refusals
from cogs.campaigns.imports.panel.pages import PanelPage, Step
from cogs.dispatch import places
from cogs.dispatch.cog import GroupCog, command, control
from cogs.dispatch.dispatcher import Dispatcher
from cogs.dispatch.messages import Reply
from cogs.dispatch.options import Amount, Attached, ChannelId, Count, OneOf, Suggested, UserOrRole
from cogs.dispatch.request import Request
from cogs.dispatch.text import lines, mention, plain, small
from cogs.dispatch.turns import Turns
from rules.errors import Refusal
from rules.lots import Ties
from rules.strands import Details, Retries
from transfer import exporting, importing
from transfer.exporting import Format
from transfer.spreadsheet.layout.layouts import Layout, Way

_FORMATS = {Format.JSON: "everything", Format.XLSX: "cast, strands and catalogue"}
_UNPINGABLE = "That role can't be pinged when a turn or a Check waits. Allow anyone to @mention it."


class Campaigns(GroupCog, group_name="campaign", group_description="The campaign and its GMs"):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._turns = Turns()

    @command()
    async def create(self, request: Request, name: str) -> Reply:
        """Start a campaign in this channel (Manage Server)

        Args:
            name: The server's first one just takes this name
        """
        overview = await request.write(management.create, name)
        advice = "" if overview.gms else small("Name its GM with `/campaign gm`.")
        return Reply(lines(f"This channel plays {replies.name(overview)}.", advice), private=False)

    @command()
    async def use(
        self, request: Request, name: Annotated[str, Suggested(management.names)]
    ) -> Reply:
        """Tie this channel to a campaign (its GM, or Manage Server)

        Args:
            name: Which campaign
        """
        overview = await request.write(management.use, name, _thread_ids(request))
        return Reply(f"This channel plays {replies.name(overview)}.", private=False)

    @command()
    async def gm(self, request: Request, who: UserOrRole, remove: bool = False) -> Reply:
        """Name a GM, who sees every secret (GM, or Manage Server)

        Args:
            who: A member or a role
            remove: Take the job away instead
        """
        if who.is_everyone or who.is_bot:
            raise Refusal("A GM is a person, or a role other than everyone. Choose one of those.")
        overview = await request.write(management.appoint, who.mention, remove=remove)
        standing = "no longer" if remove else "now"
        news = f"{mention(who.mention)} is {standing} a GM of {replies.name(overview)}."
        return Reply(lines(news, "" if who.pingable or remove else _UNPINGABLE), private=False)

    @command()
    async def show(self, request: Request) -> Reply:
        """The campaign's GMs, date and settings"""
        return replies.overview(await request.read(management.show))

    @command()
    async def settings(
        self,
        request: Request,
        details: Annotated[Details, OneOf(Details)] | None = None,
        retries: Annotated[Retries, OneOf(Retries)] | None = None,
        ties: Annotated[Ties, OneOf(Ties)] | None = None,
        fours_gap: Count | None = None,
        development_cost: Amount | None = None,
        portent_cost: Amount | None = None,
        ask_gm: Annotated[AskGM, OneOf(AskGM)] | None = None,
        gm_channel: ChannelId | None = None,
        no_gm_channel: bool = False,
        games: Annotated[Games, OneOf(Games)] | None = None,
        exposure_limit: Count | None = None,
    ) -> Reply:
        """Change the campaign's rulings (GM)

        Args:
            details: Whether a detail roll also gives the cheaper details
            retries: Whether she may look for the same strand more than once a game day
            ties: What happens when Effective Training equals the Difficulty
            fours_gap: The gap at which the Rule of Fours applies. 0 turns it off
            development_cost: The Story Points that a Development Point costs
            portent_cost: The Story Points that a Portent costs
            ask_gm: When a successful reading waits for your answer
            gm_channel: Send notices and questions here, so that the table sees none
            no_gm_channel: Send them to the table again
            games: Whose words help, sheets and dates use. Every command still works
            exposure_limit: The exposure at which you are prompted. 0 is none
        """
        if gm_channel and (advice := places.obstacle(request.interaction, gm_channel)):
            raise Refusal(f"I can't post in that channel. {advice} Then try again.")
        given = {
            "details": details,
            "retries": retries,
            "ties": ties,
            "fours_gap": fours_gap,
            "development_cost": development_cost,
            "portent_cost": portent_cost,
            "ask_gm": ask_gm,
            "gm_channel": gm_channel,
            "games": games,
            "exposure_limit": exposure_limit,
        }
        changes: dict[str, object] = {"gm_channel": None} if no_gm_channel else {}
        changes |= {setting: value for setting, value in given.items() if value is not None}
        gm_channel_ids = _with_parent(request, gm_channel) if gm_channel else []
        overview = await request.write(management.configure, changes, gm_channel_ids)
        return replies.configured(overview, changes) if changes else replies.overview(overview)

    @command()
    async def export(
        self,
        request: Request,
        format: Annotated[Format, OneOf(Format, _FORMATS)] = Format.JSON,  # noqa: A002
    ) -> Reply:
        """Save the campaign as a file (GM)

        Args:
            format: The whole campaign, or sheets to edit
        """
        await request.read_or_write(require_gm)
        request.count_file()
        request.defer()
        async with self._turns.take(request.server_id):
            limit = request.interaction.filesize_limit
            files = await request.read_in_worker(exporting.export, request.server_id, format, limit)
        first, *others = export_replies.exported(format, files)
        if others:
            await request.send_ahead(others)
        return first

    @command("import")
    async def bring_in(self, request: Request, file: Attached | None = None) -> Reply:
        """Bring in an export, or a table of characters, strands or Alterances (GM)

        Args:
            file: JSON, CSV, TSV or xlsx. Leave it out to get a template
        """
        games = await request.read_or_write(importing.games_played)
        if file is None:
            return refusals.no_file(games)
        if not request.invocation.is_confirmed:
            request.count_file()
        request.defer()
        async with self._turns.take(request.server_id):
            return await flow.bring_in(request, file)

    @control("import_page")
    async def import_page(
        self, request: Request, draft_id: int, sheet: int, step: Step, page: int
    ) -> Reply:
        return await flow.show_page(request, PanelPage(draft_id, sheet, step, page))

    @control("import_words")
    async def import_words(
        self,
        request: Request,
        draft_id: int,
        sheet: int,
        page: int,
        meaning: str,
        values: list[int],
    ) -> Reply:
        here = PanelPage(draft_id, sheet, Step.WORDS, page)
        return await flow.edit(request, here, lambda layout: layout.set_meanings(meaning, values))

    @control("import_direction")
    async def import_direction(
        self, request: Request, draft_id: int, sheet: int, page: int, values: list[Way]
    ) -> Reply:
        here = PanelPage(draft_id, sheet, Step.DIRECTION, page)
        return await flow.edit(request, here, lambda layout: layout.set_way(values[0]))

    @control("import_word_way")
    async def import_word_way(
        self, request: Request, draft_id: int, sheet: int, page: int, way: Way, values: list[int]
    ) -> Reply:
        here = PanelPage(draft_id, sheet, Step.DIRECTION, page)
        return await flow.edit(request, here, lambda layout: layout.set_word_ways(way, values))

    @control("import_kind")
    async def import_kind(
        self, request: Request, draft_id: int, sheet: int, values: list[str]
    ) -> Reply:
        here = PanelPage(draft_id, sheet, Step.COLUMNS)
        return await self._reread(request, here, lambda layout: layout.set_kind(values[0]))

    @control("import_header")
    async def import_header(self, request: Request, draft_id: int, sheet: int, has: bool) -> Reply:
        here = PanelPage(draft_id, sheet, Step.COLUMNS)
        return await self._reread(request, here, lambda layout: layout.set_header(has))

    @control("import_column")
    async def import_column(
        self, request: Request, draft_id: int, sheet: int, page: int, index: int, values: list[str]
    ) -> Reply:
        here = PanelPage(draft_id, sheet, Step.COLUMNS, page)
        return await self._reread(request, here, lambda layout: layout.set_role(index, values[0]))

    @control("import_accept")
    async def import_accept(self, request: Request, draft_id: int, sheet: int) -> Reply:
        here = PanelPage(draft_id, sheet, Step.COLUMNS)
        return await self._reread(request, here, Layout.accept, stay=False)

    async def _reread(
        self,
        request: Request,
        page: PanelPage,
        change: Callable[[Layout], None],
        *,
        stay: bool = True,
    ) -> Reply:
        await flow.require_owner(request, page)  # Nobody else may take a turn.
        request.defer()
        # The turn covers the change too, or a slower press would overwrite it.
        async with self._turns.take(request.server_id):
            return await flow.edit_and_reread(request, page, change, stay=stay)

    @command()
    async def delete(self, request: Request) -> Reply:
        """Delete the whole campaign, after asking (GM)"""
        name = await request.write(deleting.delete_campaign)
        return Reply(f"Deleted {plain(name)}. Whoever hosts the bot can restore it from a backup.")


def _thread_ids(request: Request) -> list[int]:
    """The open threads of the channel in which, or in whose thread, a command was used."""
    channel = request.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if isinstance(parent, discord.TextChannel | discord.ForumChannel):
        return [thread.id for thread in parent.threads]
    return []


def _with_parent(request: Request, channel_id: int) -> list[int]:
    guild = request.interaction.guild
    thread = guild.get_thread(channel_id) if guild else None
    return [channel_id, thread.parent_id] if thread else [channel_id]
