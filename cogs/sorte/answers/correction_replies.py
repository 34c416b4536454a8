"""What a GM sees of Correct and Void."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.sorte.answers.answering import QuickAnswer
from campaign.sorte.answers.arcana_answers import ArcanaAnswer, ArcanaCorrection
from campaign.sorte.answers.corrections import Corrected, Correction
from campaign.sorte.answers.voiding import VoidedReading
from campaign.sorte.truth.arcana import ArcanaView
from campaign.sorte.truth.records import StrandView
from cogs.dispatch.messages import Button, Reply, custom_id
from cogs.dispatch.text import bold, lines, paragraphs, small
from cogs.sorte import wording
from cogs.sorte.answers import arcana_replies, buttons, replies
from cogs.sorte.answers.buttons import Act
from rules.phrasing import series


def reopened(correction: Correction | ArcanaCorrection) -> Reply:
    if isinstance(correction, ArcanaCorrection):
        return _reopened_arcana(correction)
    asked = correction.question
    rows = [buttons.there_or_not(asked, Act.CORRECT)]
    if correction.journal_is_outdated:
        as_recorded = custom_id("correct_rule", asked.reading_id, QuickAnswer.AS_RECORDED)
        rows.append([Button("As recorded", as_recorded)])
    content = lines(
        _what_should_have_been(asked.streghe),
        small(
            "The journal and the discount become as if you had said so at first. The rolls stay. "
            "If the story has moved on, use `/strand set` or `/strand cut` instead."
        ),
    )
    return Reply(content, _told_and_recorded(correction, correction.record), rows)


def corrected(corrected: Corrected) -> Reply:
    truth = corrected.result.truth
    told = corrected.told if corrected.record_differs else truth
    return replies.with_what_is_left(_done(corrected.streghe, told, truth), corrected.result)


def corrected_arcana(answer: ArcanaAnswer) -> Reply:
    done = _done(answer.streghe, answer.told, answer.truth)
    return Reply(done, rows=[[arcana_replies.correct_button(answer)]])


def voided(voided: VoidedReading) -> Reply:
    reply = wording.voided(voided.view)
    if not voided.has_answer:
        return reply
    forget = Button("Forget the answer", custom_id("forget_answer", voided.view.reading_id))
    kept = "The answer that you gave for it is still recorded as the truth."
    return replace(reply, content=lines(reply.content, kept)).with_button(forget)


def _reopened_arcana(correction: ArcanaCorrection) -> Reply:
    asked = correction.question
    differs = correction.record_differs
    content = lines(
        _what_should_have_been(asked.streghe),
        small(
            "The journal becomes as if you had said so at first. The roll stays. "
            "If the story has moved on, use `/character edit` instead."
        ),
    )
    body = _told_and_recorded(correction, asked.truth if differs else None)
    row = arcana_replies.answer_buttons(asked, Act.CORRECT, as_recorded=differs)
    return Reply(content, body, [row])


def _what_should_have_been(streghe: Sequence[str]) -> str:
    return f"What should {series(map(bold, streghe))} have been told?"


def _told_and_recorded(
    correction: Correction | ArcanaCorrection, changed_record: StrandView | ArcanaView | None
) -> str:
    heading = f"**Told on {correction.since}**"
    if correction.readings > 1:
        heading = f"**Told in {correction.readings} readings, the first on {correction.since}**"
    body = [lines(heading, wording.described(correction.told))]
    if changed_record:
        changed = "**The record has changed since.** What you changed then stays."
        body.append(lines(changed, wording.described(changed_record)))
    return paragraphs(body)


def _done(
    streghe: Sequence[str], told: StrandView | ArcanaView, truth: StrandView | ArcanaView
) -> str:
    """`streghe` are those whose journals have changed."""
    said = ["That is what she was told already, so no journal has changed."]
    if streghe:
        said = [f"Corrected in the journal of {series(map(bold, streghe))}."]
    said.append(wording.described(told))
    if told != truth:
        said.append(f"The record has changed since: {wording.described(truth)}")
    return lines(*said)
