"""What each row of a table says, before it meets a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign import limits
from campaign.files.faults import Fault
from campaign.files.sheets import cells
from campaign.files.sheets.cells import Reader
from campaign.sorte.truth import Described
from campaign.thae.alterances import Arrival, Wording, tidy_effects
from rules.alterances import AlteranceType, EffectKind, Exposure, Onset, effects_of
from rules.errors import Refusal
from rules.lots import Discipline
from rules.stats import LARGEST_STAT, parse_stats
from rules.strands import Direction, Importance, Mastery, Suit


class Place(NamedTuple):
    sheet: str | None
    row: int

    def fault(self, column: str | None, problem: object) -> Fault:
        return Fault(str(problem), self.sheet, self.row, column or None)


class BadCell(Refusal):
    def __init__(self, column: str, problem: object) -> None:
        super().__init__(str(problem))
        self.column = column


@dataclass(frozen=True, slots=True)
class CastRow:
    place: Place
    name: str
    mastery: Mastery | None
    npc: bool | None
    unlisted: bool | None
    stats: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class StrandRow:
    place: Place
    first: str
    second: str
    suit: Suit
    described: Described
    cut: bool


@dataclass(frozen=True, slots=True)
class AlteranceRow:
    """A catalogue entry or, with a target, a grant."""

    place: Place
    name: str
    target: str | None
    wording: Wording
    arrival: Arrival


@dataclass
class Sheets:
    cast: list[CastRow] = field(default_factory=list)
    strands: list[StrandRow] = field(default_factory=list)
    alterances: list[AlteranceRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was passed over, or may not be what was meant."""

    def close(self) -> None:
        """Let go of the rows, which a traceback might otherwise keep."""
        self.cast, self.strands, self.alterances = [], [], []


def _stats(cell: str) -> dict[str, int]:
    stats = parse_stats(limits.tidy(cell.replace("\n", ","), "A list of stats", 10 * limits.TEXT))
    return {limits.tidy_name(name, "A stat's name"): value for name, value in stats.items()}


STAT = cells.whole_number(-LARGEST_STAT, LARGEST_STAT)
READERS: dict[str, Reader[Any]] = {
    **dict.fromkeys(("name", "first", "second", "target"), limits.tidy_name),
    **dict.fromkeys(("npc", "unlisted", "cut", "announce"), cells.yes_or_no),
    **dict.fromkeys(("importance_first", "importance_second"), cells.one_of(Importance)),
    **dict.fromkeys(("bonus_discipline", "penalty_discipline"), cells.one_of(Discipline)),
    **dict.fromkeys(EffectKind, cells.text("An effect", limits.LABEL)),
    "mastery": cells.one_of(Mastery),
    "stats": _stats,
    "suit": cells.one_of(
        Suit, staves=Suit.RODS, rod=Suit.RODS, cup=Suit.CUPS, coin=Suit.COINS, sword=Suit.SWORDS
    ),
    "direction": cells.one_of(Direction, forwards=Direction.FORWARD, backwards=Direction.BACKWARD),
    "flavor": cells.text("A flavor", limits.LABEL),
    "age": cells.years,
    "type": cells.one_of(AlteranceType),
    "appearance": cells.text("An appearance", limits.TEXT),
    "exposure": cells.one_of(Exposure),
    "onset": cells.one_of(Onset),
}


def cast_row(place: Place, values: Mapping[str, Any], stats: dict[str, int]) -> CastRow:
    """`stats` come from the columns of their own, and `values` from the rest."""
    spellings = {cells.key_of(stat): stat for stat in stats}
    for typed, value in values.get("stats", {}).items():
        stat = spellings.get(cells.key_of(typed), typed)
        if stats.setdefault(stat, value) != value:
            raise BadCell("stats", f"That gives {stat} twice, as {stats[stat]} and {value}.")
    if len(stats) > limits.STATS:
        raise BadCell("", f"A sheet holds at most {limits.STATS} stats.")
    get = values.get
    return CastRow(place, values["name"], get("mastery"), get("npc"), get("unlisted"), stats)


def strand_row(place: Place, values: Mapping[str, Any]) -> StrandRow:
    first, second = values["first"], values["second"]
    if cells.key_of(first) == cells.key_of(second):
        raise BadCell("second", "A strand joins two different people.")
    described = Described(**{name: values.get(name) for name in Described.__match_args__})
    return StrandRow(place, first, second, values["suit"], described, values.get("cut", False))


def alterance_row(place: Place, values: Mapping[str, Any]) -> AlteranceRow:
    get = values.get
    if "target" not in values:
        for column in values.keys() & {"exposure", "onset"}:
            raise BadCell(column, "That belongs to a grant, so the row needs a target.")
    disciplines = get("bonus_discipline"), get("penalty_discipline")
    try:
        effects = tidy_effects(effects_of([get(kind) for kind in EffectKind], *disciplines))
    except Refusal as refusal:
        column = "bonus" if disciplines[0] and "bonus" not in values else "penalty"
        raise BadCell(column, refusal) from None
    wording = Wording(values["name"], get("type"), effects, get("appearance"), get("exposure"))
    arrival = Arrival(get("onset", Onset.SUDDEN), get("announce", False))
    return AlteranceRow(place, values["name"], get("target"), wording, arrival)
