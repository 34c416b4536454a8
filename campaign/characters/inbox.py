"""Changes that others have made to the caller's sheets, and hand-overs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from campaign.core import notices
from campaign.core.context import Context
from campaign.core.inbox import ItemBuilder, Section, source
from campaign.core.models import Character, Notice
from campaign.core.news import News, SheetFact, SheetPart
from campaign.names import spellings

_KINDS = (*notices.OF_SHEETS, News.LOST)


@dataclass(frozen=True)
class SheetNews:
    character_id: int
    name: str
    gained: bool
    facts: tuple[SheetFact, ...]


@dataclass(frozen=True)
class LostCharacter:
    name: str  # As the player knew it, since it may have changed in secret.


@source(Section.NEWS)
def news_of_sheets(ctx: Context) -> Iterator[ItemBuilder]:
    for character_id, about_sheet in notices.by_subject(ctx, _KINDS).items():
        yield partial(_news_of_sheet, ctx, character_id, about_sheet)


def _news_of_sheet(
    ctx: Context, character_id: int, about_sheet: list[Notice]
) -> SheetNews | LostCharacter:
    character = ctx.db.get(Character, character_id)
    edits = [notice for notice in about_sheet if notice.news is News.SHEET]
    handovers = [notice for notice in about_sheet if notice.news is not News.SHEET]
    if character and character.player_id == ctx.user_id:
        facts = [_as_spelt_by_caller(ctx, fact) for edit in edits for fact in edit.facts]
        return SheetNews(character.id, character.name, bool(handovers), _without_past_signs(facts))
    notices.mark_seen(ctx, _KINDS, [character_id])  # There is no sheet to open.
    known_names = [fact.name for handover in handovers for fact in handover.facts]
    return LostCharacter(known_names[-1] if known_names else "")


def _without_past_signs(facts: list[SheetFact]) -> tuple[SheetFact, ...]:
    """Signs that came and went unread, as on becoming pronounced, are no longer news."""
    kept: list[SheetFact] = []
    for fact in facts:
        arrivals = [earlier for earlier in kept if _is_of_signs(earlier) and earlier.before is None]
        if arrivals and _is_of_signs(fact) and fact.after is None:
            kept.remove(arrivals[0])
        else:
            kept.append(fact)
    return tuple(kept)


def _is_of_signs(fact: SheetFact) -> bool:
    return fact.part is SheetPart.ALTERANCE and not fact.name


def _as_spelt_by_caller(ctx: Context, fact: SheetFact) -> SheetFact:
    if fact.part is not SheetPart.FAMILIARITY:
        return fact
    return replace(fact, name=spellings.as_typed(ctx, fact.name))
