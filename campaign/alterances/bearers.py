"""The Alterances on a sheet, and who may know what of each."""

from dataclasses import dataclass, replace

from sqlalchemy import Select, select

from campaign.alterances.designs import design_of
from campaign.alterances.models import Alterance, alterances_of
from campaign.core.access import require_gm
from campaign.core.context import Context
from campaign.core.lots import Shift, with_distinct_ids
from campaign.core.models import Character
from campaign.names import lookup
from rules.alterances import Design, Exposure
from rules.errors import Refusal
from rules.phrasing import series
from rules.words import fold


@dataclass(frozen=True, kw_only=True)
class AlteranceView:
    id: int
    bearer: str
    player_id: int | None
    design: Design | None  # None while only signs show, unless the viewer is a GM.
    title: str
    pronounced: bool
    exposure: Exposure | None
    looks: str
    tell: bool


def view(alterance: Alterance, *, for_gm: bool) -> AlteranceView:
    known = for_gm or alterance.pronounced
    return AlteranceView(
        id=alterance.id,
        bearer=alterance.character.name,
        player_id=alterance.character.player_id,
        design=design_of(alterance) if known else None,
        title=title(alterance, for_gm=for_gm),
        pronounced=alterance.pronounced,
        exposure=alterance.exposure if known else None,
        looks=looks(alterance),
        tell=alterance.tell,
    )


def title(alterance: Alterance, *, for_gm: bool) -> str:
    """Its name is a secret from its bearer until it is pronounced."""
    if for_gm or alterance.pronounced:
        return alterance.name
    unnamed = [other for other in alterances_of(alterance.character) if not other.pronounced]
    number = unnamed.index(alterance) + 1
    return f"Strange signs {number}" if len(unnamed) > 1 else "Strange signs"


def looks(alterance: Alterance) -> str:
    """How it shows. The signs stand until the full change is described."""
    if alterance.pronounced and alterance.appearance:
        return alterance.appearance
    return alterance.signs


def outward(alterance: Alterance) -> str:
    """Ruling: anyone sees a manifestation, but a tell only when the GM shows it."""
    return "" if alterance.tell else looks(alterance)


def public_view(alterance: Alterance) -> AlteranceView:
    """The suggested words are left out if a tell keeps them. Any other tell changes nothing."""
    seen = view(alterance, for_gm=False)
    if alterance.tell and seen.design and share_words(looks(alterance), alterance.suggestion):
        seen = replace(seen, design=replace(seen.design, appearance=""))
    return replace(seen, looks=outward(alterance), tell=False)


def share_words(first: str, second: str) -> bool:
    """Whether one description holds the whole of the other."""
    shorter, longer = sorted([fold(first), fold(second)], key=len)
    return bool(shorter) and shorter in longer


def due(ctx: Context, after: int | None = None) -> list[Alterance]:
    """The gradual Alterances whose day has come, or only those whose day came after that one."""
    waiting = in_campaign(ctx).where(~Alterance.pronounced, Alterance.due_day <= ctx.today)
    if after is not None:
        waiting = waiting.where(Alterance.due_day > after)
    return list(ctx.db.scalars(waiting.order_by(Alterance.id)))


def in_campaign(ctx: Context) -> Select[Alterance]:
    return select(Alterance).join(Character).where(Character.campaign_id == ctx.campaign.id)


def is_public(alterance: Alterance) -> bool:
    return alterance.pronounced and alterance.announced


def is_announced(alterance: Alterance) -> bool:
    """Its bearer may have become an NPC since it was granted."""
    return alterance.announced and alterance.character.player_id is not None


def refuse_second(character: Character, name: str) -> None:
    if any(held.key == fold(name) for held in alterances_of(character)):
        raise Refusal(f"{character.name} already has {name}. Change it with /alterance edit.")


def in_effect(character: Character) -> list[Alterance]:
    """Ruling: effects start when an Alterance is pronounced."""
    return [alterance for alterance in alterances_of(character) if alterance.pronounced]


def shifts(character: Character | None) -> list[Shift]:
    """The Tier Shifts on a sheet, each with an id of its own."""
    if character is None:
        return []
    return with_distinct_ids(
        [
            Shift(alterance.name, effect, is_public(alterance))
            for alterance in in_effect(character)
            for effect in design_of(alterance).effects
            if effect.shift
        ]
    )


def count_shifts(character: Character, attribute: str | None, *, with_secrets: bool) -> int:
    """How many could bear on a Check. Every Check asks, so this builds nothing."""
    return sum(
        effect.could_bear_on(attribute)
        for alterance in in_effect(character)
        if with_secrets or is_public(alterance)
        for effect in alterance.effects
    )


def _titles(ctx: Context, character: Character) -> dict[Alterance, str]:
    """Each Alterance, with the title by which the caller knows it."""
    return {alterance: title(alterance, for_gm=ctx.is_gm) for alterance in alterances_of(character)}


def find(ctx: Context, character: Character, typed: str) -> Alterance:
    titles = _titles(ctx, character)
    if not titles:
        raise Refusal(f"{character.name} has no Alterances.")
    key = fold(typed)
    exact = [alterance for alterance, name in titles.items() if key == fold(name)]
    matches = exact or [alterance for alterance, name in titles.items() if key in fold(name)]
    if len(matches) == 1:
        return matches[0]
    names = [titles[alterance] for alterance in matches or titles]
    raise Refusal(f"I can't tell which Alterance “{typed}” is. Try {series(names, 'or')}.")


def find_as_gm(ctx: Context, target: str, typed: str) -> Alterance:
    require_gm(ctx)
    return find(ctx, lookup.find(ctx, target), typed)


def fetch_as_gm(ctx: Context, alterance_id: int) -> Alterance:
    alterance = ctx.fetch(Alterance, alterance_id)
    require_gm(ctx)
    return alterance


def suggestions(ctx: Context, typed: str, character: str | None) -> list[str]:
    titles = _titles(ctx, lookup.acting(ctx, character)).values()
    return [name for name in titles if fold(typed) in fold(name)]
