"""What an import would do, and what it has done."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from campaign.core.changes import tally
from campaign.core.users import Mention
from cogs.campaigns.imports.lists import LONG_LINE, MOST_SHOWN, SHORT_LINE, Listing, attached_if_cut
from cogs.dispatch.messages import GREEN, GREY, RED, Reply
from cogs.dispatch.text import lines, mentions, paragraphs, plain, small
from rules.phrasing import counted, series
from transfer.archive.comparing import Replacement, Totals
from transfer.archive.records import Part
from transfer.importing import ImportResult
from transfer.spreadsheet.applying.changes import Changes
from transfer.spreadsheet.applying.word_changes import Destination
from transfer.spreadsheet.columns import PageField

_CHANGES_SHOWN = 20  # Shared among the kinds of change.
_FEWEST_OF_A_KIND = 2
_CHARACTERS_SHOWN = 700  # Likewise. More would push the outcome off a phone's screen.
_NOTES = "Worth checking"
_LOST_WORDS = "Words that would be lost"
_COLUMNS_NAMED = 6
_WHO_SEES = {
    PageField.ABOUT: "Players will see {columns} of any listed character whom they know.",
    PageField.SECRET: "Only GMs will see {columns}.",
    PageField.NOTES: "A character's own player will see {columns}.",
    PageField.ARCANA: "A character's own player, and a strega who reads it, will see {columns}.",
}
_BACKED_UP = "What was here is in a backup, which whoever hosts the bot can restore."


def awaiting_parts(part: Part, arrived: Collection[int]) -> Reply:
    missing = [str(number) for number in range(1, part.of + 1) if number not in arrived]
    return Reply(
        f"That is part {part.number} of {part.of}. Nothing has changed yet. "
        f"Within the hour, import part {series(missing)} too."
    )


def imported(result: ImportResult, warning: str) -> Reply:
    if result.effect is None:
        return _nothing_to_change(_notes(result), warning)
    if isinstance(result.effect, Replacement):
        text = lines(f"Imported: {_totals(result.effect.gained)}.", small(_BACKED_UP))
        return Reply(text, colour=GREEN)
    return Reply(f"Imported: {_counts(result.effect)}.", colour=GREEN)


def _nothing_to_change(notes: Listing, warning: str) -> Reply:
    if notes.texts:
        text = "Nothing to change: the campaign has all that I can take from the file."
    else:
        text = "Nothing to change: the campaign has all of that already."
    files = attached_if_cut("notes.txt", notes)
    return Reply(lines(text, plain(warning)), notes.shown_under(_NOTES), colour=GREY, files=files)


def preview(result: ImportResult, warning: str) -> Reply:
    assert result.effect is not None
    if isinstance(result.effect, Replacement):
        reply = _of_replacement(result.effect, _notes(result))
    else:
        reply = _of_changes(result.effect, result)
    return replace(reply, content=lines(reply.content, plain(warning)))


def _notes(result: ImportResult) -> Listing:
    return Listing(result.notes, longest_line=LONG_LINE)


def _of_changes(effect: Sequence[Changes], result: ImportResult) -> Reply:
    notes = _notes(result)
    lost_words = Listing(result.lost_words)
    lines_by_title = {}
    for changes in effect:
        if changes.changed:
            lines_by_title[f"Changed {changes.plural}"] = changes.changed
        if changes.added:
            lines_by_title[f"New {changes.plural}"] = changes.added
    kinds = len(lines_by_title)
    listings = {title: _share_of_screen(texts, kinds) for title, texts in lines_by_title.items()}
    body = [listing.shown_under(title) for title, listing in listings.items()]
    # The cautions come first, so that a long list can't push a guess off the screen.
    cautions = [notes.shown_under(_NOTES), lost_words.shown_under(_LOST_WORDS)]
    content = lines(
        f"This would import {_counts(effect)}. Nothing changes until you confirm.",
        " ".join(map(_who_sees, result.destinations)),
    )
    return Reply(
        content,
        paragraphs([*cautions, *body]),
        files=attached_if_cut("changes.txt", notes, lost_words, *listings.values()),
    )


def _share_of_screen(texts: Sequence[str], kinds: int) -> Listing:
    lengths = (min(len(text), SHORT_LINE) for text in texts[: _CHANGES_SHOWN // kinds])
    fitting = [total for total in accumulate(lengths) if total <= _CHARACTERS_SHOWN // kinds]
    return Listing(texts, most_shown=max(len(fitting), _FEWEST_OF_A_KIND))


def _who_sees(destination: Destination) -> str:
    headings = [f"“{plain(column)}”" for column in destination.columns[:_COLUMNS_NAMED]]
    if unnamed := len(destination.columns) - len(headings):
        headings.append(counted(unnamed, "other column"))
    return _WHO_SEES[destination.field].format(columns=series(headings))


def _of_replacement(replacement: Replacement, notes: Listing) -> Reply:
    destroys = any(replacement.lost.counts.values())
    content = [f"This would import a whole campaign: {_totals(replacement.gained)}."]
    if destroys:
        content.append(
            "**It replaces everything here**, and `/undo` can't bring that back. "
            f"Lost: {_totals(replacement.lost)}, with whatever happens meanwhile. "
            "I take a backup first, which whoever hosts the bot can restore."
        )
    if replacement.strangers:
        content.append(
            f"It would bring back {_members(replacement.strangers)}, of whom this server holds "
            "nothing. If they used `/forgetme`, press **Leave them out**."
        )
    if replacement.left_out:
        left_out = _members(replacement.left_out)
        content.append(f"Left out: {left_out}. Their characters come in as NPCs, without notes.")
    content.append("Nothing changes until you confirm.")

    leaving = Listing(replacement.leaving)
    body = [leaving.shown_under("Not in the file, so gone for good")]
    if replacement.players:
        body.append(f"{_members(replacement.players)} will play the characters that they had.")
    body.append("The date and settings come from the file. The GMs and channels stay as they are.")
    body.append(notes.shown_under(_NOTES))
    return Reply(
        lines(*content),
        paragraphs(body),
        colour=RED if destroys else GREEN,
        files=attached_if_cut("gone.txt", leaving),
    )


def _members(member_ids: Sequence[int]) -> str:
    named = mentions(Mention(member_id) for member_id in member_ids[:MOST_SHOWN])
    if len(member_ids) > MOST_SHOWN:
        return f"{named} and {len(member_ids) - MOST_SHOWN:,} more"
    return named


def _totals(totals: Totals) -> str:
    things = tally(totals.counts) or ["no characters"]
    return f"{series(things)}, as of {totals.date}"


def _counts(effect: Iterable[Changes]) -> str:
    """Such as "2 new characters and 1 changed strand"."""
    counts = []
    for changes in effect:
        for adjective, texts in (("new", changes.added), ("changed", changes.changed)):
            if texts:
                singular = f"{adjective} {changes.singular}"
                plural = f"{adjective} {changes.plural}"
                counts.append(counted(len(texts), singular, plural))
    return series(counts)
