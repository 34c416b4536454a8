"""Every command that lists or rolls, in a campaign ten times the size of another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from statistics import median
from time import monotonic, perf_counter
from typing import NamedTuple

from benchmarks.campaign_rows import DUELLISTS, RARE_ROLE
from benchmarks.figures import Figure, expect
from benchmarks.play import Player
from benchmarks.wire.users import User
from cogs.dispatch.messages import custom_id

_FEWEST_SAMPLES = 5
_MOST_SAMPLES = 40


@dataclass(frozen=True)
class Use:
    """One use of a command, and the text that its answer must show.

    In its options, {target}, {other} and {suit} are a strand that the player has found, {herself}
    is her character, {listed} is an NPC whom all know, and {several} is seven people.
    {attacker} and {defender} are two heroes who can fight.
    """

    command: str
    shows: str
    options: Mapping[str, object] = field(default_factory=dict)
    by_gm: bool = False
    after: str | None = None  # A command with which the GM sets it up.
    then: str | None = None  # A button on its answer, which is pressed as part of it.

    def __str__(self) -> str:
        typed = " ".join([f"/{self.command}", *self.options])
        if self.then:
            typed = f"{typed}, then {self.then}"
        return f"GM's {typed}" if self.by_gm else typed

    async def seconds(self, player: Player) -> float:
        """Until the finished answer."""
        options = self._options_for(player)
        user = player.gm if self.by_gm else player.user
        start = perf_counter()
        exchange = await user.run(self.command, **options)
        shown = await exchange.shows()
        if self.then:
            shown = await (await user.press(shown, self.then)).shows()
        took = perf_counter() - start
        expect(self.shows in shown.text, f"“{self.shows}” from {self}", shown)
        return took

    def _options_for(self, player: Player) -> dict[str, object]:
        names = player.knows.names
        target, other, suit = player.rng.choice(player.knows.finds)
        blanks = {
            "target": target,
            "other": other,
            "suit": suit,
            "attacker": names[DUELLISTS[0] - 1],
            "defender": names[DUELLISTS[1] - 1],
            "herself": names[0],
            "listed": player.rng.choice(player.knows.listed_npcs),
            "several": ", ".join(player.rng.sample(names, 7)),
        }
        return {
            name: value.format(**blanks) if isinstance(value, str) else value
            for name, value in self.options.items()
        }


class MiddleOfHistory(Use):
    """Previous, from the page half way down the log."""

    def __str__(self) -> str:
        return "a middle page of /history"

    async def seconds(self, player: Player) -> float:
        first_page = await (await player.user.run(self.command)).shows()
        previous = custom_id("history", None, -1, None, None, player.knows.middle_roll_id)
        start = perf_counter()
        shown = await (await player.user.press_id(first_page, previous)).shows()
        took = perf_counter() - start
        expect(shown.button("Previous") and shown.button("Next"), "a middle page", shown)
        return took


class Timing(NamedTuple):
    """The seconds that one use takes in each of the two campaigns."""

    usual: float
    tenfold: float

    @property
    def ratio(self) -> float:
        return self.tenfold / self.usual


def _by_both(command: str, shows: str, **options: object) -> Iterator[Use]:
    return (Use(command, shows, options, by_gm) for by_gm in (False, True))


_CHECK = {"attribute": "prowess", "difficulty": 3}
_ATTACK = {"target": "{defender}", "character": "{attacker}", "tn": 0}
_WOUND = {"target": "{defender}", "amount": 9}
_STRAND = {"target": "{target}", "other": "{other}", "suit": "{suit}"}
# Those that change nothing come first, so that they see the campaign as it was seeded.
USES = (
    *_by_both("history", "**History**"),
    *_by_both("history", "**History**", character="{herself}"),
    MiddleOfHistory("history", "**History**"),
    Use("history", "only readings", {"only": "readings"}),
    *_by_both("recap", "Awards"),
    Use("recap", "Awards", {"session": 2}),
    Use("luck", "the latest 2,000"),
    Use("journal", "Seen "),
    Use("journal", "Seen ", {"person": "{target}"}),
    Use("strand list", "page 1", by_gm=True),
    Use("strand list", "strand", {"person": "{target}"}, by_gm=True),
    Use("strand pending", "**1.**", by_gm=True),
    *_by_both("inbox", "**1.**"),
    *_by_both("party", "The party"),
    *_by_both("character list", "page 1"),
    Use("character sheet", "Prowess"),
    *_by_both("character sheet", "of House", character="{listed}"),
    Use("points show", "page 1"),
    Use("macro list", "macro"),
    Use("alterance catalogue", "page 1", by_gm=True),
    Use("undo", "Undo this?", by_gm=True),
    Use("readstrand", "Press a suit", {"target": "{target}"}),
    Use("castlots", "Prowess 4", _CHECK),
    Use("roll", "rolls 8k4", {"dice": "wits+cups"}),
    Use("check", "WEAL die", _CHECK | {"visibility": "blind"}, by_gm=True),
    Use("readstrand", "TN", _STRAND),
    Use(
        "readstrand",
        "reads the strands",
        {"other": "{several}", "target": "{target}", "suit": "all"},
    ),
    Use("attack", "Wound Check", _ATTACK, by_gm=True, then="Take it"),
    Use("wound", "Wound Check 3k3 **=", _WOUND, by_gm=True, then="Wound Check"),
    Use("scene show", "The scene", after="scene start"),
    Use("fight show", "Round 1", by_gm=True, after="fight start"),
    Use("fight start", "The fight is on", by_gm=True, then="Confirm"),
)
SEARCHES = tuple(_by_both("character sheet", "Did you mean", character=RARE_ROLE))
"""By who someone is. These are timed among as many people as a campaign can hold."""
PICTURES = tuple(_by_both("web", "The strands"))


async def measure(
    usual: Player, tenfold: Player, crowded: Player, seconds: float, pictures: int
) -> Figure:
    """Each use has an equal share of the time. A picture takes seconds, so those are counted."""
    medians: dict[str, Timing] = {}
    for use in PICTURES:
        medians[str(use)] = _median([await _time(use, usual, tenfold) for _ in range(pictures)])
    share = seconds / (len(SEARCHES) + len(USES))
    for use in SEARCHES:
        medians[f"{use}, by about"] = _median(
            await _sample(use, usual, crowded, monotonic() + share)
        )
    for use in USES:
        if use.after:
            await _set_up(use.after, usual.gm)
            await _set_up(use.after, tenfold.gm)
        end = monotonic() + share
        medians[str(use)] = _median(await _sample(use, usual, tenfold, end))
    worst_first = sorted(medians, key=lambda name: medians[name].ratio, reverse=True)
    lines = ["the worst of these:", *(_line(name, medians[name]) for name in worst_first)]
    return Figure("worst_10x_data", medians[worst_first[0]].ratio, "\n".join(lines), most=1.5)


async def _set_up(command: str, gm: User) -> None:
    exchange = await gm.run(command)
    shown = await exchange.shows()
    if shown.button("Confirm"):
        confirming = await gm.press(shown, "Confirm")
        await confirming.shows()


async def _sample(use: Use, usual: Player, tenfold: Player, end: float) -> list[Timing]:
    await _time(use, usual, tenfold)  # To warm up.
    timings = [await _time(use, usual, tenfold) for _ in range(_FEWEST_SAMPLES)]
    while monotonic() < end and len(timings) < _MOST_SAMPLES:
        timings.append(await _time(use, usual, tenfold))
    return timings


async def _time(use: Use, usual: Player, tenfold: Player) -> Timing:
    return Timing(await use.seconds(usual), await use.seconds(tenfold))


def _median(timings: list[Timing]) -> Timing:
    return Timing(
        usual=median(timing.usual for timing in timings),
        tenfold=median(timing.tenfold for timing in timings),
    )


def _line(name: str, timing: Timing) -> str:
    times = f"{timing.usual * 1e3:7.1f} ms to {timing.tenfold * 1e3:7.1f} ms"
    return f"    {timing.ratio:5.2f}  {times}  {name}"
