"""The form that holds a sheet and its words. Saving it does only what was changed in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.characters import editing, pasting, sheets, writing
from campaign.characters.editing import Edited
from campaign.characters.writing import Words
from campaign.core import drafts, words
from campaign.core.changes import undoable
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.settings import Games
from campaign.names import lookup
from rules.errors import Refusal
from rules.phrasing import series
from rules.stat_blocks.layout import as_text
from rules.stat_blocks.reading import MOST_CHARACTERS, StatBlock, read_block

_FILLED_TO = MOST_CHARACTERS - 500  # Leaves room to type.
_MOST_LINES_NAMED = 5


@dataclass(frozen=True)
class FormText:
    """What a form's boxes hold. None stands for a box that it does not have."""

    sheet: str | None
    words: Words


@dataclass(frozen=True, kw_only=True)
class SheetForm:
    character_id: int
    name: str
    games: Games
    is_npc: bool
    is_unlisted: bool
    draft_id: int  # Holds what the form showed.
    text: FormText
    is_partial: bool  # What does not fit is not shown, and saving leaves it alone.


def show(ctx: Context, character_id: int, draft_id: int | None) -> SheetForm:
    """With a draft, it is the same form again, after a refusal."""
    character = lookup.acting(ctx, character_id)
    whole_sheet = as_text(sheets.of(ctx, character).layout(with_notes=False))
    fitting = _as_much_as_fits(whole_sheet)
    if draft_id:
        text = drafts.load(ctx, draft_id, FormText)
    else:
        ctx.switch_to_write()
        text = FormText(fitting, _with_a_box(ctx, writing.of(character)))
        draft_id = drafts.save(ctx, text, lifetime=drafts.PANEL)
    return SheetForm(
        character_id=character.id,
        name=character.name,
        games=ctx.campaign.games,
        is_npc=not character.player_id,
        is_unlisted=character.unlisted,
        draft_id=draft_id,
        text=replace(text, words=_with_a_box(ctx, text.words)),  # The caller may be a GM no more.
        is_partial=fitting != whole_sheet,
    )


@undoable
def save(ctx: Context, character_id: int, draft_id: int, typed_text: FormText) -> Edited:
    character = lookup.acting(ctx, character_id)
    shown_text = drafts.load(ctx, draft_id, FormText)
    drafts.use_up(ctx, draft_id)
    shown = read_block(shown_text.sheet or "")
    typed = shown if typed_text.sheet is None else read_block(typed_text.sheet)
    _check_understood(shown, typed)
    if typed.left_out:
        ctx.note(f"Not copied: {series(typed.left_out)}. That box takes stats, weapons and notes.")
    if typed.notes:
        ctx.note("The lines that are not stats are kept under Notes.")

    paste = pasting.Paste(ctx, character, shown, typed)
    paste.save()
    _save_words(ctx, character, shown_text.words, typed_text.words)
    _add_notes(character, typed.notes)
    return editing.record(ctx, character, paste.revision, paste.revision.edits())


def _with_a_box(ctx: Context, held: Words) -> Words:
    return replace(
        held,
        secret=held.secret if ctx.is_gm else None,
        arcana=held.arcana if ctx.campaign.games.includes(Games.SORTE) else None,
    )


def _save_words(ctx: Context, character: Character, shown: Words, typed: Words) -> None:
    now = writing.of(character)
    edited = writing.changed(shown, typed)

    new_words = Words(
        about=_edited_line(ctx, "about", shown.about, edited.about, now.about),
        arcana=_edited_line(ctx, "arcana", shown.arcana, edited.arcana, now.arcana),
        secret=_edited_lines(shown.secret, edited.secret, now.secret),
        notes=_edited_lines(shown.notes, edited.notes, now.notes),
    )
    writing.write(ctx, character, new_words)


def _edited_line(
    ctx: Context, name: str, shown: str | None, typed: str | None, now: str | None
) -> str | None:
    if typed is not None and pasting.is_changed(ctx, name, shown, typed, now):
        return typed
    return None


def _edited_lines(shown: str | None, typed: str | None, now: str | None) -> str | None:
    """The lines as typed, but with those that someone else has added or removed meanwhile."""
    if typed is None:
        return None
    shown_lines = (shown or "").splitlines()
    typed_lines = typed.splitlines()
    lines_now = (now or "").splitlines()
    kept = [line for line in typed_lines if line in lines_now or line not in shown_lines]
    added = [line for line in lines_now if line not in shown_lines and line not in typed_lines]
    return "\n".join([*kept, *added])


def _add_notes(character: Character, pasted: Sequence[str]) -> None:
    added = words.tidy_notes("\n".join(pasted))
    character.notes = words.tidy_notes("\n".join(writing.lines_of_both(character.notes, added)))


def _as_much_as_fits(text: str) -> str:
    fitting = ""
    for line in text.splitlines(keepends=True):
        if len((fitting + line).encode("utf-16-le")) // 2 > _FILLED_TO:  # An emoji may count twice.
            break
        fitting += line
    return fitting.strip()


def _check_understood(shown: StatBlock, typed: StatBlock) -> None:
    """A line that the form itself showed, such as points past a stat's limit, is no fault."""
    own_lines = {unread.line for unread in shown.unread}
    faults = [unread for unread in typed.unread if unread.line not in own_lines]
    if not faults:
        return
    said = [f"Line {unread.number}: {unread.why}" for unread in faults[:_MOST_LINES_NAMED]]
    if later := [str(unread.number) for unread in faults[_MOST_LINES_NAMED:]]:
        said.append(f"Also see line {series(later)}.")
    raise Refusal("\n".join(["Nothing was saved.", *said]))
