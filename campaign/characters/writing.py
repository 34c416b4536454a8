"""Writing the words on a person's page, whether from a command, a form or a merge."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.characters import change_kinds
from campaign.core import words
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.phrases import Phrase
from campaign.sorte.readings import settling
from rules.errors import Refusal
from rules.words import fold


@dataclass(frozen=True, kw_only=True)
class Words:
    """As they are typed. None leaves one as it is."""

    about: str | None = None
    secret: str | None = None
    notes: str | None = None
    arcana: str | None = None


def of(character: Character) -> Words:
    """All of them, secret included."""
    return Words(
        about=character.about,
        secret=character.secret,
        notes=character.notes,
        arcana=words.arcana_as_typed(character.arcana),
    )


def write(ctx: Context, character: Character, typed: Words) -> None:
    """The caller must control the character."""
    if typed.secret is not None:
        require_gm(ctx)
        character.secret = words.tidy_secret(typed.secret)
    if typed.about is not None:
        character.about = words.tidy_about(typed.about)
    if typed.notes is not None:
        character.notes = words.tidy_notes(typed.notes)
    if typed.arcana is not None:
        character.arcana = words.read_arcana(typed.arcana)
        settling.settle_arcana(ctx, character)


def changed(before: Words, after: Words) -> Words:
    """Those of `after` that differ."""
    old = vars(before)
    return Words(**{field: text for field, text in vars(after).items() if text != old[field]})


def edits(new_words: Words) -> list[Phrase]:
    """The logs say which words have changed, and never hold them."""
    written = (field for field, text in vars(new_words).items() if text is not None)
    return [change_kinds.WORDS_CHANGED[field].of() for field in written]


def besides_words(parts: Iterable[Phrase]) -> list[Phrase]:
    of_words = {wording.kind for wording in change_kinds.WORDS_CHANGED.values()}
    return [part for part in parts if part.kind not in of_words]


def merge(old: Character, kept: Character) -> list[str]:
    """Give `kept` the words of both. Call it before either is listed by the merge.

    What has no place of its own goes into the secret. Returns sentences that say so.
    """
    told = []
    secret_lines = lines_of_both(kept.secret, old.secret)

    stays_unlisted = old.unlisted and kept.unlisted
    abouts: list[str] = []
    for person in (kept, old):
        if not person.about or fold(person.about) in map(fold, abouts):
            continue
        would_be_revealed = person.unlisted and not stays_unlisted
        fits = len("; ".join([*abouts, person.about])) <= words.LONGEST_ABOUT
        if fits and not would_be_revealed:
            abouts.append(person.about)
        else:
            secret_lines.append(f"About {person.name}: {person.about}")
            told.append(f"The line about {person.name} moves into the secret.")

    if kept.arcana is None:
        kept.arcana = old.arcana
    elif old.arcana and fold(old.arcana) != fold(kept.arcana):
        secret_lines.append(f"{old.name}'s Arcana: {old.arcana}")
        told.append(f"{old.name}'s Arcana moves into the secret.")

    kept.about = "; ".join(abouts)
    kept.secret = _joined(secret_lines, "secrets")
    kept.notes = _joined(lines_of_both(kept.notes, old.notes), "notes")
    return told


def lines_of_both(first: str, second: str) -> list[str]:
    lines = first.splitlines()
    return lines + [line for line in second.splitlines() if line not in lines]


def _joined(lines: list[str], what: str) -> str:
    text = "\n".join(lines)
    if len(text) > words.LONGEST_TEXT:
        raise Refusal(
            f"Together their {what} come to {len(text):,} characters, and a page holds "
            f"{words.LONGEST_TEXT:,}. Shorten one with Edit on its page, and merge again."
        )
    return text
