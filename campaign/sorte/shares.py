"""Recording what a strega Shares. `journals.heard` reads it back for those who were told."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from campaign.core.context import Context
from campaign.core.models import Character
from campaign.names import acquaintances, members
from campaign.sorte.models import Reading, Share
from rules.strands import Detail


@dataclass(frozen=True)
class SharedPart:
    """A reading's finding, and some of its details."""

    reading: Reading
    details: Collection[Detail] = ()


def whole(reading: Reading) -> SharedPart:
    """All that the reading has shown so far."""
    shown = [glimpse.detail for glimpse in reading.glimpses if not glimpse.is_waiting]
    return SharedPart(reading, shown)


def tell_table(ctx: Context, parts: Sequence[SharedPart]) -> None:
    """Call this for whatever a Share posts here. Of one strand, the oldest reading goes first."""
    if ctx.in_gm_channel:
        return
    closed_channel_id = ctx.closed_channel_id()
    unlisted: dict[int, Character] = {}
    for part in parts:
        reading = part.reading
        named = (reading.strega, reading.target, reading.other)
        given_away = {person.id: person for person in named if person.unlisted}
        unlisted |= given_away
        share = Share(
            campaign_id=ctx.campaign.id,
            reading_id=reading.id,
            details=tuple(detail for detail in Detail if detail in part.details),
            day=ctx.today,
            at=ctx.log_time,
            closed_channel_id=closed_channel_id,
            names_unlisted=bool(given_away),
        )
        ctx.db.add(share)
    if unlisted and closed_channel_id is None:
        _introduce_to_heroes(ctx, unlisted.keys())


def _introduce_to_heroes(ctx: Context, person_ids: Collection[int]) -> None:
    """The players have now read these names, and can look the people up by them."""
    for hero in members.heroes(ctx):
        strangers = select(Character).where(
            Character.id.in_(person_ids), ~acquaintances.known_to(hero.player_id)
        )
        acquaintances.introduce_all(ctx, hero, dict.fromkeys(ctx.db.scalars(strangers)))
