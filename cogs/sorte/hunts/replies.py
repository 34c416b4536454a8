"""How a hunt went: a line for each roll, with what it showed."""

from collections.abc import Sequence

from discord import ButtonStyle

from campaign.sorte.hunts.playing import HuntResult, HuntRoll
from cogs.dispatch.messages import MENU, Button, Menu, Reply, Row, custom_id
from cogs.dispatch.rendering import DESCRIPTION, clip, size
from cogs.dispatch.text import aside, bold, dotted, lines, small
from cogs.sorte import wording
from cogs.sorte.journals import replies as journal_replies
from rules.phrasing import counted, series
from rules.points import Points

_WAITS = "⏳"
_LONGEST_STRAND = 40  # On a Drama die's button.


def hunted(result: HuntResult) -> Reply:
    successes_first = sorted(result.rolls, key=lambda roll: not roll.dice.succeeded)
    rows: list[Row] = [
        _drama_buttons(result),
        wording.hunt_buttons(result.offer),
        _menu(result, successes_first),
        _next_steps(result),
    ]
    shared = _shared_working(result)
    return Reply(_heading(result, shared), _body(result, successes_first, shared), rows)


def _shared_working(result: HuntResult) -> str | None:
    """The pool and the TN, if every roll had the same."""
    workings = set(map(_pool_and_tn, result.rolls))
    return workings.pop() if len(workings) == 1 else None


def _pool_and_tn(roll: HuntRoll) -> str:
    plan = roll.dice.plan
    assert plan.target
    return f"{plan} against TN {plan.target.tn}"


def _heading(result: HuntResult, shared: str | None) -> str:
    successes = sum(roll.dice.succeeded for roll in result.rolls)
    failures = len(result.rolls) - successes
    tally = []
    if successes:
        tally.append(counted(successes, "success", "successes"))
    if failures:
        tally.append(counted(failures, "failure"))
    said = [
        f"**{result.detail.title()}** of the strands of {bold(result.person)}: {series(tally)}."
    ]
    if waiting := sum(roll.waits for roll in result.rolls):
        if result.gm_asked:
            said.append(f"The GM has been asked about {counted(waiting, 'strand')} ({_WAITS}).")
        else:
            said.append(f"The GM has yet to record it for {counted(waiting, 'strand')} ({_WAITS}).")
    return lines(*said, small(shared) if shared else None)


def _body(result: HuntResult, rolls: Sequence[HuntRoll], shared: str | None) -> str:
    entries: list[str] = []
    for roll in rolls[:MENU]:
        entry = _entry(result, roll, with_working=not shared)
        if size(lines(*entries, entry)) > DESCRIPTION:
            break
        entries.append(entry)
    if left_out := len(rolls) - len(entries):
        entries.append(f"And {left_out} more in her `/journal`.")
    if offer := next((roll.drama for roll in rolls if roll.drama), None):
        entries.append(aside(f"She has {Points.DRAMA.worded(offer.left)}."))
    return lines(*entries)


def _entry(result: HuntResult, roll: HuntRoll, *, with_working: bool) -> str:
    strand = bold(wording.strand_with(roll.seen, result.person))
    total = f"rolled {roll.dice.throws[0].total}"
    line = dotted(strand, total, _pool_and_tn(roll) if with_working else None)
    if not roll.dice.succeeded:
        return f"❌ {line}"
    said = wording.details_of(roll.seen)
    if not roll.seen.present:
        said.append(wording.GONE)
    mark = _WAITS if roll.waits else "✅"
    return lines(f"{mark} {line}", " ".join(said))


def _drama_buttons(result: HuntResult) -> list[Button]:
    hunt = result.offer.hunt
    buttons = []
    for roll in result.rolls:
        if offer := roll.drama:
            strand = clip(wording.strand_with(roll.seen, result.person), _LONGEST_STRAND)
            control = custom_id(
                "hunt_drama",
                hunt.strega_id,
                hunt.person_id,
                hunt.sweep_id,
                offer.roll_id,
                offer.spent,
            )
            buttons.append(Button(f"Drama die: {strand}", control, ButtonStyle.primary))
    return buttons


def _menu(result: HuntResult, rolls: Sequence[HuntRoll]) -> Menu:
    options = {
        str(roll.reading_id): wording.strand_with(roll.seen, result.person) for roll in rolls[:MENU]
    }
    hunt = result.offer.hunt
    if hunt.sweep_id:
        return Menu("Open a strand", custom_id("look_menu", 0), options)
    control = custom_id("journal_open", hunt.strega_id, hunt.person_id, 0)
    return Menu("Open a strand", control, options)


def _next_steps(result: HuntResult) -> list[Button]:
    hunt = result.offer.hunt
    buttons = []
    waiting = next((roll for roll in result.rolls if roll.waits), None)
    if waiting and result.for_gm:
        control = custom_id("questions", waiting.reading_id)
        buttons.append(Button("Answer", control, ButtonStyle.primary))
    if hunt.sweep_id:
        return [*buttons, Button("Whole sweep", custom_id("sweep_back", hunt.sweep_id))]
    return [*buttons, journal_replies.way_back(hunt.strega_id, hunt.person_id, 0)]
