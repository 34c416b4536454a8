"""The preview of an undo, and its result."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle
from discord.utils import format_dt

from campaign.campaigns.change_kinds import DATE
from campaign.core.change_kinds import CREATE, kind_named
from campaign.core.changes import tally
from campaign.core.users import Mention
from campaign.undo import obstacles
from campaign.undo.obstacles import Obstacle
from campaign.undo.undoing import Undone, UndoPreview
from cogs.dispatch.messages import Button, Menu, Post, Reply, Row, custom_id, page_buttons
from cogs.dispatch.text import lines, mentions
from cogs.undo import wording
from cogs.undo.obstacles import explain, listed
from rules.phrasing import counted, series


def preview(shown: UndoPreview) -> Reply:
    change = shown.change
    what = f"{wording.change(change)} ({format_dt(change.at, 'R')})."
    if shown.obstacle:
        content = lines("**This can't be undone now.**", what, _why(shown.obstacle, shown.gms))
    else:
        content = lines("**Undo this?**", what, *_rows_affected(shown))

    rows: list[Row] = [[*_ways_on(shown), Button("Cancel", custom_id("undo_cancel"))]]
    page = shown.choices
    if page.total > 1:
        options = {str(other.id): f"{other.maker} {wording.deed(other)}" for other in page.items}
        rows.append(Menu("Or pick another change", custom_id("undo_pick", page.number), options))
        rows.append(page_buttons(page, "undo_page", change.id))
    return Reply(content, rows=rows)


def undone(done: Undone) -> Reply:
    today = f"Today is **{done.today}**." if done.change.deed.kind == DATE.kind else ""
    voided = lines("Voided:", listed(done.voided)) if done.voided else ""
    reply = Reply(lines(f"Undone: {wording.change(done.change)}.", today, voided))
    if done.announced_in is None:
        return reply
    news = f"{wording.undoing(done.change, done.by, public=True)}."
    return reply.then(Post(Reply(lines(news, today)), done.announced_in))


def _ways_on(shown: UndoPreview) -> list[Button]:
    change_id = shown.change.id
    match shown.obstacle:
        case None:
            return [Button("Confirm", custom_id("undo", change_id), ButtonStyle.danger)]
        case obstacles.LaterChange(later):
            return [Button("Go to that change", custom_id("undo_page", later.id, 0))]
        case obstacles.NameTaken():
            return [Button("Try again", custom_id("undo_page", change_id, 0))]
        case obstacles.VoidFirst(play) as offer:
            label = "Void it and undo" if len(play) == 1 else f"Void all {len(play)} and undo"
            voiding = custom_id("undo_void", change_id, offer.fingerprint)
            return [Button(label, voiding, ButtonStyle.danger)]
    return []


def _rows_affected(shown: UndoPreview) -> Iterator[str]:
    kind = shown.change.deed.kind
    if kind_named(kind).has_many_rows:
        if restored := tally(shown.restored):
            yield f"That brings back {series(restored)}."
        if removed := tally(shown.removed):
            yield f"That removes {series(removed)}."
    elif kind != CREATE.kind and shown.removed.get("characters"):
        yield f"That also removes {counted(shown.removed['characters'], 'character')} whom it made."


def _why(obstacle: Obstacle, gms: Sequence[Mention]) -> str:
    reason = explain(obstacle)
    if not obstacle.needs_a_gm:
        return reason
    advice = f"Ask a GM: {mentions(gms)}." if gms else "Ask a GM."
    return lines(reason, advice)
