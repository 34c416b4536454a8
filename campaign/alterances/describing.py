"""How an Alterance shows: its player describes it, and a GM shows the table a tell."""

from dataclasses import dataclass

from campaign.alterances import bearers, change_kinds, designs
from campaign.alterances.bearers import AlteranceView
from campaign.alterances.models import Alterance
from campaign.core import changes, events
from campaign.core.access import require_control
from campaign.core.changes import undoable
from campaign.core.context import Context
from campaign.names import lookup
from rules.errors import Refusal


@dataclass(frozen=True, kw_only=True)
class Description:
    alterance: AlteranceView
    is_news: bool  # Whether the table is told of it.
    was_seen: bool  # Whether the table has been shown these words before.


@dataclass(frozen=True)
class SpottedTell:
    """A tell, without its cause."""

    bearer: str
    looks: str


def named(ctx: Context, character: str | None, typed: str) -> AlteranceView:
    return fetch(ctx, bearers.find(ctx, lookup.acting(ctx, character), typed).id)


def fetch(ctx: Context, alterance_id: int) -> AlteranceView:
    alterance = ctx.fetch(Alterance, alterance_id)
    require_control(ctx, alterance.character)
    return bearers.view(alterance, for_gm=ctx.is_gm)


@undoable
def describe(ctx: Context, alterance_id: int, text: str, tell: bool | None = None) -> Description:
    """The words are of the signs at first, and of the full change once it is pronounced."""
    alterance = ctx.fetch(Alterance, alterance_id)
    require_control(ctx, alterance.character)
    text = designs.tidy_appearance(text)
    if not text:
        raise Refusal("Write a few words on how it shows.")
    if tell is None:  # New words for a tell are still a tell.
        tell = alterance.tell and bool(bearers.looks(alterance))
    was_seen = _table_has_seen(alterance, text)
    is_news = bearers.is_announced(alterance) and not tell and text != bearers.outward(alterance)

    alterance.tell = tell
    if alterance.pronounced:
        alterance.appearance = text
    else:
        alterance.signs = text
    held = bearers.view(alterance, for_gm=ctx.is_gm)
    deed = change_kinds.DESCRIBE.of(bearer=held.bearer, alterance=held.title)
    changes.describe(ctx, deed, public=is_news)
    return Description(alterance=held, is_news=is_news, was_seen=was_seen)


def show_tell(ctx: Context, alterance_id: int, message_id: int) -> SpottedTell:
    alterance = bearers.fetch_as_gm(ctx, alterance_id)
    if alterance.character.unlisted:
        raise Refusal("That would give away an unlisted name. List them with /character edit.")
    if not alterance.tell:
        raise Refusal("That is no longer a tell. Open the sheet again.")
    events.press_once(ctx, message_id, "tell", alterance_id)
    return SpottedTell(alterance.character.name, bearers.looks(alterance))


def _table_has_seen(alterance: Alterance, text: str) -> bool:
    """Whether the words are in the announcement's suggestion, or in the last manifestation."""
    if not alterance.announced:
        return False
    shown = [bearers.outward(alterance)]
    if alterance.pronounced:
        shown.append(alterance.suggestion)
    return any(bearers.share_words(text, words) for words in shown)
