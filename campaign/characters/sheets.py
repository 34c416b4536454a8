"""A character's sheet, as much of it as one viewer may see."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaign.alterances import bearers, exposure
from campaign.alterances.bearers import AlteranceView
from campaign.alterances.exposure import ExposureView
from campaign.alterances.models import Exposed, alterances_of
from campaign.characters import counts
from campaign.core.access import controls
from campaign.core.context import Context
from campaign.core.models import Character
from campaign.core.prompts import fingerprint
from campaign.core.settings import Games
from campaign.fights.wounds import WoundsView, view_wounds
from rules.points import POINTS_BY_COUNT, Points
from rules.stat_blocks.layout import Layout, lay_out
from rules.stat_names import Count
from rules.strands import Mastery
from rules.weapons import Weapon


@dataclass(frozen=True, kw_only=True)
class Sheet:
    id: int
    name: str
    player_id: int | None
    whole: bool = False  # False for an onlooker, who gets only `about` and `looks`.
    about: str = ""
    looks: tuple[str, ...] = ()
    unlisted: bool = False
    mastery: Mastery | None = None
    stats: Mapping[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    counts: Mapping[Count, int] = field(default_factory=dict)
    notes: str = ""
    alterances: tuple[AlteranceView, ...] = ()
    games: Games = Games.BOTH
    for_gm: bool = False
    exposure: ExposureView | None = None
    wounds: WoundsView | None = None
    fingerprint: str = ""  # Of what Share would post, and leave out.
    unshared: tuple[str, ...] = ()  # The Alterances that Share would leave out.

    @property
    def points(self) -> dict[Points, int]:
        """Those that are not 0."""
        return {
            kind: self.counts[count]
            for count, kind in POINTS_BY_COUNT.items()
            if count in self.counts
        }

    def layout(self, *, with_notes: bool = True) -> Layout:
        return lay_out(
            self.stats,
            npc=not self.player_id,
            mastery=self.mastery,
            weapons=self.weapons,
            counts=self.counts,
            notes=self.notes.splitlines() if with_notes else (),
        )


def of(ctx: Context, character: Character) -> Sheet:
    if not controls(ctx, character):
        outward = _outward(character)
        return outward if character.player_id else replace(outward, looks=())
    unshared = _unshared(ctx, character)
    whole = _whole(ctx, character)
    return replace(
        whole,
        fingerprint=fingerprint(shareable(character, whole), unshared),
        unshared=unshared,
        notes=character.notes,
    )


def _unshared(ctx: Context, character: Character) -> tuple[str, ...]:
    if not character.player_id:
        return ()
    quiet = [alterance for alterance in alterances_of(character) if not alterance.announced]
    return tuple(bearers.title(alterance, for_gm=ctx.is_gm) for alterance in quiet)


def shareable(character: Character, whole: Sheet) -> Sheet:
    """A hero's sheet, less any tell or unannounced Alterance. Of an NPC, what an onlooker sees."""
    if not character.player_id:
        return _outward(character)
    announced = [alterance for alterance in alterances_of(character) if alterance.announced]
    shown = tuple(map(bearers.public_view, announced))
    return replace(
        _outward(character),
        whole=True,
        games=whole.games,
        mastery=whole.mastery,
        stats=whole.stats,
        weapons=whole.weapons,
        counts=whole.counts,
        wounds=whole.wounds,
        alterances=shown,
    )


def _outward(character: Character) -> Sheet:
    looks = tuple(filter(None, map(bearers.outward, alterances_of(character))))
    return Sheet(
        id=character.id,
        name=character.name,
        player_id=character.player_id,
        about="" if character.unlisted else character.about,
        looks=looks,
    )


def _whole(ctx: Context, character: Character) -> Sheet:
    for_gm = ctx.is_gm
    exposed = ctx.db.get(Exposed, character.id) if for_gm else None
    alterances = [bearers.view(alterance, for_gm=for_gm) for alterance in alterances_of(character)]
    return replace(
        _outward(character),
        whole=True,
        games=ctx.campaign.games,
        for_gm=for_gm,
        exposure=exposure.view(ctx, exposed) if exposed else None,
        unlisted=character.unlisted,
        about=character.about,
        mastery=character.mastery if ctx.campaign.games.includes(Games.SORTE) else None,
        stats=character.stats,
        weapons=character.weapons,
        counts=counts.of(ctx, character),
        wounds=view_wounds(character),
        alterances=tuple(alterances),
    )
