"""A person's page: their sheet and the words about them, each for those who may see it."""

from dataclasses import dataclass

from campaign.characters import sheets
from campaign.characters.sheets import Sheet
from campaign.core import events, notices
from campaign.core.access import controls
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.prompts import check_previewed
from campaign.core.settings import Games
from campaign.names import lookup
from campaign.scenes import sightings
from campaign.scenes.sightings import Sighting
from campaign.sorte.strands import of_person
from campaign.sorte.strands.of_person import PersonStrands
from rules.errors import Refusal


@dataclass(frozen=True, kw_only=True)
class PersonPage:
    sheet: Sheet
    secret: str
    arcana: str | None  # Empty if they have none. None if it is unrecorded, or not the viewer's.
    sighting: Sighting | None
    strands: PersonStrands | None


def show(ctx: Context, typed: str | int | None) -> PersonPage:
    character = lookup.acting(ctx, None) if typed is None else lookup.find(ctx, typed)
    notices.mark_seen(ctx, notices.OF_SHEETS, [character.id])
    return of(ctx, character)


def of(ctx: Context, character: Character) -> PersonPage:
    sees_arcana = controls(ctx, character) and ctx.campaign.games.includes(Games.SORTE)
    is_callers = character.player_id == ctx.user_id
    return PersonPage(
        sheet=sheets.of(ctx, character),
        secret=character.secret if ctx.is_gm else "",
        arcana=character.arcana if sees_arcana else None,
        sighting=None if is_callers else sightings.last(ctx, character),
        strands=of_person.show(ctx, character),
    )


def share(ctx: Context, character_id: int, previewed: str, message_id: int) -> Sheet:
    """Only the sheet is posted. `previewed` is the fingerprint that its Share button held."""
    character = lookup.acting(ctx, character_id)
    if character.unlisted:
        raise Refusal("That would give away an unlisted name. List them with /character edit.")
    page = of(ctx, character)
    check_previewed(previewed, page.sheet.fingerprint, page)
    events.press_once(ctx, message_id)
    return sheets.shareable(character, page.sheet)
