"""The questions that a GM is asked, and what the GM sees on answering one."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.core.page import Page
from campaign.sorte.answers.answering import AnswerResult, QuickAnswer
from campaign.sorte.answers.arcana_answers import ArcanaQuestion
from campaign.sorte.answers.asking import Asked, Listed, OpenDetails, OpenSweep
from campaign.sorte.answers.describing import Described
from campaign.sorte.answers.detail_questions import DetailsQuestion
from campaign.sorte.answers.outdated import OutdatedJournal
from campaign.sorte.answers.strand_questions import OpenQuestion
from campaign.sorte.facts import Fact
from cogs.dispatch.messages import ROW, Button, Reply, custom_id, page_buttons
from cogs.dispatch.text import aside, bold, lines, paragraphs, plain, tally
from cogs.dispatch.wordings import Pointer
from cogs.sorte import wording
from cogs.sorte.answers import arcana_replies, buttons, detail_replies
from rules.phrasing import counted, series

MOST_JOURNAL_BUTTONS = ROW - 2  # They share a row with Correct and Undo.
SLIP_OR_STORY = "If that was your slip, correct her journal. If the story has moved on, leave it."


def pending(page: Page[Listed]) -> Reply:
    if not page.total:
        return Reply("No questions are open.")
    texts = []
    answers = []
    for number, asked in enumerate(page.items, 1):
        texts.append(f"**{number}.** {_summary(asked)}")
        answers.append(Button(f"Answer {number}", _control_to_answer(asked)))
    rows = [answers, page_buttons(page, "pending")]
    return Reply(tally(page, "open question"), paragraphs(texts), rows)


def pointer(asked: Listed) -> Pointer:
    return Pointer(_summary(asked), Button("Answer", _control_to_answer(asked)))


def questions(asked: Asked) -> Reply:
    if isinstance(asked, ArcanaQuestion):
        return arcana_replies.question(asked)
    if isinstance(asked, DetailsQuestion):
        return detail_replies.question(asked)
    if len(asked) == 1:
        heading, *background = _question(asked[0])
        return Reply(heading, lines(*background), [buttons.for_answer(asked[0])])
    return _several(asked)


def then_asking(done: str, asked: Asked) -> Reply:
    """`done`, and below it whatever still waits."""
    if not asked:
        return Reply(done)
    reply = questions(asked)
    return Reply(done, lines("**Still waiting**", reply.content, reply.body), reply.rows)


def answered(result: AnswerResult) -> Reply:
    return with_what_is_left(f"Recorded. {wording.described(result.truth)}", result)


def described(result: Described) -> Reply:
    reply = then_asking(detail_replies.recorded(result), result.still_asked)
    if result.still_asked:
        return reply
    menu = detail_replies.strand_menu("Correct one", "reopen_menu", result.answered, result.person)
    return replace(reply, rows=[menu])


def with_what_is_left(done: str, result: AnswerResult) -> Reply:
    """After `done`: the journals that say otherwise, and the questions that still wait."""
    last_row = []
    if result.reading_id:
        last_row.append(Button("Correct", custom_id("reopen", result.reading_id)))
    # Each press offers the journals that are left.
    last_row += map(correct_journal_button, result.outdated[:MOST_JOURNAL_BUTTONS])
    if result.outdated:
        streghe = series(bold(journal.strega) for journal in result.outdated)
        done = lines(done, f"The journal of {streghe} says otherwise. {SLIP_OR_STORY}")

    reply = then_asking(done, result.still_asked)
    body = [reply.body]
    cleared = wording.details_of(result.was)
    if cleared and not result.truth.present:  # Seeing them once more lets a slip be put right.
        body.insert(0, lines("**No longer recorded**", *cleared))
    return replace(reply, body=paragraphs(body), rows=[*reply.rows, last_row])


def correct_journal_button(journal: OutdatedJournal) -> Button:
    control = custom_id("correct_rule", journal.reading_id, QuickAnswer.AS_RECORDED)
    return Button(f"Correct {journal.strega}'s journal", control)


def _several(asked: Sequence[OpenQuestion]) -> Reply:
    """A row of buttons for each."""
    pairs = {frozenset((question.truth.first, question.truth.second)) for question in asked}
    rows = []
    for question in asked:
        which = question.truth.suit.title()
        if len(pairs) > 1:
            which = f"{which}, {question.truth.second}"
        row = buttons.for_answer(question)
        rows.append([replace(button, label=f"{button.label} ({which})") for button in row])
    body = paragraphs(lines(*_question(question)) for question in asked)
    return Reply(f"There are questions on {len(asked)} strands.", body, rows)


def _summary(asked: Listed) -> str:
    match asked:
        case OpenQuestion():
            return lines(*_question(asked))
        case ArcanaQuestion():
            return arcana_replies.summary(asked)
        case OpenDetails():
            return detail_replies.summary(asked.person, asked.streghe, asked.strands)
        case OpenSweep():
            strands = counted(asked.strands, "strand")
            return f"{bold(asked.strega)}'s sweep of {bold(asked.target)} asks about {strands}."


def _control_to_answer(asked: Listed) -> str:
    if isinstance(asked, OpenSweep):
        return custom_id("sweep_question", asked.sweep_id)
    return custom_id("questions", asked.reading_id)


def _question(asked: OpenQuestion) -> list[str]:
    """What is asked, and then its background."""
    truth = asked.truth
    earned = []
    for fact in asked.earned:
        person = truth.second if fact is Fact.IMPORTANCE_SECOND else truth.first
        earned.append(wording.can_tell(fact.detail, person))
    streghe = series(map(plain, asked.streghe))
    places = [plain(wording.top_places(*left)) for left in asked.top_places.items()]
    if truth.present is None:
        pair = f"{bold(truth.first)} and {bold(truth.second)}"
        heading = f"Does a **{truth.suit.title()}** strand join {pair}?"
        return [
            heading,
            aside(f"{streghe} will see {series(['whether it does', *earned])}."),
            *places,
        ]
    heading = f"Tell {streghe} {series(earned or ['whether this strand is there'])}."
    return [heading, wording.described(truth), *places]
