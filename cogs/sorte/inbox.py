"""Questions and answers, in an inbox and in a nudge."""

from campaign.core.news import News
from campaign.sorte.answers.asking import Listed
from campaign.sorte.answers.describing import FindsAnswered
from campaign.sorte.inbox import NoGMToAsk, ReadingNews, SweepNews
from campaign.sorte.readings.questions import Question
from campaign.sorte.readings.settling import ReadingChanged
from cogs.dispatch.messages import Button, custom_id
from cogs.dispatch.text import bold
from cogs.dispatch.wordings import Pointer, inbox_item, nudge
from cogs.sorte import wording
from cogs.sorte.answers import replies

_SOMETHING = "The GM has something for you."
_LEADS = {
    News.ANSWERED: "The GM has answered",
    News.CORRECTED: "The GM has corrected an answer",
    News.VOIDED: "The GM has voided a reading",
    News.TAKEN_BACK: "The GM has undone a change to a reading",
}


@inbox_item.register
def open_question(asked: Listed) -> Pointer:
    return replies.pointer(asked)


@inbox_item.register
def no_gm_to_ask(_item: NoGMToAsk) -> Pointer:
    text = "The strands have a question, and there is no GM yet. Answering makes you the GM."
    return Pointer(text, Button("Answer", custom_id("pending", 0)))


@inbox_item.register
def reading_news(item: ReadingNews) -> Pointer:
    view = item.view
    if view is None:
        return Pointer("A reading that you were told of is no longer in your journal.")
    strand = wording.strand(view.suit, view.target, view.other)
    return Pointer(f"{_LEADS[item.news]}: {strand}.", _look(view.reading_id, None))


@inbox_item.register
def sweep_news(item: SweepNews) -> Pointer:
    text = f"{_LEADS[item.news]}: her sweep of {bold(item.target)}."
    return Pointer(text, Button("Look", custom_id("sweep_look", item.sweep_id)))


@nudge.register
def question(asked: Question) -> Pointer:
    if asked.sweep_id:
        control = custom_id("sweep_question", asked.sweep_id)
    else:
        control = custom_id("questions", asked.reading_id)
    return Pointer("The strands have a question for you.", Button("Answer", control))


@nudge.register
def reading_changed(changed: ReadingChanged) -> Pointer:
    text = _SOMETHING
    if changed.news is News.CORRECTED:
        text = "The GM has a correction for you."
    return Pointer(text, _look(changed.reading_id, changed.sweep_id))


@nudge.register
def finds_answered(answered: FindsAnswered) -> Pointer:
    control = custom_id("journal", answered.strega_id, answered.person_id, 0)
    return Pointer(_SOMETHING, Button("Look", control))


def _look(reading_id: int, sweep_id: int | None) -> Button:
    control = custom_id("sweep_look", sweep_id) if sweep_id else custom_id("look", reading_id)
    return Button("Look", control)
