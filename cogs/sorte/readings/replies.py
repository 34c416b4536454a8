"""A reading, as its strega, the GM and the table each see it."""

from collections.abc import Collection
from dataclasses import replace

from discord import ButtonStyle

from campaign.sorte.findings import Finding
from campaign.sorte.readings.playing import GMView, ReadingResult, SharedReading
from campaign.sorte.readings.views import ReadingRoll, ReadingView
from campaign.sorte.truth.state import StrandDetails
from cogs.dice import wording as dice
from cogs.dice.replies import drama_label
from cogs.dispatch.messages import GREY, Button, Reply, Row, custom_id
from cogs.dispatch.text import aside, bold, dotted, lines, paragraphs, plain, small
from cogs.sorte import wording
from cogs.sorte.readings import working
from rules.phrasing import series
from rules.strands import ARCANA, WHO_THAT_IS, Detail

_STRAND_OUTCOMES = {
    Finding.FAILED: "**Failure**: she can't tell whether a {suit} strand joins {pair}.",
    Finding.NOTHING: "**Success**: she sees clearly that no {suit} strand joins {pair}.",
    Finding.FOUND: "**Success**: she sees that a {suit} strand joins {pair}.",
}
_REVEALS = {
    Finding.NOTHING: "The GM shows her clearly that no {suit} strand joins {pair}.",
    Finding.FOUND: "The GM shows her that a {suit} strand joins {pair}.",
}
_ARCANA_OUTCOMES = {
    Finding.FAILED: "**Failure**: she can't tell whether {target} has an Arcana.",
    Finding.NOTHING: "**Success**: she sees clearly that {target} has no Arcana.",
    Finding.FOUND: "**Success**: she sees that the Arcana of {target} is {arcana}.",
}
_STRAND_QUESTION = "whether a {suit} strand joins {pair}"
_ARCANA_QUESTION = "whether {target} has an Arcana, and which"


def read(result: ReadingResult) -> Reply:
    """The private answer, and then whatever the channel gets."""
    view = result.view
    if view.voided:
        return wording.voided(view)
    # A correction can leave detail rolls on a reading that now has no strand.
    if result.studied and view.finding is Finding.FOUND:
        reply = _detail_roll(view, view.rolls[-1])
    else:
        reply = _whole_reading(view)
    reply = replace(
        reply,
        rows=[wording.detail_buttons(view.reading_id, view.offers), _next_steps(result)],
        colour=wording.COLOURS[view.suit] if view.finding is Finding.FOUND else GREY,
    )
    if result.gm_view:
        reply = _for_gm(reply, view, result.gm_view)
    return reply.then(*wording.table_notice(result.notice))


def share_preview(reading: SharedReading) -> Reply:
    return Reply(lines("Tell the table this?", shared(reading).content))


def shared(reading: SharedReading) -> Reply:
    return Reply(wording.sees(reading.strega, reading.seen), private=False)


def _whole_reading(view: ReadingView) -> Reply:
    content = [_outcome(view)]
    if view.corrected:
        content.insert(0, "**Corrected by the GM.** This replaces what she was told before.")
    if view.finding is Finding.FOUND:
        content += _learned(view, list(Detail))
    body = []
    if known := _sentences(view, view.known):
        body.append(lines("**She already knew**", *known))
    if view.rolls and not view.rolls[0].detail:
        content.append(small(working.line(view.rolls[0].dice)))
        body.append(working.behind_search(view))
    body.append(lines(*(_past_detail_roll(roll) for roll in view.rolls if roll.detail)))
    footer = aside(dotted(plain(view.strega), view.date))
    return Reply(lines(*content), lines(paragraphs(body), footer))


def _detail_roll(view: ReadingView, roll: ReadingRoll) -> Reply:
    """What is new and one line of working. Below that, the rest of what she knows."""
    assert roll.detail
    if roll.dice.succeeded:
        earned = roll.earns
        outcome = " ".join(["**Success**.", *_learned(view, earned)])
    else:
        earned = ()
        outcome = f"**Failure**: she can't tell {wording.can_tell(roll.detail, view.target)}."
    earlier = view.learned.only([detail for detail in Detail if detail not in earned])
    known = _sentences(view, StrandDetails.of(view.known.known | earlier.known))
    strand = wording.strand(view.suit, view.target, view.other)
    return Reply(lines(outcome, small(working.line(roll.dice))), lines(strand, *known))


def _past_detail_roll(roll: ReadingRoll) -> str:
    assert roll.detail
    verdict = dice.verdict(roll.dice.succeeded)
    return dotted(f"**{roll.detail.title()}**: {verdict}", working.line(roll.dice))


def _outcome(view: ReadingView) -> str:
    blanks = {
        "suit": f"**{view.suit.title()}**",
        "pair": f"{bold(view.target)} and {bold(view.other)}",
        "target": bold(view.target),
        "arcana": bold(view.arcana or ""),
    }
    if view.finding is Finding.WAITING:
        question = _ARCANA_QUESTION if view.suit is ARCANA else _STRAND_QUESTION
        awaited = wording.awaited(question.format_map(blanks), gm_asked=view.gm_asked)
        return f"**Success**. {awaited} The answer will be in her journal."
    if view.suit is ARCANA:
        return _ARCANA_OUTCOMES[view.finding].format_map(blanks)
    if view.revealed and view.was_told:
        return _REVEALS[view.finding].format_map(blanks)
    return _STRAND_OUTCOMES[view.finding].format_map(blanks)


def _learned(view: ReadingView, details: Collection[Detail]) -> list[str]:
    """Of these details, what she has been told and what she waits for."""
    said = _sentences(view, view.learned.only(details))
    waiting = [detail for detail in view.waiting if detail in details]
    if waiting:
        question = series(wording.can_tell(detail, view.target) for detail in waiting)
        said.append(wording.awaited(question, gm_asked=view.gm_asked))
    if view.gone:
        said.append(wording.GONE)
    return said


def _sentences(view: ReadingView, details: StrandDetails) -> list[str]:
    if view.suit is ARCANA:
        return []
    return wording.details(view.suit, view.target, view.other, details)


def _next_steps(result: ReadingResult) -> list[Button]:
    view = result.view
    buttons = []
    if offer := view.drama:
        label = drama_label(offer)
        detail = view.rolls[-1].detail
        if detail and not result.studied:  # The outcome above it is then the search's.
            label = dotted(label, detail.title())
        control = custom_id("reading_drama", offer.roll_id, offer.spent)
        buttons.append(Button(label, control, ButtonStyle.primary))
    if view.may_retry and not view.sweep_id:
        buttons.append(Button("Try again", custom_id("reading_retry", view.reading_id)))
    if view.was_told:
        buttons.append(Button("Share", custom_id("share", view.reading_id)))
    if not view.sweep_id:
        buttons.append(Button("Read another", custom_id("reading_next", view.reading_id)))
    return buttons + wording.back_to_sweep(view)


def _for_gm(reply: Reply, view: ReadingView, gm_view: GMView) -> Reply:
    """`reply` is what the strega sees."""
    rows: list[Row] = [_gm_buttons(view) + wording.back_to_sweep(view)]
    if gm_view.plays_strega:
        rows = [*reply.rows, _gm_buttons(view)]
    return replace(
        reply,
        content=lines(reply.content, *_warnings(view, gm_view)),
        body=paragraphs([reply.body, _for_gms_eyes(view, gm_view)]),
        rows=rows,
    )


def _warnings(view: ReadingView, gm_view: GMView) -> list[str]:
    warnings = []
    if gm_view.is_repeat:
        warnings.append("**A repeat try:** she had already looked for it that day.")
    if gm_view.absent_by_scene:
        claimed = plain(working.absentee(view, view.absent))
        by_scene = plain(working.absentee(view, gm_view.absent_by_scene))
        warnings.append(
            f"**This contradicts the scene.** She rolled with {claimed} absent, "
            f"and the scene had {by_scene} absent."
        )
    return warnings


def _for_gms_eyes(view: ReadingView, gm_view: GMView) -> str:
    said = [f"The truth: {wording.described(gm_view.truth)}"]
    if level := view.familiarity:
        knows = wording.knows(level, working.absentee(view, view.absent))
        said.append(f"She says that she {knows} ({WHO_THAT_IS[level]}).")
    said.append(f"Today is {gm_view.today}.")
    if gm_view.date_is_stale:
        said.append("The game date has stood for over a week. Move it with `/calendar advance`.")
    return lines(*said)


def _gm_buttons(view: ReadingView) -> list[Button]:
    reading_id = view.reading_id
    buttons = []
    if view.finding is Finding.WAITING or view.waiting:
        buttons.append(Button("Answer", custom_id("questions", reading_id), ButtonStyle.primary))
    if view.was_told:
        buttons.append(Button("Correct", custom_id("reopen", reading_id)))
    buttons.append(Button("Void", custom_id("void", reading_id), ButtonStyle.danger))
    return buttons
