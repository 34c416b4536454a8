"""The form that holds a sheet and its words, and the answer to an edit."""

from collections.abc import Iterator, Mapping, Sequence

from campaign.characters.editing import Edited
from campaign.characters.forms import FormText, SheetForm
from campaign.characters.writing import Words, besides_words
from campaign.core import limits
from campaign.core.change_kinds import CHANGED
from campaign.core.phrases import Phrase, in_words, values_of
from campaign.core.settings import Games
from campaign.core.words import LONGEST_ABOUT, LONGEST_TEXT
from cogs.dispatch.messages import Button, Field, Form, Reply, custom_id
from cogs.dispatch.text import bold, dotted, lines, plain
from rules.stat_blocks.reading import MOST_CHARACTERS
from rules.stat_names import titled

_HINT = "Type or paste stats and weapons, such as Brawn 2, Fencing: Attack 3, Rapier 2k2"
_LOTS_HINT = "Type or paste stats, such as Prowess 4, Survival 3, Willpower 2"
_PARTIAL = "The rest does not fit here, and stays. Change it with /character edit"
_ARCANA_HINT = "A Virtue or Hubris, or none. Leave it empty if that is not decided"


def form(shown: SheetForm) -> Form:
    """An NPC is mostly words and a hero mostly stats, so those come first."""
    held = shown.text.words
    sheet = _box("sheet", _sheet_hint(shown), shown.text.sheet, MOST_CHARACTERS)
    about = _box("about", _about_hint(shown), held.about, LONGEST_ABOUT)
    secret = _box("secret", "Only GMs ever see this", held.secret, LONGEST_TEXT)
    notes = _box("notes", _notes_hint(shown), held.notes, LONGEST_TEXT)
    arcana = _box("arcana", _ARCANA_HINT, held.arcana, limits.NAME)
    if shown.is_npc:
        boxes = [about, secret, arcana, sheet, notes]
    else:
        boxes = [sheet, about, notes, arcana, secret]
    form_id = custom_id("sheet_edit", shown.character_id, shown.draft_id)
    return Form(shown.name, form_id, [box for box in boxes if box.value is not None])


def typed_in(fields: Mapping[str, str]) -> FormText:
    words = Words(
        about=fields.get("about"),
        secret=fields.get("secret"),
        notes=fields.get("notes"),
        arcana=fields.get("arcana"),
    )
    return FormText(fields.get("sheet"), words)


def edited(done: Edited) -> Reply:
    rows = [[Button("Sheet", custom_id("sheet_open", done.character_id))]]
    if not done.edits:
        return Reply(f"Nothing has changed for {bold(done.name)}.", rows=rows)
    of_stats = besides_words(done.edits)
    said = [f"Edited {bold(done.name)}.", *_stat_lines(of_stats), *_word_lines(done.new_words)]
    return Reply(lines(*said), rows=rows)


def _box(name: str, hint: str, text: str | None, most: int) -> Field:
    return Field(name, name.title(), hint=hint, value=text, required=False, most=most)


def _sheet_hint(shown: SheetForm) -> str:
    if shown.is_partial:
        return _PARTIAL
    return _LOTS_HINT if shown.games is Games.LOTS else _HINT


def _about_hint(shown: SheetForm) -> str:
    if shown.is_unlisted:
        return "Who they are, in a line. Everyone will see it once they are listed"
    return "Who they are, in a line. Everyone sees it"


def _notes_hint(shown: SheetForm) -> str:
    if shown.is_npc:
        return "GMs see these, and so would a player who was handed this character"
    return "Only the character's player and the GMs see these"


def _word_lines(new: Words) -> Iterator[str]:
    for title, line in (("About", new.about), ("Arcana", new.arcana)):
        if line is not None:
            yield f"{title}: {plain(line)}" if line else f"{title}: cleared"
    for title, text in (("Secret", new.secret), ("Notes", new.notes)):
        if text is not None:
            yield f"{title}: saved" if text else f"{title}: cleared"


def _stat_lines(edits: Sequence[Phrase]) -> list[str]:
    added = []
    changed = []
    removed = []
    for edit in edits:
        if edit.kind != CHANGED.kind:
            changed.append(in_words(edit))
            continue
        values = values_of(edit)
        name = titled(values["what"])
        if values["before"] is None:
            added.append(f"{name} {values['after']}")
        elif values["after"] is None:
            removed.append(f"{name} {values['before']}")
        else:
            changed.append(f"{name} {values['before']} → {values['after']}")
    by_title = {"Added": added, "Changed": changed, "Removed": removed}
    return [f"{title}: {dotted(*map(plain, said))}" for title, said in by_title.items() if said]
