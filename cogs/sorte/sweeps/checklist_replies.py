"""The GM's one question about a sweep, and the answers to it."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.sorte.sweeps.checklists import Checklist, Disagreement, SweepQuestion, TicksResult
from campaign.sorte.truth.records import StrandView
from cogs.dispatch.messages import Button, Menu, Reply, Row, custom_id
from cogs.dispatch.text import bold, dotted, lines, small
from cogs.sorte.answers import replies as answer_replies
from cogs.sorte.sweeps.menus import share_out
from rules.phrasing import counted, series

_MOST_NAMED = 8
_MOST_JOURNALS = answer_replies.MOST_JOURNAL_BUTTONS - 1  # "None of these" may share their row.


def asked(question: SweepQuestion) -> Reply:
    if not isinstance(question, Checklist):
        return answer_replies.questions(question)
    strega = bold(question.strega)
    target = bold(question.target)
    content = f"{strega} is reading {target}."
    label = "As recorded"
    if question.ticks:
        content = lines(
            f"Which strands of {target} does {strega} find?",
            small("Those that you leave unticked in a menu are not there."),
        )
        label = "None of these"
    body = ""
    if question.recorded:
        body = f"Already recorded, and staying so: {_summary(question.recorded)}."
    no_ticks = Button(label, custom_id("sweep_none", question.draft_id))
    return Reply(content, body, [*_menus(question, "sweep_tick"), [no_ticks]])


def reopened(told: Checklist) -> Reply:
    content = lines(
        f"Which strands of {bold(told.target)} should {bold(told.strega)} have found?",
        small(
            "For each tick that you change, her journal and her discount become as if you had "
            "said so at first. Her rolls stay."
        ),
    )
    return Reply(content, rows=_menus(told, "sweep_correct"))


def answered(result: TicksResult) -> Reply:
    return _with_what_is_left(f"Recorded: {_summary(result.changed)}.", result)


def corrected(result: TicksResult) -> Reply:
    return _with_what_is_left(f"Corrected: {_summary(result.changed)}.", result)


def _with_what_is_left(done: str, result: TicksResult) -> Reply:
    said = [done if result.changed else "The record is unchanged."]
    buttons = [Button("Correct", custom_id("sweep_reopen", result.sweep_id))]
    if result.disagreements:
        said += _disagreements(result.disagreements)
        buttons += _journal_buttons(result.disagreements)
    if not isinstance(result.still_asked, Checklist):
        reply = answer_replies.then_asking(lines(*said), result.still_asked)
        return replace(reply, rows=[*reply.rows, buttons])
    reply = asked(result.still_asked)
    reply = replace(reply, content=lines(*said, reply.content))
    for button in buttons:  # A checklist's menus may leave only its own row of buttons.
        reply = reply.with_button(button)
    return reply


def _disagreements(disagreements: Sequence[Disagreement]) -> list[str]:
    named = disagreements[:_MOST_JOURNALS]
    said = [
        f"The journal of {bold(disagreement.journal.strega)} says otherwise of "
        f"{_strand(disagreement.strand)}."
        for disagreement in named
    ]
    if more := len(disagreements) - len(named):
        said.append(f"`/strand list` marks {more} more as out of date.")
    return [*said, answer_replies.SLIP_OR_STORY]


def _journal_buttons(disagreements: Sequence[Disagreement]) -> list[Button]:
    buttons = []
    for disagreement in disagreements[:_MOST_JOURNALS]:
        button = answer_replies.correct_journal_button(disagreement.journal)
        if len(disagreements) > 1:
            strand = disagreement.strand
            label = f"{button.label} ({strand.suit.title()}, {strand.second})"
            button = replace(button, label=label)
        buttons.append(button)
    return buttons


def _menus(checklist: Checklist, control: str) -> list[Row]:
    menus: list[Row] = []
    for share in share_out([tick.other for tick in checklist.ticks]):
        ticks = checklist.ticks[share.places]
        menu = Menu(
            share.prompt("Tick those that exist"),
            custom_id(control, checklist.draft_id, share.places.start, share.places.stop),
            {str(tick.reading_id): dotted(tick.suit.title(), tick.other) for tick in ticks},
            [str(tick.reading_id) for tick in ticks if tick.ticked],
            many=True,
        )
        menus.append(menu)
    return menus


def _strand(strand: StrandView) -> str:
    return f"**{strand.suit.title()}** with {bold(strand.second)}"


def _summary(strands: Sequence[StrandView]) -> str:
    there = [_strand(strand) for strand in strands if strand.present]
    parts = []
    if len(there) > _MOST_NAMED:
        parts.append(f"{len(there)} there")
    elif there:
        parts.append(series(there))
    if not_there := len(strands) - len(there):
        parts.append(f"{counted(not_there, 'strand')} not there")
    return "; ".join(parts)
