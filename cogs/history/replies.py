"""The answer to /history: a line for each past roll, edit and undo."""

from collections.abc import Sequence

from discord.utils import format_dt

from campaign.calls.dice_rows import DiceRow
from campaign.characters.change_kinds import MADE
from campaign.core.change_kinds import CHANGED
from campaign.core.phrases import Phrase, in_words, values_of
from campaign.dice.summaries import DiceSummary, LotsSummary
from campaign.history.entries import HistoryEntry, PastCall, PastEdit, PastRoll, PastUndo
from campaign.history.listing import History, Position
from campaign.history.logs import Log, Only
from campaign.lots.check_views import LotsResult
from cogs.dice import wording as dice_wording
from cogs.dice.replies import totals
from cogs.dispatch.messages import Button, Reply, custom_id, in_rows
from cogs.dispatch.text import bold, dotted, label, lines, plain
from cogs.lots import replies as lots
from cogs.undo import wording as undo_wording
from rules.lots import Lot, Outcome
from rules.points import Points
from rules.rolls import Rolled
from rules.stat_names import titled
from rules.strands import ARCANA

_MOST_ADDITIONS_NAMED = 8


def history(history: History) -> Reply:
    title = f"**History** of {bold(history.character)}" if history.character else "**History**"
    narrowing = _narrowing_buttons(history)
    if not history.entries:
        return Reply(f"{title}: no {history.only or Only.ROLLS} yet.", rows=[narrowing])
    entry_lines = []
    looks: dict[str, Button] = {}  # By id, since the rolls of one reading share a button.
    for entry in history.entries:
        line = f"{format_dt(entry.at, 'R')} {_entry(entry)}"
        if look_id := _look_id(entry, for_gm=history.for_gm):
            look = looks.setdefault(look_id, Button(f"Look {len(looks) + 1}", look_id))
            line = dotted(line, f"**{look.label}**")
        entry_lines.append(line)
    rows = [*in_rows(list(looks.values())), narrowing, _page_buttons(history)]
    narrowed = f"only {history.only}" if history.only else None
    return Reply(dotted(title, narrowed), lines(*entry_lines), rows)


def _narrowing_buttons(history: History) -> list[Button]:
    if len(history.kinds) == 1 and history.only is None:
        return []
    labels = {None: "Everything"} | {kind: kind.title() for kind in history.kinds}
    return [
        Button(text, custom_id("history", history.character_id, 0, only))
        for only, text in labels.items()
        if only is not history.only
    ]


def _page_buttons(history: History) -> list[Button]:
    def button(text: str, position: Position, turns: int) -> Button:
        row_ids = (position.get(log) for log in Log)
        return Button(
            text, custom_id("history", history.character_id, turns, history.only, *row_ids)
        )

    buttons = []
    if history.position:
        buttons.append(button("Previous", history.position, turns=-1))
    if history.next_position:
        buttons.append(button("Next", history.next_position, turns=0))
    return buttons


def _look_id(entry: HistoryEntry, *, for_gm: bool) -> str | None:
    """A player needs a Look button only for a sweep, whose dice are not listed."""
    if not isinstance(entry, PastRoll) or entry.reading is None:
        return None
    if entry.reading.sweep_id:
        return custom_id("sweep_look", entry.reading.sweep_id)
    return custom_id("look", entry.reading.id) if for_gm else None


def _entry(entry: HistoryEntry) -> str:
    match entry:
        case PastEdit():
            return _edit(entry)
        case PastUndo():
            return undo_wording.undoing(entry.change, entry.by)
        case PastRoll():
            return _roll(entry)


def _edit(edit: PastEdit) -> str:
    editor = plain(edit.editor)
    character = bold(edit.character)
    changes = plain(", ".join(_changes([part for part in edit.parts if part.kind != MADE.kind])))
    if edit.parts[0].kind != MADE.kind:
        return f"{editor} edited {character}: {changes}"
    if changes:
        return f"{editor} made {character}, with {changes}"
    return f"{editor} made {character}"


def _changes(parts: Sequence[Phrase]) -> list[str]:
    """A pasted sheet would fill the page, so many new entries are only counted."""
    added = [
        part for part in parts if part.kind == CHANGED.kind and values_of(part)["before"] is None
    ]
    if len(added) <= _MOST_ADDITIONS_NAMED:
        return list(map(in_words, parts))
    others = [in_words(part) for part in parts if part not in added]
    return [*others, f"{len(added)} new entries on the sheet"]


def _roll(roll: PastRoll) -> str:
    roller = bold(roll.roller)
    reading = roll.reading
    if reading is None:
        visibility = roll.visibility if roll.visibility.is_hidden else None
        return dotted(roller, _result(roll), label(roll.label), visibility)
    if reading.sweep_id:
        return f"{roller} sweeps the strands of {plain(reading.target)}"
    strand = f"{reading.suit.title()} between {plain(reading.target)} and {plain(reading.other)}"
    if reading.suit is ARCANA:
        strand = f"Arcana of {plain(reading.target)}"
    voided = "voided" if reading.voided else None
    return dotted(roller, _result(roll), strand, reading.detail, voided)


def _result(roll: PastRoll) -> str:
    match roll.result:
        case Rolled() as rolled:
            return "; ".join(map(_dice, rolled.parts))
        case DiceSummary(parts):
            return "; ".join(map(totals, parts))
        case DiceRow() as row:
            return _called_row(row)
        case LotsSummary(lot, outcome):
            return _lot(outcome, lot)
        case PastCall() as call:
            attribute = plain(call.attribute.title()) if call.attribute else None
            against = None if call.difficulty is None else f"Difficulty {call.difficulty}"
            return dotted(_lot(call.outcome, call.lot), attribute, against)
        case LotsResult(thrown, check):
            outcome = check.verdict.outcome if check and check.verdict else None
            working = lots.working(check).replace("**", "") if check else None
            return dotted(_lot(outcome, thrown.lot), working)


def _dice(rolled: Rolled) -> str:
    plan = rolled.plan
    facts = [_totals(rolled)]
    if target := plan.target:
        verdicts = [dice_wording.verdict(target.met_by(throw)) for throw in rolled.throws]
        facts.append(", ".join(verdicts))
        facts.append(f"TN {target.tn}")
        facts += map(dice_wording.reason, target.steps[1:])
    return dotted(*facts, _drama_dice(rolled), label(plan.label))


def _called_row(row: DiceRow) -> str:
    """Its TN is the Check's, which may have been given after the roll."""
    verdict = None if row.succeeded is None else dice_wording.verdict(row.succeeded)
    against = None if row.tn is None else f"TN {row.tn}"
    if row.rolled is None:
        return dotted(f"rolled **{row.total}**", verdict, against)
    remarks = dice_wording.remarks(row.rolled.plan)
    return dotted(_totals(row.rolled), verdict, against, *remarks, _drama_dice(row.rolled))


def _totals(rolled: Rolled) -> str:
    """Such as "Finesse + Attack (Fencing): 24" or, with no stats, "2d6 = 7"."""
    amounts = ", ".join(str(throw.total) for throw in rolled.throws)
    if stats := rolled.plan.pool_stats:
        return f"{plain(' + '.join(map(titled, stats)))}: **{amounts}**"
    return f"{rolled.plan} **= {amounts}**"


def _drama_dice(rolled: Rolled) -> str | None:
    spent = sum(len(throw.drama) for throw in rolled.throws)
    return Points.DRAMA.worded(spent) if spent else None


def _lot(outcome: Outcome | None, lot: Lot) -> str:
    return dotted(f"**{outcome}**", lot) if outcome else lot
