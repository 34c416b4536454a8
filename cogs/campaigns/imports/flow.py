"""Fetching a file, reading it, and asking about it, previewing it or applying it."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from cogs.campaigns.imports import previews, refusals
from cogs.campaigns.imports.panel import panel
from cogs.campaigns.imports.panel.pages import PanelPage
from cogs.dispatch import uploads
from cogs.dispatch.messages import Reply
from cogs.dispatch.request import Invocation, Request
from cogs.dispatch.uploads import Upload
from transfer import importing, reading, unpacking
from transfer.archive import arrived_parts
from transfer.archive.records import Part
from transfer.archive.staging import StagedArchive
from transfer.faults import BadFile
from transfer.importing import ImportResult
from transfer.reading import in_worker
from transfer.spreadsheet.layout import drafts
from transfer.spreadsheet.layout.layouts import Layout
from transfer.spreadsheet.parsing import rosters
from transfer.spreadsheet.parsing.tables import ParsedTables

_LAYOUT_DRAFT = "layouts"
"""Among a request's answers, the id of the draft that says how to read the file's tables."""


async def bring_in(request: Request, file: Upload, page: PanelPage | None = None) -> Reply:
    """With `page`, the answer is that page of the panel, even if the file is clear."""
    try:
        unpacking.check_size(file.size)
        with TemporaryDirectory(prefix="moirai-") as folder:
            contents = await _read(request, file, Path(folder, "whole"))
            if isinstance(contents, Part):
                return await _take_part(request, file, contents, Path(folder, "parts"))
            with closing(contents):
                if isinstance(contents, ParsedTables):
                    return await _take_tables(request, file, contents, page)
                return await _take_archive(request, contents)
    except BadFile as bad:
        return refusals.faulty(bad.faults, await request.read(importing.games_played))


async def require_owner(request: Request, page: PanelPage) -> None:
    await request.read(drafts.load, page.draft_id)


async def show_page(request: Request, page: PanelPage) -> Reply:
    draft = await request.read(drafts.load, page.draft_id)
    return panel.show(page, draft.layouts, draft.games).in_place()


async def edit(request: Request, page: PanelPage, change: Callable[[Layout], None]) -> Reply:
    """For a change that the panel can show without reading the file again."""
    draft = await request.write(drafts.edit, page.draft_id, page.sheet, change)
    return panel.show(page, draft.layouts, draft.games).in_place()


async def edit_and_reread(
    request: Request, page: PanelPage, change: Callable[[Layout], None], *, stay: bool
) -> Reply:
    """Without `stay`, the answer is the next unclear sheet or the preview."""
    draft = await request.write(drafts.edit, page.draft_id, page.sheet, change)
    file = Upload(draft.file.url, draft.file.filename, draft.file.size)
    # From here on the request is the command, so that a Confirm resumes that and not the press.
    answers = {"campaign": str(draft.campaign_id), _LAYOUT_DRAFT: str(page.draft_id)}
    request.invocation = Invocation("Campaigns.bring_in", {"file": file}, answers)
    reply = await bring_in(request, file, page if stay else None)
    return reply.in_place()


async def _read(
    request: Request, file: Upload, staging_path: Path
) -> ParsedTables | StagedArchive | Part:
    layouts = []
    if draft_id := _draft_id(request):
        draft = await request.read(drafts.load, draft_id)
        layouts = draft.layouts
    data = await uploads.fetch(request, file.url)
    roster = await request.read(rosters.recall)
    return await asyncio.to_thread(in_worker, reading.read, data, staging_path, layouts, roster)


async def _take_part(request: Request, file: Upload, part: Part, staging_path: Path) -> Reply:
    urls = await request.write(arrived_parts.add, part, file.url)
    if len(urls) < part.of:
        return previews.awaiting_parts(part, urls)
    parts = [await uploads.fetch(request, urls[number]) for number in sorted(urls)]
    staged = await asyncio.to_thread(in_worker, reading.read_parts, parts, staging_path)
    with closing(staged):
        return await _take_archive(request, staged)


async def _take_archive(request: Request, staged: StagedArchive) -> Reply:
    return previews.imported(await _preview_or_apply(request, staged), staged.warning)


async def _take_tables(
    request: Request, file: Upload, tables: ParsedTables, page: PanelPage | None
) -> Reply:
    if tables.names_by_id and not request.invocation.is_confirmed:
        await request.write(rosters.remember, file.filename, tables.names_by_id)
    must_ask = not (tables.is_settled or tables.faults)
    if page or must_ask or importing.CHANGE in request.invocation.answers:
        first_page = await _save_layouts(request, file, tables)
        games = await request.read(importing.games_played)
        return panel.show(page or first_page, tables.layouts, games, tables.warning)

    try:
        result = await _preview_or_apply(request, tables)
    except BadFile as bad:
        refusal = refusals.of_tables(bad.faults, tables.layouts)
        return await _with_change_button(refusal, request, file, tables)
    reply = previews.imported(result, tables.warning)
    has_choices = _draft_id(request) or any(layout.is_list_of_ties for layout in tables.layouts)
    if result.effect is None and has_choices:  # Read another way, it may have something to add.
        return await _with_change_button(reply, request, file, tables)
    return reply


async def _with_change_button(
    reply: Reply, request: Request, file: Upload, tables: ParsedTables
) -> Reply:
    first_page = await _save_layouts(request, file, tables)
    return replace(reply, rows=[[first_page.button("Change")]])


async def _save_layouts(request: Request, file: Upload, tables: ParsedTables) -> PanelPage:
    """Returns the page at which the panel opens."""
    attachment = drafts.Attachment(file.url, file.filename, file.size)
    draft_id = await request.write(drafts.save, attachment, tables.layouts, _draft_id(request))
    return panel.first_page(draft_id, tables.layouts)


async def _preview_or_apply(
    request: Request, contents: ParsedTables | StagedArchive
) -> ImportResult:
    """Until the GM has confirmed, this raises the prompt that shows the preview."""
    request.previewing(partial(previews.preview, warning=contents.warning))
    run = request.write if request.invocation.is_confirmed else request.read_in_worker
    return await run(importing.run, contents, request.server_id, uploads.channel_ids(request))


def _draft_id(request: Request) -> int | None:
    answer = request.invocation.answers.get(_LAYOUT_DRAFT)
    return int(answer) if answer else None
