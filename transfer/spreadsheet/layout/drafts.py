"""An import whose GM is choosing how its tables are read. A draft holds the choices."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import ValidationError

from campaign.core import drafts
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.settings import Games
from rules.errors import Refusal
from transfer.spreadsheet.layout.layouts import Layout


@dataclass(frozen=True)
class Attachment:
    """Enough to fetch the file again."""

    url: str
    filename: str
    size: int


@dataclass(frozen=True)
class LayoutDraft:
    campaign_id: int
    file: Attachment
    layouts: list[Layout]
    games: Games = Games.BOTH


def save(ctx: Context, file: Attachment, layouts: list[Layout], draft_id: int | None) -> int:
    draft = LayoutDraft(ctx.campaign.id, file, layouts, ctx.campaign.games)
    return drafts.save(ctx, draft, draft_id)


def load(ctx: Context, draft_id: int) -> LayoutDraft:
    try:
        draft = drafts.load(ctx, draft_id, LayoutDraft)
    except ValidationError:
        raise Refusal("That panel is out of date. Run the command again.") from None
    ctx.choose_campaign(draft.campaign_id)
    require_gm(ctx)
    return draft


def edit(
    ctx: Context, draft_id: int, sheet_index: int, change: Callable[[Layout], None]
) -> LayoutDraft:
    draft = load(ctx, draft_id)
    change(draft.layouts[sheet_index])
    drafts.save(ctx, draft, draft_id)
    return draft
