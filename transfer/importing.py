"""Bringing a file into a campaign: first a preview, then all of it or nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from campaign.characters import counts
from campaign.core import standalone
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.models.policies import busy_tables
from campaign.core.prompts import confirm
from campaign.core.settings import Games
from campaign.privacy import forgetting
from transfer.archive import channels, comparing, dumping, replacing
from transfer.archive.comparing import Replacement
from transfer.archive.staging import StagedArchive
from transfer.spreadsheet import snapshot
from transfer.spreadsheet.applying import (
    cautions,
    changes,
    planning,
    recognising,
    saving,
    word_changes,
)
from transfer.spreadsheet.applying.changes import Changes
from transfer.spreadsheet.applying.word_changes import Destination
from transfer.spreadsheet.parsing.tables import ParsedTables

CHANGE = "change"
"""The topic of the button that leads from a table's preview to how the table is read."""
_LEAVE_OUT = "leave out"


@dataclass(frozen=True)
class ImportResult:
    """Its `repr` is empty, since it holds more than a Confirm is bound to."""

    effect: tuple[Changes, ...] | Replacement | None = field(repr=False)
    """None when the campaign is as the file has it already."""
    notes: Sequence[str] = field(default=(), repr=False)
    destinations: Sequence[Destination] = field(default=(), repr=False)
    lost_words: Sequence[str] = field(default=(), repr=False)


def warm_up() -> None:
    """For the fork server: compiles the statements of a table's preview."""
    with standalone.blank() as ctx:
        snapshot.take(ctx, server_id=0)


def games_played(ctx: Context) -> Games:
    require_gm(ctx)
    return ctx.campaign.games


def run(
    ctx: Context,
    contents: ParsedTables | StagedArchive,
    server_id: int,
    channel_ids: Collection[int],
) -> ImportResult:
    """Changes nothing until the caller has confirmed. `channel_ids` are this server's."""
    require_gm(ctx)
    if isinstance(contents, ParsedTables):
        return _import_tables(ctx, contents, server_id)
    return _import_archive(ctx, contents, channel_ids)


def _import_tables(ctx: Context, tables: ParsedTables, server_id: int) -> ImportResult:
    has_grants = any("target" in row.values for row in tables.alterances)
    before = snapshot.take(
        ctx,
        server_id,
        with_strands=bool(tables.strands),
        with_grants=has_grants,
        with_counts=planning.sets_counts(tables),
        with_former_names=recognising.has_stamps(tables),
    )
    tables = recognising.recognised(tables, before)
    after = planning.plan(tables, before)
    notes = [*cautions.about(tables, before, after), *tables.notes]
    effect = changes.between(before, after)
    if not effect:
        return ImportResult(None, notes)
    destinations = word_changes.destinations(tables, before, after)
    lost_words = list(word_changes.losses(before, after))
    preview = ImportResult(effect, notes, destinations, lost_words)
    confirm(ctx, preview, ctx.campaign.id, effect, lost_words, instead={CHANGE: "Change"})
    saving.save(ctx, before, after)
    return ImportResult(effect)


def _import_archive(
    ctx: Context, staged: StagedArchive, channel_ids: Collection[int]
) -> ImportResult:
    replacing.keep_campaign_name(ctx, staged)
    notes = channels.fit_to_server(ctx, staged, channel_ids)
    strangers = comparing.strangers(ctx, staged)
    left_out = strangers if _LEAVE_OUT in ctx.caller.answers else []
    replacement = comparing.compare(ctx, staged, strangers, left_out)
    if replacement is None:
        return ImportResult(None, notes)

    result = ImportResult(replacement, notes)
    digest_of_lost = dumping.digest(ctx.db.connection(), ctx.campaign.id, without=busy_tables())
    other_buttons = {_LEAVE_OUT: "Leave them out"} if replacement.strangers else {}
    confirm(ctx, result, ctx.campaign.id, digest_of_lost, left_out, instead=other_buttons)
    ctx.back_up("before-import")
    replacing.replace(ctx, staged)
    counts.move_out_of_stats(ctx)
    for member in left_out:
        forgetting.forget(ctx, member)
    return result
